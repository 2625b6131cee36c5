package dev.drover.sandbox.cloudformation;

import java.util.Locale;

/** An error answer of the API. */
final class Refusal extends RuntimeException {
    final String code;

    Refusal(String code, String message) {
        super(message);
        this.code = code;
    }

    static Refusal invalid(String format, Object... arguments) {
        return new Refusal("ValidationError", String.format(Locale.ROOT, format, arguments));
    }
}

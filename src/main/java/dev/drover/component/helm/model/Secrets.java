package dev.drover.component.helm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.Json;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Texts that must not leave the process. Helm quotes values in its errors, so those pass through here. */
public final class Secrets {
    public static final Secrets NONE = new Secrets(List.of());

    // Masking "on" or "1" would shred a message and hide nothing.
    private static final int MIN_LENGTH = 4;

    private final List<String> texts;

    private Secrets(List<String> texts) {
        this.texts = texts;
    }

    public Secrets and(Stream<String> more) {
        return new Secrets(Stream.concat(texts.stream(), more).toList());
    }

    /** Masks each secret as it is, line by line, as JSON would quote it, and in base64. */
    public String mask(String message) {
        List<String> forms = texts.stream()
                .flatMap(text ->
                        Stream.concat(text.lines().map(String::strip), Stream.of(text, quoted(text), base64(text))))
                .filter(form -> form.length() >= MIN_LENGTH)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        String masked = message;
        for (String form : forms) {
            masked = masked.replace(form, "***");
        }
        return masked;
    }

    private static String quoted(String text) {
        String json = Json.text(text);
        return json.substring(1, json.length() - 1);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "Secrets[hidden]";
    }
}

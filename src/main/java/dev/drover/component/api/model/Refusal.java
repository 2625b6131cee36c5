package dev.drover.component.api.model;

import dev.drover.component.model.Problem;

/** A request that is answered with an error status and this message. */
public final class Refusal extends Problem {
    private final int status;

    public Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    public static Refusal badRequest(String message) {
        return new Refusal(400, message);
    }

    public int status() {
        return status;
    }
}

package dev.drover.component.webhook;

import dev.drover.component.run.Access;
import dev.drover.component.run.Operation;

/** The operations of {@code webhook:}. */
enum WebhookOperation implements Operation {
    STATUS(Access.READ, "output"),
    SEND(Access.EFFECT, "letter");

    private final Access access;
    private final String required;

    WebhookOperation(Access access, String required) {
        this.access = access;
        this.required = required;
    }

    @Override
    public Access access() {
        return access;
    }

    @Override
    public String required() {
        return required;
    }
}

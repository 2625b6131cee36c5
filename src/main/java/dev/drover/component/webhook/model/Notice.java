package dev.drover.component.webhook.model;

/** The body of a webhook, in the fields that receivers of the original operator know. All are always present. */
public record Notice(
        String state,
        String stateText,
        int progressRate,
        String data,
        String errorCode,
        String errorText,
        String errorDetail) {

    /** The same for two notices that tell the same. */
    String gist() {
        return String.join(" ", state, stateText, errorCode).strip();
    }
}

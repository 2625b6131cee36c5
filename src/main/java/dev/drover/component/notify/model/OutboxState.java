package dev.drover.component.notify.model;

import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This class describes a resource's outbox, the queue of its unsent webhooks, at the end of a reconcile. Routes read
 * its public methods through the variable {@code outbox}.
 */
public final class OutboxState implements Observation {
    private static final String SECRET_ANNOTATION = "drover.dev/callback-secret";
    private static final String SECRET_KEY = "hmac-key";

    /** Routes compare the variable {@code state} with these names. */
    public enum State {
        /** Nothing is pending. */
        Empty,
        /** The first payload is new, and must be stored in the status before it is sent. */
        Unstored,
        /** The first payload is stored, and no request for it is under way. */
        Unsent,
        InProgress,
        BackingOff
    }

    private final KubeObject resource;
    private final StoredOutbox outbox;
    private final State state;
    private final String warning;
    private final Instant observedAt;

    OutboxState(KubeObject resource, StoredOutbox outbox, State state, String warning, Instant at) {
        this.resource = resource;
        this.outbox = outbox;
        this.state = state;
        this.warning = warning;
        this.observedAt = at;
    }

    static String id(KubeObject resource, StoredOutbox outbox) {
        return resource.uid() + "-" + (outbox.done() + 1);
    }

    @Override
    public State state() {
        return state;
    }

    /** Returns a warning about what has gone wrong since the last reconcile, or "" if nothing has. */
    @Override
    public String detail() {
        return warning;
    }

    public Map<String, Object> status() {
        return Map.of(StoredOutbox.FIELD, outbox);
    }

    public int pending() {
        return outbox.pending().size();
    }

    @Override
    public @Nullable Instant retryAt() {
        return outbox.retryAt();
    }

    public @Nullable Instant giveUpAt() {
        return outbox.giveUpAt();
    }

    /** Returns whether the resource's deletion has waited for the receiver as long as it may. */
    public boolean overdue() {
        return outbox.giveUpAt() != null && !observedAt.isBefore(outbox.giveUpAt());
    }

    /**
     * Returns the Secret that holds the signing key, if the resource names one. A cluster-scoped resource names the
     * Secret as NAMESPACE/NAME.
     */
    public List<ObjectRef> references() {
        String named = resource.annotation(SECRET_ANNOTATION).strip();
        ObjectRef secret = resource.namespace().isEmpty()
                ? ObjectRef.ofKey("secrets", named)
                : new ObjectRef("secrets", resource.namespace(), named);
        return ObjectNames.isSubdomain(secret.name()) && ObjectNames.isLabel(secret.namespace())
                ? List.of(secret)
                : List.of();
    }

    /**
     * Builds the request for the first pending payload. If the payload is to be signed and the key is missing, the
     * request carries an error, so that the payload is never sent without its signature.
     */
    WebhookRequest toRequest(FoundObjects found) {
        String key = references().stream()
                .flatMap(ref -> found.get(ref).stream())
                .map(secret -> secret.secretText(SECRET_KEY).strip())
                .findFirst()
                .orElse("");
        String error = key.isEmpty() && !resource.annotation(SECRET_ANNOTATION).isBlank()
                ? "%s names no Secret of this namespace with the key %s".formatted(SECRET_ANNOTATION, SECRET_KEY)
                : "";
        return new WebhookRequest(
                resource.toString(),
                id(resource, outbox),
                outbox.failures(),
                resource.annotation(WebhookFunctions.URL_ANNOTATION).strip(),
                key,
                error,
                Json.convert(outbox.pending().get(0), WebhookPayload.class));
    }
}

package dev.drover.component.notify.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.StateCodec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the messages of a resource that a receiver has not accepted yet, oldest first. It is stored in
 * {@code status.webhooks}, and for each queue in {@code status.outbox}.
 *
 * @param last identifies what the routes have last handed over, so that a later reconcile does not add it again
 * @param done how many messages have left the outbox, accepted or dropped; the first pending message's ID ends in this
 *     count plus one
 * @param failures how many attempts to send the first pending message have failed
 * @param error why the last of those attempts failed
 * @param giveUpAt when the resource's deletion stops waiting for the receiver
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record StoredOutbox(
        String last,
        int done,
        List<Map<String, Object>> pending,
        int failures,
        String error,
        @Nullable Instant retryAt,
        @Nullable Instant giveUpAt) {
    static final String FIELD = "webhooks";
    static final int MAX_PENDING = 32;

    private static final StateCodec<StoredOutbox> CODEC = new StateCodec<>(FIELD, StoredOutbox.class, 1);

    public static StoredOutbox empty(String last) {
        return withoutFailures(last, 0, List.of(), /* giveUpAt= */ null);
    }

    /** Creates an outbox whose first payload has not been tried yet. Its error is "", which is not stored. */
    private static StoredOutbox withoutFailures(
            String last, int done, List<Map<String, Object>> pending, @Nullable Instant giveUpAt) {
        return new StoredOutbox(last, done, pending, /* failures= */ 0, /* error= */ "", /* retryAt= */ null, giveUpAt);
    }

    static Optional<StoredOutbox> of(KubeObject resource) {
        return CODEC.read(resource);
    }

    public StoredOutbox withLast(String newLast) {
        return new StoredOutbox(newLast, done, pending, failures, error, retryAt, giveUpAt);
    }

    public StoredOutbox with(Map<String, Object> payload, String newLast) {
        return new StoredOutbox(
                newLast,
                done,
                Stream.concat(pending.stream(), Stream.of(payload)).toList(),
                failures,
                error,
                retryAt,
                giveUpAt);
    }

    StoredOutbox cleared() {
        return withoutFailures(last, done + pending.size(), List.of(), /* giveUpAt= */ null);
    }

    public StoredOutbox withoutFirst() {
        return withoutFailures(last, done + 1, pending.subList(1, pending.size()), giveUpAt);
    }

    public StoredOutbox failed(String cause, Instant nextAttemptAt) {
        return new StoredOutbox(last, done, pending, failures + 1, cause, nextAttemptAt, giveUpAt);
    }

    /**
     * Sets when the resource's deletion stops waiting for the receiver. The receiver gets one more attempt at once,
     * however long the back-off has grown.
     */
    public StoredOutbox withGiveUpAt(Instant deadline) {
        return new StoredOutbox(last, done, pending, failures, error, /* retryAt= */ null, deadline);
    }
}

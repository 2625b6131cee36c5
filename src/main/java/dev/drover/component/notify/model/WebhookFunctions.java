package dev.drover.component.notify.model;

import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ReconcileOutcome;
import dev.drover.component.model.retry.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This class is the bean {@code webhooks}, with the pure functions for {@code routes/common/webhooks.camel.yaml}. They
 * maintain a resource's outbox, which is the queue of unsent webhook payloads in its status.
 */
public final class WebhookFunctions {
    static final String URL_ANNOTATION = "callbackURL";

    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(10));

    private final Duration deletionTimeout;

    /** Takes the longest time that a deletion waits for the receiver. */
    public WebhookFunctions(Duration deletionTimeout) {
        this.deletionTimeout = deletionTimeout;
    }

    public boolean enabled(KubeObject resource) {
        return !resource.annotation(URL_ANNOTATION).isBlank();
    }

    /**
     * Returns the status fields for a resource that has no callbackURL. If the resource had an outbox, the pending
     * payloads are dropped but still counted, because webhook IDs come from that count and no ID may be used twice.
     */
    public Map<String, Object> noOutbox(KubeObject resource) {
        return StoredOutbox.of(resource)
                .<Map<String, Object>>map(outbox -> Map.of(StoredOutbox.FIELD, outbox.cleared()))
                .orElse(Map.of());
    }

    public WebhookPayload inProgress(String text) {
        return WebhookPayload.withoutError("INPROGRESS", text, 0);
    }

    public WebhookPayload completed(String text) {
        return WebhookPayload.withoutError("COMPLETED", text, 100);
    }

    public WebhookPayload failed(ReconcileOutcome outcome) {
        return WebhookPayload.failure(outcome.reason(), outcome.message(), outcome.log());
    }

    /**
     * Adds the field {@code data} about a cluster, in the form used by cma-operator, an operator that Drover replaces.
     * The credentials in that field are left empty.
     */
    public WebhookPayload withClusterData(WebhookPayload payload, KubeObject cluster) {
        String created = payload.state().equals("FAILED") ? "" : cluster.text("metadata", "creationTimestamp");
        String data = Json.text(Map.of(
                "bearertoken",
                "",
                "kube_config",
                "",
                "cluster_status",
                payload.stateText(),
                "creation_datetime",
                created));
        return payload.withData(data);
    }

    /**
     * Applies the result of the last request to the outbox, and adds the payload if it differs from the previous
     * payload.
     */
    public OutboxState updateOutbox(
            KubeObject resource, ReconcileOutcome outcome, @Nullable WebhookPayload payload, DeliveryStatus delivery) {
        Instant now = delivery.seenAt().truncatedTo(ChronoUnit.MILLIS);
        StoredOutbox stored = StoredOutbox.of(resource)
                .orElseGet(() -> StoredOutbox.empty(
                        payload != null && wasAlreadyFinal(resource, outcome) ? payload.summary() : ""));
        boolean deliveryIsOfFirstPayload = !stored.pending().isEmpty()
                && delivery.id().equals(OutboxState.id(resource, stored))
                && delivery.failures() == stored.failures();
        StoredOutbox outbox = stored;
        String warning = "";
        if (deliveryIsOfFirstPayload && delivery.ended()) {
            outbox = delivery.error().isEmpty()
                    ? outbox.withoutFirst()
                    : outbox.failed(delivery.error(), now.plus(BACKOFF.after(outbox.failures() + 1)));
            warning = outbox.failures() == 1 ? delivery.error() + ". It is tried again." : "";
        }
        if (payload != null && !payload.summary().equals(outbox.last())) {
            outbox = outbox.with(Json.tree(payload), payload.summary());
        }
        if (outbox.pending().size() > StoredOutbox.MAX_PENDING && !(deliveryIsOfFirstPayload && !delivery.ended())) {
            outbox = outbox.withoutFirst();
            warning = "the oldest of more than %d pending webhooks was dropped".formatted(StoredOutbox.MAX_PENDING);
        }
        if (outcome.is().equals("Deleted") && outbox.giveUpAt() == null) {
            outbox = outbox.withGiveUpAt(now.plus(deletionTimeout));
        }
        return new OutboxState(
                resource,
                outbox,
                state(stored, outbox, deliveryIsOfFirstPayload && !delivery.ended(), now),
                warning,
                now);
    }

    public WebhookRequest request(OutboxState outbox, FoundObjects found) {
        return outbox.toRequest(found);
    }

    private static OutboxState.State state(StoredOutbox stored, StoredOutbox outbox, boolean sending, Instant now) {
        if (outbox.pending().isEmpty()) {
            return OutboxState.State.Empty;
        }
        // If the next payload were sent before the outbox is stored, then after a crash the stored outbox would still
        // begin with the previous payload, and the receiver would get that older payload after the newer one.
        if (stored.pending().isEmpty() || stored.done() != outbox.done()) {
            return OutboxState.State.Unstored;
        }
        if (sending) {
            return OutboxState.State.InProgress;
        }
        return outbox.retryAt() != null && now.isBefore(outbox.retryAt())
                ? OutboxState.State.BackingOff
                : OutboxState.State.Unsent;
    }

    /**
     * Returns whether the resource was already in its final state before it had an outbox, as happens when Drover takes
     * a resource over from another operator. That state is not a transition, so no webhook is sent for it.
     */
    private static boolean wasAlreadyFinal(KubeObject resource, ReconcileOutcome outcome) {
        String phase = resource.text("status", "phase");
        return !resource.deleting()
                && (resource.condition("Ready").isEmpty()
                        ? !phase.isEmpty() && phase.equals(outcome.phase())
                        : outcome.is().equals("Ready")
                                && resource.condition("Ready").text("status").equals("True"));
    }
}

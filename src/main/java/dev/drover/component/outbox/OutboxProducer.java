package dev.drover.component.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.component.notify.model.StoredOutbox;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.reconcile.InitialVariable;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationBlockedException;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;

/** Stores a message in the outbox of the resource that is being reconciled. */
final class OutboxProducer extends GuardedProducer {
    /** The prefix of the digest of a message from the hook after-stall. */
    static final String STALL_DIGEST = "stall-";

    private static final int MAX_PENDING = 200;
    // This keeps the resource well below the size that etcd accepts.
    private static final int MAX_TOTAL_BYTES = 256 * 1024;

    private final String queue;
    private final KubeCluster cluster;

    OutboxProducer(Endpoint endpoint, String queue, KubeCluster cluster, OperationGuard guard) {
        super(endpoint, guard);
        this.queue = queue;
        this.cluster = cluster;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        ReconcileContext context = ReconcileContext.of(exchange)
                .orElseThrow(() -> new DroverException(
                        "outbox:%s can only be used in a reconcile, because it stores its messages in the resource."
                                .formatted(queue)));
        OutboxMessage message = OutboxMessage.of(exchange.getMessage(), context);
        OutboxStore store = new OutboxStore(cluster, context);
        StoredOutbox stored = store.queue(queue);
        Optional<String> digest = digestOf(message, exchange);
        digest.ifPresent(repeatable -> context.noteMessage(queue, repeatable));
        // Once a deletion waits only for the outbox, the routes have said all that they have to say.
        if (digest.filter(stored.last()::contains).isPresent() || stored.giveUpAt() != null) {
            return Optional.empty();
        }
        OperationCall call = new OperationCall("outbox:" + queue, OperationAccess.EFFECT, /* subject= */ "");
        return Optional.of(new Action(call.withDetail(message::body), () -> add(message, digest, store, context)));
    }

    /**
     * Identifies a message that a later reconcile may hand over again. The result is empty in an after- hook, which is
     * called once for each occurrence. Only after-stall is called again, while any of its routes fails.
     */
    private static Optional<String> digestOf(OutboxMessage message, Exchange exchange) {
        String hook = HookComponent.hookOf(exchange).orElse("");
        String item = ReconcileContext.itemOf(exchange);
        if (hook.equals(HookComponent.AFTER_STALL)) {
            String reason = exchange.getVariable(InitialVariable.STALL.variableName()) instanceof ReconcileResult stall
                    ? stall.reason()
                    : "";
            return Optional.of(STALL_DIGEST + Digest.shortHex(12, item, reason, message));
        }
        return hook.startsWith("hook:after-") ? Optional.empty() : Optional.of(Digest.shortHex(12, item, message));
    }

    /**
     * Holds the route if the message cannot be stored. A mere failure would end an after- hook with a warning, and the
     * message would be lost.
     */
    private void add(OutboxMessage message, Optional<String> digest, OutboxStore store, ReconcileContext context) {
        StoredOutbox before = store.queue(queue);
        if (before.pending().size() >= MAX_PENDING
                || Json.text(store.queues()).getBytes(UTF_8).length > MAX_TOTAL_BYTES) {
            throw hold(
                    context,
                    "OutboxFull",
                    "outbox:%s has %d undelivered messages, and takes no more. %s"
                            .formatted(queue, before.pending().size(), before.error()));
        }
        try {
            store.update(
                    queue,
                    current -> current.with(
                            Json.tree(message),
                            digest.map(added -> (current.last() + " " + added).strip())
                                    .orElse(current.last())));
        } catch (KubeApiException e) {
            throw hold(context, "OutboxUnavailable", DroverException.describe(e));
        }
        if (store.resource().isPresent() && !store.queues().containsKey(queue)) {
            throw hold(
                    context,
                    "OutboxUnavailable",
                    "The CRD of %s drops status.outbox. Add that field to it, with x-kubernetes-preserve-unknown-fields."
                            .formatted(context.resource().kind()));
        }
    }

    private static OperationBlockedException hold(ReconcileContext context, String reason, String message) {
        context.backOff();
        return new OperationBlockedException(reason, message.strip());
    }
}

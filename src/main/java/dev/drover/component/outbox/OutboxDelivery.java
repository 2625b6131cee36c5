package dev.drover.component.outbox;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.component.model.retry.Backoff;
import dev.drover.component.notify.model.StoredOutbox;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.StepFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.ServiceStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes the stored messages of one queue to the route that starts from the queue. A resource's messages go one at a
 * time and in order, and each is removed from the status only after the route has ended without an error.
 */
final class OutboxDelivery {
    private static final Logger LOG = LoggerFactory.getLogger(OutboxDelivery.class);
    private static final String CAUSE = "the outbox asked for it";
    private static final int MAX_ERROR_LENGTH = 300;

    private final String queue;
    private final CamelContext camel;
    private final KubeCluster cluster;
    private final OperationGuard guard;
    private final InstantSource clock;
    private final Executor threads;
    /** Has an entry for each UID whose delivery is under way: the latest reconcile that has asked for the delivery. */
    private final Map<String, ReconcileContext> underWay = new ConcurrentHashMap<>();

    OutboxDelivery(
            String queue,
            CamelContext camel,
            KubeCluster cluster,
            OperationGuard guard,
            InstantSource clock,
            Executor threads) {
        this.queue = queue;
        this.camel = camel;
        this.cluster = cluster;
        this.guard = guard;
        this.clock = clock;
        this.threads = threads;
    }

    static OperationCall statusWrite(ReconcileContext context) {
        return new OperationCall(
                "reconcile:write-status",
                OperationAccess.BOOKKEEPING,
                context.ref().toString());
    }

    /** Starts the delivery of a resource's messages, unless it is under way. */
    void start(ReconcileContext context, OutboxStore store) {
        String uid = context.resource().uid();
        if (underWay.put(uid, context) != null) {
            return;
        }
        LeadershipTerm.BackgroundWork work = context.term().registerWork(context.trigger());
        threads.execute(() -> {
            try {
                work.run(() -> deliverAll(context, store));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException e) {
                LOG.warn("{}: outbox:{}: {}", context.resource(), queue, DroverException.describe(e));
                context.trigger().requeueAfter(OutboxEndpoint.DEFAULT_BACKOFF.after(3), CAUSE);
            } finally {
                // A later reconcile may have added a message just after the last look at the queue.
                ReconcileContext latest = underWay.remove(uid);
                if (latest != null && !latest.equals(context)) {
                    start(latest, store);
                } else if (context.term().paused()) {
                    context.trigger().requeueAfter(Duration.ZERO, CAUSE);
                }
            }
        });
    }

    private void deliverAll(ReconcileContext context, OutboxStore store) {
        while (context.term().valid()
                && !context.term().paused()
                && !Thread.currentThread().isInterrupted()) {
            StoredOutbox stored = store.queue(queue);
            Instant retryAt = stored.retryAt();
            if (stored.pending().isEmpty()) {
                if (stored.giveUpAt() != null) {
                    context.trigger().requeueAfter(Duration.ZERO, CAUSE);
                }
                return;
            }
            if (store.resource()
                    .filter(resource -> UserIntent.suspends(List.of(resource)))
                    .isPresent()) {
                return;
            }
            if (retryAt != null && clock.instant().isBefore(retryAt)) {
                context.trigger().requeueAfter(Duration.between(clock.instant(), retryAt), CAUSE);
                return;
            }
            deliverFirst(context, store, stored);
        }
    }

    private void deliverFirst(ReconcileContext context, OutboxStore store, StoredOutbox stored) {
        Optional<Route> route = startedRoute();
        Optional<String> error = route.map(started -> send(started, context, stored))
                .orElse(Optional.of("no started route takes messages from outbox:" + queue))
                .map(text -> DroverException.shorten(context.secrets().mask(text), MAX_ERROR_LENGTH));
        Backoff backoff = route.map(started -> ((OutboxEndpoint) started.getEndpoint()).backoff())
                .orElse(OutboxEndpoint.DEFAULT_BACKOFF);
        Instant nextAttemptAt =
                clock.instant().truncatedTo(ChronoUnit.MILLIS).plus(backoff.after(stored.failures() + 1));
        write(
                context,
                statusWrite(context),
                () -> store.update(queue, current -> {
                    // Another replica may have delivered the same message meanwhile.
                    if (current.done() != stored.done() || current.pending().isEmpty()) {
                        return current;
                    }
                    return error.map(cause -> current.failed(cause, nextAttemptAt))
                            .orElseGet(current::withoutFirst);
                }));
        if (error.isPresent() && stored.failures() == 0) {
            warn(context, "outbox:%s will try again: %s".formatted(queue, error.get()));
        }
    }

    /** Runs the route on the first message. Returns the error, or empty if the message has been delivered. */
    private Optional<String> send(Route route, ReconcileContext context, StoredOutbox stored) {
        OutboxMessage message = Json.convert(stored.pending().get(0), OutboxMessage.class);
        Exchange exchange = route.getEndpoint().createExchange();
        context.term().attachTo(exchange);
        exchange.getMessage().setBody(message.body());
        exchange.getMessage()
                .setHeader(
                        "Drover-Message-Id",
                        "%s-%s-%d".formatted(context.resource().uid(), queue, stored.done() + 1));
        exchange.getMessage().setHeader("Drover-Resource", context.resource().toString());
        exchange.getMessage().setHeader("Drover-Attempt", stored.failures() + 1);
        if (!message.contentType().isEmpty()) {
            exchange.getMessage().setHeader(Exchange.CONTENT_TYPE, message.contentType());
        }
        try {
            route.getConsumer().getProcessor().process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
        return Optional.ofNullable(exchange.getException()).map(StepFailure::describe);
    }

    private Optional<Route> startedRoute() {
        return camel.getRoutes().stream()
                .filter(route -> route.getEndpoint() instanceof OutboxEndpoint endpoint
                        && endpoint.queue().equals(queue))
                .filter(route -> camel.getRouteController().getRouteStatus(route.getRouteId()) == ServiceStatus.Started)
                .findFirst();
    }

    private void warn(ReconcileContext context, String message) {
        LOG.warn("{}: {}", context.resource(), message);
        KubeObject event = new ReconcileResult(
                        ReconcileResult.Level.FAILED, ReconcileResult.WHOLE_RESOURCE, "OutboxFailed", message)
                .asEvent(context.resource(), UUID.randomUUID().toString(), "drover", clock.instant());
        write(
                context,
                new OperationCall("reconcile:write-event", OperationAccess.BOOKKEEPING, "OutboxFailed"),
                () -> cluster.api(ResourceType.EVENTS).create(event));
    }

    /** The reconcile may have ended by now, so the write passes the guard on its own, within the reconcile's term. */
    private void write(ReconcileContext context, OperationCall call, Runnable write) {
        guard.pass((ReconcileContext) null, call, () -> context.term().runInTerm(call, write));
    }
}

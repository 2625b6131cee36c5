package dev.drover.component.outbox;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.result.ReconcileOutcome;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.component.notify.model.StoredOutbox;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileEpilogue;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.util.concurrent.CamelThreadFactory;

/**
 * This Camel component provides {@code outbox:QUEUE}. Each resource keeps its undelivered messages in its status, so
 * they survive a restart. The status names only the queue. Where a message goes, and with which credentials, is up to
 * the route that starts from the queue, so someone who can write a status cannot redirect it.
 */
public final class OutboxComponent extends DefaultComponent implements ReconcileEpilogue {
    private static final int THREADS_PER_QUEUE = 4;

    private final KubeCluster cluster;
    private final OperationGuard guard;
    private final InstantSource clock;
    private final Duration deletionTimeout;
    private final boolean inBackground;
    private final Map<String, OutboxDelivery> deliveries = new ConcurrentHashMap<>();
    private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();

    /**
     * Creates the component.
     *
     * @param deletionTimeout the longest time that a deletion waits for undelivered messages
     * @param inBackground false to deliver in the reconcile's own thread, as a dry run does
     */
    public OutboxComponent(
            KubeCluster cluster,
            OperationGuard guard,
            InstantSource clock,
            Duration deletionTimeout,
            boolean inBackground) {
        this.cluster = cluster;
        this.guard = guard;
        this.clock = clock;
        this.deletionTimeout = deletionTimeout;
        this.inBackground = inBackground;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        if (!ObjectNames.isLabel(remaining)) {
            throw new DroverException(
                    "outbox:%s is not a queue's name. Use lower-case letters, digits and dashes.".formatted(remaining));
        }
        return new OutboxEndpoint(uri, this, remaining);
    }

    Producer producer(OutboxEndpoint endpoint) {
        return new OutboxProducer(endpoint, endpoint.queue(), cluster, guard);
    }

    /** Forgets the messages that the routes no longer repeat, and keeps a deleted resource until its queues are empty. */
    @Override
    public void conclude(ReconcileContext context, ReconcileOutcome outcome) {
        OutboxStore store = new OutboxStore(cluster, context);
        boolean deleted = outcome.state() == ReconcileOutcome.State.Deleted && !context.blocked();
        for (String queue : new TreeSet<>(store.queues().keySet())) {
            UnaryOperator<StoredOutbox> change = stored -> {
                StoredOutbox remembered = stored.withLast(String.join(" ", repeatedMessages(context, queue, stored)));
                return deleted && stored.giveUpAt() == null
                        ? remembered.withGiveUpAt(
                                clock.instant().truncatedTo(ChronoUnit.MILLIS).plus(deletionTimeout))
                        : remembered;
            };
            if (!change.apply(store.queue(queue)).equals(store.queue(queue))) {
                guard.pass(context, OutboxDelivery.statusWrite(context), () -> store.update(queue, change));
            }
            if (deleted) {
                startDelivery(context, queue, store);
                awaitDelivery(context, queue, store.queue(queue));
            }
        }
    }

    @Override
    public boolean holdsDeletion(ReconcileContext context) {
        OutboxStore store = new OutboxStore(cluster, context);
        return store.queues().keySet().stream()
                .anyMatch(queue -> store.queue(queue).giveUpAt() != null);
    }

    /** A delivery writes the status too. If it began earlier, the two writes would conflict and trigger a reconcile. */
    @Override
    public void startDeliveries(ReconcileContext context) {
        OutboxStore store = new OutboxStore(cluster, context);
        new TreeSet<>(store.queues().keySet()).forEach(queue -> startDelivery(context, queue, store));
    }

    private void startDelivery(ReconcileContext context, String queue, OutboxStore store) {
        if (!store.queue(queue).pending().isEmpty() && !context.intent().suspend()) {
            deliveryOf(queue).start(context, store);
        }
    }

    /** Returns the digests of the stored messages that this reconcile has handed over too. The others may be sent again. */
    private static List<String> repeatedMessages(ReconcileContext context, String queue, StoredOutbox stored) {
        Set<String> handedOver = context.messagesFor(queue);
        // A reconcile that was cut short may not have reached the step that hands a message over. A stall's message is
        // forgotten all the same, because the same stall may come again and must then be announced.
        boolean cutShort = context.blocked()
                || context.results().stream().anyMatch(result -> result.reason().equals(ReconcileResult.ERROR));
        return Stream.of(stored.last().split(" ", -1))
                .filter(digest -> handedOver.contains(digest)
                        || (cutShort && handedOver.isEmpty() && !digest.startsWith(OutboxProducer.STALL_DIGEST)))
                .toList();
    }

    private void awaitDelivery(ReconcileContext context, String queue, StoredOutbox stored) {
        Instant giveUpAt = stored.giveUpAt();
        if (stored.pending().isEmpty() || giveUpAt == null) {
            return;
        }
        if (clock.instant().isBefore(giveUpAt)) {
            context.report(new ReconcileResult(
                    ReconcileResult.Level.PROGRESSING,
                    ReconcileResult.WHOLE_RESOURCE,
                    "OutboxPending",
                    "waiting until %s for outbox:%s to deliver its messages".formatted(giveUpAt, queue)));
            context.requeueAt(giveUpAt);
        } else {
            context.addEvent(new ReconcileResult(
                    ReconcileResult.Level.FAILED,
                    ReconcileResult.WHOLE_RESOURCE,
                    "OutboxDropped",
                    "outbox:%s has not delivered %d message(s), which are dropped with the resource"
                            .formatted(queue, stored.pending().size())));
        }
    }

    /** Each queue has threads of its own, so that a receiver which hangs delays no other queue. */
    private OutboxDelivery deliveryOf(String queue) {
        return deliveries.computeIfAbsent(queue, name -> {
            Executor threads = Runnable::run;
            if (inBackground) {
                ThreadPoolExecutor pool = new ThreadPoolExecutor(
                        THREADS_PER_QUEUE,
                        THREADS_PER_QUEUE,
                        1,
                        TimeUnit.MINUTES,
                        new LinkedBlockingQueue<>(),
                        new CamelThreadFactory("#name#-#counter#", "outbox", /* daemon= */ true));
                pool.allowCoreThreadTimeOut(true);
                pools.add(pool);
                threads = pool;
            }
            return new OutboxDelivery(name, getCamelContext(), cluster, guard, clock, threads);
        });
    }

    @Override
    protected void doShutdown() throws Exception {
        pools.forEach(ExecutorService::shutdownNow);
        super.doShutdown();
    }
}

package dev.drover.engine.reconcile;

import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.component.model.retry.Backoff;
import dev.drover.engine.run.Leadership;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the work queue and the failure counts for the objects of one kind that a route reconciles. A controller
 * outlives its route and keeps queueing changes while the route is stopped, so a restart of the route neither misses
 * nor repeats a change.
 *
 * <p>The primary object, which several methods take, is the object under whose key a reconcile is queued. It differs
 * from the object that changed only for an overlay, a second object that is reconciled together with the primary
 * object; see {@link ResourceSelection}.
 */
final class Controller {
    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(500), Duration.ofMinutes(5));
    private static final double JITTER = 0.2;

    private record KeyTrigger(WorkQueue queue, String key) implements ReconcileTrigger {
        @Override
        public void requeueAfter(Duration delay, String cause) {
            queue.add(key, delay, cause);
        }
    }

    private final ResourceSelection selection;
    private final FullyCachedObjects store;
    private final Leadership leadership;
    private final WorkQueue queue = new WorkQueue();
    private final Map<String, Integer> consecutiveFailures = new ConcurrentHashMap<>();
    private final LongAdder retries = new LongAdder();
    private final Map<String, ReconcileResult.Level> outcomes = new ConcurrentHashMap<>();
    private final Set<ObjectRef> possiblyStale = ConcurrentHashMap.newKeySet();
    private final ReadSubscriptions index = new ReadSubscriptions();
    private final AtomicReference<@Nullable Reconciler> reconciler = new AtomicReference<>();

    private Optional<LeadershipTerm> term = Optional.empty();

    Controller(ResourceSelection selection, FullyCachedObjects store, Leadership leadership) {
        this.leadership = leadership;
        this.selection = selection;
        this.store = store;
    }

    void start() {
        store.onChange((changed, author) -> enqueue(changed, author, "it is new or has changed"));
        var unused = leadership.onChange(this::onLeadershipChange);
        onLeadershipChange();
    }

    /**
     * Reacts to a change of leadership. A standby replica drops its queued keys, so each {@link LeadershipTerm} starts
     * by queueing every object.
     */
    private synchronized void onLeadershipChange() {
        Optional<LeadershipTerm> now = leadership.term();
        queue.setPaused(now.isPresent() && leadership.role().paused());
        if (!now.equals(term)) {
            term = now;
            consecutiveFailures.clear();
            outcomes.clear();
            if (now.filter(LeadershipTerm::cachesMayBeStale).isPresent()) {
                store.refs().stream().filter(ref -> !store.leavesOut(ref)).forEach(possiblyStale::add);
            }
            if (now.isPresent()) {
                enqueueAll("this replica began to lead");
            }
        }
    }

    /**
     * Reads an object. The cache may lack the previous leader's last writes, so the first read of each object after a
     * takeover goes to the API server.
     */
    Optional<KubeObject> read(ObjectRef ref) {
        Optional<KubeObject> object =
                possiblyStale.contains(ref) ? store.refresh(ref) : store.get(ref, ReconcileTrigger.NOBODY);
        possiblyStale.remove(ref);
        return object;
    }

    Leadership leadership() {
        return leadership;
    }

    void recordOutcome(ObjectRef primary, ReconcileResult verdict) {
        outcomes.put(primary.key(), verdict.level());
    }

    ControllerStatistics statistics() {
        Map<ReconcileResult.Level, Long> resources =
                outcomes.values().stream().collect(Collectors.groupingBy(level -> level, Collectors.counting()));
        return queue.statistics().withResults(consecutiveFailures.size(), retries.sum(), resources);
    }

    ResourceSelection selection() {
        return selection;
    }

    FullyCachedObjects store() {
        return store;
    }

    WorkQueue queue() {
        return queue;
    }

    /**
     * Registers the route that consumes the queue. A second route is refused, because each route would see only some of
     * the keys.
     */
    void registerReconciler(Reconciler routeReconciler) {
        if (!reconciler.compareAndSet(null, routeReconciler)) {
            throw new DroverException("Two routes start from reconcile:%s. Keep one, and let the other use a hook."
                    .formatted(selection.type()));
        }
    }

    void unregisterReconciler() {
        reconciler.set(null);
    }

    /** Returns the reconciler of the route that consumes the queue, or empty while no such route is started. */
    Optional<Reconciler> reconciler() {
        return Optional.ofNullable(reconciler.get());
    }

    Stream<ObjectRef> primaries() {
        return store.list(/* namespace= */ "", ReconcileTrigger.NOBODY).stream()
                .flatMap(object -> selection.primaryOf(store.type().ref(object)).stream())
                .distinct();
    }

    /**
     * Queues every object. Objects that are Ready for their spec wait behind the other objects, and behind any object
     * that changes while they wait.
     */
    void enqueueAll(String cause) {
        for (ObjectRef ref : store.refs()) {
            if (store.known(ref).filter(Controller::isReady).isPresent()) {
                selection.primaryOf(ref).ifPresent(primary -> queue.addRoutine(primary.key(), Duration.ZERO, cause));
            } else {
                enqueue(ref, ReconcileTrigger.NOBODY, cause);
            }
        }
    }

    private static boolean isReady(KubeObject resource) {
        return resource.statusIsCurrent()
                && !resource.deleting()
                && resource.condition("Ready").text("status").equals("True");
    }

    ReconcileTrigger trigger(ObjectRef primary) {
        return new KeyTrigger(queue, primary.key());
    }

    /**
     * Queues the primary object of a changed object, unless its own reconcile made the change. A resource of another
     * shard is queued only if it has just left this shard, so that it is forgotten here.
     *
     * @param author identifies the resource whose reconcile made the change
     */
    void enqueue(ObjectRef changed, ReconcileTrigger author, String cause) {
        selection
                .primaryOf(changed)
                .filter(primary -> !store.leavesOut(primary) || outcomes.containsKey(primary.key()))
                .map(this::trigger)
                .filter(trigger -> !trigger.equals(author))
                .ifPresent(trigger -> trigger.requeueAfter(Duration.ZERO, cause));
    }

    void backOff(ObjectRef primary) {
        retries.increment();
        trigger(primary)
                .requeueAfter(
                        jittered(BACKOFF.after(consecutiveFailures.merge(primary.key(), 1, Integer::sum))),
                        "a retry with back-off");
    }

    void resetBackOff(ObjectRef primary) {
        consecutiveFailures.remove(primary.key());
    }

    /**
     * Indexes an object under one key, for {@code reconcile:find}. Each reconcile indexes its object again, which
     * rebuilds the index after a restart.
     */
    void index(ObjectRef primary, String key) {
        index.replace(trigger(primary), key);
    }

    List<KubeObject> find(String key) {
        return index.readersOf(key).stream()
                .flatMap(trigger ->
                        store
                                .get(
                                        ObjectRef.ofKey(selection.type(), ((KeyTrigger) trigger).key()),
                                        ReconcileTrigger.NOBODY)
                                .stream())
                .toList();
    }

    void forget(ObjectRef primary) {
        resetBackOff(primary);
        outcomes.remove(primary.key());
        index.clear(trigger(primary));
    }

    void resync(ObjectRef primary, Duration period) {
        queue.addRoutine(primary.key(), jittered(period), "the resync");
    }

    /** Adds a random part to a delay, to spread out objects that failed together or were listed together. */
    private static Duration jittered(Duration delay) {
        return delay.plusNanos(
                (long) (delay.toNanos() * ThreadLocalRandom.current().nextDouble(JITTER)));
    }
}

package dev.drover.engine.run;

import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ItemResults;
import dev.drover.component.model.result.ReconcileResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * This class collects everything that happens in one reconcile of one resource: reports, status fields, Events, the
 * trace and the time of the next reconcile. It travels in an exchange property, so all elements of a split, called
 * items, share it. It is thread-safe because items may run in parallel.
 */
public final class ReconcileContext {
    private static final String PROPERTY = "DroverRun";
    private static final String ITEM = "DroverItem";
    // This limit keeps a route that loops from filling the heap before it is stopped.
    private static final int MAX_TRACE = 50_000;

    private final ObjectRef ref;
    private final KubeObject resource;
    private final UserIntent intent;
    private final ReconcileTrigger trigger;
    private final LeadershipTerm term;
    private final SecretRedactor secrets;
    private final @Nullable ReconcileContext parent;
    private final Queue<TraceEntry> trace;
    private final AtomicLong traceCount;
    private final Queue<ReconcileResult> events;
    private final AtomicLong generation;
    private volatile @Nullable ReconcileResult holdOfNewWork;

    private final List<ReconcileResult> results = new ArrayList<>();
    private final Set<String> blockedItems = new HashSet<>();
    private final Map<String, String> unreportedStates = new TreeMap<>();
    private final Map<String, Object> keptValues = new HashMap<>();
    private final Map<String, List<ReconcileResult>> conditions = new TreeMap<>();
    private final Map<String, Set<String>> messagesByQueue = new ConcurrentHashMap<>();
    private final Map<String, Object> status = new LinkedHashMap<>();
    private @Nullable Instant requeueAt;
    private boolean backOff;
    private boolean skipped;
    private volatile boolean ended;

    /**
     * Starts a reconcile.
     *
     * @param intent what the resource's annotations and its deletion ask for
     * @param secrets the secrets to mask in reports and Events, which may quote the address of an endpoint
     */
    public ReconcileContext(
            ObjectRef ref,
            KubeObject resource,
            UserIntent intent,
            ReconcileTrigger trigger,
            LeadershipTerm term,
            SecretRedactor secrets) {
        this(ref, resource, intent, trigger, term, secrets, /* parent= */ null);
    }

    private ReconcileContext(
            ObjectRef ref,
            KubeObject resource,
            UserIntent intent,
            ReconcileTrigger trigger,
            LeadershipTerm term,
            SecretRedactor secrets,
            @Nullable ReconcileContext parent) {
        this.secrets = secrets;
        this.ref = ref;
        this.resource = resource;
        this.intent = intent;
        this.trigger = trigger;
        this.term = term;
        this.parent = parent;
        this.trace = parent == null ? new ConcurrentLinkedQueue<>() : parent.trace;
        this.traceCount = parent == null ? new AtomicLong() : parent.traceCount;
        this.events = parent == null ? new ConcurrentLinkedQueue<>() : parent.events;
        this.generation = parent == null ? new AtomicLong(resource.generation()) : parent.generation;
    }

    public static Optional<ReconcileContext> of(Exchange exchange) {
        return Optional.ofNullable(exchange.getProperty(PROPERTY, ReconcileContext.class));
    }

    public static ReconcileTrigger triggerOf(Exchange exchange) {
        return of(exchange).map(ReconcileContext::trigger).orElse(ReconcileTrigger.NOBODY);
    }

    /** Returns the name of the item that the exchange handles, or "" for the resource as a whole. */
    public static String itemOf(Exchange exchange) {
        return exchange.getProperty(ITEM, "", String.class);
    }

    public static void enterItem(Exchange exchange, String item) {
        exchange.setProperty(ITEM, item);
    }

    public void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }

    /**
     * Returns a context for a hook's route. The new context has its own reports and status fields, which reach the
     * caller only if the caller copies them.
     */
    public ReconcileContext forHook() {
        return new ReconcileContext(ref, resource, intent, trigger, term, secrets, this);
    }

    /** Records a hold that applies once the reconcile comes to a before- hook, which is where new work begins. */
    public void holdNewWork(ReconcileResult hold) {
        holdOfNewWork = hold;
    }

    public Optional<ReconcileResult> holdOfNewWork() {
        return Optional.ofNullable(holdOfNewWork);
    }

    public boolean inHook() {
        return parent != null;
    }

    public ObjectRef ref() {
        return ref;
    }

    /** Returns the resource as it was when the reconcile began. */
    public KubeObject resource() {
        return resource;
    }

    public UserIntent intent() {
        return intent;
    }

    public ReconcileTrigger trigger() {
        return trigger;
    }

    /**
     * Returns the leadership term in which the reconcile began. The reconcile may not act in a later term, because
     * another replica may have led in between.
     */
    public LeadershipTerm term() {
        return term;
    }

    /**
     * Returns the generation of the resource that this reconcile has dealt with, for {@code status.observedGeneration}.
     */
    public long generation() {
        return generation.get();
    }

    /**
     * Notes that this reconcile has written an object. A reconcile's own write does not trigger another reconcile. If
     * the write made a new generation in a hook, or changed the spec, this reconcile has not dealt with that
     * generation, so it schedules another reconcile. That reconcile comes with back-off, so that a route that writes
     * every time does not spin. After any other write to the resource, the new generation counts as dealt with.
     */
    public void noteWrite(KubeObject before, KubeObject after) {
        // The kind is compared and not the UID, because the written object may be the resource's overlay, a second
        // object of the same kind that is reconciled together with the resource.
        if (!after.kind().equals(resource.kind()) || after.generation() == before.generation()) {
            return;
        }
        if (inHook() || !after.object("spec").equals(before.object("spec"))) {
            outermost().backOff();
        } else if (after.uid().equals(resource.uid())) {
            generation.compareAndSet(before.generation(), after.generation());
        }
    }

    private ReconcileContext outermost() {
        return parent == null ? this : parent.outermost();
    }

    public synchronized void report(ReconcileResult result) {
        results.add(masked(result));
        unreportedStates.remove(result.item());
    }

    public synchronized int reportCount() {
        return results.size();
    }

    /** Returns the first report on an item that was made after the given number of reports. */
    public synchronized Optional<ReconcileResult> reportSince(int count, String item) {
        return results.subList(count, results.size()).stream()
                .filter(result -> result.item().equals(item))
                .findFirst();
    }

    public SecretRedactor secrets() {
        return secrets;
    }

    /** Notes that a route or a hook has handed the message with this digest to a queue of the outbox. */
    public void noteMessage(String queue, String digest) {
        outermost()
                .messagesByQueue
                .computeIfAbsent(queue, unused -> ConcurrentHashMap.newKeySet())
                .add(digest);
    }

    public Set<String> messagesFor(String queue) {
        return Set.copyOf(messagesByQueue.getOrDefault(queue, Set.of()));
    }

    public ReconcileResult masked(ReconcileResult result) {
        return result.masked(secrets);
    }

    /**
     * Notes that an item, or the resource itself, has been observed in a state. A later report on the item shows that a
     * branch of the route has handled the state.
     */
    public synchronized void awaitReport(String item, String state) {
        unreportedStates.put(item, state);
    }

    /** Returns the observed states that no report has followed, by item, and forgets them. */
    public synchronized Map<String, String> takeUnreportedStates() {
        Map<String, String> states = new TreeMap<>(unreportedStates);
        unreportedStates.clear();
        return states;
    }

    /** Reports why {@link OperationGuard} or a hook has ended an item, or the route, before its next step. */
    synchronized void block(ReconcileResult result) {
        report(result);
        blockedItems.add(result.item());
    }

    /** Returns whether the guard or a hook has ended the route itself, and not only an item. */
    public synchronized boolean blocked() {
        return blockedItems.contains(ReconcileResult.WHOLE_RESOURCE);
    }

    /** Returns the reports, the most severe first. The order does not depend on which thread reported first. */
    public synchronized List<ReconcileResult> results() {
        return results.stream()
                .sorted(Comparator.comparing(ReconcileResult::level).reversed().thenComparing(ReconcileResult::item))
                .toList();
    }

    /**
     * Returns whether nothing is left to do: the resource is Ready or, if it is being deleted, its finalizer may go.
     */
    public synchronized boolean converged() {
        return results.stream().allMatch(ReconcileResult::ready);
    }

    /** Saves an item's value for {@code reconcile:collect}, because variables do not return from a split. */
    public synchronized void keep(String item, Object value) {
        keptValues.put(item, value);
    }

    public synchronized ItemResults itemResults() {
        Map<String, ReconcileResult> byItem = new HashMap<>();
        results().forEach(result -> byItem.putIfAbsent(result.item(), result));
        return new ItemResults(Map.copyOf(byItem), Map.copyOf(keptValues), Set.copyOf(blockedItems));
    }

    /** Sets top-level fields of the status. A null removes its field; fields not named stay as they are. */
    public synchronized void setStatus(Map<String, Object> fields) {
        status.putAll(fields);
    }

    /** Notes that a further condition has been looked at, with the finding that makes it true if there is one. */
    public synchronized void setCondition(String type, Optional<ReconcileResult> finding) {
        List<ReconcileResult> findings = conditions.computeIfAbsent(type, unused -> new ArrayList<>());
        finding.map(this::masked).ifPresent(findings::add);
    }

    /** Returns the findings for each further condition that has been looked at. A condition with none is not true. */
    public synchronized Map<String, List<ReconcileResult>> conditions() {
        Map<String, List<ReconcileResult>> copy = new TreeMap<>(conditions);
        copy.replaceAll((type, findings) -> findings.stream()
                .sorted(Comparator.comparing(ReconcileResult::item))
                .toList());
        return copy;
    }

    /** Notes in the status that the retry annotation's value has been acted on. */
    public void acknowledgeRetry() {
        if (intent.retry()) {
            setStatus(Map.of(UserIntent.HANDLED_RETRY, intent.retryToken()));
        }
    }

    public synchronized Map<String, Object> status() {
        return new LinkedHashMap<>(status);
    }

    /** Schedules the next reconcile. The earliest requested time wins. */
    public synchronized void requeueAt(Instant time) {
        if (requeueAt == null || time.isBefore(requeueAt)) {
            requeueAt = time;
        }
    }

    public synchronized Optional<Instant> requeueAt() {
        return Optional.ofNullable(requeueAt);
    }

    /** Schedules the next reconcile after a delay that grows while consecutive reconciles keep asking for back-off. */
    public synchronized void backOff() {
        backOff = true;
    }

    public synchronized boolean backsOff() {
        return backOff;
    }

    /** Marks the reconcile as having learnt nothing yet, so that the status and the finalizer stay as they are. */
    public synchronized void skip() {
        skipped = true;
    }

    public synchronized boolean skipped() {
        return skipped;
    }

    /**
     * Queues an Event, which is recorded once the status is stored. It is a Warning if the result is a failure or a
     * stall.
     */
    public void addEvent(ReconcileResult event) {
        events.add(event.masked(secrets));
    }

    public List<ReconcileResult> events() {
        return List.copyOf(events);
    }

    public void trace(TraceEntry entry) {
        if (traceCount.incrementAndGet() <= MAX_TRACE) {
            trace.add(entry);
        }
    }

    public List<TraceEntry> trace() {
        return List.copyOf(trace);
    }

    /** Ends the reconcile, after which the guard refuses its calls. */
    public void end() {
        ended = true;
    }

    public boolean ended() {
        return ended || (parent != null && parent.ended());
    }

    @Override
    public String toString() {
        return "reconcile of " + resource;
    }
}

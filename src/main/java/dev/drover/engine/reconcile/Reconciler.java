package dev.drover.engine.reconcile;

import static dev.drover.engine.reconcile.ResourceEndpoint.DELETION_POLICY;
import static dev.drover.engine.reconcile.ResourceEndpoint.FINALIZER;
import static dev.drover.engine.reconcile.ResourceEndpoint.FINALIZER_EVENT;
import static dev.drover.engine.reconcile.ResourceEndpoint.RESYNC;
import static dev.drover.engine.reconcile.ResourceEndpoint.RUN_WHEN_RETAINED;
import static dev.drover.engine.reconcile.ResourceEndpoint.TRANSITION_EVENTS;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.crd.CrdDeletion;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.NewerStateException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.object.ShardLabels;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.LogScope;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.engine.run.TraceEntry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does everything in a reconcile that is not in the routes. It reads the resource, adds and removes the finalizer,
 * writes the status and the Events, and schedules the next reconcile.
 *
 * <p>The primary object is the object under whose key a reconcile is queued. An overlay is an optional second object
 * that shares the primary object's reconcile; see {@link ResourceSelection}. The held-by annotation names the
 * {@link Installation} of Drover that reconciles a resource.
 */
final class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final Set<String> ABORTING_REASONS = Set.of(ReconcileResult.ERROR, NewerStateException.REASON);

    private final ResourceEndpoint options;
    private final Controller controller;
    private final ReadSubscriptions subscriptions;
    private final StatusWriter statusWriter;
    private final EventRecorder events;
    private final ReconcileStages stages;
    private final Optional<ShardAssignment> shardAssignment;
    private final KubeCluster cluster;
    private final Optional<Installation> installation;
    private final Optional<InstallationClaim> installationClaim;
    private final Set<ObjectRef> conflictReported = ConcurrentHashMap.newKeySet();
    private final ReconcileListener listener;
    private final InstantSource clock;
    private final Supplier<SecretRedactor> secrets;
    private final Function<KubeObject, ResourceIdentity> identities;

    Reconciler(
            ResourceEndpoint options,
            Controller controller,
            ReconcileEngine engine,
            ReconcileStages stages,
            ReconcileListener listener) {
        this.options = options;
        this.controller = controller;
        this.subscriptions = engine.cluster().subscriptions();
        this.statusWriter = new StatusWriter(engine.cluster(), engine.guard());
        this.events = new EventRecorder(engine.cluster(), engine.guard());
        this.cluster = engine.cluster();
        this.installation = engine.installation();
        this.installationClaim = installation.map(self -> new InstallationClaim(self, engine.cluster()));
        this.stages = stages;
        this.listener = listener;
        this.clock = engine.clock();
        this.shardAssignment = engine.automatic() ? Optional.of(new ShardAssignment(controller)) : Optional.empty();
        this.secrets = engine.secrets();
        this.identities = engine.identities();
    }

    /**
     * Reconciles the resource with a key. The result is empty if the resource is gone, could not be read, or is the
     * responsibility of another replica.
     */
    Optional<ReconcileReport> reconcile(String key, List<String> causes) {
        ObjectRef primary = ObjectRef.ofKey(controller.selection().type(), key);
        ReconcileTrigger trigger = controller.trigger(primary);
        subscriptions.clear(trigger);
        LeadershipTerm term = controller.leadership().term().orElse(null);
        if (term == null || controller.store().leavesOut(primary)) {
            controller.forget(primary);
            return Optional.empty();
        }
        LogScope scope = new LogScope(controller.store().type().kind(), primary.namespace(), primary.name());
        try {
            Optional<KubeObject> resource =
                    controller.read(primary).filter(object -> !object.deleting() || hasFinalizer(object));
            Optional<KubeObject> overlay = controller
                    .selection()
                    .overlayOf(primary)
                    .flatMap(controller::read)
                    .filter(object -> !object.deleting());
            List<KubeObject> objects =
                    Stream.concat(resource.stream(), overlay.stream()).toList();
            Optional<ReconcileResult> conflict = objects.stream()
                    .findFirst()
                    .flatMap(first -> installationClaim.flatMap(check ->
                            check.conflict(first, controller.leadership().role().capability())));
            if (conflict.isEmpty()) {
                conflictReported.remove(primary);
            }
            if (objects.isEmpty() || !inThisShard(objects.get(0), conflict.isPresent(), trigger, term)) {
                controller.forget(primary);
                return Optional.empty();
            }
            ReconcileReport report = reconcileAndReport(primary, objects, conflict, causes, term);
            ReconcileResult verdict = report.verdict();
            if (verdict != null && term.valid()) {
                controller.recordOutcome(primary, verdict);
            }
            listener.reconciled(primary, objects.get(0), report);
            return Optional.of(report);
        } catch (RuntimeException e) {
            fail(primary, e);
            return Optional.empty();
        } finally {
            scope.close();
        }
    }

    /**
     * Returns whether this shard is responsible for the resource. For a resource that another installation holds, only
     * the shard label is compared, because a handover between shards would write to the resource.
     */
    private boolean inThisShard(
            KubeObject resource, boolean heldByAnotherInstallation, ReconcileTrigger trigger, LeadershipTerm term) {
        return heldByAnotherInstallation
                ? ShardLabels.requestedBy(resource)
                        .equals(controller.leadership().role().shard())
                : shardAssignment
                        .map(shards -> shards.admits(resource, trigger, term))
                        .orElse(true);
    }

    private ReconcileReport reconcileAndReport(
            ObjectRef primary,
            List<KubeObject> objects,
            Optional<ReconcileResult> conflict,
            List<String> causes,
            LeadershipTerm term) {
        Instant start = Instant.now();
        ReconcileContext context = createContext(primary, objects, term);
        try {
            conflict.ifPresentOrElse(
                    conflictResult -> leaveAlone(primary, context, conflictResult),
                    () -> reconcile(primary, context, objects));
        } catch (RuntimeException e) {
            context.report(new ReconcileResult(
                    ReconcileResult.Level.FAILED,
                    ReconcileResult.WHOLE_RESOURCE,
                    ReconcileResult.ERROR,
                    DroverException.describe(e)));
            if (term.valid()) {
                fail(primary, e);
            }
        } finally {
            context.end();
        }
        if (LOG.isDebugEnabled()) {
            LOG.debug(
                    "{}: ran {}",
                    context.resource(),
                    context.trace().stream().map(TraceEntry::text).toList());
        }
        return ReconcileReport.of(context, start, causes);
    }

    private void fail(ObjectRef primary, RuntimeException failure) {
        LOG.warn("{}: {}", primary, DroverException.describe(failure));
        LOG.debug("{}: the reconcile failed", primary, failure);
        controller.backOff(primary);
    }

    /**
     * Runs the routes and stores their result.
     *
     * @param objects the resource and then its overlay; an overlay that exists alone takes the resource's place
     */
    private void reconcile(ObjectRef primary, ReconcileContext context, List<KubeObject> objects) {
        KubeObject resource = context.resource();
        // A resource that has been reconciled but has no held-by annotation comes from a Drover older than that
        // annotation. Its UID is the only proof of what it owns; see FormerUids.
        if (resource.finalizers().contains(StatusWriter.FINALIZER)
                && resource.annotation(Installation.HELD_BY).isEmpty()
                && resource.hasStatus()) {
            installation.ifPresent(self -> statusWriter.recordUid(context, self.formerUids()));
        }
        boolean retained = context.intent().deleting() && context.intent().deletionPolicy() == DeletionPolicy.RETAIN;
        // At this point, converged means that createContext has reported no reason to wait or stall.
        if ((!retained || options.required(RUN_WHEN_RETAINED)) && context.converged()) {
            if (context.ref().equals(primary) && !context.intent().suspend() && !resource.deleting()) {
                claim(context);
            }
            stages.runMainRoutes(context, objects.stream().skip(1).findFirst());
        }
        if (context.skipped()) {
            events.record(context);
            schedule(primary, context);
            return;
        }
        // This is read before after-transition is called. By the time that hook stalls, the kind's route has already
        // acted on a new value of drover.dev/retry, so the stall must not keep that value from being marked as handled.
        boolean blocked = context.blocked();
        stages.runAfterRoutes(context);
        if (retained && context.converged()) {
            keepChildren(context);
        }
        if (context.intent().deleting() && context.converged()) {
            statusWriter.removeFinalizers(context, options::isOwnFinalizer);
            // The next reconcile handles an overlay that outlives the resource, or else forgets the resource.
            context.requeueAt(clock.instant());
        } else {
            storeStatus(context, objects, blocked);
            // The held-by annotation is normally written together with the finalizer. For a kind without a finalizer it
            // would cost an extra write, and is therefore written only when a changed status suggests that two
            // installations are writing to the resource.
            if (!options.required(FINALIZER)
                    && lacksHeldBy(resource)
                    && !resource.deleting()
                    && statusWriter.rewroteStatus(context)) {
                statusWriter.claim(context, /* addFinalizer= */ false, installation);
            }
        }
        events.record(context);
        schedule(primary, context);
    }

    /**
     * Skips a resource that another installation holds. Nothing is written to it, because its status belongs to that
     * installation.
     */
    private void leaveAlone(ObjectRef primary, ReconcileContext context, ReconcileResult conflictResult) {
        context.report(conflictResult);
        if (conflictReported.add(primary)) {
            context.addEvent(conflictResult);
            events.record(context);
        }
        context.trigger().requeueAfter(InstallationClaim.INTERVAL, "another Drover held it");
    }

    /**
     * Adds the finalizer and the held-by annotation where they are needed. A resource that is annotated with the
     * deletion policy {@code retain} needs the finalizer even if its kind has none, or the garbage collector would
     * delete its children with it.
     */
    private void claim(ReconcileContext context) {
        boolean needsFinalizer = options.required(FINALIZER)
                || (context.intent().deletionPolicyStated()
                        && context.intent().deletionPolicy() == DeletionPolicy.RETAIN);
        if (needsFinalizer && !hasFinalizer(context.resource())) {
            addFinalizer(context);
        } else if (lacksHeldBy(context.resource())
                && (needsFinalizer
                        || !context.resource().annotation(Installation.HELD_BY).isEmpty())) {
            statusWriter.claim(context, /* addFinalizer= */ false, installation);
        }
    }

    private boolean lacksHeldBy(KubeObject resource) {
        return installation
                .filter(self -> !self.key().equals(resource.annotation(Installation.HELD_BY)))
                .isPresent();
    }

    private void keepChildren(ReconcileContext context) {
        try {
            statusWriter.keepChildren(context);
        } catch (KubeApiException e) {
            context.report(new ReconcileResult(
                    ReconcileResult.Level.FAILED,
                    "",
                    ReconcileResult.ERROR,
                    "It stays, since what it owns would go with it. " + DroverException.describe(e)));
            context.backOff();
        }
    }

    private void addFinalizer(ReconcileContext context) {
        String reason = options.option(FINALIZER_EVENT).orElse("");
        try {
            statusWriter.claim(context, /* addFinalizer= */ true, installation);
        } catch (DroverException e) {
            if (!reason.isEmpty()) {
                context.addEvent(new ReconcileResult(
                        ReconcileResult.Level.FAILED,
                        ReconcileResult.WHOLE_RESOURCE,
                        reason + "Failed",
                        DroverException.describe(e)));
                events.record(context);
            }
            throw e;
        }
        if (!reason.isEmpty()) {
            context.addEvent(new ReconcileResult(
                    ReconcileResult.Level.READY,
                    ReconcileResult.WHOLE_RESOURCE,
                    reason + "Success",
                    "added " + StatusWriter.FINALIZER));
        }
    }

    private ReconcileContext createContext(ObjectRef primary, List<KubeObject> objects, LeadershipTerm term) {
        KubeObject resource = objects.get(0);
        ObjectRef ref = controller.store().type().ref(resource);
        ResourceIdentity identity = identities.apply(resource);
        Function<UserIntent, ReconcileContext> contextWith =
                intent -> new ReconcileContext(ref, resource, intent, controller.trigger(primary), term, secrets.get());
        UserIntent intent;
        try {
            intent = UserIntent.of(objects, options.required(DELETION_POLICY), identity);
        } catch (DroverException e) {
            ReconcileContext context = contextWith.apply(UserIntent.unreadable(objects, identity));
            context.report(new ReconcileResult(
                    ReconcileResult.Level.STALLED,
                    ReconcileResult.WHOLE_RESOURCE,
                    "InvalidAnnotation",
                    DroverException.describe(e)));
            return context;
        }
        CrdDeletion crdDeletion = intent.deleting() && intent.deletionPolicy() == DeletionPolicy.DELETE
                ? CrdDeletion.of(resource, cluster)
                : CrdDeletion.NO;
        ReconcileContext context = contextWith.apply(crdDeletion == CrdDeletion.YES ? intent.retained() : intent);
        if (crdDeletion == CrdDeletion.YES) {
            LOG.info("{}: it is being deleted with its CRD, so what it created is retained", resource);
        } else if (crdDeletion == CrdDeletion.NOT_KNOWN_YET) {
            context.report(new ReconcileResult(
                    ReconcileResult.Level.PROGRESSING,
                    ReconcileResult.WHOLE_RESOURCE,
                    "Deleting",
                    "it waits to see whether its CRD goes too"));
            context.requeueAt(clock.instant().plus(CrdDeletion.DISCOVERY_DELAY));
        } else if (objects.stream().anyMatch(object -> Json.depth(object) > KubeObject.MAX_DEPTH)) {
            context.report(new ReconcileResult(
                    ReconcileResult.Level.STALLED,
                    "",
                    "InvalidSpec",
                    "it is nested more than %d deep".formatted(KubeObject.MAX_DEPTH)));
        }
        return context;
    }

    private void storeStatus(ReconcileContext context, List<KubeObject> objects, boolean blocked) {
        List<ReconcileResult> results = context.results();
        // A reconcile that ended early may not have acted on drover.dev/retry, so the annotation's value stays new.
        boolean aborted = blocked
                || results.stream()
                        .anyMatch(result -> result.item().isEmpty()
                                && (ABORTING_REASONS.contains(result.reason())
                                        || result.level() == ReconcileResult.Level.HELD));
        if (!aborted) {
            context.acknowledgeRetry();
        }
        StatusWriter.markInitialRetryHandled(context);
        ItemStatuses.store(context);
        ReconcileResult verdict = Conditions.verdict(results, context.intent());
        if (statusWriter.writeConditions(context, context.resource(), verdict)
                && options.required(TRANSITION_EVENTS)
                && !hasEventFor(context, results, verdict)) {
            context.addEvent(verdict);
        }
        objects.stream().skip(1).forEach(overlay -> statusWriter.writeConditions(context, overlay, verdict));
    }

    /** Whether a route has already recorded the transition as an Event, with the same reason or the same message. */
    private static boolean hasEventFor(
            ReconcileContext context, List<ReconcileResult> results, ReconcileResult verdict) {
        return results.stream()
                .filter(result ->
                        result.level() == verdict.level() && result.reason().equals(verdict.reason()))
                .findFirst()
                .filter(cause -> context.events().stream()
                        .anyMatch(event -> event.item().equals(cause.item())
                                && (event.reason().equals(cause.reason())
                                        || event.message().equals(cause.message()))))
                .isPresent();
    }

    private void schedule(ObjectRef primary, ReconcileContext context) {
        stages.startDeliveries(context);
        if (context.backsOff()) {
            controller.backOff(primary);
        } else {
            controller.resetBackOff(primary);
        }
        context.requeueAt()
                .ifPresent(time -> context.trigger()
                        .requeueAfter(Duration.between(clock.instant(), time), "the last reconcile asked for it"));
        controller.resync(primary, options.required(RESYNC));
    }

    private boolean hasFinalizer(KubeObject resource) {
        return resource.finalizers().stream().anyMatch(options::isOwnFinalizer);
    }
}

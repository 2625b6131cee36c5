package dev.drover.engine.reconcile;

import dev.drover.component.kube.cache.CachedObjects;
import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.object.ShardLabels;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Writes a resource's status and finalizer. It writes only what differs, and only to the object that the reconcile
 * read, never to a later object with the same name.
 */
final class StatusWriter {
    static final String FINALIZER = "drover.dev/finalizer";

    private final KubeCluster cluster;
    private final OperationGuard guard;

    StatusWriter(KubeCluster cluster, OperationGuard guard) {
        this.cluster = cluster;
        this.guard = guard;
    }

    /**
     * Adds the finalizer and the held-by annotation, which names this {@link Installation}, in one write. If two
     * installations try at once, only the first succeeds.
     *
     * @throws DroverException if the write did not take effect. The reconcile must not go on to a side effect without
     *     the finalizer and the annotation.
     */
    void claim(ReconcileContext context, boolean addFinalizer, Optional<Installation> holder) {
        KubeObject resource = context.resource();
        UnaryOperator<KubeObject> withClaim = current -> {
            KubeObject annotated = holder.map(self -> current.patched(
                            Map.of("metadata", Map.of("annotations", Map.of(Installation.HELD_BY, self.key())))))
                    .orElse(current);
            return !addFinalizer || current.finalizers().contains(FINALIZER)
                    ? annotated
                    : withFinalizers(annotated, Stream.concat(current.finalizers().stream(), Stream.of(FINALIZER)));
        };
        write(
                context,
                resource,
                /* statusSubresource= */ false,
                current -> current.deleting()
                                || !ShardLabels.requestedBy(current).equals(ShardLabels.requestedBy(resource))
                                || !current.annotation(Installation.HELD_BY)
                                        .equals(resource.annotation(Installation.HELD_BY))
                        ? current
                        : withClaim.apply(current));
        if (stored(context, resource)
                .filter(current -> withClaim.apply(current).equals(current))
                .isEmpty()) {
            throw new DroverException(
                    resource + " was deleted, or went to another shard or Drover, before its first run.");
        }
    }

    /**
     * Records the UID of a resource that Drover reconciled before the held-by annotation existed; see
     * {@link FormerUids}. This must happen before the held-by annotation is added, because the absence of that
     * annotation is how such a resource is recognised.
     */
    void recordUid(ReconcileContext context, FormerUids formerUids) {
        if (formerUids.needsRecording(context.resource())) {
            guard.pass(
                    context,
                    new OperationCall(
                            "reconcile:record-uid",
                            OperationAccess.BOOKKEEPING,
                            context.ref().toString()),
                    () -> formerUids.add(context.resource()));
        }
    }

    /**
     * Keeps the garbage collector from deleting the objects that a resource owns, while the resource is being deleted.
     */
    void keepChildren(ReconcileContext context) {
        // Kubernetes adds the finalizer "orphan" to an object whose children are already set to be kept.
        if (!context.resource().finalizers().contains("orphan")) {
            guard.pass(
                    context,
                    new OperationCall(
                            "reconcile:keep-children",
                            OperationAccess.BOOKKEEPING,
                            context.ref().toString()),
                    () -> cluster.api(store(context).type())
                            .orphan(context.ref(), context.resource().uid()));
        }
    }

    /** Returns whether the reconcile has changed a status that had already been written for this generation. */
    boolean rewroteStatus(ReconcileContext context) {
        return context.resource().hasStatus()
                && context.resource().statusIsCurrent()
                && stored(context, context.resource())
                        .filter(now ->
                                !now.object("status").equals(context.resource().object("status")))
                        .isPresent();
    }

    void removeFinalizers(ReconcileContext context, Predicate<String> isOwnFinalizer) {
        write(
                context,
                context.resource(),
                /* statusSubresource= */ false,
                current -> withFinalizers(current, current.finalizers().stream().filter(isOwnFinalizer.negate())));
    }

    /**
     * Stores the status fields that the reconcile has set so far. The conditions are stored only at its end.
     *
     * @param requiredField a field that the CRD must keep, because the route would repeat a side effect in every
     *     reconcile if the API server pruned the field
     */
    void checkpoint(ReconcileContext context, Optional<String> requiredField) {
        // A new value of drover.dev/retry resets the failure counts, and this write stores the reset counts. The same
        // write must mark the value as handled, or the next reconcile would reset the counts again.
        context.acknowledgeRetry();
        markInitialRetryHandled(context);
        // The items of a parallel split checkpoint at the same time, and an earlier snapshot of the status must not
        // overwrite a later snapshot.
        synchronized (context.ref()) {
            write(
                    context,
                    context.resource(),
                    /* statusSubresource= */ true,
                    current -> withStatus(current, context.status()));
        }
        KubeObject stored = stored(context, context.resource())
                .orElseThrow(() -> new DroverException(context.resource() + " was deleted during its reconcile."));
        if (requiredField.filter(field -> stored.at("status", field) == null).isPresent()) {
            throw new DroverException(
                    "The CRD of %s drops status.%s. Add that field to it, with x-kubernetes-preserve-unknown-fields."
                            .formatted(stored.kind(), requiredField.get()));
        }
    }

    /**
     * Marks the retry token (the value of {@code drover.dev/retry}) that a resource was created with as handled, so
     * that the token does not look new once the resource has a status.
     */
    static void markInitialRetryHandled(ReconcileContext context) {
        String token = context.intent().retryToken();
        if (!token.isEmpty() && !context.resource().hasStatus()) {
            context.setStatus(Map.of(UserIntent.HANDLED_RETRY, token));
        }
    }

    /**
     * Stores the reconcile's status fields and conditions on the resource or its overlay (see
     * {@link ResourceSelection}). Returns whether the write was a transition, as {@link Conditions#isTransition}
     * defines it.
     */
    boolean writeConditions(ReconcileContext context, KubeObject object, ReconcileResult verdict) {
        long generation = object.uid().equals(context.resource().uid()) ? context.generation() : object.generation();
        Instant now = Instant.now();
        Optional<CachedObjects.Written> written = write(
                context,
                object,
                /* statusSubresource= */ true,
                current -> {
                    Map<String, Object> fields = context.status();
                    fields.put("observedGeneration", generation);
                    fields.put(
                            "conditions",
                            Conditions.update(
                                    withStatus(current, fields), verdict, context.conditions(), generation, now));
                    return withStatus(current, fields);
                });
        return written.flatMap(CachedObjects.Written::before)
                .filter(before -> Conditions.isTransition(before, verdict))
                .isPresent();
    }

    private Optional<CachedObjects.Written> write(
            ReconcileContext context, KubeObject object, boolean statusSubresource, UnaryOperator<KubeObject> change) {
        FullyCachedObjects store = store(context);
        ObjectRef ref = store.type().ref(object);
        CachedObjects.Edit edit = current ->
                current.filter(same -> same.uid().equals(object.uid())).map(change);
        if (CachedObjects.desiredIfChanged(stored(context, object), edit).isEmpty()) {
            return Optional.empty();
        }
        AtomicReference<CachedObjects.Written> written = new AtomicReference<>();
        OperationCall call = new OperationCall(
                statusSubresource ? "reconcile:write-status" : "reconcile:write-finalizer",
                OperationAccess.BOOKKEEPING,
                ref.toString());
        guard.pass(
                context,
                call,
                () -> store.modify(ref, context.trigger(), statusSubresource, edit)
                        .ifPresent(written::set));
        return Optional.ofNullable(written.get());
    }

    /** Returns the cached version of an object, or empty if the object is gone or another has taken its name. */
    private Optional<KubeObject> stored(ReconcileContext context, KubeObject object) {
        FullyCachedObjects store = store(context);
        return store.get(store.type().ref(object), ReconcileTrigger.NOBODY)
                .filter(same -> same.uid().equals(object.uid()));
    }

    private FullyCachedObjects store(ReconcileContext context) {
        return cluster.fullCache(cluster.type(context.ref().type()));
    }

    private static KubeObject withFinalizers(KubeObject object, Stream<String> finalizers) {
        return object.patched(Map.of("metadata", Map.of("finalizers", finalizers.toList())));
    }

    /**
     * Sets status fields. Each field is replaced whole, so that a key that was dropped from a nested object goes away.
     */
    private static KubeObject withStatus(KubeObject object, Map<String, Object> fields) {
        Map<String, Object> status = new LinkedHashMap<>(object.object("status"));
        status.putAll(fields);
        status.values().removeIf(Objects::isNull);
        Map<String, Object> tree = new LinkedHashMap<>(object);
        tree.put("status", status);
        return KubeObject.of(tree);
    }
}

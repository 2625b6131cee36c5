package dev.drover.component.kube.cache;

import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Reads and writes the objects of one type through a cache. A read subscribes the reader to later changes. A write
 * never overwrites someone else's change: it is conditional on the resource version that it was computed from, and is
 * computed again after a conflict.
 *
 * <p>A {@link ReconcileTrigger} identifies a resource: a {@code reader} is the resource whose reconcile reads, and an
 * {@code author} is the resource whose reconcile writes.
 */
public abstract sealed class CachedObjects permits FullyCachedObjects, OnDemandObjects {
    private static final int MAX_CONFLICTS = 50;

    /**
     * Describes a write that was made.
     *
     * @param before the object before the write, or empty if the write created the object
     */
    public record Written(Optional<KubeObject> before, KubeObject after) {}

    /** Computes the desired object from the current object, if any. An empty result means that nothing is written. */
    @FunctionalInterface
    public interface Edit {
        Optional<KubeObject> apply(Optional<KubeObject> current);
    }

    private final ResourceApi api;

    CachedObjects(ResourceApi api) {
        this.api = api;
    }

    public ResourceType type() {
        return api.type();
    }

    public abstract Optional<KubeObject> get(ObjectRef ref, ReconcileTrigger reader);

    /**
     * Works like {@link #get}, except that it may answer "missing" to save a request. The answer is fit only as the
     * start of a write, where a conflict corrects it.
     */
    public Optional<KubeObject> getOrAssumeMissing(ObjectRef ref, ReconcileTrigger reader) {
        return get(ref, reader);
    }

    /**
     * Lists objects. An empty namespace means all namespaces that Drover works in, and an empty selector matches every
     * object.
     */
    public abstract List<KubeObject> list(String namespace, String labelSelector, ReconcileTrigger reader);

    /** Reads from the API server, so that this read and later cached reads are at least as new as any earlier write. */
    public abstract Optional<KubeObject> refresh(ObjectRef ref);

    /**
     * Sends a write request. Later reads see the reply at once, and the change triggers every reader of the object
     * except the resource that made the write.
     */
    abstract KubeObject send(ObjectRef ref, ReconcileTrigger author, Supplier<KubeObject> request);

    /** Returns the object that an edit would write, or empty if the edit changes nothing. */
    public static Optional<KubeObject> desiredIfChanged(Optional<KubeObject> current, Edit edit) {
        return edit.apply(current)
                .filter(desired -> current.isEmpty()
                        || !MergePatch.between(current.get(), desired).isEmpty());
    }

    /** Creates or changes an object. Returns empty if there was nothing to write. */
    public Optional<Written> modify(ObjectRef ref, ReconcileTrigger author, boolean statusSubresource, Edit edit) {
        return modify(ref, get(ref, ReconcileTrigger.NOBODY), author, statusSubresource, edit);
    }

    /**
     * Creates or changes an object that the caller has just read. This saves a request if the object is not cached.
     *
     * @param lastRead the result of that read. If it is out of date, the write conflicts and is computed again.
     */
    public Optional<Written> modify(
            ObjectRef ref,
            Optional<KubeObject> lastRead,
            ReconcileTrigger author,
            boolean statusSubresource,
            Edit edit) {
        return write(
                ref,
                lastRead,
                author,
                current -> desiredIfChanged(current, edit),
                (current, desired) -> current.isPresent()
                        ? api.update(current.get(), desired, statusSubresource)
                        : api.create(desired));
    }

    public Optional<Written> apply(AppliedManifest manifest, ReconcileTrigger author) {
        ObjectRef ref = type().ref(manifest.object());
        if (manifest.owner().isPresent()) {
            modify(
                    ref,
                    author,
                    /* statusSubresource= */ false,
                    current -> current.flatMap(manifest::withoutFormerOwner));
        }
        return write(ref, get(ref, ReconcileTrigger.NOBODY), author, manifest::toSendIfChanged, api::apply);
    }

    /**
     * Applies a manifest that has no owner reference. Nothing is written if an object of that name has appeared in the
     * meantime and {@code mayTake} rejects that object.
     */
    public void applyIf(AppliedManifest manifest, Predicate<KubeObject> mayTake, ReconcileTrigger author) {
        ObjectRef ref = type().ref(manifest.object());
        write(
                ref,
                get(ref, ReconcileTrigger.NOBODY),
                author,
                current -> current.stream().allMatch(mayTake) ? manifest.toSendIfChanged(current) : Optional.empty(),
                api::apply);
    }

    /**
     * Deletes the object with this UID, if it still exists. Returns false only if {@code onlyUnchanged} is set and the
     * object has changed since it was read. An object that was already gone, or that a newer object has replaced, is
     * otherwise no failure.
     */
    public boolean delete(KubeObject object, boolean onlyUnchanged) {
        ObjectRef ref = type().ref(object);
        boolean gone = true;
        try {
            api.delete(ref, object.uid(), onlyUnchanged ? object.resourceVersion() : "");
        } catch (KubeApiException e) {
            if (!e.conflict()) {
                throw e;
            }
            // If the UID was the only condition, a conflict means that the object is gone and another has its name.
            gone = !onlyUnchanged;
        }
        refresh(ref);
        return gone;
    }

    private Optional<Written> write(
            ObjectRef ref,
            Optional<KubeObject> lastRead,
            ReconcileTrigger author,
            Edit edit,
            BiFunction<Optional<KubeObject>, KubeObject, KubeObject> request) {
        Optional<KubeObject> known = lastRead;
        for (int conflicts = 0; ; conflicts++) {
            Optional<KubeObject> current = known;
            try {
                return edit.apply(current)
                        .map(desired -> new Written(current, send(ref, author, () -> request.apply(current, desired))));
            } catch (KubeApiException e) {
                boolean outdated = e.conflict() || (e.notFound() && current.isPresent());
                if (!outdated || conflicts == MAX_CONFLICTS) {
                    throw e;
                }
                known = refresh(ref);
            }
        }
    }
}

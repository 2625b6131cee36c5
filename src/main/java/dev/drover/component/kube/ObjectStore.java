package dev.drover.component.kube;

import dev.drover.component.model.KubeObject;
import dev.drover.component.model.MergePatch;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.run.Waker;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * The objects of one type: cached reads that subscribe the reader, and writes that lose no one else's. Each write is
 * locked to the version that it was computed from, and is computed again after a conflict.
 */
public final class ObjectStore {
    private static final int MAX_CONFLICTS = 50;

    /**
     * A write that was made.
     *
     * @param before absent if the write created the object */
    public record Written(Optional<KubeObject> before, KubeObject after) {}

    /** Computes the wanted object from the current one, if any. Empty means that there is nothing to write. */
    @FunctionalInterface
    public interface Edit {
        Optional<KubeObject> apply(Optional<KubeObject> current);
    }

    private record AllOf(String type, String namespace) {
        @Override
        public String toString() {
            return "one of the " + type + (namespace.isEmpty() ? "" : " in " + namespace);
        }
    }

    private final Api api;
    private final Subscriptions subscriptions;
    private final List<BiConsumer<ObjectRef, Waker>> listeners = new CopyOnWriteArrayList<>();
    private final Watches<KubeObject> watches;

    ObjectStore(Cluster cluster, ResourceType type, String selector) {
        this.api = cluster.api(type);
        this.subscriptions = cluster.subscriptions();
        // A cluster's Secrets, ConfigMaps and Jobs are many, large and mostly none of Drover's business.
        boolean bulky = selector.isEmpty()
                && List.of(ResourceType.SECRETS, ResourceType.CONFIG_MAPS, ResourceType.JOBS)
                        .contains(type);
        Predicate<ObjectRef> wanted =
                ref -> !bulky || !subscriptions.readersOf(ref).isEmpty();
        this.watches = cluster.watch(type, new View<>(selector, wanted, object -> object, this::changed));
    }

    public ResourceType type() {
        return api.type();
    }

    /** Tells the listener of every change from now on. */
    public void onChange(BiConsumer<ObjectRef, Waker> listener) {
        listeners.add(listener);
    }

    /** The object as it was last seen, with no request even during an outage. */
    public Optional<KubeObject> known(ObjectRef ref) {
        return watches.in(ref.namespace()).known(ref);
    }

    /** The names of the known objects, with no request even during an outage. */
    public List<ObjectRef> refs() {
        return watches.all().stream()
                .flatMap(watch -> watch.refs("", "").stream())
                .toList();
    }

    public Optional<KubeObject> get(ObjectRef ref, Waker reader) {
        subscriptions.add(reader, ref);
        return watches.in(ref.namespace()).get(ref);
    }

    /** Asks the API server, so that this read and later ones are at least as new as any write before it. */
    public Optional<KubeObject> refresh(ObjectRef ref) {
        return watches.in(ref.namespace()).refresh(ref);
    }

    /** An empty namespace means all that Drover is given. */
    public List<KubeObject> list(String namespace, Waker reader) {
        subscriptions.add(reader, new AllOf(type().name(), namespace));
        Collection<Watch<KubeObject>> scope = namespace.isEmpty() ? watches.all() : List.of(watches.in(namespace));
        return scope.stream()
                .flatMap(watch -> watch.list(namespace, "").stream())
                .toList();
    }

    /** How long ago its watches last delivered a change, or began. */
    public Duration watchAge() {
        Instant now = Instant.now();
        return watches.all().stream()
                .map(watch -> watch.age(now))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** What an edit would write, or empty if it changes nothing. */
    public static Optional<KubeObject> change(Optional<KubeObject> current, Edit edit) {
        return edit.apply(current)
                .filter(wanted -> current.isEmpty()
                        || !MergePatch.between(current.get(), wanted).isEmpty());
    }

    /** Creates or changes an object. Empty if there was nothing to write. */
    public Optional<Written> modify(ObjectRef ref, Waker author, boolean status, Edit edit) {
        return write(
                ref,
                author,
                current -> change(current, edit),
                (current, wanted) ->
                        current.isPresent() ? api.update(current.get(), wanted, status) : api.create(wanted));
    }

    Optional<Written> apply(Manifest manifest, Waker author) {
        return write(type().ref(manifest.object()), author, manifest::unlessApplied, api::apply);
    }

    /** Deletes the object with that UID, if it is still there. */
    void delete(ObjectRef ref, String uid) {
        try {
            api.delete(ref, uid);
        } catch (ApiProblem e) {
            if (!e.conflict()) {
                throw e;
            }
        }
        watches.in(ref.namespace()).refresh(ref);
    }

    private Optional<Written> write(
            ObjectRef ref, Waker author, Edit edit, BiFunction<Optional<KubeObject>, KubeObject, KubeObject> request) {
        Watch<KubeObject> watch = watches.in(ref.namespace());
        Optional<KubeObject> known = watch.get(ref);
        for (int conflicts = 0; ; conflicts++) {
            Optional<KubeObject> current = known;
            try {
                return edit.apply(current)
                        .map(wanted ->
                                new Written(current, watch.write(ref, author, () -> request.apply(current, wanted))));
            } catch (ApiProblem e) {
                boolean outdated = e.conflict() || (e.notFound() && current.isPresent());
                if (!outdated || conflicts == MAX_CONFLICTS) {
                    throw e;
                }
                known = watch.refresh(ref);
            }
        }
    }

    private void changed(ObjectRef ref, Waker author) {
        subscriptions.changed(ref, author);
        subscriptions.changed(new AllOf(ref.type(), ref.namespace()), author);
        subscriptions.changed(new AllOf(ref.type(), ""), author);
        listeners.forEach(listener -> listener.accept(ref, author));
    }
}

package dev.drover.component.reconcile;

import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.ObjectStore;
import dev.drover.component.model.Finding;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import dev.drover.component.model.Shard;
import dev.drover.component.run.Access;
import dev.drover.component.run.Call;
import dev.drover.component.run.Guard;
import dev.drover.component.run.Run;
import dev.drover.component.run.Waker;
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
 * Writes Drover's own account of a resource: its status and its finalizer. It writes only what differs, and only to
 * the very object that the run saw, never to a successor of the same name.
 */
final class Bookkeeper {
    static final String FINALIZER = "drover.dev/finalizer";

    private final Cluster cluster;
    private final Guard guard;

    Bookkeeper(Cluster cluster, Guard guard) {
        this.cluster = cluster;
        this.guard = guard;
    }

    /** @throws Problem if the finalizer cannot be there, since no effect may come before it */
    void addFinalizer(Run run) {
        write(
                run,
                run.resource(),
                false,
                current -> current.deleting()
                                || current.finalizers().contains(FINALIZER)
                                || !Shard.wantedBy(current).equals(Shard.wantedBy(run.resource()))
                        ? current
                        : withFinalizers(current, Stream.concat(current.finalizers().stream(), Stream.of(FINALIZER))));
        if (stored(run, run.resource())
                .filter(current -> current.finalizers().contains(FINALIZER))
                .isEmpty()) {
            throw new Problem(run.resource() + " was deleted or moved to another shard before its first run.");
        }
    }

    void removeFinalizers(Run run, Predicate<String> own) {
        write(
                run,
                run.resource(),
                false,
                current -> withFinalizers(current, current.finalizers().stream().filter(own.negate())));
    }

    /** Stores the fields that the run has set so far. The conditions wait for its end. */
    void checkpoint(Run run) {
        // The budgets that a retry has reset are stored here. Were it still new after this, it would reset them again.
        run.acknowledgeRetry();
        // Items checkpoint in parallel, and an earlier snapshot must not land on top of a later one.
        synchronized (run.ref()) {
            write(run, run.resource(), true, current -> withStatus(current, run.status()));
        }
        if (stored(run, run.resource()).isEmpty()) {
            throw new Problem(run.resource() + " was deleted during its run.");
        }
    }

    /** Stores the run's fields and its verdict on the resource or its overlay. Returns whether that is a transition. */
    boolean conclude(Run run, KubeObject object, Finding verdict) {
        long generation = object.uid().equals(run.resource().uid()) ? run.generation() : object.generation();
        Instant now = Instant.now();
        Optional<ObjectStore.Written> written = write(run, object, true, current -> {
            Map<String, Object> fields = run.status();
            fields.put("observedGeneration", generation);
            fields.put("conditions", Conditions.update(withStatus(current, fields), verdict, generation, now));
            return withStatus(current, fields);
        });
        return written.flatMap(ObjectStore.Written::before)
                .filter(before -> Conditions.transition(before, verdict))
                .isPresent();
    }

    private Optional<ObjectStore.Written> write(
            Run run, KubeObject object, boolean status, UnaryOperator<KubeObject> change) {
        ObjectStore store = store(run);
        ObjectRef ref = store.type().ref(object);
        ObjectStore.Edit edit = current ->
                current.filter(same -> same.uid().equals(object.uid())).map(change);
        if (ObjectStore.change(stored(run, object), edit).isEmpty()) {
            return Optional.empty();
        }
        AtomicReference<ObjectStore.Written> written = new AtomicReference<>();
        Call call = new Call(
                status ? "reconcile:write-status" : "reconcile:write-finalizer", Access.BOOKKEEPING, ref.toString());
        guard.pass(run, call, () -> store.modify(ref, run.waker(), status, edit).ifPresent(written::set));
        return Optional.ofNullable(written.get());
    }

    private Optional<KubeObject> stored(Run run, KubeObject object) {
        ObjectStore store = store(run);
        return store.get(store.type().ref(object), Waker.NOBODY)
                .filter(same -> same.uid().equals(object.uid()));
    }

    private ObjectStore store(Run run) {
        return cluster.store(cluster.type(run.ref().type()));
    }

    private static KubeObject withFinalizers(KubeObject object, Stream<String> finalizers) {
        return object.patched(Map.of("metadata", Map.of("finalizers", finalizers.toList())));
    }

    /** Each field is replaced whole, so that a key dropped from a nested object goes away. */
    private static KubeObject withStatus(KubeObject object, Map<String, Object> fields) {
        Map<String, Object> status = new LinkedHashMap<>(object.object("status"));
        status.putAll(fields);
        status.values().removeIf(Objects::isNull);
        Map<String, Object> tree = new LinkedHashMap<>(object);
        tree.put("status", status);
        return KubeObject.of(tree);
    }
}

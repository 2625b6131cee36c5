package dev.drover.component.kube.client;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Gives access to the objects of one type, in one namespace or in all, which a watch keeps up to date. */
public interface ObjectWatch<T> {

    Optional<T> get(ObjectRef ref);

    /** Returns the object as the watch last saw it. This makes no request, even while the watch is disconnected. */
    default Optional<T> known(ObjectRef ref) {
        return get(ref);
    }

    /** Returns whether the watch knows that an object exists, but has not kept its content. */
    default boolean lacksContent(ObjectRef ref) {
        return false;
    }

    /** Returns the objects whose names start with a prefix, in one namespace or, for "", in all. */
    List<T> list(String inNamespace, String namePrefix);

    /** Returns references to the cached objects. This makes no request, even while the watch is disconnected. */
    List<ObjectRef> refs(String inNamespace, String namePrefix);

    /** Reads an object from the API server, so that later reads are at least as new. */
    Optional<KubeObject> refresh(ObjectRef ref);

    /**
     * Sends a write request. Later reads see the reply at once, and the change does not trigger {@code author}, which
     * identifies the resource whose reconcile is writing. The request must be conditional on a resource version that
     * came from this watch. Otherwise the reply could include someone else's change, and the author would never be
     * triggered for that change.
     */
    KubeObject write(ObjectRef ref, ReconcileTrigger author, Supplier<KubeObject> request);

    /** Returns the state of the watch's connection. */
    WatchHealth health();

    default boolean connected() {
        return health().connected();
    }
}

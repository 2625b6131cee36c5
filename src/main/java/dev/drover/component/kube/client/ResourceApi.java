package dev.drover.component.kube.client;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sends requests for the objects of one type, with no cache and no retry. Every failure is thrown as a
 * {@code DroverException}.
 */
public interface ResourceApi {

    ResourceType type();

    Optional<KubeObject> get(ObjectRef ref);

    /** Lists objects. An empty namespace means all namespaces, and an empty selector matches every object. */
    List<KubeObject> list(String namespace, String labelSelector);

    /** Lists the objects of a namespace whose fields, such as {@code involvedObject.uid}, have the given values. */
    List<KubeObject> listByFields(String namespace, Map<String, String> fields);

    KubeObject create(KubeObject object);

    /** Creates an object, or returns empty if an object of that name exists. */
    Optional<KubeObject> createIfAbsent(KubeObject object);

    /** Posts an object that the API server answers and does not store, such as a TokenReview. */
    KubeObject review(KubeObject request);

    /** Returns the last lines of a Pod's log, or "" if the Pod is gone. */
    String log(ObjectRef pod, int lines);

    /** Forwards a local port to a port of a Pod, until the returned tunnel is closed. */
    PodTunnel forward(ObjectRef pod, int port);

    /**
     * Sends the difference between two objects as a merge patch. It conflicts unless {@code before} is still current.
     */
    KubeObject update(KubeObject before, KubeObject after, boolean statusSubresource);

    /** Makes a server-side apply. It conflicts if {@code before} is given and is no longer the current object. */
    KubeObject apply(Optional<KubeObject> before, KubeObject manifest);

    /**
     * Deletes the object with this UID if it exists, and conflicts if another object has its name. With an empty UID,
     * any object of that name is deleted.
     */
    default void delete(ObjectRef ref, String uid) {
        delete(ref, uid, /* resourceVersion= */ "");
    }

    /**
     * Deletes like {@link #delete(ObjectRef, String)}, but also conflicts if the object no longer has the given
     * resource version. An empty resource version sets no such condition.
     */
    void delete(ObjectRef ref, String uid, String resourceVersion);

    /**
     * Repeats the deletion of an object that is already being deleted, this time with the propagation policy {@code
     * Orphan}. The garbage collector then keeps the object's dependents, and removes their owner references.
     */
    void orphan(ObjectRef ref, String uid);

    /** Starts a watch, and returns once every existing object has been delivered. */
    <T> ObjectWatch<T> watch(String namespace, WatchOptions<T> options);
}

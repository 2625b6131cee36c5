package dev.drover.component.kube.client;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Describes which objects a watch follows, what the watch keeps of each object, and whom it notifies.
 *
 * @param labelSelector the objects to watch, or "" for all
 * @param keepContent decides whether to keep an object's content before any reader has asked for the object
 * @param content turns an object into the value that readers get
 * @param listener is called for each change, with the trigger that identifies the resource whose reconcile made the
 *     change, or else with {@link ReconcileTrigger#NOBODY}
 */
public record WatchOptions<T>(
        String labelSelector,
        Predicate<KubeObject> keepContent,
        Function<KubeObject, T> content,
        BiConsumer<ObjectRef, ReconcileTrigger> listener) {}

package dev.drover.component.outbox;

import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.notify.model.StoredOutbox;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and writes the queues in {@code status.outbox} of one resource. Its writes trigger no reconcile. */
final class OutboxStore {
    static final String FIELD = "outbox";

    private final FullyCachedObjects cache;
    private final ReconcileContext context;

    OutboxStore(KubeCluster cluster, ReconcileContext context) {
        this.cache = cluster.fullCache(cluster.type(context.ref().type()));
        this.context = context;
    }

    /** Returns the resource as it is now, or empty if it is gone. */
    Optional<KubeObject> resource() {
        return cache.get(context.ref(), ReconcileTrigger.NOBODY).filter(this::isSameResource);
    }

    Map<String, Object> queues() {
        return resource().map(resource -> resource.object("status", FIELD)).orElse(Map.of());
    }

    StoredOutbox queue(String name) {
        return parse(queues().get(name));
    }

    /** Changes one queue. The change is computed again if someone else has written the resource meanwhile. */
    void update(String name, UnaryOperator<StoredOutbox> change) {
        var unused = cache.modify(
                context.ref(),
                context.trigger(),
                /* statusSubresource= */ true,
                current -> current.filter(this::isSameResource).map(resource -> {
                    StoredOutbox changed = change.apply(parse(resource.at("status", FIELD, name)));
                    // The queue is removed first, because a merge would keep the fields that it no longer has.
                    return withQueue(withQueue(resource, name, null), name, Json.tree(changed));
                }));
    }

    private boolean isSameResource(KubeObject object) {
        return object.uid().equals(context.resource().uid());
    }

    private static KubeObject withQueue(KubeObject resource, String name, @Nullable Object queue) {
        return resource.patched(Map.of("status", Map.of(FIELD, Collections.singletonMap(name, queue))));
    }

    private static StoredOutbox parse(@Nullable Object stored) {
        return stored == null ? StoredOutbox.empty(/* last= */ "") : Json.convert(stored, StoredOutbox.class);
    }
}

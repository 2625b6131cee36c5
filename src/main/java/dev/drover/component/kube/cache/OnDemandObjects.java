package dev.drover.component.kube.cache;

import dev.drover.component.kube.client.HttpResourceApi;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Caches the objects of a type that Drover does not reconcile, such as Secrets and Pods. A cluster may have any number
 * of such objects, so only the objects that some resource read in its last reconcile are kept. Each namespace with
 * cached objects has a {@link PartialCache}, whose watch ends when the cache has no readers left.
 *
 * <p>A {@link ReconcileTrigger} identifies a resource: a {@code reader} is the resource whose reconcile reads, and an
 * {@code author} is the resource whose reconcile writes.
 */
final class OnDemandObjects extends CachedObjects {
    /**
     * Each watch takes a connection. Beyond this many namespaces, one watch on the whole cluster serves all further
     * namespaces.
     */
    private static final int MAX_WATCHES = 32;

    private final KubeCluster cluster;
    private final ResourceApi api;
    private final Map<String, PartialCache> caches = new HashMap<>();

    OnDemandObjects(KubeCluster cluster, ResourceType type) {
        super(cluster.api(type));
        this.cluster = cluster;
        this.api = cluster.api(type);
    }

    /** Reads an object. A read outside a reconcile has no resource to trigger later, so it starts no watch. */
    @Override
    public Optional<KubeObject> get(ObjectRef ref, ReconcileTrigger reader) {
        cluster.requireWatchedNamespace(type(), type().checked(ref).namespace());
        if (reader.equals(ReconcileTrigger.NOBODY) || !cluster.watchable()) {
            return existingCache(ref.namespace()).map(cache -> cache.get(ref)).orElseGet(() -> api.get(ref));
        }
        cluster.subscriptions().add(reader, ref);
        return startedCache(ref.namespace(), cache -> cache.track(ref)).get(ref);
    }

    /** A reconcile still reads the object, because that read also subscribes it to later changes. */
    @Override
    public Optional<KubeObject> getOrAssumeMissing(ObjectRef ref, ReconcileTrigger reader) {
        cluster.requireWatchedNamespace(type(), type().checked(ref).namespace());
        return reader.equals(ReconcileTrigger.NOBODY) ? Optional.empty() : get(ref, reader);
    }

    @Override
    public List<KubeObject> list(String namespace, String labelSelector, ReconcileTrigger reader) {
        LabelSelector selector = new LabelSelector(labelSelector);
        return cluster.scopes(type(), namespace).stream()
                .flatMap(scope -> {
                    if (reader.equals(ReconcileTrigger.NOBODY) || !cluster.watchable()) {
                        return api.list(scope, labelSelector).stream();
                    }
                    PartialCache.Query query = new PartialCache.Query(type().name(), scope, labelSelector);
                    cluster.subscriptions().add(reader, query);
                    return startedCache(scope, cache -> cache.track(query, selector)).list(query).stream();
                })
                .toList();
    }

    @Override
    public Optional<KubeObject> refresh(ObjectRef ref) {
        return existingCache(ref.namespace()).map(cache -> cache.refresh(ref)).orElseGet(() -> api.get(ref));
    }

    @Override
    KubeObject send(ObjectRef ref, ReconcileTrigger author, Supplier<KubeObject> request) {
        return existingCache(ref.namespace())
                .map(cache -> cache.write(ref, author, request))
                .orElseGet(request);
    }

    private synchronized Optional<PartialCache> existingCache(String namespace) {
        return Optional.ofNullable(caches.getOrDefault(namespace, caches.get("")));
    }

    /**
     * Returns the cache for a namespace, with its watch started. {@code registerRead} registers the read while the lock
     * is held, so that the cache cannot be closed as idle before the caller has read from it.
     */
    private PartialCache startedCache(String namespace, Consumer<PartialCache> registerRead) {
        PartialCache cache;
        synchronized (this) {
            cache = existingCache(namespace).orElseGet(() -> {
                String scope = caches.size() >= MAX_WATCHES && cluster.seesAllNamespaces() ? "" : namespace;
                PartialCache created = new PartialCache(
                        cluster,
                        api,
                        receiver -> ((HttpResourceApi) api).metadataWatch(scope, /* labelSelector= */ "", receiver),
                        this::closeIfIdle);
                caches.put(scope, created);
                return created;
            });
            registerRead.accept(cache);
        }
        try {
            cache.start();
            return cache;
        } catch (RuntimeException e) {
            forget(cache);
            throw e;
        }
    }

    private synchronized void closeIfIdle(PartialCache cache) {
        if (cache.idle()) {
            forget(cache);
            cache.close();
        }
    }

    private synchronized void forget(PartialCache cache) {
        caches.values().remove(cache);
    }
}

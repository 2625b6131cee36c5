package dev.drover.component.kube.client;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Caches the objects of one type, in one namespace or in all, and keeps them up to date with a {@link WatchLoop}. While
 * the watch is disconnected, reads go to the API server, so an outage shows as an error and not as stale data.
 */
final class Informer<T> implements ObjectWatch<T>, WatchLoop.Receiver {
    /** If a list needs the content of more objects than this, one request fetches them all. */
    private static final int MAX_SINGLE_READS = 5;

    private final HttpResourceApi api;
    private final String namespace;
    private final WatchOptions<T> options;
    private final WatchLoop loop;
    private final InformerCache<T> cache;
    /** For each key of an object that is being written, identifies the resource whose reconcile is writing it. */
    private final Map<String, ReconcileTrigger> writers = new ConcurrentHashMap<>();

    Informer(WatchRequests requests, WatchOptions<T> options) {
        this.api = requests.api();
        this.namespace = requests.namespace();
        this.options = options;
        this.loop = new WatchLoop(requests, this);
        this.cache = new InformerCache<>(loop::position);
    }

    /** Starts the watch, and returns once every existing object has been delivered. */
    void start() {
        loop.start();
    }

    @Override
    public Optional<T> get(ObjectRef ref) {
        Optional<InformerCache.Version<T>> known = cache.get(ref.key());
        if (!loop.connected()
                || known.filter(version -> version.content() == null).isPresent()) {
            return refresh(ref).map(options.content());
        }
        return known.map(InformerCache.Version::content);
    }

    @Override
    public Optional<T> known(ObjectRef ref) {
        return cache.get(ref.key()).map(InformerCache.Version::content);
    }

    @Override
    public List<T> list(String inNamespace, String namePrefix) {
        if (!loop.connected()) {
            return listFromServer(inNamespace).stream()
                    .filter(object -> object.name().startsWith(namePrefix))
                    .map(options.content())
                    .toList();
        }
        List<ObjectRef> refs = refs(inNamespace, namePrefix);
        if (refs.stream().filter(this::lacksContent).count() > MAX_SINGLE_READS) {
            listFromServer(inNamespace).forEach(this::recordRead);
        }
        return refs.stream().flatMap(ref -> get(ref).stream()).toList();
    }

    private List<KubeObject> listFromServer(String inNamespace) {
        return api.list(inNamespace.isEmpty() ? namespace : inNamespace, options.labelSelector());
    }

    @Override
    public boolean lacksContent(ObjectRef ref) {
        return cache.get(ref.key()).filter(version -> version.content() == null).isPresent();
    }

    /** Returns references to the cached objects. This makes no request, even while the watch is disconnected. */
    @Override
    public List<ObjectRef> refs(String inNamespace, String namePrefix) {
        return cache.keys(ObjectRef.key(inNamespace, namePrefix)).stream()
                .map(this::ref)
                .toList();
    }

    /** Reads an object from the API server, so that later reads are at least as new. */
    @Override
    public Optional<KubeObject> refresh(ObjectRef ref) {
        Optional<InformerCache.Version<T>> last = cache.get(ref.key());
        Optional<KubeObject> object = api.get(ref);
        if (object.isPresent()) {
            recordRead(object.get());
        } else if (last.isPresent() && cache.recordAbsence(ref.key(), last.get())) {
            options.listener().accept(ref, ReconcileTrigger.NOBODY);
        }
        return object;
    }

    private void recordRead(KubeObject object) {
        ObjectRef ref = api.type().ref(object);
        if (cache.recordReply(ref.key(), version(object))) {
            options.listener().accept(ref, ReconcileTrigger.NOBODY);
        }
    }

    @Override
    public KubeObject write(ObjectRef ref, ReconcileTrigger author, Supplier<KubeObject> request) {
        // The watch may report this write before the reply arrives, so until the reply all changes are attributed to
        // the author, which identifies the resource that is writing. If the cached version then differs from the
        // reply's, someone else wrote too, and every reader is triggered, including the author.
        long writtenVersion = cache.resourceVersion(ref.key());
        Optional<T> before = known(ref);
        writers.put(ref.key(), author);
        try {
            KubeObject reply = request.get();
            writtenVersion = WatchLoop.parseVersion(reply.resourceVersion());
            if (cache.recordReply(ref.key(), version(reply))) {
                options.listener().accept(ref, author);
            }
            if (before.filter(cached -> lackedFieldsOf(reply, cached)).isPresent()) {
                options.listener().accept(ref, ReconcileTrigger.NOBODY);
            }
            return reply;
        } finally {
            writers.remove(ref.key(), author);
            if (cache.resourceVersion(ref.key()) != writtenVersion) {
                options.listener().accept(ref, ReconcileTrigger.NOBODY);
            }
        }
    }

    @Override
    public WatchHealth health() {
        return loop;
    }

    @Override
    public void listing() {
        cache.dropPendingWrites().forEach(key -> options.listener().accept(ref(key), ReconcileTrigger.NOBODY));
    }

    @Override
    public void listed(Set<String> keys, boolean complete) {
        cache.deliveredKeys().stream().filter(key -> !keys.contains(key)).forEach(this::deliverDeletion);
    }

    @Override
    public void remove(String key, KubeObject last) {
        deliverDeletion(key);
    }

    @Override
    public void put(String key, KubeObject resource) {
        ObjectRef ref = ref(key);
        long number = WatchLoop.parseVersion(resource.resourceVersion());
        T content = cache.get(key)
                .filter(known -> known.resourceVersion() == number)
                .map(InformerCache.Version::content)
                .orElseGet(() ->
                        options.keepContent().test(resource) ? options.content().apply(resource) : null);
        if (cache.deliver(key, new InformerCache.Version<>(resource.uid(), number, content))) {
            options.listener().accept(ref, writers.getOrDefault(key, ReconcileTrigger.NOBODY));
        }
    }

    /**
     * Returns whether the cached object had another spec than the reply, in the same generation. For about a second
     * after a CRD is upgraded, an open watch still drops the fields that the old schema did not have.
     */
    private boolean lackedFieldsOf(KubeObject reply, T cached) {
        return cached instanceof KubeObject object
                && object.generation() > 0
                && object.generation() == reply.generation()
                && !object.object("spec").equals(reply.object("spec"));
    }

    private void deliverDeletion(String key) {
        if (cache.deliverDeletion(key)) {
            options.listener().accept(ref(key), ReconcileTrigger.NOBODY);
        }
    }

    private ObjectRef ref(String key) {
        return ObjectRef.ofKey(api.type().name(), key);
    }

    private InformerCache.Version<T> version(KubeObject object) {
        return new InformerCache.Version<>(
                object.uid(),
                WatchLoop.parseVersion(object.resourceVersion()),
                options.content().apply(object));
    }
}

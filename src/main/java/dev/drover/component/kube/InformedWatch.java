package dev.drover.component.kube;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.run.Waker;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The objects of one type in one namespace, or in all, kept current by an informer that never gives up. While the
 * informer is not connected, reads go to the API server, so an outage shows as an error and not as old state.
 */
final class InformedWatch<T> implements Watch<T> {
    private static final Logger LOG = LoggerFactory.getLogger(InformedWatch.class);

    private final ServerApi api;
    private final String namespace;
    private final View<T> view;
    private final SharedIndexInformer<GenericKubernetesResource> informer;
    private final Mirror<T> mirror;
    private final Map<String, Waker> writers = new ConcurrentHashMap<>();
    private volatile @Nullable Instant downSince;
    private volatile Instant deliveredAt = Instant.now();

    InformedWatch(ServerApi api, String namespace, View<T> view) {
        this.api = api;
        this.namespace = namespace;
        this.view = view;
        this.informer = api.informer(namespace, view.labelSelector());
        this.mirror = new Mirror<>(() -> number(informer.lastSyncResourceVersion()));
    }

    /** Returns once every existing object has been delivered. */
    void start() {
        informer.itemStore(new MirrorStore(this, api)).exceptionHandler((started, failure) -> {
            if (started) {
                LOG.warn("{}", api.problem("watch " + this, failure).getMessage());
            }
            return started;
        });
        try {
            informer.start().toCompletableFuture().join();
        } catch (CompletionException e) {
            informer.close();
            throw api.problem("watch " + this, e);
        }
    }

    @Override
    public Optional<T> get(ObjectRef ref) {
        Optional<Mirror.Version<T>> known = mirror.get(ref.key());
        if (!informer.isWatching()
                || known.filter(version -> version.content() == null).isPresent()) {
            return refresh(ref).map(view.content());
        }
        return known.map(Mirror.Version::content);
    }

    @Override
    public Optional<T> known(ObjectRef ref) {
        return mirror.get(ref.key()).map(Mirror.Version::content);
    }

    @Override
    public List<T> list(String inNamespace, String namePrefix) {
        if (!informer.isWatching()) {
            return api.list(inNamespace.isEmpty() ? namespace : inNamespace, view.labelSelector()).stream()
                    .filter(object -> object.name().startsWith(namePrefix))
                    .map(view.content())
                    .toList();
        }
        return refs(inNamespace, namePrefix).stream()
                .flatMap(ref -> get(ref).stream())
                .toList();
    }

    /** The names of the known objects, with no request even during an outage. */
    @Override
    public List<ObjectRef> refs(String inNamespace, String namePrefix) {
        return mirror.keys(ObjectRef.key(inNamespace, namePrefix)).stream()
                .map(this::ref)
                .toList();
    }

    /** Reads an object from the API server, so that later reads are at least as new. */
    @Override
    public Optional<KubeObject> refresh(ObjectRef ref) {
        Optional<Mirror.Version<T>> last = mirror.get(ref.key());
        Optional<KubeObject> object = api.get(ref);
        boolean changed = object.isPresent()
                ? mirror.learn(ref.key(), version(object.get()))
                : last.isPresent() && mirror.learnDeletion(ref.key(), last.get());
        if (changed) {
            view.listener().accept(ref, Waker.NOBODY);
        }
        return object;
    }

    @Override
    public KubeObject write(ObjectRef ref, Waker author, Supplier<KubeObject> request) {
        // The watch may deliver the write before the reply does. Until the reply tells, changes count as the author's.
        long own = mirror.number(ref.key());
        writers.put(ref.key(), author);
        try {
            KubeObject reply = request.get();
            own = number(reply.resourceVersion());
            if (mirror.learn(ref.key(), version(reply))) {
                view.listener().accept(ref, author);
            }
            return reply;
        } finally {
            writers.remove(ref.key(), author);
            if (mirror.number(ref.key()) != own) {
                view.listener().accept(ref, Waker.NOBODY);
            }
        }
    }

    @Override
    public Duration downFor(Instant now) {
        Instant since = informer.isWatching() ? null : requireNonNullElse(downSince, now);
        downSince = since;
        return since == null ? Duration.ZERO : Duration.between(since, now);
    }

    @Override
    public Duration age(Instant now) {
        return Duration.between(deliveredAt, now);
    }

    @Override
    public boolean connected() {
        return informer.isWatching();
    }

    @Override
    public void excuse() {
        downSince = null;
    }

    @Override
    public boolean served() {
        return api.served();
    }

    void deliver(String key, GenericKubernetesResource resource) {
        deliveredAt = Instant.now();
        ObjectRef ref = ref(key);
        long number = number(resource.getMetadata().getResourceVersion());
        T content = mirror.get(key)
                .filter(known -> known.number() == number)
                .map(Mirror.Version::content)
                .orElseGet(() -> view.wanted().test(ref) ? view.content().apply(api.toObject(resource)) : null);
        if (mirror.deliver(key, new Mirror.Version<>(resource.getMetadata().getUid(), number, content))) {
            view.listener().accept(ref, writers.getOrDefault(key, Waker.NOBODY));
        }
    }

    void deliverDeletion(String key) {
        deliveredAt = Instant.now();
        if (mirror.deliverDeletion(key)) {
            view.listener().accept(ref(key), Waker.NOBODY);
        }
    }

    Set<String> deliveredKeys() {
        return mirror.deliveredKeys();
    }

    private ObjectRef ref(String key) {
        return ObjectRef.ofKey(api.type().name(), key);
    }

    private Mirror.Version<T> version(KubeObject object) {
        return new Mirror.Version<>(
                object.uid(), number(object.resourceVersion()), view.content().apply(object));
    }

    private static long number(@Nullable String resourceVersion) {
        return resourceVersion == null ? 0 : Long.parseLong(resourceVersion);
    }

    @Override
    public void close() {
        informer.close();
    }

    @Override
    public String toString() {
        return api.type().name() + (namespace.isEmpty() ? "" : " in " + namespace);
    }
}

package dev.drover.component.kube.cache;

import dev.drover.component.kube.client.ObjectWatch;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.WatchOptions;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Keeps all objects of one type in memory, up to date through a watch. Drover uses this cache for the kinds that it
 * reconciles.
 *
 * <p>A {@link ReconcileTrigger} identifies a resource: a {@code reader} is the resource whose reconcile reads, and an
 * {@code author} is the resource whose reconcile writes.
 */
public final class FullyCachedObjects extends CachedObjects {
    /**
     * This is the {@link ReadSubscriptions} topic for a list. The topic changes with any object of the type in the
     * namespace, where "" means all namespaces.
     */
    private record ListTopic(String type, String namespace) {
        @Override
        public String toString() {
            return "one of the " + type + (namespace.isEmpty() ? "" : " in " + namespace);
        }
    }

    private final ReadSubscriptions subscriptions;
    private final List<BiConsumer<ObjectRef, ReconcileTrigger>> listeners = new CopyOnWriteArrayList<>();
    private final NamespaceWatches<KubeObject> watches;

    /**
     * Whether the content of this type is too large to keep for every object. A custom route may reconcile such a type.
     * Content is then kept only for objects that have a reader, and is otherwise fetched when it is needed.
     */
    private final boolean bulky;

    FullyCachedObjects(KubeCluster cluster, ResourceType type, String selector, Predicate<KubeObject> leftOut) {
        super(cluster.api(type));
        this.subscriptions = cluster.subscriptions();
        this.bulky = selector.isEmpty()
                && List.of(ResourceType.SECRETS, ResourceType.CONFIG_MAPS, ResourceType.JOBS)
                        .contains(type);
        Predicate<KubeObject> keepContent = object ->
                bulky ? subscriptions.hasReaders(type.ref(object)) : !leftOut.test(object) || isRead(type.ref(object));
        this.watches = cluster.watch(type, new WatchOptions<>(selector, keepContent, object -> object, this::changed));
    }

    private boolean isRead(ObjectRef ref) {
        return Stream.of(ref, new ListTopic(ref.type(), ref.namespace()), new ListTopic(ref.type(), ""))
                .anyMatch(subscriptions::hasReaders);
    }

    /**
     * Returns whether an object exists, but is one of those that the cluster's caches leave out until they are read.
     */
    public boolean leavesOut(ObjectRef ref) {
        return !bulky && watches.in(ref.namespace()).lacksContent(ref);
    }

    /**
     * Works like {@link #list(String, ReconcileTrigger)} without a reader, but need not fetch the objects that are left
     * out.
     */
    public List<KubeObject> listKept(String namespace) {
        return watchesOf(namespace).stream()
                .flatMap(watch -> bulky || !watch.connected()
                        ? watch.list(namespace, "").stream()
                        : watch.refs(namespace, "").stream().flatMap(ref -> watch.known(ref).stream()))
                .toList();
    }

    private Collection<ObjectWatch<KubeObject>> watchesOf(String namespace) {
        return namespace.isEmpty() ? watches.all() : List.of(watches.in(namespace));
    }

    /** Registers a listener, which is called for every later change, with the object and the author of the change. */
    public void onChange(BiConsumer<ObjectRef, ReconcileTrigger> listener) {
        listeners.add(listener);
    }

    /** Returns the object as the cache last saw it. This makes no request, even while the watch is disconnected. */
    public Optional<KubeObject> known(ObjectRef ref) {
        return watches.in(ref.namespace()).known(ref);
    }

    /** Returns references to all cached objects. This makes no request, even while the watch is disconnected. */
    public List<ObjectRef> refs() {
        return watches.all().stream()
                .flatMap(watch -> watch.refs("", "").stream())
                .toList();
    }

    @Override
    public Optional<KubeObject> get(ObjectRef ref, ReconcileTrigger reader) {
        subscriptions.add(reader, ref);
        return watches.in(ref.namespace()).get(ref);
    }

    @Override
    public Optional<KubeObject> refresh(ObjectRef ref) {
        return watches.in(ref.namespace()).refresh(ref);
    }

    /** Lists the objects in a namespace. An empty namespace means all namespaces that Drover works in. */
    public List<KubeObject> list(String namespace, ReconcileTrigger reader) {
        subscriptions.add(reader, new ListTopic(type().name(), namespace));
        return watchesOf(namespace).stream()
                .flatMap(watch -> watch.list(namespace, "").stream())
                .toList();
    }

    @Override
    public List<KubeObject> list(String namespace, String labelSelector, ReconcileTrigger reader) {
        LabelSelector selector = new LabelSelector(labelSelector);
        return list(namespace, reader).stream()
                .filter(object -> selector.matches(object.object("metadata", "labels")))
                .toList();
    }

    /** Returns the time since any of this type's watches last delivered a change, or else since the watches began. */
    public Duration watchAge() {
        Instant now = Instant.now();
        return watches.all().stream()
                .map(watch -> watch.health().age(now))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    @Override
    KubeObject send(ObjectRef ref, ReconcileTrigger author, Supplier<KubeObject> request) {
        return watches.in(ref.namespace()).write(ref, author, request);
    }

    private void changed(ObjectRef ref, ReconcileTrigger author) {
        subscriptions.changed(ref, author);
        subscriptions.changed(new ListTopic(ref.type(), ref.namespace()), author);
        subscriptions.changed(new ListTopic(ref.type(), ""), author);
        listeners.forEach(listener -> listener.accept(ref, author));
    }
}

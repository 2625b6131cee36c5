package dev.drover.component.kube.cache;

import dev.drover.component.kube.client.ApiServer;
import dev.drover.component.kube.client.HttpApiServer;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ObjectWatch;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.WatchHealth;
import dev.drover.component.kube.client.WatchOptions;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/**
 * Gives access to one Kubernetes cluster: its types, its API and its caches. This class owns the watches, which all
 * routes share and which outlive any route. A full cache ({@link FullyCachedObjects}) holds all objects of a type;
 * other types are cached only as they are read ({@link OnDemandObjects}).
 */
public final class KubeCluster implements AutoCloseable {
    private final ApiServer server;
    private final List<String> namespaces;
    private final ReadSubscriptions subscriptions;
    private final String selector;
    private final Predicate<KubeObject> leftOut;
    private final Map<ResourceType, FullyCachedObjects> fullCaches = new ConcurrentHashMap<>();
    private final Map<ResourceType, OnDemandObjects> onDemand = new ConcurrentHashMap<>();
    private final JobCache jobs = new JobCache(this);
    private final List<WatchHealth> watches = new CopyOnWriteArrayList<>();

    /**
     * Uses a real API server, through the given client.
     *
     * @param namespaces the namespaces to watch, or an empty list for all
     */
    public KubeCluster(KubernetesClient client, List<String> namespaces) {
        this(client, namespaces, object -> false);
    }

    /**
     * Uses a real API server, with full caches that know only the name and version of some objects.
     *
     * @param leftOut selects the objects whose content is fetched only when it is read, such as those of other shards
     */
    public KubeCluster(KubernetesClient client, List<String> namespaces, Predicate<KubeObject> leftOut) {
        this(new HttpApiServer(client), namespaces, new ReadSubscriptions(), /* selector= */ "", leftOut);
    }

    /** Uses any API server. The full caches hold only the objects that match the label selector, which may be empty. */
    public KubeCluster(ApiServer server, List<String> namespaces, ReadSubscriptions subscriptions, String selector) {
        this(server, namespaces, subscriptions, selector, object -> false);
    }

    private KubeCluster(
            ApiServer server,
            List<String> namespaces,
            ReadSubscriptions subscriptions,
            String selector,
            Predicate<KubeObject> leftOut) {
        this.leftOut = leftOut;
        this.subscriptions = subscriptions;
        this.selector = selector;
        this.server = server;
        this.namespaces = List.copyOf(namespaces);
    }

    /** Returns the same cluster with separate watches, limited to one namespace. The caller must close the result. */
    public KubeCluster within(String namespace) {
        return within(namespace, selector);
    }

    /** Works like {@link #within(String)}, but the full caches hold only the objects that match the label selector. */
    public KubeCluster within(String namespace, String labelSelector) {
        return new KubeCluster(server, List.of(namespace), new ReadSubscriptions(), labelSelector);
    }

    /** Returns the API server's version. This is the cheapest way to find out whether the API server answers. */
    public String version() {
        return server.version();
    }

    /** Returns the kubeconfig context in use, or empty when Drover uses its Pod's service account. */
    public Optional<String> context() {
        return server.context();
    }

    public ResourceType type(String name) {
        return server.types().byName(name);
    }

    /** Lets {@link #type} also find this type by its kind, which is how users write the type in references. */
    public void alias(ResourceType type) {
        server.types().alias(type);
    }

    public ResourceType typeOf(KubeObject object) {
        if (object.apiVersion().isEmpty() || object.kind().isEmpty()) {
            throw new DroverException("The object \"%s\" needs an apiVersion and a kind.".formatted(object.name()));
        }
        return server.types().byKind(object.apiVersion(), object.kind());
    }

    public ResourceApi api(ResourceType type) {
        return server.api(type);
    }

    /** Returns the full cache of a type. The first call starts the type's watch, and waits for the first list. */
    public FullyCachedObjects fullCache(ResourceType type) {
        return fullCaches.computeIfAbsent(type, unused -> new FullyCachedObjects(this, type, selector, leftOut));
    }

    /**
     * Returns the cache through which routes read and write a type. That is the full cache if {@link #fullCache} has
     * started one, and otherwise a cache that keeps only the objects that are read.
     */
    public CachedObjects objects(ResourceType type) {
        FullyCachedObjects cache = fullCaches.get(type);
        return cache == null ? onDemand.computeIfAbsent(type, unused -> new OnDemandObjects(this, type)) : cache;
    }

    /** Reads an object from the API server, and updates the cache with the reply. This starts no watch. */
    public Optional<KubeObject> getFresh(ObjectRef ref) {
        return objects(type(ref.type())).refresh(ref);
    }

    /** Returns false for the in-memory cluster of a dry run, which has no watches. */
    public boolean watchable() {
        return server instanceof HttpApiServer;
    }

    public boolean seesAllNamespaces() {
        return namespaces.isEmpty();
    }

    /**
     * Returns the namespaces to send a request to, given one namespace or "" for all. In the result, "" stands for a
     * single request for the whole cluster.
     */
    List<String> scopes(ResourceType type, String namespace) {
        if (namespace.isEmpty()) {
            return type.namespaced() && !seesAllNamespaces() ? namespaces : List.of("");
        }
        requireWatchedNamespace(type, namespace);
        return List.of(namespace);
    }

    void requireWatchedNamespace(ResourceType type, String namespace) {
        if (type.namespaced() && !seesAllNamespaces() && !namespaces.contains(namespace)) {
            throw NamespaceWatches.namespaceNotWatched(namespace, namespaces);
        }
    }

    public ApiServer server() {
        return server;
    }

    public JobCache jobs() {
        return jobs;
    }

    public ReadSubscriptions subscriptions() {
        return subscriptions;
    }

    /** Starts watches that only the caller uses, in all of Drover's namespaces, and waits for their first lists. */
    public <T> NamespaceWatches<T> watch(ResourceType type, WatchOptions<T> options) {
        Map<String, ObjectWatch<T>> started = new LinkedHashMap<>();
        try {
            for (String namespace : scopes(type, "")) {
                started.put(namespace, watch(type, namespace, options));
            }
        } catch (DroverException e) {
            started.values().forEach(this::unwatch);
            throw e;
        }
        return new NamespaceWatches<>(started);
    }

    /** Starts a watch in one namespace, and waits for its first list. The caller ends it with {@link #unwatch}. */
    public <T> ObjectWatch<T> watch(ResourceType type, String namespace, WatchOptions<T> options) {
        ObjectWatch<T> watch = api(type).watch(namespace, options);
        register(watch.health());
        return watch;
    }

    public void unwatch(ObjectWatch<?> watch) {
        closeWatch(watch.health());
    }

    void register(WatchHealth watch) {
        watches.add(watch);
    }

    void closeWatch(WatchHealth watch) {
        watches.remove(watch);
        watch.close();
    }

    /**
     * Creates a namespace if it is missing. If Drover is limited to a list of namespaces, this method does nothing,
     * because Drover may then lack the permission to create namespaces.
     */
    public void ensureNamespace(String name) {
        ensureNamespace(name, Map.of());
    }

    /** Works like {@link #ensureNamespace(String)}, and gives a namespace that it creates some annotations. */
    public void ensureNamespace(String name, Map<String, String> annotations) {
        ResourceApi api = api(ResourceType.NAMESPACES);
        if (!namespaces.isEmpty()
                || api.get(api.type().ref(/* namespace= */ "", name)).isPresent()) {
            return;
        }
        api.createIfAbsent(KubeObject.of(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Namespace",
                "metadata",
                Map.of("name", name, "annotations", annotations))));
    }

    /**
     * Returns the names of the watches that have been disconnected for longer than the timeout although the API server
     * answers. An outage of the API server does not count, and restarts the timeout of every watch.
     */
    public List<String> deadWatches(Duration timeout) {
        Instant now = Instant.now();
        List<WatchHealth> down = watches.stream()
                .filter(watch -> watch.downFor(now).compareTo(timeout) > 0)
                .toList();
        try {
            return down.stream()
                    .filter(WatchHealth::served)
                    .map(WatchHealth::toString)
                    .toList();
        } catch (KubeApiException outage) {
            watches.forEach(WatchHealth::resetDownTimer);
            return List.of();
        }
    }

    public long disconnectedWatches() {
        return watches.stream().filter(watch -> !watch.connected()).count();
    }

    public int watchCount() {
        return watches.size();
    }

    @Override
    public void close() {
        watches.forEach(WatchHealth::close);
    }
}

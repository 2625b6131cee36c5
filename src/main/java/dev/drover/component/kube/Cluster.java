package dev.drover.component.kube;

import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** One cluster. It owns the watches, which all routes share and which outlive any route. */
public final class Cluster implements AutoCloseable {
    private final KubernetesClient client;
    private final List<String> namespaces;
    private final Discovery discovery;
    private final Subscriptions subscriptions;
    private final String selector;
    private final Map<ResourceType, ObjectStore> stores = new ConcurrentHashMap<>();
    private final Jobs jobs = new Jobs(this);
    private final List<Watch<?>> watches = new CopyOnWriteArrayList<>();

    /** @param namespaces those to watch; empty for all */
    public Cluster(KubernetesClient client, List<String> namespaces) {
        this(client, namespaces, new Subscriptions(), "");
    }

    /** The stores of this one hold only the objects that a label selector picks. */
    Cluster(KubernetesClient client, List<String> namespaces, Subscriptions subscriptions, String selector) {
        this.subscriptions = subscriptions;
        this.selector = selector;
        this.client = client;
        this.namespaces = List.copyOf(namespaces);
        this.discovery = new Discovery(client);
    }

    /** The API server's version. This is the cheapest way to learn whether it answers. */
    public String version() {
        return ApiProblem.during(client, "connect", client::getKubernetesVersion)
                .getGitVersion();
    }

    /** The kubeconfig context in use; empty in a Pod. */
    public Optional<String> context() {
        return Optional.ofNullable(client.getConfiguration().getCurrentContext())
                .map(context -> context.getName());
    }

    public ResourceType type(String name) {
        return discovery.byName(name);
    }

    /** Lets {@link #type} take this type's kind, as users write it in references. */
    public void alias(ResourceType type) {
        discovery.alias(type);
    }

    public ResourceType typeOf(KubeObject object) {
        if (object.apiVersion().isEmpty() || object.kind().isEmpty()) {
            throw new Problem("The object \"%s\" needs an apiVersion and a kind.".formatted(object.name()));
        }
        return discovery.byKind(object.apiVersion(), object.kind());
    }

    public Api api(ResourceType type) {
        return new Api(client, type);
    }

    /** The first use of a type starts its watch, and waits for the first list. */
    public ObjectStore store(ResourceType type) {
        return stores.computeIfAbsent(type, unused -> new ObjectStore(this, type, selector));
    }

    /** Reads past the cache, and brings that up to date. It starts no watch. */
    Optional<KubeObject> getFresh(ObjectRef ref) {
        ResourceType type = type(ref.type());
        ObjectStore store = stores.get(type);
        return store == null ? api(type).get(ref) : store.refresh(ref);
    }

    Jobs jobs() {
        return jobs;
    }

    public Subscriptions subscriptions() {
        return subscriptions;
    }

    /** Starts watches that are the caller's alone, and waits for their first list. */
    public <T> Watches<T> watch(ResourceType type, View<T> view) {
        Map<String, Watch<T>> started = new LinkedHashMap<>();
        try {
            for (String namespace : type.namespaced() && !namespaces.isEmpty() ? namespaces : List.of("")) {
                Watch<T> watch = new Watch<>(api(type), namespace, view);
                watch.start();
                started.put(namespace, watch);
            }
        } catch (Problem e) {
            started.values().forEach(Watch::close);
            throw e;
        }
        watches.addAll(started.values());
        return new Watches<>(started);
    }

    /** Creates a namespace if it is missing. With a list of namespaces Drover may lack the right, and does not try. */
    public void ensureNamespace(String name) {
        Api api = api(ResourceType.NAMESPACES);
        if (!namespaces.isEmpty() || api.get(api.type().ref("", name)).isPresent()) {
            return;
        }
        api.createIfAbsent(
                KubeObject.of(Map.of("apiVersion", "v1", "kind", "Namespace", "metadata", Map.of("name", name))));
    }

    /** The watches that have stayed down for so long although the API server answers. An outage kills none. */
    public List<String> deadWatches(Duration patience) {
        Instant now = Instant.now();
        List<Watch<?>> down = watches.stream()
                .filter(watch -> watch.downFor(now).compareTo(patience) > 0)
                .toList();
        if (down.isEmpty() || answers()) {
            return down.stream().map(Watch::toString).toList();
        }
        watches.forEach(Watch::excuse);
        return List.of();
    }

    private boolean answers() {
        try {
            version();
            return true;
        } catch (ApiProblem e) {
            return false;
        }
    }

    @Override
    public void close() {
        watches.forEach(Watch::close);
    }
}

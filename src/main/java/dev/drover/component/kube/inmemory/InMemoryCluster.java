package dev.drover.component.kube.inmemory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.component.kube.client.ApiServer;
import dev.drover.component.kube.client.HttpApiServer;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.PodTunnel;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.TypeResolver;
import dev.drover.component.kube.client.WatchLoop;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import dev.drover.component.model.object.ObjectRef;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Simulates a cluster for dry runs and for cases (the route tests in *.case.yaml files). Writes stay in memory, on top
 * of the objects of a real cluster or of an empty one. This class has no way to write to the real cluster. It reads
 * each real object and list only once, so that two dry runs see the same state.
 */
public final class InMemoryCluster {

    /**
     * Describes a write that stayed in memory. {@code before} is empty for a create, and {@code after} for a delete.
     */
    public record Write(ObjectRef ref, Optional<KubeObject> before, Optional<KubeObject> after) {}

    /**
     * Supplies the API server's answers that do not come from stored objects: refusals, reviews and logs. By default
     * nothing is refused and all logs are empty.
     */
    public interface Responder {
        /**
         * Throws a {@link KubeApiException} if the request is to be refused.
         *
         * @param resource the resource as RBAC names it, such as {@code jobs} or {@code pods/log}
         */
        default void checkAllowed(String verb, String resource) {}

        /** Returns the status of a TokenReview or a SubjectAccessReview. */
        default Map<String, Object> review(KubeObject request) {
            return Map.of("authenticated", true, "allowed", true, "user", Map.of("username", "caller"));
        }

        default String log(ObjectRef pod) {
            return "";
        }
    }

    private record Listing(ResourceType type, String namespace, String selector) {}

    private static final Duration POLL = Duration.ofMillis(20);

    private final TypeResolver types;
    private final Optional<ApiServer> real;
    private volatile String version = "";
    private final Queue<Write> journal;
    private final InstantSource clock;
    // An object is looked up first in "written", then in "initialObjects", and last in "readFromRealCluster". An empty
    // value means that the object does not exist.
    private final Map<ObjectRef, Optional<KubeObject>> readFromRealCluster = new ConcurrentHashMap<>();
    private final Map<Listing, List<KubeObject>> listedFromRealCluster = new ConcurrentHashMap<>();
    private final Map<ObjectRef, KubeObject> initialObjects = new ConcurrentHashMap<>();
    private final Map<ObjectRef, Optional<KubeObject>> written = new ConcurrentHashMap<>();
    private final Map<Object, InMemoryCluster> targetClusters = new ConcurrentHashMap<>();
    private volatile Responder responder = new Responder() {};

    private InMemoryCluster(TypeResolver types, Optional<ApiServer> real, Queue<Write> journal, InstantSource clock) {
        this.clock = clock;
        this.types = types;
        this.real = real;
        this.journal = journal;
    }

    /**
     * Creates an in-memory layer over a real cluster. If the real cluster lacks one of the given CRDs, that CRD counts
     * as installed and as having no objects, as it would after Drover's first start.
     */
    public static InMemoryCluster over(KubeCluster cluster, List<KubeObject> crds) {
        ApiServer server = new ServerWithPendingCrds(cluster.server(), crds);
        return new InMemoryCluster(
                server.types(), Optional.of(server), new ConcurrentLinkedQueue<>(), InstantSource.fixed(Instant.now()));
    }

    /** Creates a cluster that holds only the given objects. Any CRDs among the objects declare their types. */
    public static InMemoryCluster of(List<KubeObject> objects, InstantSource clock) {
        InMemoryCluster cluster = new InMemoryCluster(
                new OfflineTypeResolver(objects), Optional.empty(), new ConcurrentLinkedQueue<>(), clock);
        objects.forEach(cluster::applyInitial);
        return cluster;
    }

    public KubeCluster cluster(List<String> namespaces) {
        return new KubeCluster(new InMemoryServer(), namespaces, new ReadSubscriptions(), /* selector= */ "");
    }

    /**
     * Applies an object over the stored object, as {@code kubectl apply} would, and returns the result. The result is
     * part of the initial state, which {@link #reset} keeps.
     */
    public KubeObject applyInitial(KubeObject object) {
        ObjectRef ref = refOf(object);
        KubeObject placed = ref.namespace().isEmpty()
                ? object.patched(Map.of("metadata", Collections.singletonMap("namespace", null)))
                : object;
        KubeObject merged =
                get(ref).map(stored -> applied(stored, placed)).orElseGet(() -> withCreationMetadata(ref, placed));
        initialObjects.put(ref, merged);
        return merged;
    }

    /** Creates or replaces an object, as another client would. The change is not recorded as a {@link Write}. */
    public void put(KubeObject object) {
        ObjectRef ref = refOf(object);
        written.put(ref, Optional.of(withNextVersion(ref, withCreationMetadata(ref, object))));
    }

    /** Removes an object regardless of its finalizers. The change is not recorded as a {@link Write}. */
    public void remove(KubeObject object) {
        written.put(refOf(object), Optional.empty());
    }

    public void respondWith(Responder given) {
        responder = given;
    }

    /**
     * Returns the writes since the last call, including the writes to target clusters, which are the clusters that
     * routes reach through a kubeconfig.
     */
    public List<Write> takeWrites() {
        return Stream.generate(journal::poll).takeWhile(Objects::nonNull).toList();
    }

    /** Undoes every write. */
    public void reset() {
        written.clear();
        journal.clear();
        targetClusters.values().forEach(InMemoryCluster::reset);
    }

    /**
     * Wraps connections to real target clusters, so that reads are real and writes stay in memory. Unlike the
     * connections of a running Drover, the wrapped connections block until the first attempt to connect has ended.
     */
    public ClusterConnections wrapConnections(ClusterConnections connections) {
        return (kubeconfig, reader) -> {
            ClusterConnections.Connection connection = connections.connect(kubeconfig, reader);
            while (connection.status().state() == ConnectionStatus.State.Connecting) {
                LockSupport.parkNanos(POLL.toNanos());
            }
            return connection(
                    connection.status(),
                    work -> connection.call(cluster -> work.accept(targetClusters
                            .computeIfAbsent(
                                    cluster,
                                    unused -> new InMemoryCluster(
                                            cluster.server().types(), Optional.of(cluster.server()), journal, clock))
                            .cluster(List.of()))));
        };
    }

    /**
     * Creates a target cluster that holds only the given objects. Its writes are reported and undone together with this
     * cluster's writes.
     */
    public InMemoryCluster remote(List<KubeObject> objects) {
        InMemoryCluster remote =
                new InMemoryCluster(new OfflineTypeResolver(objects), Optional.empty(), journal, clock);
        objects.forEach(remote::applyInitial);
        targetClusters.put(remote, remote);
        return remote;
    }

    /** Sets the version that the API server reports, if no real cluster lies beneath this one. */
    public void setVersion(String reported) {
        version = reported;
    }

    /** Returns connections through which every kubeconfig leads to this cluster. */
    public ClusterConnections asTarget(Supplier<ConnectionStatus> status) {
        return (kubeconfig, reader) -> connection(status.get(), work -> {
            if (status.get().state() != ConnectionStatus.State.Up) {
                throw new DroverException("The cluster at %s is not connected.".formatted(kubeconfig.server()));
            }
            try {
                work.accept(cluster(List.of()));
            } catch (KubeApiException e) {
                throw e.forTargetCluster();
            }
        });
    }

    Responder responder() {
        return responder;
    }

    Optional<KubeObject> get(ObjectRef ref) {
        return Optional.ofNullable(written.get(ref))
                .or(() -> initialObjects.containsKey(ref)
                        ? Optional.of(Optional.of(initialObjects.get(ref)))
                        : Optional.empty())
                .orElseGet(() -> readFromRealCluster.computeIfAbsent(
                        ref,
                        unused -> real.flatMap(
                                server -> server.api(types.byName(ref.type())).get(ref))));
    }

    /** Lists objects without asking the {@link Responder}, so nothing is refused. An empty namespace means all. */
    public List<KubeObject> list(ResourceType type, String namespace, String selector) {
        List<KubeObject> stored = listedFromRealCluster.computeIfAbsent(
                new Listing(type, namespace, selector),
                unused -> real.map(server -> server.api(type).list(namespace, selector))
                        .orElse(List.of()));
        stored.forEach(object -> readFromRealCluster.putIfAbsent(type.ref(object), Optional.of(object)));
        LabelSelector labels = new LabelSelector(selector);
        Stream<ObjectRef> inMemoryRefs = Stream.concat(initialObjects.keySet().stream(), written.keySet().stream())
                .filter(ref -> ref.type().equals(type.name())
                        && (!type.namespaced() || List.of("", ref.namespace()).contains(namespace)))
                .filter(ref -> get(ref).filter(object -> labels.matches(object.object("metadata", "labels")))
                        .isPresent());
        return Stream.concat(stored.stream().map(type::ref), inMemoryRefs)
                .distinct()
                .sorted(Comparator.comparing(ObjectRef::key))
                .flatMap(ref -> get(ref).stream())
                .toList();
    }

    String log(ObjectRef pod, int lines) {
        return real.map(server -> server.api(ResourceType.PODS).log(pod, lines)).orElseGet(() -> {
            List<String> all = responder.log(pod).lines().toList();
            return String.join("\n", all.subList(Math.max(all.size() - lines, 0), all.size()));
        });
    }

    PodTunnel forward(ObjectRef pod, int port) {
        return real.orElseThrow(() -> new DroverException("There is no cluster in which to reach %s.".formatted(pod)))
                .api(ResourceType.PODS)
                .forward(pod, port);
    }

    void write(ObjectRef ref, Optional<KubeObject> after) {
        journal.add(new Write(ref, get(ref), after));
        written.put(ref, after);
    }

    /**
     * Deletes an object. The write is recorded as a deletion, but an object with finalizers stays until they are gone.
     */
    void delete(ObjectRef ref, KubeObject stored) {
        write(ref, Optional.empty());
        if (!stored.finalizers().isEmpty()) {
            String since = stored.deletedAt().orElseGet(clock::instant).toString();
            put(stored.patched(Map.of("metadata", Map.of("deletionTimestamp", since))));
        }
    }

    /** Adds the metadata that an API server gives a new object, except for fields that the object already has. */
    KubeObject withCreationMetadata(ObjectRef ref, KubeObject object) {
        String uid = UUID.nameUUIDFromBytes(ref.toString().getBytes(UTF_8)).toString();
        return KubeObject.of(Map.of(
                        "metadata",
                        Map.of(
                                "uid",
                                uid,
                                "resourceVersion",
                                "1",
                                "generation",
                                hasGeneration(object) ? 1 : 0,
                                "creationTimestamp",
                                clock.instant().toString())))
                .patched(object.withStringDataEncoded());
    }

    /**
     * Returns whether the API server gives this kind a generation. A ConfigMap, a Secret or a Service has none, and
     * Drover relies on that to treat such an object as Ready although it has no conditions.
     */
    private static boolean hasGeneration(KubeObject object) {
        return !object.group().isEmpty() || object.kind().equals(ResourceType.PODS.kind());
    }

    /**
     * Gives an object the next resource version if it differs from the stored object. A change to the spec, or the
     * start of a deletion, also increments the generation.
     */
    KubeObject withNextVersion(ObjectRef ref, KubeObject object) {
        KubeObject stored = get(ref).orElse(object);
        if (stored.equals(object)) {
            return object;
        }
        boolean sameGeneration =
                object.object("spec").equals(stored.object("spec")) && object.deleting() == stored.deleting();
        return object.patched(Map.of(
                "metadata",
                Map.of(
                        "resourceVersion",
                        Long.toString(WatchLoop.parseVersion(stored.resourceVersion()) + 1),
                        "generation",
                        stored.generation() + (sameGeneration || !hasGeneration(object) ? 0 : 1))));
    }

    private ObjectRef refOf(KubeObject object) {
        return types.byKind(object.apiVersion(), object.kind()).ref(object);
    }

    private static KubeObject applied(KubeObject stored, KubeObject object) {
        Map<String, Object> fields = new LinkedHashMap<>(stored);
        fields.putAll(object);
        fields.put("metadata", stored.object("metadata"));
        fields.put("status", stored.object("status"));
        return KubeObject.of(fields)
                .patched(Map.of(
                        "metadata",
                        Map.of(
                                "labels", object.object("metadata", "labels"),
                                "annotations", object.object("metadata", "annotations"),
                                "generation",
                                        stored.generation()
                                                + (object.object("spec").equals(stored.object("spec"))
                                                                || !hasGeneration(object)
                                                        ? 0
                                                        : 1))));
    }

    private static ClusterConnections.Connection connection(
            ConnectionStatus status, Consumer<Consumer<KubeCluster>> call) {
        return new ClusterConnections.Connection() {
            @Override
            public ConnectionStatus status() {
                return status;
            }

            @Override
            public void call(Consumer<KubeCluster> work) {
                call.accept(work);
            }
        };
    }

    private final class InMemoryServer implements ApiServer {

        @Override
        public String version() {
            return real.map(ApiServer::version).orElse(version);
        }

        @Override
        public Optional<String> context() {
            return real.flatMap(ApiServer::context);
        }

        @Override
        public Optional<HttpApiServer> realServer() {
            return real.flatMap(ApiServer::realServer);
        }

        @Override
        public Instant now() {
            return clock.instant();
        }

        @Override
        public TypeResolver types() {
            return types;
        }

        @Override
        public ResourceApi api(ResourceType type) {
            return new InMemoryResourceApi(InMemoryCluster.this, type);
        }
    }
}

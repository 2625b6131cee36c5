package dev.drover.component.kube.client;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Sends the requests for the objects of one type to a real API server. */
public final class HttpResourceApi implements ResourceApi {
    private static final String FIELD_MANAGER = "drover";
    private static final int MAX_LOG_BYTES = 16 << 20;

    private final KubernetesClient client;
    private final WatchClients watchClients;
    private final ResourceType type;

    HttpResourceApi(KubernetesClient client, WatchClients watchClients, ResourceType type) {
        this.watchClients = watchClients;
        this.client = client;
        this.type = type;
    }

    @Override
    public ResourceType type() {
        return type;
    }

    @Override
    public Optional<KubeObject> get(ObjectRef ref) {
        return find(ref).map(this::toObject);
    }

    Optional<GenericKubernetesResource> find(ObjectRef ref) {
        type.checked(ref);
        return KubeApiException.translate(
                client,
                "read " + ref,
                () -> Optional.ofNullable(
                        in(ref.namespace()).withName(ref.name()).get()));
    }

    @Override
    public List<KubeObject> list(String namespace, String labelSelector) {
        return list(() -> select(client, namespace, labelSelector).list());
    }

    @Override
    public List<KubeObject> listByFields(String namespace, Map<String, String> fields) {
        return list(() -> select(client, namespace, /* labelSelector= */ "")
                .withFields(fields)
                .list());
    }

    private List<KubeObject> list(Supplier<GenericKubernetesResourceList> request) {
        return KubeApiException.translate(client, "list " + type.name(), request).getItems().stream()
                .map(this::toObject)
                .toList();
    }

    @Override
    public KubeObject create(KubeObject object) {
        ObjectRef ref = type.checked(type.ref(object));
        return toObject(KubeApiException.translate(
                client,
                "create " + ref,
                () -> in(ref.namespace())
                        .resource(client.getKubernetesSerialization()
                                .convertValue(object, GenericKubernetesResource.class))
                        .create()));
    }

    @Override
    public Optional<KubeObject> createIfAbsent(KubeObject object) {
        try {
            return Optional.of(create(object));
        } catch (KubeApiException e) {
            if (!e.conflict()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    @Override
    public KubeObject review(KubeObject request) {
        return toObject(KubeApiException.translate(
                client,
                "create a " + type.kind(),
                () -> in(request.namespace())
                        .resource(client.getKubernetesSerialization()
                                .convertValue(request, GenericKubernetesResource.class))
                        .create()));
    }

    @Override
    public String log(ObjectRef pod, int lines) {
        String path = "%s/log?tailLines=%d&limitBytes=%d".formatted(type.path(type.checked(pod)), lines, MAX_LOG_BYTES);
        return KubeApiException.translate(
                client, "read the log of " + pod, () -> requireNonNullElse(client.raw(path), ""));
    }

    @Override
    public PodTunnel forward(ObjectRef pod, int port) {
        type.checked(pod);
        return new PortForward(KubeApiException.translate(
                client,
                "forward a port of " + pod,
                () -> client.pods()
                        .inNamespace(pod.namespace())
                        .withName(pod.name())
                        .portForward(port, InetAddress.getLoopbackAddress(), /* localPort= */ 0)));
    }

    @Override
    public KubeObject update(KubeObject before, KubeObject after, boolean statusSubresource) {
        Map<String, Object> patch = MergePatch.between(before, after);
        return patch(
                type.ref(before),
                statusSubresource,
                withResourceVersionOf(before, patch),
                new PatchContext.Builder().withPatchType(PatchType.JSON_MERGE));
    }

    @Override
    public KubeObject apply(Optional<KubeObject> before, KubeObject manifest) {
        return patch(
                type.ref(manifest),
                /* statusSubresource= */ false,
                before.map(current -> withResourceVersionOf(current, manifest)).orElse(manifest),
                new PatchContext.Builder()
                        .withPatchType(PatchType.SERVER_SIDE_APPLY)
                        .withForce(true));
    }

    @Override
    public void delete(ObjectRef ref, String uid, String resourceVersion) {
        delete(ref, uid, resourceVersion, "Background");
    }

    @Override
    public void orphan(ObjectRef ref, String uid) {
        delete(ref, uid, /* resourceVersion= */ "", "Orphan");
    }

    private void delete(ObjectRef ref, String uid, String resourceVersion, String propagation) {
        Map<String, String> preconditions = new HashMap<>(Map.of("uid", uid, "resourceVersion", resourceVersion));
        preconditions.values().removeIf(String::isEmpty);
        Map<String, Object> options = Map.of("propagationPolicy", propagation, "preconditions", preconditions);
        try {
            KubeApiException.translate(
                    client,
                    "delete " + ref,
                    () -> client.raw(type.path(type.checked(ref)), "DELETE", Json.text(options)));
        } catch (KubeApiException e) {
            if (!e.notFound()) {
                throw e;
            }
        }
    }

    @Override
    public <T> ObjectWatch<T> watch(String namespace, WatchOptions<T> options) {
        Informer<T> watch = new Informer<>(
                new WatchRequests(this, watchClients, namespace, options.labelSelector(), /* metadataOnly= */ false),
                options);
        watch.start();
        return watch;
    }

    /** Asks the API server whether it serves this type now. */
    public boolean served() {
        try {
            return new ApiDiscovery(client).serves(type);
        } catch (KubeApiException e) {
            // A 403 shows that the API server answers, and is no evidence that the type is gone.
            if (e.forbidden()) {
                return true;
            }
            throw e;
        }
    }

    /** Creates a watch that reports every change but carries only metadata. The caller must start the watch. */
    public WatchLoop metadataWatch(String namespace, String labelSelector, WatchLoop.Receiver receiver) {
        return new WatchLoop(
                new WatchRequests(this, watchClients, namespace, labelSelector, /* metadataOnly= */ true), receiver);
    }

    KubeApiException toApiException(String action, Throwable failure) {
        return KubeApiException.of(client, action, failure);
    }

    KubeObject toObject(GenericKubernetesResource resource) {
        // Managed fields are often half of an object's size, and only FieldManagerApi has a use for them.
        resource.getMetadata().setManagedFields(List.of());
        return toObjectWithManagedFields(resource);
    }

    KubeObject toObjectWithManagedFields(GenericKubernetesResource resource) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("apiVersion", type.apiVersion());
        tree.put("kind", type.kind());
        tree.put("metadata", Json.tree(resource.getMetadata()));
        tree.putAll(resource.getAdditionalProperties());
        return KubeObject.of(tree);
    }

    private KubeObject patch(
            ObjectRef ref, boolean statusSubresource, Map<String, Object> body, PatchContext.Builder contextBuilder) {
        return toObject(send(
                ref,
                statusSubresource,
                body,
                contextBuilder.withFieldManager(FIELD_MANAGER).build()));
    }

    GenericKubernetesResource send(
            ObjectRef ref, boolean statusSubresource, Map<String, Object> body, PatchContext context) {
        type.checked(ref);
        // The client is given a stub object, because a client that has only a name would read the object before
        // patching it.
        Resource<GenericKubernetesResource> target = in(ref.namespace()).resource(stub(ref.namespace(), ref.name()));
        return KubeApiException.translate(
                client,
                (statusSubresource ? "write the status of " : "write ") + ref,
                () -> (statusSubresource ? target.subresource("status") : target).patch(context, Json.text(body)));
    }

    /** Returns an object that has only a type, a namespace and a name. */
    private GenericKubernetesResource stub(String namespace, String name) {
        GenericKubernetesResource stub = new GenericKubernetesResource();
        stub.setApiVersion(type.apiVersion());
        stub.setKind(type.kind());
        stub.setMetadata(new ObjectMeta());
        stub.getMetadata().setName(name);
        stub.getMetadata().setNamespace(namespace.isEmpty() ? null : namespace);
        return stub;
    }

    private static Map<String, Object> withResourceVersionOf(KubeObject current, Map<String, Object> body) {
        Map<String, Object> metadata = new LinkedHashMap<>(Json.object(body.get("metadata")));
        metadata.put("resourceVersion", current.resourceVersion());
        Map<String, Object> conditional = new LinkedHashMap<>(body);
        conditional.put("metadata", metadata);
        return conditional;
    }

    private NonNamespaceOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            in(String namespace) {
        var all = client.genericKubernetesResources(type.context());
        return type.namespaced() ? all.inNamespace(namespace) : all;
    }

    FilterWatchListDeletable<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            select(KubernetesClient requestClient, String namespace, String labelSelector) {
        var all = requestClient.genericKubernetesResources(type.context());
        var scope = !type.namespaced() ? all : namespace.isEmpty() ? all.inAnyNamespace() : all.inNamespace(namespace);
        return labelSelector.isEmpty() ? scope : scope.withLabelSelector(labelSelector);
    }
}

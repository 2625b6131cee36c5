package dev.drover.component.kube.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.drover.component.model.json.FrozenJsonReader;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import io.fabric8.kubernetes.client.KubernetesClient;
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

    private final ApiTransport transport;
    private final ResourceType type;

    HttpResourceApi(KubernetesClient client, ResourceType type) {
        this.transport = new ApiTransport(client);
        this.type = type;
    }

    @Override
    public ResourceType type() {
        return type;
    }

    @Override
    public Optional<KubeObject> get(ObjectRef ref) {
        return get(ref, ApiTransport.WITHOUT_MANAGED_FIELDS);
    }

    Optional<KubeObject> get(ObjectRef ref, FrozenJsonReader reader) {
        return unlessNotFound(() -> toObject(transport.read("read " + ref, KubeRequest.get(type.path(ref)), reader)));
    }

    @Override
    public List<KubeObject> list(String namespace, String labelSelector) {
        return list(listRequest(namespace, labelSelector));
    }

    @Override
    public List<KubeObject> listByFields(String namespace, Map<String, String> fields) {
        String selector = fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(joining(","));
        return list(listRequest(namespace, /* labelSelector= */ "").with("fieldSelector", selector));
    }

    private List<KubeObject> list(KubeRequest request) {
        return itemsOf(transport.read("list " + type.name(), request, ApiTransport.WITHOUT_MANAGED_FIELDS));
    }

    @Override
    public KubeObject create(KubeObject object) {
        return post("create " + type.checked(type.ref(object)), object);
    }

    private KubeObject post(String action, KubeObject object) {
        return toObject(transport.read(
                action,
                KubeRequest.withBody("POST", type.collectionPath(object.namespace()), KubeRequest.JSON, object),
                ApiTransport.WITHOUT_MANAGED_FIELDS));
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
        return post("create a " + type.kind(), request);
    }

    @Override
    public String log(ObjectRef pod, int lines) {
        KubeRequest request = KubeRequest.get(type.path(pod) + "/log")
                .with("tailLines", lines)
                .with("limitBytes", MAX_LOG_BYTES);
        return unlessNotFound(() -> new String(transport.send("read the log of " + pod, request), UTF_8))
                .orElse("");
    }

    @Override
    public PodTunnel forward(ObjectRef pod, int port) {
        type.checked(pod);
        KubernetesClient client = transport.client();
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
        ObjectRef ref = type.ref(before);
        KubeRequest request = KubeRequest.withBody(
                "PATCH",
                type.path(ref) + (statusSubresource ? "/status" : ""),
                KubeRequest.MERGE_PATCH,
                withResourceVersionOf(before, MergePatch.between(before, after)));
        return write((statusSubresource ? "write the status of " : "write ") + ref, request);
    }

    @Override
    public KubeObject apply(Optional<KubeObject> before, KubeObject manifest) {
        ObjectRef ref = type.ref(manifest);
        Map<String, Object> body =
                before.map(current -> withResourceVersionOf(current, manifest)).orElse(manifest);
        return write(
                "write " + ref,
                KubeRequest.withBody("PATCH", type.path(ref), KubeRequest.APPLY_PATCH, body)
                        .with("force", true));
    }

    private KubeObject write(String action, KubeRequest request) {
        return toObject(transport.read(
                action, request.with("fieldManager", FIELD_MANAGER), ApiTransport.WITHOUT_MANAGED_FIELDS));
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
        KubeRequest request = KubeRequest.withBody("DELETE", type.path(ref), KubeRequest.JSON, options);
        unlessNotFound(() -> transport.send("delete " + ref, request));
    }

    /** Makes a request, and returns empty if the object does not exist. */
    private static <T> Optional<T> unlessNotFound(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (KubeApiException e) {
            if (!e.notFound()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    @Override
    public <T> ObjectWatch<T> watch(String namespace, WatchOptions<T> options) {
        Informer<T> watch = new Informer<>(
                new WatchRequests(this, namespace, options.labelSelector(), /* metadataOnly= */ false), options);
        watch.start();
        return watch;
    }

    /** Asks the API server whether it serves this type now. */
    public boolean served() {
        try {
            return new ApiDiscovery(transport.client()).serves(type);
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
        return new WatchLoop(new WatchRequests(this, namespace, labelSelector, /* metadataOnly= */ true), receiver);
    }

    ApiTransport transport() {
        return transport;
    }

    /** Returns the request that lists a namespace, or all namespaces for "". */
    KubeRequest listRequest(String namespace, String labelSelector) {
        return KubeRequest.get(type.collectionPath(namespace)).with("labelSelector", labelSelector);
    }

    List<KubeObject> itemsOf(Map<String, Object> list) {
        return Json.array(list.get("items")).stream()
                .map(item -> toObject(Json.object(item)))
                .toList();
    }

    /** Gives a reply this type, which the items of a list lack, and which a reply with only metadata has replaced. */
    KubeObject toObject(Map<String, Object> reply) {
        if (type.kind().equals(reply.get("kind"))) {
            return KubeObject.of(reply);
        }
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("apiVersion", type.apiVersion());
        tree.put("kind", type.kind());
        reply.forEach(tree::putIfAbsent);
        return KubeObject.of(tree);
    }

    private static Map<String, Object> withResourceVersionOf(KubeObject current, Map<String, Object> body) {
        Map<String, Object> metadata = new LinkedHashMap<>(Json.object(body.get("metadata")));
        metadata.put("resourceVersion", current.resourceVersion());
        Map<String, Object> conditional = new LinkedHashMap<>(body);
        conditional.put("metadata", metadata);
        return conditional;
    }
}

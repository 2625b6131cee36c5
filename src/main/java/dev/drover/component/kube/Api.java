package dev.drover.component.kube;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.MergePatch;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.model.Problem;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Requests for the objects of one type, with no cache and no retry. Every failure is a {@link Problem}. */
public final class Api {
    private static final String FIELD_MANAGER = "drover";
    private static final long PAGE_SIZE = 250;
    private static final int MAX_LOG_BYTES = 16 << 20;

    // A name goes into a URL's path, where these characters would name something else.
    private static final Pattern PATH_SEGMENT = Pattern.compile("(?!\\.\\.?$)[^/%?#\\s]+");

    private final KubernetesClient client;
    private final ResourceType type;

    Api(KubernetesClient client, ResourceType type) {
        this.client = client;
        this.type = type;
    }

    public ResourceType type() {
        return type;
    }

    public Optional<KubeObject> get(ObjectRef ref) {
        check(ref);
        return ApiProblem.during(
                        client,
                        "read " + ref,
                        () -> Optional.ofNullable(
                                in(ref.namespace()).withName(ref.name()).get()))
                .map(this::toObject);
    }

    /** An empty namespace means all of them, and an empty selector every object. */
    public List<KubeObject> list(String namespace, String labelSelector) {
        return ApiProblem.during(
                        client,
                        "list " + type.name(),
                        () -> select(namespace, labelSelector).list())
                .getItems()
                .stream()
                .map(this::toObject)
                .toList();
    }

    public KubeObject create(KubeObject object) {
        ObjectRef ref = check(type.ref(object));
        return toObject(ApiProblem.during(
                client,
                "create " + ref,
                () -> in(ref.namespace())
                        .resource(client.getKubernetesSerialization()
                                .convertValue(object, GenericKubernetesResource.class))
                        .create()));
    }

    /** Empty if the name is taken. */
    Optional<KubeObject> createIfAbsent(KubeObject object) {
        try {
            return Optional.of(create(object));
        } catch (ApiProblem e) {
            if (!e.conflict()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Posts an object that the API server answers and does not store, such as a TokenReview. */
    KubeObject review(KubeObject question) {
        return toObject(ApiProblem.during(
                client,
                "create a " + type.kind(),
                () -> in(question.namespace())
                        .resource(client.getKubernetesSerialization()
                                .convertValue(question, GenericKubernetesResource.class))
                        .create()));
    }

    /** The last lines of a Pod's log. Empty if the Pod is gone. */
    String log(ObjectRef pod, int lines) {
        String path = "%s/log?tailLines=%d&limitBytes=%d".formatted(type.path(check(pod)), lines, MAX_LOG_BYTES);
        return ApiProblem.during(client, "read the log of " + pod, () -> requireNonNullElse(client.raw(path), ""));
    }

    /** Writes the difference between two objects. It conflicts unless the first is still the current one. */
    public KubeObject update(KubeObject before, KubeObject after, boolean status) {
        Map<String, Object> patch = MergePatch.between(before, after);
        return patch(
                type.ref(before),
                status,
                lockedTo(before, patch),
                new PatchContext.Builder().withPatchType(PatchType.JSON_MERGE));
    }

    /** Server-side apply. It conflicts unless {@code before} is absent or still the current object. */
    KubeObject apply(Optional<KubeObject> before, KubeObject manifest) {
        return patch(
                type.ref(manifest),
                false,
                before.map(current -> lockedTo(current, manifest)).orElse(manifest),
                new PatchContext.Builder()
                        .withPatchType(PatchType.SERVER_SIDE_APPLY)
                        .withForce(true));
    }

    /** Deletes that very object if it is there, and conflicts if another has its name. With no UID, any of that name. */
    void delete(ObjectRef ref, String uid) {
        Map<String, Object> options = Map.of(
                "propagationPolicy", "Background", "preconditions", uid.isEmpty() ? Map.of() : Map.of("uid", uid));
        try {
            ApiProblem.during(
                    client, "delete " + ref, () -> client.raw(type.path(check(ref)), "DELETE", Json.text(options)));
        } catch (ApiProblem e) {
            if (!e.notFound()) {
                throw e;
            }
        }
    }

    SharedIndexInformer<GenericKubernetesResource> informer(String namespace, String labelSelector) {
        return select(namespace, labelSelector).withLimit(PAGE_SIZE).runnableInformer(0);
    }

    ApiProblem problem(String doing, Throwable failure) {
        return ApiProblem.of(client, doing, failure);
    }

    KubeObject toObject(GenericKubernetesResource resource) {
        // Managed fields are often half of an object, and nothing here reads them.
        resource.getMetadata().setManagedFields(List.of());
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("apiVersion", type.apiVersion());
        tree.put("kind", type.kind());
        tree.put("metadata", Json.tree(resource.getMetadata()));
        tree.putAll(resource.getAdditionalProperties());
        return KubeObject.of(tree);
    }

    private KubeObject patch(ObjectRef ref, boolean status, Map<String, Object> body, PatchContext.Builder how) {
        check(ref);
        // Given only a name, the client would read the object before patching it.
        Resource<GenericKubernetesResource> target = in(ref.namespace()).resource(stub(ref.namespace(), ref.name()));
        PatchContext context = how.withFieldManager(FIELD_MANAGER).build();
        return toObject(ApiProblem.during(
                client,
                (status ? "write the status of " : "write ") + ref,
                () -> (status ? target.subresource("status") : target).patch(context, Json.text(body))));
    }

    /** An object that has nothing but its name. */
    GenericKubernetesResource stub(String namespace, String name) {
        GenericKubernetesResource stub = new GenericKubernetesResource();
        stub.setApiVersion(type.apiVersion());
        stub.setKind(type.kind());
        stub.setMetadata(new ObjectMeta());
        stub.getMetadata().setName(name);
        stub.getMetadata().setNamespace(namespace.isEmpty() ? null : namespace);
        return stub;
    }

    private static Map<String, Object> lockedTo(KubeObject current, Map<String, Object> body) {
        Map<String, Object> metadata = new LinkedHashMap<>(Json.object(body.get("metadata")));
        metadata.put("resourceVersion", current.resourceVersion());
        Map<String, Object> locked = new LinkedHashMap<>(body);
        locked.put("metadata", metadata);
        return locked;
    }

    private ObjectRef check(ObjectRef ref) {
        if (!PATH_SEGMENT.matcher(ref.name()).matches()) {
            throw new Problem("\"%s\" cannot be the name of a %s.".formatted(ref.name(), type.kind()));
        }
        if (type.namespaced() && !PATH_SEGMENT.matcher(ref.namespace()).matches()) {
            throw new Problem(
                    "\"%s\" cannot be the namespace of %s %s.".formatted(ref.namespace(), type.kind(), ref.name()));
        }
        return ref;
    }

    private NonNamespaceOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            in(String namespace) {
        var all = client.genericKubernetesResources(type.context());
        return type.namespaced() ? all.inNamespace(namespace) : all;
    }

    private FilterWatchListDeletable<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            select(String namespace, String labelSelector) {
        var scope = type.namespaced() && namespace.isEmpty()
                ? client.genericKubernetesResources(type.context()).inAnyNamespace()
                : in(namespace);
        return labelSelector.isEmpty() ? scope : scope.withLabelSelector(labelSelector);
    }
}

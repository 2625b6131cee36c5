package dev.drover.component.kube.inmemory;

import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ObjectWatch;
import dev.drover.component.kube.client.PodTunnel;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.WatchHealth;
import dev.drover.component.kube.client.WatchOptions;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Answers the requests for the objects of one type in an {@link InMemoryCluster}. No other client writes there
 * concurrently, so requests never conflict and watches deliver no events.
 */
record InMemoryResourceApi(InMemoryCluster cluster, ResourceType type) implements ResourceApi {

    @Override
    public Optional<KubeObject> get(ObjectRef ref) {
        return cluster.get(type.checked(ref));
    }

    @Override
    public List<KubeObject> list(String namespace, String labelSelector) {
        cluster.responder().checkAllowed("list", type.plural());
        return cluster.list(type, namespace, labelSelector);
    }

    @Override
    public List<KubeObject> listByFields(String namespace, Map<String, String> fields) {
        return list(namespace, /* labelSelector= */ "").stream()
                .filter(object -> fields.entrySet().stream()
                        .allMatch(field ->
                                object.text(field.getKey().split("\\.", -1)).equals(field.getValue())))
                .toList();
    }

    @Override
    public KubeObject create(KubeObject object) {
        return createIfAbsent(object)
                .orElseThrow(() -> KubeApiException.ofStatus(409, "Cannot create %s: it exists.".formatted(object)));
    }

    @Override
    public Optional<KubeObject> createIfAbsent(KubeObject object) {
        cluster.responder().checkAllowed("create", type.plural());
        return get(type.ref(object)).isPresent()
                ? Optional.empty()
                : Optional.of(store(cluster.withCreationMetadata(type.ref(object), object)));
    }

    @Override
    public KubeObject review(KubeObject request) {
        return request.patched(Map.of("status", cluster.responder().review(request)));
    }

    @Override
    public String log(ObjectRef pod, int lines) {
        cluster.responder().checkAllowed("get", "pods/log");
        return cluster.log(pod, lines);
    }

    @Override
    public PodTunnel forward(ObjectRef pod, int port) {
        return cluster.forward(pod, port);
    }

    @Override
    public KubeObject update(KubeObject before, KubeObject after, boolean statusSubresource) {
        cluster.responder().checkAllowed("patch", type.plural() + (statusSubresource ? "/status" : ""));
        Map<String, Object> patch = MergePatch.between(before, after);
        // A write to the status subresource changes only the status, and any other write changes all but the status.
        patch.keySet().removeIf(field -> field.equals("status") != statusSubresource);
        return store(before.patched(patch));
    }

    @Override
    public KubeObject apply(Optional<KubeObject> before, KubeObject manifest) {
        ObjectRef ref = type.ref(manifest);
        cluster.responder().checkAllowed(get(ref).isPresent() ? "patch" : "create", type.plural());
        return store(get(ref).map(stored -> stored.patched(manifest))
                .orElseGet(() -> cluster.withCreationMetadata(ref, manifest)));
    }

    @Override
    public void delete(ObjectRef ref, String uid, String resourceVersion) {
        cluster.responder().checkAllowed("delete", type.plural());
        get(ref).filter(stored -> uid.isEmpty() || stored.uid().equals(uid))
                .ifPresent(stored -> cluster.delete(ref, stored));
    }

    /** Does nothing, because the in-memory cluster has no garbage collector and so always keeps the dependents. */
    @Override
    public void orphan(ObjectRef ref, String uid) {}

    @Override
    public <T> ObjectWatch<T> watch(String namespace, WatchOptions<T> options) {
        return new Unwatched<>(this, namespace, options);
    }

    private KubeObject store(KubeObject object) {
        KubeObject stored = cluster.withNextVersion(type.ref(object), object);
        cluster.write(type.ref(object), Optional.of(stored));
        return stored;
    }

    private record Unwatched<T>(ResourceApi api, String namespace, WatchOptions<T> options) implements ObjectWatch<T> {

        @Override
        public Optional<T> get(ObjectRef ref) {
            return api.get(ref).map(options.content());
        }

        @Override
        public List<T> list(String inNamespace, String namePrefix) {
            return objects(inNamespace, namePrefix).map(options.content()).toList();
        }

        @Override
        public List<ObjectRef> refs(String inNamespace, String namePrefix) {
            return objects(inNamespace, namePrefix).map(api.type()::ref).toList();
        }

        private Stream<KubeObject> objects(String inNamespace, String namePrefix) {
            return api.list(inNamespace.isEmpty() ? namespace : inNamespace, options.labelSelector()).stream()
                    .filter(object -> object.name().startsWith(namePrefix));
        }

        @Override
        public Optional<KubeObject> refresh(ObjectRef ref) {
            return api.get(ref);
        }

        @Override
        public WatchHealth health() {
            return new WatchHealth() {};
        }

        @Override
        public KubeObject write(ObjectRef ref, ReconcileTrigger author, Supplier<KubeObject> request) {
            return request.get();
        }
    }
}

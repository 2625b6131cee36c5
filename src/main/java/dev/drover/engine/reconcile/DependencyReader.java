package dev.drover.engine.reconcile;

import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.dependency.Dependencies;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.engine.run.ReconcileContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads the dependency graph around a resource from the caches, for {@code reconcile:dependencies}. A change to any
 * object in that graph triggers another reconcile of the resource.
 */
final class DependencyReader {
    private final KubeCluster cluster;
    private final List<FullyCachedObjects> reconciledKinds;
    private final ReconcileContext context;
    private final Map<ObjectRef, Dependencies.Vertex> vertices = new HashMap<>();

    DependencyReader(KubeCluster cluster, List<FullyCachedObjects> reconciledKinds, ReconcileContext context) {
        this.cluster = cluster;
        this.reconciledKinds = reconciledKinds;
        this.context = context;
    }

    Dependencies read() {
        KubeObject resource = context.resource();
        if (resource.deleting()) {
            List<ObjectRef> dependents =
                    context.intent().deletionPolicy() == DeletionPolicy.DELETE ? dependents() : List.of();
            readGraph(dependents);
            return Dependencies.ofDeleted(context.ref(), dependents, vertices);
        }
        List<ObjectRef> declared;
        try {
            declared = Dependencies.declaredBy(resource);
        } catch (DroverException e) {
            return Dependencies.invalid(DroverException.describe(e));
        }
        List<ObjectRef> dependencies = new ArrayList<>();
        for (ObjectRef reference : declared) {
            ResourceType type;
            try {
                type = cluster.type(reference.type());
            } catch (KubeApiException e) {
                // An API error fails the reconcile. Any other DroverException means that there is no such type.
                throw e;
            } catch (DroverException e) {
                return Dependencies.unknownType(reference, e);
            }
            if (type.namespaced() == reference.namespace().isEmpty()) {
                return Dependencies.invalid(describeWrongScope(type));
            }
            dependencies.add(type.ref(reference.namespace(), reference.name()));
        }
        readGraph(dependencies);
        return Dependencies.of(context.ref(), dependencies, vertices);
    }

    private static String describeWrongScope(ResourceType type) {
        return type.namespaced()
                ? "%s needs a namespace: KIND/NAMESPACE/NAME".formatted(type.kind())
                : "%s has no namespace, and a resource in one refers only to objects in its own".formatted(type.kind());
    }

    /** Adds the resource, its neighbours and all that they depend on to the graph, unless it has no neighbours. */
    private void readGraph(List<ObjectRef> neighbours) {
        if (neighbours.isEmpty()) {
            return;
        }
        Deque<ObjectRef> toVisit = new ArrayDeque<>(List.of(context.ref()));
        toVisit.addAll(neighbours);
        while (!toVisit.isEmpty()) {
            visit(toVisit.remove()).ifPresent(vertex -> vertex.edges().forEach(toVisit::add));
        }
    }

    /** Adds an object to the graph and returns its vertex, or empty if the object is missing or was already visited. */
    private Optional<Dependencies.Vertex> visit(ObjectRef ref) {
        if (vertices.containsKey(ref)) {
            return Optional.empty();
        }
        Optional<Dependencies.Vertex> vertex = cluster.objects(cluster.type(ref.type()))
                .get(ref, context.trigger())
                .map(this::vertex);
        vertex.ifPresent(found -> vertices.put(ref, found));
        return vertex;
    }

    /**
     * Returns the resources that depend on this resource. They are found by reading the objects themselves, because an
     * index that reconciles fill would still be incomplete just after Drover starts.
     */
    private List<ObjectRef> dependents() {
        String namespace = context.ref().namespace();
        List<ObjectRef> dependents = new ArrayList<>();
        for (FullyCachedObjects store : reconciledKinds) {
            resourcesOf(store, namespace).stream()
                    .filter(other -> vertex(other).edges().anyMatch(context.ref()::equals))
                    .forEach(other -> dependents.add(store.type().ref(other)));
        }
        return dependents;
    }

    /**
     * Lists the resources of a kind that may have dependencies; see {@link ShardAssignment#ofOtherShards}. A kind whose
     * CRD has been deleted has no resources.
     */
    private static List<KubeObject> resourcesOf(FullyCachedObjects store, String namespace) {
        try {
            return store.listKept(store.type().namespaced() ? namespace : "");
        } catch (KubeApiException e) {
            if (!e.notFound()) {
                throw e;
            }
            return List.of();
        }
    }

    /**
     * Creates an object's vertex. Its edges lead only to kinds that Drover reconciles, because no other kind can be on
     * a cycle or wait for its dependents.
     */
    private Dependencies.Vertex vertex(KubeObject object) {
        return new Dependencies.Vertex(
                object,
                ofReconciledKinds(Dependencies.readablyDeclaredBy(object)),
                ofReconciledKinds(Dependencies.impliedBy(object)));
    }

    private List<ObjectRef> ofReconciledKinds(List<ObjectRef> references) {
        return references.stream()
                .flatMap(reference -> reconciledKinds.stream()
                        .map(FullyCachedObjects::type)
                        .filter(type -> List.of(type.kind(), type.name()).contains(reference.type()))
                        .filter(type ->
                                type.namespaced() != reference.namespace().isEmpty())
                        .map(type -> type.ref(reference.namespace(), reference.name())))
                .toList();
    }
}

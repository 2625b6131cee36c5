package dev.drover.engine.reconcile;

import dev.drover.component.kube.cache.FullyCachedObjects;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;

/** This record gives the cached resources that one entry route reconciles. It makes no request to the API server. */
public record ReconciledKind(ResourceSelection selection, FullyCachedObjects cache) {
    /** Returns the kinds of a context's entry routes, including the routes that someone has stopped. */
    public static List<ReconciledKind> allOf(CamelContext camel) {
        return camel.getRoutes().stream()
                .flatMap(route -> route.getEndpoint() instanceof ResourceEndpoint entry
                        ? Stream.of(entry.kind())
                        : Stream.empty())
                .toList();
    }

    public ResourceType type() {
        return cache.type();
    }

    /** Returns the resource that is reconciled under a key: the primary object or, without that, its overlay. */
    public Optional<KubeObject> resource(ObjectRef primary) {
        return selection.resourceOf(primary, cache::known);
    }

    public Stream<ObjectRef> primaries() {
        return cache.refs().stream()
                .flatMap(ref -> selection.primaryOf(ref).stream())
                .distinct();
    }
}

package dev.drover.app.page;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconciledKind;
import dev.drover.routing.live.RouteReloadStatus;
import dev.drover.routing.source.RouteSet;
import dev.drover.status.StatusIndex;
import dev.drover.status.StatusRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** This record holds what the status page and {@code drover explain} read. None of it makes a request to the API server. */
public record StatusSources(
        StatusIndex index,
        Supplier<List<ReconciledKind>> kinds,
        ReconcileComponent reconcile,
        Supplier<RouteSet> routes,
        Supplier<RouteReloadStatus> reload) {
    /** This record holds a resource with its type. */
    public record Found(ResourceType type, KubeObject resource) {
        public List<StatusRow> rows() {
            return StatusRow.of(type, resource);
        }
    }

    /** Finds a resource by its kind, plural or PLURAL.GROUP. For the name of an overlay, the result is the object that it overlays. */
    public Optional<Found> find(String kindOrType, String namespace, String name) {
        return kinds.get().stream()
                .filter(kind -> kind.type().matchesName(kindOrType))
                .flatMap(kind ->
                        kind.selection().primaryOf(kind.type().ref(namespace, name)).flatMap(kind::resource).stream()
                                .map(resource -> new Found(kind.type(), resource)))
                .findFirst();
    }
}

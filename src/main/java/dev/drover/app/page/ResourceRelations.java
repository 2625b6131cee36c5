package dev.drover.app.page;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.dependency.Dependencies;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.reconcile.ReconciledKind;
import dev.drover.status.StatusRow;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a resource waits for and what waits for it, in the caches of the kinds that Drover reconciles. */
record ResourceRelations(List<ReconciledKind> kinds) {
    private static final int MAX_LISTED = 50;

    /**
     * This record names a related object.
     *
     * @param view its row that needs most attention, or null if it is missing or is of a kind that Drover does not reconcile
     */
    record Related(String name, @Nullable RowView view, boolean missing) {}

    List<Related> dependenciesOf(KubeObject resource) {
        return references(resource)
                .distinct()
                .limit(MAX_LISTED)
                .map(this::resolve)
                .toList();
    }

    /** Returns the items that an item waits for, by the field {@code dependsOn} of its entry in the spec. */
    static Stream<Related> dependenciesOfItem(KubeObject resource, List<StatusRow> rows, String item) {
        return related(rows, other -> itemDependsOn(resource, item, other));
    }

    static Stream<Related> dependentsOfItem(KubeObject resource, List<StatusRow> rows, String item) {
        return related(rows, other -> itemDependsOn(resource, other, item));
    }

    private static Stream<Related> related(List<StatusRow> rows, Predicate<String> isRelated) {
        return rows.stream()
                .filter(row -> isRelated.test(row.item()))
                .limit(MAX_LISTED)
                .map(row -> new Related(row.path(), RowView.of(row), /* missing= */ false));
    }

    private static boolean itemDependsOn(KubeObject resource, String dependent, String dependency) {
        return resource.object("spec").values().stream()
                .flatMap(field -> Json.array(field).stream())
                .map(Json::object)
                .anyMatch(entry -> dependent.equals(entry.get("name"))
                        && Json.array(entry.get("dependsOn")).stream().anyMatch(dependency::equals));
    }

    /** A resource in a namespace can be named only from that namespace, or by a resource that has no namespace. */
    List<Related> dependentsOf(ResourceType type, KubeObject resource) {
        return kinds.stream()
                .flatMap(kind -> kind.primaries()
                        .filter(ref ->
                                ref.namespace().isEmpty() || ref.namespace().equals(resource.namespace()))
                        .flatMap(ref -> kind.resource(ref).stream())
                        .filter(other -> references(other)
                                .anyMatch(reference -> names(reference, type)
                                        && reference.name().equals(resource.name())
                                        && reference.namespace().equals(resource.namespace())))
                        .map(other -> related(kind.type(), other)))
                .limit(MAX_LISTED)
                .toList();
    }

    private Related resolve(ObjectRef reference) {
        List<ReconciledKind> ofType =
                kinds.stream().filter(kind -> names(reference, kind.type())).toList();
        return ofType.stream()
                .flatMap(kind -> kind.cache().known(kind.type().ref(reference.namespace(), reference.name())).stream()
                        .map(found -> related(kind.type(), found)))
                .findFirst()
                .orElse(new Related(
                        reference.type() + " " + reference.key(), /* view= */ null, /* missing= */ !ofType.isEmpty()));
    }

    private static Related related(ResourceType type, KubeObject object) {
        return new Related(
                object.toString(),
                RowView.of(Collections.min(StatusRow.of(type, object), StatusRow.ORDER)),
                /* missing= */ false);
    }

    private static boolean names(ObjectRef reference, ResourceType type) {
        return List.of(type.kind(), type.name()).contains(reference.type());
    }

    private static Stream<ObjectRef> references(KubeObject resource) {
        return Stream.concat(
                Dependencies.readablyDeclaredBy(resource).stream(), Dependencies.impliedBy(resource).stream());
    }
}

package dev.drover.component.model.dependency;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.PlainData;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * This record says whether a resource has to wait for the objects that it depends on or, once it is being deleted, for
 * the resources that depend on it. It is the result of {@code reconcile:dependencies}.
 */
public record Dependencies(
        @DataField("The state is Clear if the resource need not wait.")
        State state,

        @DataField("Names the objects that the resource waits for, or says what is wrong with its annotation.")
        String detail)
        implements Observation, PlainData {
    public static final String ANNOTATION = "drover.dev/depends-on";

    /**
     * The status field in which a route lists the implied dependencies: the objects referenced by the resource's spec.
     * The entries have the same form as in {@link #ANNOTATION}.
     */
    public static final String IMPLIED = "dependsOn";

    private static final int MAX_NAMED = 10;

    /** Routes compare the variable {@code state} with these names. */
    public enum State {
        Clear,
        Missing,
        Unready,
        Cycle,
        Invalid,
        KindNotServed,
        Needed
    }

    /**
     * This record is a vertex of the dependency graph: an object, with the dependencies that its annotation declares
     * and those that its spec implies.
     */
    public record Vertex(KubeObject object, List<ObjectRef> declared, List<ObjectRef> implied) {
        public Stream<ObjectRef> edges() {
            return Stream.concat(declared.stream(), implied.stream());
        }
    }

    /**
     * Returns the references in the resource's annotation. Their types are as the user wrote them, and are not
     * resolved.
     *
     * @throws DroverException if a reference cannot be parsed
     */
    public static List<ObjectRef> declaredBy(KubeObject resource) {
        return Stream.of(resource.annotation(ANNOTATION).split("[,\\s]+", -1))
                .filter(text -> !text.isEmpty())
                .map(text -> parse(text, resource.namespace())
                        .orElseThrow(() -> new DroverException("\"%s\" is not KIND/NAME%s"
                                .formatted(
                                        text,
                                        resource.namespace().isEmpty()
                                                ? " or KIND/NAMESPACE/NAME"
                                                : " of an object in this namespace"))))
                .toList();
    }

    /** Works like {@link #declaredBy}, but returns no references if the annotation cannot be parsed. */
    public static List<ObjectRef> readablyDeclaredBy(KubeObject resource) {
        try {
            return declaredBy(resource);
        } catch (DroverException invalid) {
            return List.of();
        }
    }

    public static List<ObjectRef> impliedBy(KubeObject resource) {
        return Json.array(resource.at("status", IMPLIED)).stream()
                .flatMap(text -> parse(String.valueOf(text), resource.namespace()).stream())
                .toList();
    }

    /** Returns the value for the status field {@link #IMPLIED}. References to other namespaces are left out. */
    public static List<String> toImpliedField(KubeObject resource, Stream<ObjectRef> references) {
        return references
                .filter(ref -> ref.namespace().equals(resource.namespace()))
                .map(ref -> ref.type() + "/" + ref.name())
                .distinct()
                .toList();
    }

    /** Returns whether an object is Ready for its latest spec, by the rules of {@link Readiness}. */
    public static boolean ready(KubeObject object) {
        return Readiness.isReady(object);
    }

    public static Dependencies invalid(String detail) {
        return new Dependencies(State.Invalid, detail);
    }

    /**
     * Returns the state for a reference whose type could not be found. The type may still arrive only if a CRD could
     * have its name, which is a plural followed by a group that has a dot itself. So {@code deployment.apps} is a typo.
     */
    public static Dependencies unknownType(ObjectRef reference, DroverException cause) {
        boolean crdName =
                ObjectNames.isSubdomain(reference.type()) && reference.type().split("\\.", -1).length > 2;
        return new Dependencies(crdName ? State.KindNotServed : State.Invalid, DroverException.describe(cause));
    }

    /**
     * Computes the state of a resource that is not being deleted.
     *
     * @param needs the dependencies that the resource's annotation declares
     * @param vertices all objects that exist and can be reached from the resource
     */
    public static Dependencies of(ObjectRef resource, List<ObjectRef> needs, Map<ObjectRef, Vertex> vertices) {
        // A resource stalls only if its own annotation starts the cycle. A resource that is on the cycle only through
        // an implied dependency must still be reconciled, because only its route can update that dependency after a
        // change to the spec.
        List<ObjectRef> cycle = GraphPaths.shortest(
                resource,
                resource,
                ref -> ref.equals(resource)
                        ? needs
                        : Stream.ofNullable(vertices.get(ref))
                                .flatMap(Vertex::edges)
                                .toList());
        if (!cycle.isEmpty()) {
            return new Dependencies(
                    State.Cycle, cycle.stream().map(ref -> name(ref, vertices)).collect(joining(" -> ")));
        }
        return stateNaming(State.Missing, needs.stream().filter(need -> !vertices.containsKey(need)), vertices)
                .or(() -> stateNaming(
                        State.Unready,
                        needs.stream()
                                .filter(need -> !ready(
                                        requireNonNull(vertices.get(need)).object())),
                        vertices))
                .orElse(new Dependencies(State.Clear, ""));
    }

    /**
     * Computes the state of a resource that is being deleted, which waits for the resources that depend on it.
     * Resources on a cycle would wait for each other forever, so a dependent on a cycle is not waited for. The
     * exception is a dependent whose spec references this resource, on a cycle that also has a dependency from an
     * annotation: such a dependent is still deleted first.
     */
    public static Dependencies ofDeleted(
            ObjectRef resource, List<ObjectRef> dependents, Map<ObjectRef, Vertex> vertices) {
        Stream<ObjectRef> blockingDependents = dependents.stream()
                .filter(vertices::containsKey)
                .filter(dependent -> {
                    boolean implied =
                            requireNonNull(vertices.get(dependent)).implied().contains(resource);
                    return path(
                                    resource,
                                    dependent,
                                    vertices,
                                    vertex -> implied ? vertex.implied().stream() : vertex.edges())
                            .isEmpty();
                });
        return stateNaming(State.Needed, blockingDependents, vertices).orElse(new Dependencies(State.Clear, ""));
    }

    private static Optional<ObjectRef> parse(String text, String ownNamespace) {
        String[] parts = text.split("/", -1);
        String namespace = parts.length == 3 ? parts[1] : ownNamespace;
        String name = parts[parts.length - 1];
        boolean validNamespace = parts.length == 2
                || (parts.length == 3
                        && ObjectNames.isLabel(namespace)
                        && List.of("", namespace).contains(ownNamespace));
        return validNamespace && ObjectNames.isSubdomain(name)
                ? Optional.of(new ObjectRef(parts[0], namespace, name))
                : Optional.empty();
    }

    /** Returns the state with a detail that names the objects, or empty if there are no objects. */
    private static Optional<Dependencies> stateNaming(
            State state, Stream<ObjectRef> refs, Map<ObjectRef, Vertex> vertices) {
        List<String> names = refs.map(ref -> state == State.Unready
                        ? name(ref, vertices)
                                + Readiness.missingConditionNote(
                                        requireNonNull(vertices.get(ref)).object())
                        : name(ref, vertices))
                .distinct()
                .sorted()
                .toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        String more = names.size() > MAX_NAMED ? " and %d more".formatted(names.size() - MAX_NAMED) : "";
        return Optional.of(
                new Dependencies(state, names.stream().limit(MAX_NAMED).collect(joining(", ")) + more));
    }

    private static String name(ObjectRef ref, Map<ObjectRef, Vertex> vertices) {
        return Optional.ofNullable(vertices.get(ref))
                        .map(vertex -> vertex.object().kind())
                        .orElse(ref.type()) + "/" + ref.name();
    }

    private static List<ObjectRef> path(
            ObjectRef from, ObjectRef to, Map<ObjectRef, Vertex> vertices, Function<Vertex, Stream<ObjectRef>> edges) {
        return GraphPaths.shortest(
                from,
                to,
                ref -> Stream.ofNullable(vertices.get(ref)).flatMap(edges).toList());
    }
}

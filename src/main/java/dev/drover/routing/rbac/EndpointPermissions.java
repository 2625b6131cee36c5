package dev.drover.routing.rbac;

import static dev.drover.routing.rbac.CommonShapes.NOTHING;
import static dev.drover.routing.rbac.CommonShapes.UNKNOWN;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Knows which requests each endpoint sends to the API server of the cluster that Drover runs in. Drover changes objects
 * only with the verb {@code patch}, and a read in a reconcile starts a watch, which takes {@code list} and {@code watch}.
 */
final class EndpointPermissions {
    private static final String RBAC = ".rbac.authorization.k8s.io";
    private static final Set<String> BINDINGS = Set.of("rolebindings" + RBAC, "clusterrolebindings" + RBAC);
    private static final Set<String> ROLES = Set.of("roles" + RBAC, "clusterroles" + RBAC);

    /** This record holds an object that a step writes. */
    private record Written(String type, Shape object) {}

    private final KnownTypes types;
    private final RequiredPermissions required;
    private final List<String> reconciledTypes;
    private final boolean watches;

    /** Takes the types of the resources whose reconciles can reach the endpoints, and whether reads start watches. */
    EndpointPermissions(KnownTypes types, RequiredPermissions required, List<String> reconciledTypes, boolean watches) {
        this.types = types;
        this.required = required;
        this.reconciledTypes = reconciledTypes;
        this.watches = watches;
    }

    /** Drops the dot with which a route may end the name of a type in the core group. */
    static String typeName(String written) {
        return written.strip().replaceFirst("\\.$", "");
    }

    /** Adds the permissions of an endpoint, and returns the shape of its output. */
    Shape add(EndpointUri uri, RouteValues values, SourceLocation customStep) {
        EndpointUse step = new EndpointUse(uri, values, customStep);
        boolean inTargetCluster =
                uri.parameter("cluster").isPresent() && !step.shape("cluster").equals(new Shape.Text("own"));
        switch (uri.scheme()) {
            case "reconcile" -> reconcile(step);
            case "kube" -> {
                return inTargetCluster ? UNKNOWN : kube(step);
            }
            case "job" -> {
                if (!inTargetCluster) {
                    job(step);
                }
            }
            case "helm" -> {
                if (!inTargetCluster) {
                    new HelmPermissions(required)
                            .add(uri.path(), step.isBuiltIn() ? values.get("variable.desired") : UNKNOWN, customStep);
                }
            }
            case "outbox" -> required.add("events", "create");
            case "etcd", "snapshot" -> unknown(step, "how %s reaches the members of etcd".formatted(uri.target()));
            default -> {
                if (uri.scheme().contains("{")) {
                    required.warn(
                            customStep.warning(
                                    "This endpoint is computed. If it reaches Kubernetes, add its rules. Give any setting in it as --NAME=VALUE."));
                } else if (uri.scheme().matches("(kubernetes|openshift)-.*")) {
                    unknown(step, "what %s does in Kubernetes".formatted(uri.target()));
                }
            }
        }
        return UNKNOWN;
    }

    private void reconcile(EndpointUse step) {
        if (!step.uri().consumes()) {
            if (step.uri().path().equals("event")) {
                required.add("events", "create");
            }
            return;
        }
        for (String type : named(step, step.uri().path())) {
            // Under the deletion policy retain, Drover repeats a deletion so that it orphans the resource's objects.
            required.add(type, "get", "list", "watch", "patch", "delete");
            required.add(type + "/status", "patch");
            required.add("events", "create");
        }
        required.warn(
                step.customStep()
                        .warning(
                                "If a resource has drover.dev/depends-on or drover.dev/callback-secret, add rules to read what that names."));
    }

    private Shape kube(EndpointUse step) {
        switch (step.uri().path()) {
            case "get" -> {
                return get(step);
            }
            case "list" -> {
                List<String> listed = targetTypes(step);
                listed.forEach(type -> required.add(type, "list"));
                if (watches && !step.isTrue("fresh")) {
                    listed.forEach(this::read);
                }
                return new Shape.Items(shapeOf(listed));
            }
            case "review" -> written(step, "object").forEach(review -> required.add(review.type(), "create"));
            case "create" -> written(step, "object").forEach(object -> write(step, object, "create"));
            case "apply" ->
                written(step, "object").forEach(object -> {
                    read(object.type());
                    write(step, object, "create", "patch");
                });
            case "apply-children" -> children(step);
            case "observe-children" ->
                named(step, step.text("types")).forEach(type -> required.add(type, "get", "list", "watch"));
            case "patch", "modify" -> targetTypes(step).forEach(type -> edit(step, type));
            // The object is read again after its deletion, for the cache.
            case "delete" -> written(step, "object").forEach(object -> required.add(object.type(), "get", "delete"));
            case "connect", "version" -> {}
            default -> unknown(step, "what %s does".formatted(step.uri().target()));
        }
        if (step.isTrue("createNamespace")) {
            required.add("namespaces", "get", "create");
        }
        return UNKNOWN;
    }

    private Shape get(EndpointUse step) {
        if (step.uri().parameter("refs").isEmpty()) {
            List<String> found = targetTypes(step);
            found.forEach(type -> get(step, type, step.shape("name")));
            return shapeOf(found);
        }
        if (step.text("refs").equals("${variable.desiredRelease.references}")) {
            required.add("secrets", "get", "list", "watch");
            required.add("configmaps", "get", "list", "watch");
        } else {
            step.shape("refs")
                    .element()
                    .alternatives()
                    .forEach(ref -> ref.field("type")
                            .texts()
                            .ifPresentOrElse(
                                    names -> names.forEach(type -> get(step, typeName(type), ref.field("name"))),
                                    () -> unknown(step, "the types in refs")));
        }
        return UNKNOWN;
    }

    private void get(EndpointUse step, String type, Shape name) {
        if (watches && !step.isTrue("fresh")) {
            read(type);
        } else {
            name.texts().orElse(List.of("")).forEach(text -> required.addForName(type, text, "get"));
        }
    }

    private void read(String type) {
        required.add(type, "get");
        if (watches) {
            required.add(type, "list", "watch");
        }
    }

    private void edit(EndpointUse step, String type) {
        read(type);
        if (step.isTrue("status")) {
            required.add(type + "/status", "patch");
            return;
        }
        step.shape("name").texts().orElse(List.of("")).forEach(name -> required.addForName(type, name, "patch"));
        boolean mayCreate = step.uri().path().equals("modify")
                && step.uri().parameter("type").isPresent();
        write(step, new Written(type, step.shape("patch")), mayCreate ? new String[] {"create"} : new String[0]);
    }

    private void children(EndpointUse step) {
        for (String type : named(step, step.text("types"))) {
            required.add(type, "get", "list", "watch", "create", "patch", "delete");
            if (BINDINGS.contains(type) || ROLES.contains(type)) {
                objectsIn(step.shape("objects"))
                        .filter(object -> typesOf(object)
                                .map(found -> found.contains(type))
                                .orElse(true))
                        .forEach(object -> write(step, new Written(type, object)));
            }
        }
    }

    /** Adds verbs on an object's type, and what Kubernetes demands so that nobody grants more than they have. */
    private void write(EndpointUse step, Written written, String... verbs) {
        required.add(written.type(), verbs);
        if (ROLES.contains(written.type())) {
            required.warn(step.customStep()
                    .warning(
                            "To write %s, Drover needs every permission in them, or the verb escalate. Add one of the two.",
                            written.type()));
        }
        if (!BINDINGS.contains(written.type())) {
            return;
        }
        Permission.Scope scope =
                types.isClusterScoped(written.type()) ? Permission.Scope.CLUSTER : Permission.Scope.WORK;
        Shape role = written.object().field("roleRef");
        (role.equals(NOTHING) ? UNKNOWN : role).alternatives().forEach(reference -> {
            Optional<List<String>> names = reference.field("name").texts();
            if (names.isEmpty()) {
                // Without resourceNames, bind would let whoever chooses the name become an administrator.
                required.warn(step.customStep()
                        .warning(
                                "Cannot tell which roles the %s name. Add the verb bind on those roles, or take the name from a literal or an enum in the CRD.",
                                written.type()));
            }
            for (String kind : reference.field("kind").texts().orElse(List.of("ClusterRole", "Role"))) {
                names.orElse(List.of())
                        .forEach(name -> required.add(scope, kind.toLowerCase(Locale.ROOT) + "s" + RBAC, name, "bind"));
            }
        });
    }

    private void job(EndpointUse step) {
        String jobs = ResourceType.JOBS.name();
        switch (step.uri().path()) {
            case "start" -> {
                required.add(jobs, "create");
                if (!step.text("pullSecret").isEmpty()) {
                    required.add(jobs, "get");
                    required.add("secrets", "get", "create", "patch", "delete");
                }
            }
            case "log" -> {
                required.add("pods", "list");
                required.add("pods/log", "get");
            }
            case "observe", "delete" -> {
                read(jobs);
                required.add("pods", "list", "watch");
                required.add("events", "list");
                if (step.uri().path().equals("delete")) {
                    required.add(jobs, "delete");
                }
            }
            default -> unknown(step, "what %s does".formatted(step.uri().target()));
        }
    }

    /** Returns the type in the option {@code type}, or else the types of the resource that is being reconciled. */
    private List<String> targetTypes(EndpointUse step) {
        if (step.uri().parameter("type").isPresent()) {
            return named(step, step.text("type"));
        }
        if (reconciledTypes.isEmpty()) {
            unknown(step, "to which kind %s applies".formatted(step.uri().target()));
        }
        return reconciledTypes;
    }

    private List<String> named(EndpointUse step, String commaSeparated) {
        if (!commaSeparated.matches("[-a-z0-9., ]+")) {
            unknown(step, "which type \"%s\" is".formatted(commaSeparated));
            return List.of();
        }
        return Stream.of(commaSeparated.split(",", -1))
                .map(EndpointPermissions::typeName)
                .toList();
    }

    private Shape shapeOf(List<String> found) {
        return found.isEmpty() ? UNKNOWN : Shape.anyOf(found.stream().map(types::shapeOf));
    }

    private List<Written> written(EndpointUse step, String option) {
        Shape value = step.shape(option);
        List<Written> all = new ArrayList<>();
        for (Shape object : objectsIn(value.equals(NOTHING) ? UNKNOWN : value).toList()) {
            Optional<List<String>> found = typesOf(object);
            if (found.isEmpty()) {
                unknown(
                        step,
                        "the apiVersion and kind of what %s gets"
                                .formatted(step.uri().target()));
            }
            for (String type : found.orElse(List.of())) {
                all.add(new Written(type, object));
                if (!(object instanceof Shape.Stored) && !types.knows(type)) {
                    required.warn(step.customStep()
                            .warning(
                                    "The name %s is guessed from its kind. To be sure, put its CRD into the folder.",
                                    type));
                }
            }
        }
        return all;
    }

    private static Stream<Shape> objectsIn(Shape value) {
        return value.map(shape -> shape instanceof Shape.Items ? shape.element() : shape)
                .alternatives();
    }

    private Optional<List<String>> typesOf(Shape object) {
        if (object instanceof Shape.Stored stored) {
            return Optional.of(List.of(stored.type()));
        }
        return object.field("apiVersion")
                .texts()
                .flatMap(versions -> object.field("kind")
                        .texts()
                        .map(kinds -> versions.stream()
                                .flatMap(version -> kinds.stream().map(kind -> types.nameOf(version, kind)))
                                .toList()));
    }

    private void unknown(EndpointUse step, String what) {
        required.warn(step.customStep()
                .warning(
                        step.isBuiltIn()
                                ? "This leads to built-in steps whose objects are not known in advance. The chart's roles cover those of the capabilities that are on."
                                : "Cannot tell " + what.replace("%", "%%") + ". Add its rules yourself."));
    }
}

package dev.drover.routing.rbac;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.live.RouteCrds;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.Placeholder;
import dev.drover.routing.source.RouteSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects the permissions that custom routes need, and a warning for each need that the files do not show. */
public final class RequiredPermissions {
    private final KnownTypes types;
    private final Set<Permission> permissions = new HashSet<>();
    private final Set<Diagnostic> warnings = new HashSet<>();

    RequiredPermissions(KnownTypes types) {
        this.types = types;
    }

    /** Derives the permissions of the custom files in a set. */
    public static RequiredPermissions of(RouteSet routes, RouteEnvironment environment) {
        KnownTypes types = new KnownTypes(Stream.concat(
                        environment.crds().stream(), routes.crds().stream().map(ManifestReader::of))
                .toList());
        RequiredPermissions required = new RequiredPermissions(types);
        new RouteWalk(routes, environment, types, required).walkCustomRoutes();
        if (!environment.setting("drover.crds.install").orElse("").equalsIgnoreCase("false")) {
            RouteCrds.toInstall(routes)
                    .forEach(crd -> required.addForName(
                            ResourceType.CRDS.name(), RouteCrds.nameOf(crd), "get", "create", "patch"));
        }
        routes.elements().stream()
                .filter(element -> !element.builtIn())
                .flatMap(element -> Placeholder.in(element).stream())
                .flatMap(placeholder -> placeholder.secret().stream())
                .forEach(
                        secret -> required.add(Permission.Scope.OWN, "secrets", secret.replaceFirst("/.*", ""), "get"));
        return required;
    }

    /** Returns the permissions, without those for one name that a permission for all names includes. */
    public List<Permission> permissions() {
        return permissions.stream()
                .filter(permission -> permission.name().isEmpty() || !permissions.contains(permission.forAllNames()))
                .toList();
    }

    public List<Diagnostic> warnings() {
        return warnings.stream()
                .sorted(Comparator.comparing(Diagnostic::location).thenComparing(Diagnostic::message))
                .toList();
    }

    /** Adds verbs on a type, which is written {@code PLURAL.GROUP} or {@code PLURAL.GROUP/SUBRESOURCE}. */
    void add(String type, String... verbs) {
        addForName(type, /* name= */ "", verbs);
    }

    void addForName(String type, String name, String... verbs) {
        add(
                types.isClusterScoped(type.replaceFirst("/.*", "")) ? Permission.Scope.CLUSTER : Permission.Scope.WORK,
                type,
                name,
                verbs);
    }

    void add(Permission.Scope scope, String type, String name, String... verbs) {
        String group = type.replaceFirst("/.*", "").replaceFirst("^[^.]*\\.?", "");
        String resource = type.replaceFirst("\\.[^/]*", "");
        Stream.of(verbs).forEach(verb -> permissions.add(new Permission(scope, group, resource, name, verb)));
    }

    void warn(Diagnostic warning) {
        warnings.add(warning);
    }
}

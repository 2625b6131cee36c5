package dev.drover.routing.rbac;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.routing.rbac.Permission.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Writes permissions as Kubernetes manifests, or as values for Drover's chart. Every name is quoted, so that it stays text.
 *
 * @param namespaces the namespaces that Drover works in, or an empty list for all
 */
public record RbacManifests(List<Permission> permissions, List<String> namespaces) {
    private static final List<String> VERB_ORDER =
            List.of("get", "list", "watch", "create", "update", "patch", "delete", "bind", "impersonate");

    /** Returns the default name of the roles for a folder. It differs from the names of the chart's roles. */
    public static String roleNameFor(Path folder) {
        return "drover-routes-"
                + ObjectNames.labelFrom(
                        Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "root"));
    }

    /** Returns the roles and, if Drover's ServiceAccount is given, their bindings. */
    public String manifests(String name, Optional<ObjectRef> account) {
        List<String> documents = new ArrayList<>();
        String clusterRules = rules(clusterWideScopes(), "  ");
        documents.add(role("ClusterRole", name, /* namespace= */ "", clusterRules));
        account.ifPresent(subject -> documents.add(binding("ClusterRole", name, /* namespace= */ "", subject)));
        if (!namespaces.isEmpty()) {
            documents.add(
                    role("ClusterRole", name + "-namespaced", /* namespace= */ "", rules(Set.of(Scope.WORK), "  ")));
            account.ifPresent(subject -> namespaces.forEach(
                    namespace -> documents.add(binding("ClusterRole", name + "-namespaced", namespace, subject))));
        }
        if (needsOwnNamespace()) {
            documents.add(
                    role("Role", name, account.map(ObjectRef::namespace).orElse(""), rules(Set.of(Scope.OWN), "  ")));
            account.ifPresent(subject -> documents.add(binding("Role", name, subject.namespace(), subject)));
        }
        return String.join("\n---\n", documents);
    }

    /** Returns values for the chart, which already lets Drover read the Secrets in its own namespace. */
    public String chartValues() {
        return namespaces.isEmpty()
                ? "rbac:\n  extraRules:" + rules(clusterWideScopes(), "    ")
                : "rbac:\n  extraRules:%s\n  extraClusterRules:%s"
                        .formatted(rules(Set.of(Scope.WORK), "    "), rules(clusterWideScopes(), "    "));
    }

    /** Returns whether the manifests have a Role for the namespace that Drover runs in. */
    public boolean needsOwnNamespace() {
        return permissions.stream().anyMatch(permission -> permission.scope() == Scope.OWN);
    }

    private Set<Scope> clusterWideScopes() {
        return namespaces.isEmpty() ? Set.of(Scope.CLUSTER, Scope.WORK) : Set.of(Scope.CLUSTER);
    }

    /** Returns a YAML list to follow a key. It has one rule for each resource and set of verbs. */
    private String rules(Set<Scope> scopes, String indent) {
        record Target(String group, String resource, String name) {}
        record Rule(String group, String resource, boolean named, List<String> verbs) {}

        Map<Target, Set<String>> verbs = permissions.stream()
                .filter(permission -> scopes.contains(permission.scope()))
                .collect(Collectors.groupingBy(
                        permission -> new Target(permission.group(), permission.resource(), permission.name()),
                        Collectors.mapping(Permission::verb, Collectors.toSet())));
        Map<Rule, Set<String>> names = new HashMap<>();
        verbs.forEach((target, granted) -> names.computeIfAbsent(
                        new Rule(
                                target.group(),
                                target.resource(),
                                !target.name().isEmpty(),
                                granted.stream()
                                        .sorted(Comparator.comparing(VERB_ORDER::indexOf))
                                        .toList()),
                        unused -> new TreeSet<>())
                .add(target.name()));
        return names.isEmpty()
                ? " []"
                : names.entrySet().stream()
                        .map(entry -> "\n%s- {apiGroups: %s, resources: %s, %sverbs: %s}"
                                .formatted(
                                        indent,
                                        quoted(List.of(entry.getKey().group())),
                                        quoted(List.of(entry.getKey().resource())),
                                        entry.getKey().named()
                                                ? "resourceNames: " + quoted(entry.getValue()) + ", "
                                                : "",
                                        entry.getKey().verbs()))
                        .sorted()
                        .collect(Collectors.joining());
    }

    private static String quoted(Collection<String> texts) {
        return texts.stream().map(Json::text).toList().toString();
    }

    private static String role(String kind, String name, String namespace, String rules) {
        return head(kind, name, namespace) + "\nrules:" + rules;
    }

    private static String binding(String roleKind, String name, String namespace, ObjectRef account) {
        return """
                %s
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %s, name: %s}
                subjects:
                  - {kind: ServiceAccount, name: %s, namespace: %s}""".formatted(
                        head(namespace.isEmpty() ? "ClusterRoleBinding" : "RoleBinding", name, namespace),
                        roleKind,
                        Json.text(name),
                        Json.text(account.name()),
                        Json.text(account.namespace()));
    }

    private static String head(String kind, String name, String namespace) {
        return "apiVersion: rbac.authorization.k8s.io/v1\nkind: %s\nmetadata: {name: %s%s}"
                .formatted(kind, Json.text(name), namespace.isEmpty() ? "" : ", namespace: " + Json.text(namespace));
    }
}

package dev.drover.component.kube.inmemory;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.TypeResolver;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import io.fabric8.kubernetes.api.Pluralize;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.util.StringHelper;

/**
 * Resolves types when there is no API server to ask. A type that appears in no given CRD or object is assumed to be
 * namespaced, and to have the regular English plural of its kind. A name is refused only if a given CRD has {@code
 * served: false} in every version.
 */
final class OfflineTypeResolver implements TypeResolver {

    private final Map<String, ResourceType> known = new ConcurrentHashMap<>();
    private final Set<String> notServed;

    /**
     * Learns the types of the given objects, besides some common built-in types.
     *
     * @param objects CRDs, and objects whose types may be asked for
     */
    OfflineTypeResolver(List<KubeObject> objects) {
        Stream.of(
                        ResourceType.SECRETS,
                        ResourceType.CONFIG_MAPS,
                        ResourceType.EVENTS,
                        ResourceType.PODS,
                        ResourceType.JOBS,
                        ResourceType.NAMESPACES,
                        ResourceType.CRDS,
                        new ResourceType(
                                "rbac.authorization.k8s.io", "v1", "clusterrolebindings", "ClusterRoleBinding", false))
                .forEach(this::register);
        objects.stream()
                .filter(object -> object.kind().equals(ResourceType.CRDS.kind()))
                .map(OfflineTypeResolver::typeDeclaredBy)
                .forEach(this::register);
        notServed = objects.stream()
                .filter(OfflineTypeResolver::isCrdThatServesNothing)
                .map(crd -> typeDeclaredBy(crd).name())
                .collect(Collectors.toUnmodifiableSet());
        objects.forEach(object ->
                byKind(object.apiVersion(), object.kind(), !object.namespace().isEmpty()));
    }

    @Override
    public ResourceType byName(String name) {
        if (notServed.contains(name)) {
            throw new DroverException(
                    "The API server does not serve %s. Check the name, or apply its CRD.".formatted(name));
        }
        // Split PLURAL.GROUP. The added dot gives a name without a group an empty second part, and is removed again
        // below. The kind is guessed by dropping the "s" of the plural.
        String[] parts = (name + ".").split("\\.", 2);
        String kind = parts[0].isEmpty() ? "" : StringHelper.capitalize(parts[0].replaceFirst("s$", ""));
        return known.getOrDefault(
                name,
                new ResourceType(parts[1].replaceFirst("\\.$", ""), "v1", parts[0], kind, /* namespaced= */ true));
    }

    @Override
    public ResourceType byKind(String apiVersion, String kind) {
        return byKind(apiVersion, kind, /* namespaced= */ true);
    }

    @Override
    public void alias(ResourceType type) {
        known.putIfAbsent(type.kind(), type);
    }

    private ResourceType byKind(String apiVersion, String kind, boolean namespaced) {
        int slash = apiVersion.indexOf('/');
        String group = apiVersion.substring(0, Math.max(slash, 0));
        return known.values().stream()
                .filter(type -> type.group().equals(group) && type.kind().equals(kind))
                .findFirst()
                .orElseGet(() -> register(new ResourceType(
                        group,
                        apiVersion.substring(slash + 1),
                        Pluralize.toPlural(kind.toLowerCase(Locale.ROOT)),
                        kind,
                        namespaced)));
    }

    private ResourceType register(ResourceType type) {
        known.put(type.name(), type);
        return type;
    }

    private static boolean isCrdThatServesNothing(KubeObject object) {
        List<?> versions = Json.array(object.at("spec", "versions"));
        return object.kind().equals(ResourceType.CRDS.kind())
                && !versions.isEmpty()
                && versions.stream()
                        .allMatch(version ->
                                Boolean.FALSE.equals(Json.object(version).get("served")));
    }

    static ResourceType typeDeclaredBy(KubeObject crd) {
        String version = Json.array(crd.at("spec", "versions")).stream()
                .map(each -> String.valueOf(Json.object(each).get("name")))
                .findFirst()
                .orElse("v1");
        return new ResourceType(
                crd.text("spec", "group"),
                version,
                crd.text("spec", "names", "plural"),
                crd.text("spec", "names", "kind"),
                !crd.text("spec", "scope").equals("Cluster"));
    }
}

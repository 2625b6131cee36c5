package dev.drover.routing.rbac;

import static dev.drover.routing.rbac.CommonShapes.UNKNOWN;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import io.fabric8.kubernetes.api.Pluralize;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.Namespaced;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;

/** Knows the types of Kubernetes itself and those of some CRDs, without an API server. Types are named PLURAL.GROUP. */
final class KnownTypes {
    private final List<ResourceType> types = new ArrayList<>();
    private final Map<String, KubeObject> crds = new HashMap<>();

    KnownTypes(List<KubeObject> definitions) {
        for (KubeObject crd : definitions) {
            crds.putIfAbsent(crd.name(), crd);
            types.add(new ResourceType(
                    crd.text("spec", "group"),
                    /* version= */ "",
                    crd.text("spec", "names", "plural"),
                    crd.text("spec", "names", "kind"),
                    !crd.text("spec", "scope").equals("Cluster")));
        }
        ServiceLoader.load(KubernetesResource.class).stream()
                .map(ServiceLoader.Provider::type)
                .filter(model -> HasMetadata.class.isAssignableFrom(model) && HasMetadata.getGroup(model) != null)
                .forEach(model -> types.add(new ResourceType(
                        HasMetadata.getGroup(model),
                        /* version= */ "",
                        HasMetadata.getPlural(model),
                        HasMetadata.getKind(model),
                        Namespaced.class.isAssignableFrom(model))));
    }

    /** Returns the name of a kind's type. An unknown kind is assumed to have a regular plural. */
    String nameOf(String apiVersion, String kind) {
        String group = groupOf(apiVersion);
        return types.stream()
                .filter(type -> type.group().equals(group) && type.kind().equals(kind))
                .map(ResourceType::name)
                .findFirst()
                .orElseGet(
                        () -> Pluralize.toPlural(kind.toLowerCase(Locale.ROOT)) + (group.isEmpty() ? "" : "." + group));
    }

    boolean knows(String name) {
        return types.stream().anyMatch(type -> type.name().equals(name));
    }

    boolean isClusterScoped(String name) {
        return types.stream().anyMatch(type -> type.name().equals(name) && !type.namespaced());
    }

    /** Returns the shape of an object of a type. */
    Shape shapeOf(String name) {
        KubeObject crd = crds.get(name);
        if (crd == null) {
            return new Shape.Stored(name);
        }
        return Shape.anyOf(Json.array(crd.at("spec", "versions")).stream()
                .map(version -> KubeObject.of(Json.object(version)))
                .map(version -> {
                    Map<String, Shape> fields = new HashMap<>();
                    version.object("schema", "openAPIV3Schema", "properties")
                            .forEach((field, schema) -> fields.put(field, Shape.ofSchema(Json.object(schema))));
                    fields.put("apiVersion", new Shape.Text(crd.text("spec", "group") + "/" + version.text("name")));
                    fields.put("kind", new Shape.Text(crd.text("spec", "names", "kind")));
                    return new Shape.Fields(fields, UNKNOWN);
                }));
    }

    private static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(apiVersion.indexOf('/'), 0));
    }
}

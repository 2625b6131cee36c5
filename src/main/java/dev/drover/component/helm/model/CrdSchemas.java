package dev.drover.component.helm.model;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the schemas of two copies of a CRD. */
final class CrdSchemas {
    private CrdSchemas() {}

    /**
     * Whether the new copy lacks a field or a version of the CRD in the cluster. A stored version that it lacks does not
     * count, because dropping that needs the user's approval.
     */
    static boolean losesFields(KubeObject live, KubeObject copy) {
        Map<String, Object> newSchemas = schemasByVersion(copy);
        return schemasByVersion(live).entrySet().stream()
                .anyMatch(version -> newSchemas.containsKey(version.getKey())
                        ? lacksProperties(version.getValue(), newSchemas.get(version.getKey()))
                        : !Json.array(live.at("status", "storedVersions")).contains(version.getKey()));
    }

    private static Map<String, Object> schemasByVersion(KubeObject crd) {
        Map<String, Object> schemas = new HashMap<>();
        CrdChange.versionsOf(crd).stream()
                .map(KubeObject::of)
                .forEach(version -> schemas.put(version.text("name"), version.object("schema", "openAPIV3Schema")));
        return schemas;
    }

    private static boolean lacksProperties(@Nullable Object oldSchema, @Nullable Object newSchema) {
        KubeObject before = KubeObject.of(Json.object(oldSchema));
        KubeObject after = KubeObject.of(Json.object(newSchema));
        return before.object("properties").entrySet().stream()
                        .anyMatch(field -> !after.object("properties").containsKey(field.getKey())
                                || lacksProperties(field.getValue(), after.at("properties", field.getKey())))
                || Stream.of("items", "additionalProperties")
                        .anyMatch(nested -> before.get(nested) instanceof Map
                                && lacksProperties(before.get(nested), after.get(nested)));
    }
}

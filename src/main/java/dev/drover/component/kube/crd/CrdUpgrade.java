package dev.drover.component.kube.crd;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Merges Drover's CRD for a kind with the CRD in the cluster, so that an upgrade loses no stored field or version. In
 * this class, "ours" is Drover's definition and "theirs" is the cluster's.
 */
final class CrdUpgrade {
    private static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";

    private CrdUpgrade() {}

    /** Returns the existing CRD with Drover's spec, extended by any other fields and versions that the CRD allowed. */
    static KubeObject of(KubeObject ours, KubeObject existing, String wayOutOfClash) {
        for (String[] path : List.of(new String[] {"spec", "scope"}, new String[] {"spec", "names", "kind"})) {
            if (!ours.text(path).equals(existing.text(path))) {
                throw new DroverException("CRD %s exists with %s %s, where Drover needs %s. %s"
                        .formatted(
                                ours.name(),
                                String.join(".", path),
                                existing.text(path),
                                ours.text(path),
                                wayOutOfClash));
            }
        }
        boolean unpruned = Boolean.TRUE.equals(existing.at("spec", "preserveUnknownFields"));
        Map<String, Map<String, Object>> theirs = versions(existing);
        List<Map<String, Object>> versions = new ArrayList<>();
        versions(ours).forEach((name, version) -> {
            Map<String, Object> joined =
                    mergeSchemas(schema(version), schema(requireNonNullElse(theirs.remove(name), Map.of())), unpruned);
            versions.add(MergePatch.apply(version, Map.of("schema", Map.of("openAPIV3Schema", joined))));
        });
        theirs.values().forEach(version -> versions.add(MergePatch.apply(version, Map.of("storage", false))));

        Map<String, Object> spec = new LinkedHashMap<>(ours.object("spec"));
        spec.put("versions", versions);
        spec.put("preserveUnknownFields", null);
        return existing.patched(Map.of("spec", spec));
    }

    /** Returns the fields of Drover's CRD that the existing CRD would prune, as paths such as {@code status.phase}. */
    static List<String> prunedBy(KubeObject ours, KubeObject existing) {
        if (Boolean.TRUE.equals(existing.at("spec", "preserveUnknownFields"))) {
            return List.of();
        }
        Map<String, Map<String, Object>> theirs = versions(existing);
        return versions(ours).entrySet().stream()
                .flatMap(version ->
                        pruned(schema(version.getValue()), schema(theirs.getOrDefault(version.getKey(), Map.of())), ""))
                .toList();
    }

    private static Stream<String> pruned(Map<String, Object> ours, Map<String, Object> theirs, String path) {
        if (ours.containsKey("items")) {
            return pruned(Json.object(ours.get("items")), Json.object(theirs.get("items")), path);
        }
        Map<String, Object> theirFields = Json.object(theirs.get("properties"));
        return Json.object(ours.get("properties")).entrySet().stream().flatMap(field -> {
            String name = field.getKey();
            if (theirFields.containsKey(name)) {
                return pruned(Json.object(field.getValue()), Json.object(theirFields.get(name)), path + name + ".");
            }
            return Boolean.TRUE.equals(theirs.get(PRESERVE)) ? Stream.empty() : Stream.of(path + name);
        });
    }

    /**
     * Merges two schemas. Drover's schema wins where both describe a field. Fields that only the existing schema has
     * are kept, because the API server prunes on read, and so would lose the stored values of any field left out.
     *
     * @param unpruned whether the existing CRD kept unknown fields at this place and at every level below it
     */
    private static Map<String, Object> mergeSchemas(
            Map<String, Object> ours, Map<String, Object> theirs, boolean unpruned) {
        Map<String, Object> joined = new LinkedHashMap<>(ours);
        boolean open = unpruned || Boolean.TRUE.equals(theirs.get(PRESERVE));
        if (ours.containsKey("items")) {
            joined.put("items", mergeSchemas(Json.object(ours.get("items")), Json.object(theirs.get("items")), open));
        }
        if (ours.containsKey("properties")) {
            Map<String, Object> theirFields = Json.object(theirs.get("properties"));
            Map<String, Object> fields = new LinkedHashMap<>(theirFields);
            Json.object(ours.get("properties"))
                    .forEach((name, field) -> fields.put(
                            name,
                            mergeSchemas(
                                    Json.object(field),
                                    Json.object(theirFields.get(name)),
                                    unpruned || (open && !theirFields.containsKey(name)))));
            joined.put("properties", fields);
            if (open) {
                joined.put(PRESERVE, true);
            }
        }
        return joined;
    }

    private static Map<String, Object> schema(Map<String, Object> version) {
        return Json.object(Json.object(version.get("schema")).get("openAPIV3Schema"));
    }

    private static Map<String, Map<String, Object>> versions(KubeObject crd) {
        Map<String, Map<String, Object>> byName = new LinkedHashMap<>();
        Json.array(crd.at("spec", "versions")).stream()
                .map(Json::object)
                .forEach(version -> byName.put(String.valueOf(version.get("name")), version));
        return byName;
    }
}

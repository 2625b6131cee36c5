package dev.drover.component.model.object;

import dev.drover.component.model.json.Json;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recovers the nulls in a resource's Helm values. A null removes a chart's default, but a client-side {@code kubectl
 * apply} sends it as a deletion of the key. So it reaches the API server only in the annotation in which kubectl keeps
 * the applied file.
 */
public final class LastApplied {
    private static final String ANNOTATION = "kubectl.kubernetes.io/last-applied-configuration";
    private static final Set<String> VALUES_FIELDS = Set.of("values", "valuesObject");

    private LastApplied() {}

    /** Returns the resource's spec, in which each field {@code values} or {@code valuesObject} has its nulls again. */
    public static Map<String, Object> specWithNulls(KubeObject resource) {
        String applied = resource.annotation(ANNOTATION);
        if (!applied.contains(":null")) {
            return resource.object("spec");
        }
        try {
            Object appliedSpec = Json.object(Json.parse(applied)).get("spec");
            return Json.object(restore(resource.object("spec"), appliedSpec, /* inValues= */ false));
        } catch (UncheckedIOException notJson) {
            return resource.object("spec");
        }
    }

    private static @Nullable Object restore(@Nullable Object stored, @Nullable Object applied, boolean inValues) {
        if (stored instanceof List<?> items && !inValues) {
            // The lists that hold values, such as a Hotplug's components, identify their items by name.
            return items.stream()
                    .map(item -> restore(
                            item,
                            Json.array(applied).stream()
                                    .filter(other -> Objects.equals(
                                            Json.object(other).get("name"),
                                            Json.object(item).get("name")))
                                    .findFirst()
                                    .orElse(null),
                            /* inValues= */ false))
                    .toList();
        }
        if (!(stored instanceof Map)) {
            return stored;
        }
        Map<String, @Nullable Object> restored = new LinkedHashMap<>(Json.object(stored));
        Json.object(applied).forEach((key, value) -> {
            if (restored.containsKey(key)) {
                restored.put(key, restore(restored.get(key), value, inValues || VALUES_FIELDS.contains(key)));
            } else if (inValues && value == null) {
                restored.put(key, null);
            }
        });
        return restored;
    }
}

package dev.drover.capability.addons;

import dev.drover.component.helm.model.Values;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Computes an add-on's inline Helm values from its fields {@code env} and {@code values}. The text in {@code env} is
 * rendered and parsed, and the object in {@code values} is merged over it. That is done for the Hotplug {@code common}
 * and then for the override, which is the Hotplug named after this cluster.
 */
final class InlineValues {
    private InlineValues() {}

    /**
     * Returns the merged values.
     *
     * @throws DroverException with the message prefix that KubeCube's Hotplug controller uses, if either text is
     *     invalid
     */
    static Values of(HotplugSpec.Component common, Optional<HotplugSpec.Component> override, String cluster) {
        Values base = read(common.env(), AddonFunctions.COMMON, cluster)
                .overlaidWith(Values.of(Json.object(common.values())));
        return override.map(entry -> Values.of(merge(
                                base.tree(),
                                read(entry.env(), /* hotplug= */ cluster, cluster)
                                        .tree()))
                        .overlaidWith(Values.of(Json.object(entry.values()))))
                .orElse(base);
    }

    private static Values read(String env, String hotplug, String cluster) {
        try {
            return Values.parse(InlineValuesTemplate.render(env, cluster));
        } catch (DroverException e) {
            throw new DroverException("parse env yaml fail, in %s, %s".formatted(hotplug, e.getMessage()), e);
        }
    }

    /** Merges maps, and replaces anything else. Unlike in Helm's own merge, a null in the override deletes nothing. */
    private static Map<String, Object> merge(Map<String, Object> common, Map<String, Object> override) {
        Map<String, Object> merged = new HashMap<>(common);
        override.forEach((key, value) -> {
            if (value instanceof Map && common.get(key) instanceof Map) {
                merged.put(key, merge(Json.object(common.get(key)), Json.object(value)));
            } else if (value != null) {
                merged.put(key, value);
            }
        });
        return merged;
    }
}

package dev.drover.sandbox;

import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import java.util.Map;

/**
 * Where a resource stands, by its conditions.
 *
 * @param ready whether it is Ready for its latest spec
 */
public record Progress(boolean ready, boolean stalled, String reason, String message) {

    public static Progress of(KubeObject resource) {
        if (!resource.text("status", "observedGeneration").equals(Long.toString(resource.generation()))) {
            return new Progress(false, false, "Unseen", "Drover has not seen this spec yet.");
        }
        KubeObject ready = condition(resource, "Ready");
        return new Progress(
                ready.text("status").equals("True"),
                condition(resource, "Stalled").text("status").equals("True"),
                ready.text("reason"),
                ready.text("message"));
    }

    public static KubeObject condition(KubeObject resource, String type) {
        return KubeObject.of(Json.array(resource.at("status", "conditions")).stream()
                .map(Json::object)
                .filter(condition -> type.equals(condition.get("type")))
                .findFirst()
                .orElse(Map.of()));
    }
}

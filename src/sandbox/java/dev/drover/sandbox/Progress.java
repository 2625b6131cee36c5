package dev.drover.sandbox;

import dev.drover.component.model.KubeObject;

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
        KubeObject ready = resource.condition("Ready");
        return new Progress(
                ready.text("status").equals("True"),
                resource.condition("Stalled").text("status").equals("True"),
                ready.text("reason"),
                ready.text("message"));
    }
}

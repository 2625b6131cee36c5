package dev.drover.capability;

import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * This record declares a metric that is computed from all resources of one kind.
 *
 * @param name the name after {@code drover.}, with dots between its words
 */
public record ResourceGauge(String kind, String name, String help, ToDoubleFunction<List<KubeObject>> value) {

    /** Declares a gauge that counts the resources on which a condition is True. */
    public static ResourceGauge ofCondition(String kind, String name, String condition) {
        return new ResourceGauge(
                kind,
                name,
                "%ss that have the condition %s".formatted(kind, condition),
                resources -> (double) resources.stream()
                        .filter(resource ->
                                resource.condition(condition).text("status").equals("True"))
                        .count());
    }
}

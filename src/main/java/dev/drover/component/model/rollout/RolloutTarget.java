package dev.drover.component.model.rollout;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;
import dev.drover.component.model.json.Json;
import java.util.Map;

/** This record describes a place that a rollout reaches, such as a cluster. Its children are the group of the same name. */
public record RolloutTarget(
        @DataField("The name of the target, and of its group of children.")
        String name,

        @DataField("The labels by which a stage selects the target.")
        Map<String, Object> labels,

        @DataField("Whether the target does not answer. It then gets no change, and holds its stage.")
        boolean unreachable,

        @DataField("Whether rollouts leave the target as it is, and go on without it.")
        boolean skipped,

        @DataField("Whether the target itself is being removed. Its children are then deleted at once.")
        boolean leaving,

        @DataField("Whether an attempt has failed there, and is to be repeated.")
        boolean retrying,

        @DataField("What runs there, in words for the status.")
        String version)
        implements PlainData {

    public RolloutTarget {
        labels = Json.object(labels);
    }
}

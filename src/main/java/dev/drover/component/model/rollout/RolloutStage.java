package dev.drover.component.model.rollout;

import dev.drover.component.helm.model.HelmText;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import dev.drover.component.model.object.ObjectNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * This record holds one validated stage.
 *
 * @param field the stage's path in the spec, for messages
 * @param pick how many targets the stage takes from those that its selector matches, or 0 for all of them
 * @param maxConcurrent a count or a percentage
 */
record RolloutStage(
        String field,
        String name,
        LabelSelector selector,
        int pick,
        String maxConcurrent,
        Duration soak,
        boolean approval) {
    /** The last stage of every rollout, which has the targets that are in no other stage. */
    static final RolloutStage REST = new RolloutStage(
            "rollout", "rest", new LabelSelector(""), /* pick= */ 0, "100%", Duration.ZERO, /* approval= */ false);

    /**
     * Reads the stages of a strategy, and adds {@link #REST}.
     *
     * @throws DroverException with the name of a field that is not valid
     */
    static List<RolloutStage> allOf(KubeObject strategy) {
        List<RolloutStage> stages = new ArrayList<>();
        for (Object entry : Json.array(strategy.get("stages"))) {
            RolloutStage stage = of("rollout.stages[%d]".formatted(stages.size()), KubeObject.of(Json.object(entry)));
            if (stage.name.equals(REST.name) || stages.stream().anyMatch(other -> other.name.equals(stage.name))) {
                throw new DroverException(
                        "%s.name is \"%s\", which is the name of another stage".formatted(stage.field, stage.name));
            }
            stages.add(stage);
        }
        stages.add(REST);
        return List.copyOf(stages);
    }

    private static RolloutStage of(String field, KubeObject stage) {
        if (!ObjectNames.isLabel(stage.text("name"))) {
            throw new DroverException(
                    "%s.name is \"%s\", which is not a name: use lower-case letters, digits and dashes"
                            .formatted(field, stage.text("name")));
        }
        String maxConcurrent = stage.get("maxConcurrent") == null ? "100%" : stage.text("maxConcurrent");
        if (!maxConcurrent.matches("[1-9]\\d{0,5}|([1-9]\\d?|100)%")) {
            throw new DroverException(
                    "%s.maxConcurrent is \"%s\". Write a count from 1, or a whole percentage from 1%% to 100%%"
                            .formatted(field, maxConcurrent));
        }
        return new RolloutStage(
                field,
                stage.text("name"),
                LabelSelector.of(field + ".selector", stage.object("selector")),
                stage.get("pick") instanceof Number count ? count.intValue() : 0,
                maxConcurrent,
                stage.text("soak").matches("|0[smh]?")
                        ? Duration.ZERO
                        : HelmText.duration(field + ".soak", stage.text("soak")),
                Boolean.TRUE.equals(stage.get("approval")));
    }

    /** Returns how many of the stage's targets may change at once. A percentage is rounded down, but not to 0. */
    int limitFor(int targets) {
        return maxConcurrent.endsWith("%")
                ? Math.max(1, targets * Integer.parseInt(maxConcurrent.replace("%", "")) / 100)
                : Integer.parseInt(maxConcurrent);
    }
}

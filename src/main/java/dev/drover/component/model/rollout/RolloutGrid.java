package dev.drover.component.model.rollout;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * This record is {@code status.rollout}, which shows each target's state and version. Targets that are alike share a
 * row, so the field stays small.
 *
 * @param stage the stage that the rollout has come to, or "" if it is complete
 * @param ready how many targets have the change and are Ready, and how many there are, as in 12/40
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record RolloutGrid(String stage, String ready, List<Row> targets) {
    static final String FIELD = "rollout";

    /** This enum lists the states of a target, which docs/reference/rollouts.md describes. */
    public enum State {
        Stalled,
        Retrying,
        Unreachable,
        Changing,
        Waiting,
        Skipped,
        Stable,
        Ready
    }

    /** This record holds the targets of one stage that have the same state and version. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record Row(String stage, State state, String version, List<String> names) {}

    /** Merges the rows that are alike. The stages keep their order. */
    static RolloutGrid of(String stage, List<Row> targets) {
        Map<Row, List<String>> names = new LinkedHashMap<>();
        targets.forEach(target -> names.computeIfAbsent(
                        new Row(target.stage, target.state, target.version, List.of()), unused -> new ArrayList<>())
                .addAll(target.names));
        long ready =
                targets.stream().filter(target -> target.state == State.Ready).count();
        return new RolloutGrid(
                stage,
                ready + "/" + targets.size(),
                names.entrySet().stream()
                        .map(row ->
                                new Row(row.getKey().stage, row.getKey().state, row.getKey().version, row.getValue()))
                        .toList());
    }

    /** Reads a resource's grid. The result is empty if it has none, or a field of that name with another form. */
    public static Optional<RolloutGrid> of(KubeObject resource) {
        if (resource.at("status", RolloutRecord.CODEC.field()) == null
                || resource.at("status", FIELD, "targets") == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(Json.convert(resource.object("status", FIELD), RolloutGrid.class))
                    .filter(grid -> grid.targets.stream().allMatch(row -> row != null && row.state != null));
        } catch (DroverException | IllegalArgumentException otherForm) {
            return Optional.empty();
        }
    }

    /** Returns the rows of each stage, in the order of the stages. */
    public Map<String, List<Row>> byStage() {
        return targets.stream().collect(Collectors.groupingBy(Row::stage, LinkedHashMap::new, Collectors.toList()));
    }
}

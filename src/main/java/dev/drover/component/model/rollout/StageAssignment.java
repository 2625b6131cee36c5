package dev.drover.component.model.rollout;

import dev.drover.component.model.DroverException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says which targets are in which stage. */
final class StageAssignment {
    private StageAssignment() {}

    /**
     * Returns the targets of each stage, in the order of the stages.
     *
     * @throws DroverException if a target is in two stages, or a stage has no target
     */
    static Map<RolloutStage, List<RolloutMember>> of(
            List<RolloutStage> stages, List<RolloutMember> members, RolloutRecord progress) {
        Map<RolloutStage, List<RolloutMember>> byStage = new LinkedHashMap<>();
        Map<String, RolloutStage> stageOf = new HashMap<>();
        for (RolloutStage stage : stages) {
            List<RolloutMember> matching = members.stream()
                    .filter(member -> stage.selector().matches(member.target().labels()))
                    .toList();
            List<RolloutMember> free = matching.stream()
                    .filter(member -> !stageOf.containsKey(member.name()))
                    .toList();
            boolean selects = stage.pick() == 0 && !stage.equals(RolloutStage.REST);
            if (selects) {
                matching.forEach(member -> refuseOverlap(stage, member, stageOf.get(member.name())));
            }
            // A stage may have lost its targets to this very rollout.
            if (selects
                    && matching.isEmpty()
                    && !members.isEmpty()
                    && !progress.of(stage).opened()
                    && !progress.rollingBack()) {
                throw new DroverException(
                        "%s.selector matches none of the targets, so the stage %s would prove nothing. Correct it, or remove the stage"
                                .formatted(stage.field(), stage.name()));
            }
            List<RolloutMember> own = stage.pick() == 0
                    ? free
                    : pick(stage.pick(), free, progress.of(stage).picked());
            own.forEach(member -> stageOf.put(member.name(), stage));
            byStage.put(stage, own);
        }
        return byStage;
    }

    private static void refuseOverlap(RolloutStage stage, RolloutMember member, @Nullable RolloutStage earlier) {
        if (earlier != null && earlier.pick() == 0) {
            throw new DroverException("%s.selector matches %s, which is in the stage %s already"
                    .formatted(stage.field(), member.name(), earlier.name()));
        }
    }

    /**
     * Picks running targets that the change affects, and prefers those that answer. An earlier pick stands, unless it has
     * stopped answering before it was Ready.
     */
    private static List<RolloutMember> pick(int count, List<RolloutMember> free, List<String> earlier) {
        return free.stream()
                .filter(member -> !member.target().skipped() && !member.target().leaving())
                .filter(member -> earlier.contains(member.name())
                        || (member.children().exists() && member.children().differs()))
                .sorted(Comparator.comparing(
                                (RolloutMember member) -> member.target().unreachable() && !member.ready())
                        .thenComparing(member -> !earlier.contains(member.name())))
                .limit(count)
                .toList();
    }
}

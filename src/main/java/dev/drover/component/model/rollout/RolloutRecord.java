package dev.drover.component.model.rollout;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.StateCodec;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * This record is the stored progress of a rollout, in {@code status.rolloutProgress}. The children themselves show which targets
 * have the change.
 *
 * @param revision the digest of the spec that is being rolled out
 * @param stable the last spec that reached every target, or null if there is none yet
 * @param stages what is known about each stage that this rollout has come to, by name
 * @param batch the targets that may have the change, and are not Ready with it yet
 * @param leftBehind the targets that were skipped, and get the change as soon as they no longer are
 * @param failure why the rollout is being rolled back, or "" if it is not
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record RolloutRecord(
        String revision,
        @Nullable StableSpec stable,
        Map<String, Stage> stages,
        List<String> batch,
        List<String> leftBehind,
        String failure) {
    static final StateCodec<RolloutRecord> CODEC = new StateCodec<>("rolloutProgress", RolloutRecord.class, 1);

    /**
     * This record holds the progress of one stage.
     *
     * @param opened whether the stage has passed its approval and its hook
     * @param readySince since when all of its targets have had the change and been Ready
     * @param picked the targets of a stage that takes only some
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Stage(boolean opened, @Nullable Instant readySince, List<String> picked) {
        static final Stage UNREACHED = new Stage(/* opened= */ false, /* readySince= */ null, List.of());
    }

    RolloutRecord {
        stages = stages == null ? Map.of() : stages;
    }

    /** Reads the progress. It starts again when the spec has changed, and when a retry follows a rollback. */
    static RolloutRecord of(KubeObject resource, boolean retry) {
        String revision = StableSpec.revisionOf(resource);
        RolloutRecord stored = CODEC.read(resource).orElse(starting(revision, /* stable= */ null, List.of()));
        return stored.revision.equals(revision) && !(retry && stored.rollingBack())
                ? stored
                : starting(revision, stored.stable, stored.leftBehind);
    }

    static RolloutRecord starting(String revision, @Nullable StableSpec stable, List<String> leftBehind) {
        return new RolloutRecord(revision, stable, Map.of(), List.of(), leftBehind, /* failure= */ "");
    }

    /** Returns whether the spec is the one that last reached every target. */
    boolean proven() {
        return stable != null && stable.revision().equals(revision);
    }

    boolean rollingBack() {
        return !failure.isEmpty();
    }

    Stage of(RolloutStage stage) {
        return stages.getOrDefault(stage.name(), Stage.UNREACHED);
    }

    RolloutRecord with(RolloutStage stage, Stage progress) {
        Map<String, Stage> changed = new TreeMap<>(stages);
        changed.put(stage.name(), progress);
        changed.values().removeIf(Stage.UNREACHED::equals);
        return new RolloutRecord(revision, stable, changed, batch, leftBehind, failure);
    }

    RolloutRecord withTargets(List<String> newBatch, List<String> newLeftBehind) {
        return new RolloutRecord(revision, stable, stages, newBatch, newLeftBehind, failure);
    }

    RolloutRecord failed(String cause) {
        return new RolloutRecord(revision, stable, Map.of(), List.of(), leftBehind, cause);
    }
}

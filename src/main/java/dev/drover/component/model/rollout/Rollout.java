package dev.drover.component.model.rollout;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.PlainData;
import dev.drover.component.model.object.KubeObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This record is the route variable {@code rollout}. It says how far a change has come, and which children may be written. */
public record Rollout(
        @DataField("The state of the rollout.") State state,
        @DataField("The cause of the state, in words.") String detail,
        @DataField("When the soak ends.") @Nullable Instant retryAt,

        @DataField("A digest of the spec that is being rolled out, which identifies the change.")
        String revision,

        @DataField("The stage that the rollout has come to.")
        String stage,

        @DataField("The targets of that stage that answer and still wait for the change, in order of name.")
        List<RolloutTarget> waiting,

        @DataField("How many targets of that stage may change at once, by its field maxConcurrent.")
        int maxConcurrent,

        @DataField(
                "Whether the failed target had other children under the last spec that reached every target, and that spec is known.")
        boolean canRollBack,

        @DataField("The groups that kube:apply-children may write now.")
        List<String> groups,

        @DataField("The desired children of those groups.") List<KubeObject> objects,

        @DataField("Whether that write changes what runs, so that the rollout must be observed again.")
        boolean moves,

        @DataField(
                "Names the first few children that are no longer desired, but stay for now. It is empty if there are none.")
        String keptNames,

        @DataField("The fields to store in the status.") Map<String, Object> status,
        RolloutInput input,
        RolloutRecord progress)
        implements Observation, PlainData {

    /** Routes compare the state with these names, which docs/reference/rollouts.md describes. */
    public enum State {
        Invalid,
        Emptying,
        Unapproved,
        Unopened,
        Open,
        InProgress,
        Retrying,
        Unreachable,
        Soaking,
        Stalled,
        Foreign,
        RollingBack,
        RolledBack,
        Complete
    }
}

package dev.drover.component.model.rollout;

import dev.drover.component.model.DroverException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This record holds the state of a rollout and its cause. */
record RolloutFinding(
        Rollout.State state,
        String detail,
        RolloutStage stage,
        @Nullable Instant retryAt) {
    private static final int MAX_NAMED = 3;

    static RolloutFinding of(Rollout.State state, RolloutStage stage, String detail) {
        return new RolloutFinding(state, detail, stage, /* retryAt= */ null);
    }

    static String names(List<RolloutMember> members) {
        return firstFew(members.stream().map(RolloutMember::name).toList());
    }

    static String firstFew(List<String> texts) {
        return DroverException.listSome(texts, MAX_NAMED, ", ");
    }
}

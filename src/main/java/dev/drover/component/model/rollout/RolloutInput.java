package dev.drover.component.model.rollout;

import dev.drover.component.model.object.KubeObject;
import java.time.Instant;
import java.util.List;

/**
 * This record holds all that a reconcile knows about a rollout, apart from its stored progress.
 *
 * @param strategy the fields {@code stages} and {@code rollbackOnFailure}
 * @param kept the children that are no longer desired, including those of groups that are not among the targets
 */
record RolloutInput(
        KubeObject resource, KubeObject strategy, List<RolloutMember> members, List<String> kept, Instant now) {}

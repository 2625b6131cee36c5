package dev.drover.component.cloudformation.model;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What DescribeStacks said. The stack is absent only if AWS answered that it does not exist. */
public record StackView(Optional<Stack> stack, Instant seenAt) {

    /**
     * One stack.
     *
     * @param changedAt when its last update began, or else when it was created
     * @param changeSetId the ARN of the change set that was last executed; empty if none
     * @param parameters their names only
     */
    public record Stack(
            StackId id,
            String status,
            String reason,
            Instant changedAt,
            String changeSetId,
            Set<String> parameters,
            Map<String, String> outputs,
            Map<String, String> tags) {}
}

package dev.drover.capability.stacks;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.StateCodec;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the fields of a stack resource's status that this capability writes. An unset text is stored as "".
 *
 * @param memory the stored state, which is kept in {@code status.memory} between reconciles. It is null for a new
 *     resource, and for a status that the AWS Service Operator wrote.
 */
public record StackStatus(
        String resourceStatus,
        String resourceStatusReason,
        String stackID,
        String consoleURL,
        @Nullable StackMemory memory) {

    private static final StateCodec<StackMemory> MEMORY =
            new StateCodec<>("memory", StackMemory.class, StackMemory.VERSION_WITH_ACCOUNT);

    static StackStatus of(KubeObject resource) {
        return new StackStatus(
                resource.text("status", "resourceStatus"),
                resource.text("status", "resourceStatusReason"),
                resource.text("status", "stackID"),
                resource.text("status", "consoleURL"),
                MEMORY.read(resource).orElse(null));
    }

    StackStatus withMemory(StackMemory next) {
        return new StackStatus(resourceStatus, resourceStatusReason, stackID, consoleURL, next);
    }

    StackStatus withReason(String reason) {
        return new StackStatus(resourceStatus, reason, stackID, consoleURL, memory);
    }
}

package dev.drover.capability.stacks;

import dev.drover.component.model.data.Observation;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * This record says what is known of a stack's drift. Routes have it in the variable {@code drift}.
 *
 * @param detail names each difference
 * @param error why the last detection failed, or "" if it did not
 * @param newDifferences whether this reconcile has found other differences than the last detection did
 * @param newError whether this reconcile has met another error than the last detection did
 * @param retryAt when the next detection is due or the running one should be read, or null if neither will happen
 * @param status the status to store
 */
public record ObservedStackDrift(
        State state,
        String detail,
        String error,
        boolean newDifferences,
        boolean newError,
        @Nullable Instant retryAt,
        StackStatus status)
        implements Observation {

    /** Routes compare the variable {@code state} with these names. */
    public enum State {
        /** No difference is known. */
        Undisturbed,
        /** A property has been changed outside CloudFormation. */
        Modified,
        /** An AWS resource of the stack is gone. */
        Deleted
    }

    public boolean drifted() {
        return state != State.Undisturbed;
    }
}

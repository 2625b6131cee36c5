package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * This record is the stored state of a stack resource, which is kept in {@code status.memory} between reconciles. Its
 * JSON keys are a stored format, and must not change.
 *
 * @param attempt increases whenever an operation ends, so that the next operation gets a new client token, which is the
 *     key by which CloudFormation recognises a repeated request
 * @param appliedDigest the digest of the inputs that were last applied to the stack; stored as "" if it is unknown
 * @param inherited whether another tool created the stack. Unset fields then keep the values that the stack has.
 * @param customDefault whether a custom template in the default namespace has replaced the kind's built-in template
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StackMemory(
        int attempt,
        @JsonProperty("applied") String appliedDigest,
        boolean inherited,
        @JsonProperty("teamDefault") boolean customDefault,
        @Nullable PendingStackOperation operation,
        @JsonProperty("setback") @Nullable CreateFailures createFailures,
        @JsonProperty("refusal") @Nullable FailedUpdate failedUpdate,
        @Nullable Deletion deletion,
        @Nullable Origin origin) {

    /** The digest that is stored when the inputs are unknown. It equals no real digest. */
    static final String UNKNOWN_DIGEST = "";

    static final StackMemory NEW = new StackMemory(0, UNKNOWN_DIGEST, false, false, null, null, null, null, null);

    /**
     * This record describes a create or an update that Drover has started, and whose outcome it has not observed.
     *
     * @param digest the digest of the operation's inputs; stored as "" if it is unknown
     * @param changeSet the name of the update's change set; stored as "" for a create
     * @param since for an update, when the stack had last changed before the update. Once the stack shows another time,
     *     the update has run.
     */
    public record PendingStackOperation(String digest, String changeSet, Instant since) {

        static PendingStackOperation create(String digest, Instant since) {
            return new PendingStackOperation(digest, /* changeSet= */ "", since);
        }

        /**
         * Returns the create of a reconcile that crashed before it stored the operation. The spec may have been edited
         * since, so the current spec must not count as applied when the create ends.
         */
        static PendingStackOperation createWithUnknownInputs(Instant since) {
            return create(UNKNOWN_DIGEST, since);
        }

        boolean createsStack() {
            return changeSet.isEmpty();
        }
    }

    /**
     * This record counts the rolled-back creates of the inputs that have the given digest.
     *
     * @param stackId the ID of the last stack that failed, so that each stack is counted only once
     * @param failedAt when the last failure was observed. Stored format 1 (the oldest layout in
     *     docs/internals/stored-formats.md) held the end of the back-off as {@code retryAt} instead. That time is
     *     later, so reading it as the time of the failure never starts an attempt too early.
     */
    public record CreateFailures(
            String digest,
            int failures,
            String stackId,
            String reason,
            @JsonAlias("retryAt") Instant failedAt) {}

    /** This record names an update that was rolled back. Drover does not send inputs with this digest again. */
    public record FailedUpdate(String digest, String reason) {}

    /**
     * This record says how often DeleteStack has been sent, and when the last delete was observed to have failed. The
     * {@code retryAt} of format 1 is read in the same way as for {@link CreateFailures}.
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Deletion(
            @JsonProperty("sent") int timesSent,
            @JsonAlias("retryAt") @Nullable Instant failedAt) {}

    /**
     * This record says how the resource got its stack.
     *
     * @param ownerUid the UID of the resource that passed the ownership check for the stack; stored as "" if it is
     *     unknown. A status that is restored from a backup names the UID of an earlier resource, and so is no proof of
     *     ownership.
     * @param foundAgain whether the stack existed before the resource had a status. Only the stack's own parameters can
     *     then show what has been applied.
     * @param templateKnown whether the stack is known to have had the template that the resource asks for
     */
    public record Origin(@JsonProperty("owner") String ownerUid, boolean foundAgain, boolean templateKnown) {

        static final Origin UNKNOWN = new Origin("", /* foundAgain= */ false, /* templateKnown= */ false);
        static final Origin PREEXISTING_STACK = new Origin("", /* foundAgain= */ true, /* templateKnown= */ false);

        static Origin createdBy(String uid) {
            return new Origin(uid, /* foundAgain= */ false, /* templateKnown= */ true);
        }

        Origin withOwner(String uid) {
            return new Origin(uid, foundAgain, templateKnown);
        }

        Origin withKnownTemplate() {
            return new Origin(ownerUid, foundAgain, /* templateKnown= */ true);
        }

        /**
         * Returns the origin after an update by Drover. If the template is known, {@link #foundAgain} is cleared,
         * because after the update the stored state shows all that has been applied.
         */
        Origin afterUpdate() {
            return new Origin(ownerUid, foundAgain && !templateKnown, templateKnown);
        }
    }

    Origin originOrUnknown() {
        return requireNonNullElse(origin, Origin.UNKNOWN);
    }

    StackMemory withOrigin(Origin newOrigin) {
        return new StackMemory(
                attempt,
                appliedDigest,
                inherited,
                customDefault,
                operation,
                createFailures,
                failedUpdate,
                deletion,
                newOrigin);
    }

    StackMemory withAppliedDigest(String digest) {
        return new StackMemory(
                attempt, digest, inherited, customDefault, operation, createFailures, failedUpdate, deletion, origin);
    }

    StackMemory withCreatedByAnotherTool(boolean newInherited) {
        return new StackMemory(
                attempt,
                appliedDigest,
                newInherited,
                customDefault,
                operation,
                createFailures,
                failedUpdate,
                deletion,
                origin);
    }

    StackMemory withCustomDefault(boolean newCustomDefault) {
        return new StackMemory(
                attempt,
                appliedDigest,
                inherited,
                newCustomDefault,
                operation,
                createFailures,
                failedUpdate,
                deletion,
                origin);
    }

    StackMemory withOperation(@Nullable PendingStackOperation newOperation) {
        return new StackMemory(
                attempt,
                appliedDigest,
                inherited,
                customDefault,
                newOperation,
                createFailures,
                failedUpdate,
                deletion,
                origin);
    }

    /** Ends the pending operation, whatever its outcome, so that the next operation gets a new token. */
    StackMemory nextAttempt() {
        return new StackMemory(
                attempt + 1,
                appliedDigest,
                inherited,
                customDefault,
                null,
                createFailures,
                failedUpdate,
                deletion,
                origin);
    }

    StackMemory withCreateFailures(@Nullable CreateFailures newFailures) {
        return new StackMemory(
                attempt,
                appliedDigest,
                inherited,
                customDefault,
                operation,
                newFailures,
                failedUpdate,
                deletion,
                origin);
    }

    StackMemory withFailedUpdate(@Nullable FailedUpdate newFailedUpdate) {
        return new StackMemory(
                attempt,
                appliedDigest,
                inherited,
                customDefault,
                operation,
                createFailures,
                newFailedUpdate,
                deletion,
                origin);
    }

    StackMemory withDeletion(@Nullable Deletion newDeletion) {
        return new StackMemory(
                attempt,
                appliedDigest,
                inherited,
                customDefault,
                operation,
                createFailures,
                failedUpdate,
                newDeletion,
                origin);
    }

    /**
     * Returns the stored state after the user has set {@code drover.dev/retry}, which resets every count of failures.
     * The ID of the stack whose create failed is kept, since that stack may still exist.
     */
    StackMemory afterRetry() {
        CreateFailures cleared = createFailures == null
                ? null
                : new CreateFailures(
                        "", 0, createFailures.stackId(), createFailures.reason(), createFailures.failedAt());
        return nextAttempt()
                .withOperation(operation)
                .withCustomDefault(false)
                .withCreateFailures(cleared)
                .withFailedUpdate(null)
                .withDeletion(null);
    }
}

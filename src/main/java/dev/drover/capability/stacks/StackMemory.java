package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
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
 * @param account the name of the AwsAccount that the stack is in; "" for Drover's own account
 * @param tagKeys the keys of the stack's tags that came from {@code spec.tags}, and so go when the spec drops them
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
        @Nullable Origin origin,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String account,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> tagKeys,
        @Nullable StoredStackDrift drift) {

    /** The digest that is stored when the inputs are unknown. It equals no real digest. */
    static final String UNKNOWN_DIGEST = "";

    /** An earlier Drover would drop {@link #account}, after which no Drover could find the stack. */
    static final int VERSION_WITH_ACCOUNT = 2;

    static final StackMemory NEW =
            new StackMemory(0, UNKNOWN_DIGEST, false, false, null, null, null, null, null, "", List.of(), null);

    /**
     * This record describes a create or an update that Drover has started, and whose outcome it has not observed.
     *
     * @param digest the digest of the operation's inputs; stored as "" if it is unknown
     * @param changeSet the name of the update's change set; stored as "" for a create
     * @param since for an update, when the stack had last changed before the update. Once the stack shows another time,
     *     the update has run.
     * @param before for an update, the stack's status and the ID of its last update before this one. AWS does not promise
     *     that the time moves if an update is rolled back. It is "" if an earlier format stored the operation.
     */
    public record PendingStackOperation(
            String digest,
            String changeSet,
            Instant since,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String before) {

        static PendingStackOperation create(String digest, Instant since) {
            return new PendingStackOperation(digest, /* changeSet= */ "", since, /* before= */ "");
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

    /** The state of a stack in Drover's own account has no version, so that an earlier Drover still reads it. */
    @JsonProperty
    @Nullable
    Integer version() {
        return account.isEmpty() ? null : VERSION_WITH_ACCOUNT;
    }

    Origin originOrUnknown() {
        return requireNonNullElse(origin, Origin.UNKNOWN);
    }

    StackMemory withAppliedDigest(String value) {
        return edited(copy -> copy.appliedDigest = value);
    }

    StackMemory withCreatedByAnotherTool(boolean value) {
        return edited(copy -> copy.inherited = value);
    }

    StackMemory withCustomDefault(boolean value) {
        return edited(copy -> copy.customDefault = value);
    }

    StackMemory withOperation(@Nullable PendingStackOperation value) {
        return edited(copy -> copy.operation = value);
    }

    StackMemory withCreateFailures(@Nullable CreateFailures value) {
        return edited(copy -> copy.createFailures = value);
    }

    StackMemory withFailedUpdate(@Nullable FailedUpdate value) {
        return edited(copy -> copy.failedUpdate = value);
    }

    StackMemory withDeletion(@Nullable Deletion value) {
        return edited(copy -> copy.deletion = value);
    }

    StackMemory withOrigin(@Nullable Origin value) {
        return edited(copy -> copy.origin = value);
    }

    StackMemory withAccount(String value) {
        return edited(copy -> copy.account = value);
    }

    StackMemory withTagKeys(List<String> value) {
        return edited(copy -> copy.tagKeys = value);
    }

    StackMemory withDrift(@Nullable StoredStackDrift value) {
        return edited(copy -> copy.drift = value);
    }

    /** Ends the pending operation, whatever its outcome, so that the next operation gets a new token. */
    StackMemory nextAttempt() {
        return edited(copy -> copy.attempt++).withOperation(null);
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

    private StackMemory edited(Consumer<Copy> edit) {
        Copy copy = new Copy();
        edit.accept(copy);
        return new StackMemory(
                copy.attempt,
                copy.appliedDigest,
                copy.inherited,
                copy.customDefault,
                copy.operation,
                copy.createFailures,
                copy.failedUpdate,
                copy.deletion,
                copy.origin,
                copy.account,
                copy.tagKeys,
                copy.drift);
    }

    /** Holds the fields while one of them is changed, so that they are listed by position in only one place. */
    private final class Copy {
        int attempt = attempt();
        String appliedDigest = appliedDigest();
        boolean inherited = inherited();
        boolean customDefault = customDefault();

        @Nullable
        PendingStackOperation operation = operation();

        @Nullable
        CreateFailures createFailures = createFailures();

        @Nullable
        FailedUpdate failedUpdate = failedUpdate();

        @Nullable
        Deletion deletion = deletion();

        @Nullable
        Origin origin = origin();

        String account = account();
        List<String> tagKeys = tagKeys();

        @Nullable
        StoredStackDrift drift = drift();
    }
}

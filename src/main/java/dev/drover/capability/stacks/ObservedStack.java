package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.OneOf;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds a resource and its stack as one reconcile observed them. Routes have it in the variable {@code seen}, and read
 * its public methods. If the resource does not own the stack, the state is {@code FOREIGN}, and no data of the stack is
 * exposed.
 *
 * <p>Three members have similar names. {@link #state} is the stack's status code in CloudFormation. {@link #memory} is
 * what Drover stores between reconciles. {@link #status} is the resource's whole Kubernetes status, which holds both.
 */
public final class ObservedStack implements Observation {
    static final Set<String> ROLLED_BACK = Set.of("UPDATE_ROLLBACK_COMPLETE", "IMPORT_ROLLBACK_COMPLETE");

    private static final Set<String> DELETING_OR_DELETED = Set.of("DELETE_IN_PROGRESS", "DELETE_COMPLETE");
    /** The statuses of a live stack, which exists, has no operation in progress, and can be updated. */
    private static final Set<String> LIVE = Set.of(
            "CREATE_COMPLETE",
            "UPDATE_COMPLETE",
            "UPDATE_ROLLBACK_COMPLETE",
            "IMPORT_COMPLETE",
            "IMPORT_ROLLBACK_COMPLETE");

    final DesiredStack desired;
    final Instant observedAt;

    /** The stored state from {@code status.memory}, brought up to date with this observation. */
    final StackMemory memory;

    /** The stack's current template. It is present only if {@link #needsTemplate} made the route read it. */
    final Optional<StackTemplate> deployedTemplate;

    private final StackDescription description;
    private final Optional<StackDescription.Stack> stack;
    private final Optional<String> ownershipError;

    ObservedStack(DesiredStack desired, StackDescription description, Optional<StackTemplate> deployedTemplate) {
        this.desired = desired;
        this.description = description;
        this.deployedTemplate = deployedTemplate;
        this.observedAt = description.seenAt().truncatedTo(ChronoUnit.MILLIS);
        this.ownershipError = Optional.ofNullable(description.stack()).flatMap(found -> ownershipError(desired, found));
        this.stack = ownershipError.isEmpty() ? Optional.ofNullable(description.stack()) : Optional.empty();
        this.memory = stack.map(found -> updatedMemory(desired, found, observedAt, deployedTemplate))
                .orElse(desired.memory());
    }

    private static Optional<String> ownershipError(DesiredStack desired, StackDescription.Stack found) {
        if (!desired.idFromAnnotation()) {
            return StackOwnership.ownershipError(desired, found);
        }
        // A deleted stack needs no ownership check, because Drover does nothing with it but forget its ID.
        return found.status().equals("DELETE_COMPLETE")
                ? Optional.empty()
                : StackOwnership.ownershipError(desired, found)
                        .map(why -> "%s If this resource is a copy, remove its annotation %s."
                                .formatted(why, DesiredStack.STACK_ID));
    }

    /** Returns the stored state, brought up to date with what DescribeStacks has shown. */
    private static StackMemory updatedMemory(
            DesiredStack desired,
            StackDescription.Stack found,
            Instant observedAt,
            Optional<StackTemplate> deployedTemplate) {
        StackMemory memory = desired.memory();
        // The status does not name this stack. It was created by a reconcile that crashed before it stored the ID, by
        // an earlier resource of the same name, or by another tool.
        if (desired.storedStatus.stackID().isEmpty()) {
            memory = memory.withAppliedDigest(StackMemory.UNKNOWN_DIGEST)
                    .withCreatedByAnotherTool(!StackOwnership.madeByDrover(found))
                    .withOrigin(StackMemory.Origin.PREEXISTING_STACK);
            memory = StackOwnership.madeByThisResource(desired, found)
                    ? memory.withOperation(StackMemory.PendingStackOperation.createWithUnknownInputs(observedAt))
                    : memory.nextAttempt();
        }
        // If DeleteStack was sent and the stack is neither being deleted nor deleted, the delete has failed.
        StackMemory.Deletion deletion = memory.deletion();
        if (deletion != null && deletion.failedAt() == null && !DELETING_OR_DELETED.contains(found.status())) {
            memory = memory.withDeletion(new StackMemory.Deletion(deletion.timesSent(), observedAt));
        }
        // A key that the spec has dropped is forgotten once the stack has lost it, and no update can still add it.
        if (memory.operation() == null && desired.inputs instanceof StackInputs.Resolved resolved) {
            memory = memory.withTagKeys(memory.tagKeys().stream()
                    .filter(key ->
                            found.tags().containsKey(key) || resolved.tags().containsKey(key))
                    .toList());
        }
        StackMemory.Origin origin = memory.originOrUnknown().withOwner(desired.resource.uid());
        boolean sameTemplate = desired.inputs instanceof StackInputs.Resolved inputs
                && deployedTemplate.filter(inputs.template()::sameText).isPresent();
        return memory.withOrigin(sameTemplate ? origin.withKnownTemplate() : origin);
    }

    ObservedStack withTemplate(String text) {
        return new ObservedStack(desired, description, Optional.of(StackTemplate.parse(text)));
    }

    /** Whether the route has to read the stack's current template before the next step can be decided. */
    public boolean needsTemplate() {
        return LIVE.contains(state())
                && (SharedResources.atRisk(this) || (!desired.intent.deleting() && outdated() && needsComparison()));
    }

    /**
     * Whether a failed create may have left AWS resources that are in use. That is possible if another tool created the
     * stack, or if rollback is disabled for the stack.
     */
    public boolean mayHoldResources() {
        return stack.filter(found -> found.rollbackDisabled() || !StackOwnership.madeByDrover(found))
                .isPresent();
    }

    /**
     * Whether the spec must be compared with the stack's own parameters and template to find what an edit changes. That
     * is so if the stored state cannot show what was applied, because an earlier resource of the same name or another
     * tool created the stack. A Stack and an import have no earlier template to keep, so their change set decides.
     */
    boolean needsComparison() {
        StackMemory.Origin origin = memory.originOrUnknown();
        return !desired.kind.mapping().anyTemplate()
                && !importing()
                && (origin.foundAgain() || (memory.inherited() && !origin.templateKnown()));
    }

    /** Whether the stack is part way through an import, and so has no outputs yet. */
    public boolean importing() {
        return stack.filter(found -> StackImport.isUnderWay(desired, found)).isPresent();
    }

    /**
     * Whether a rollback of the next update must keep what the template retains, even if it is new to the stack. An
     * imported AWS resource is new to its stack, and yet holds data.
     */
    public boolean keepsRetained() {
        return desired.sharesResources() || StackImport.isNext(this);
    }

    /** Returns the ARN of the stack's SNS subscription if its receiver has to confirm it, and otherwise null. */
    public @Nullable String subscriptionToConfirm() {
        StackKind.Confirmation confirmation = desired.kind.mapping().confirmation();
        return confirmation != null
                        && confirmation
                                .values()
                                .contains(stack().parameters().getOrDefault(confirmation.parameter(), ""))
                ? stack().outputs().get(confirmation.output())
                : null;
    }

    /** Whether the spec asks for an update that has been neither applied nor rolled back. */
    boolean outdated() {
        return !desired.digest().isEmpty() && !inSync() && failedUpdateOfSpec().isEmpty();
    }

    /** Returns CloudFormation's status of the stack, or else {@code NONE}, {@code NOT_FOUND} or {@code FOREIGN}. */
    @Override
    @OneOf(StackStatusCode.class)
    public String state() {
        return stack.map(StackDescription.Stack::status)
                .orElse((ownershipError.isPresent()
                                ? StackStatusCode.FOREIGN
                                : recorded() || desired.idFromAnnotation()
                                        ? StackStatusCode.NOT_FOUND
                                        : StackStatusCode.NONE)
                        .name());
    }

    public String id() {
        return stack().id();
    }

    /** Returns the stack's status with its reason, or explains why the resource does not own the stack. */
    @Override
    public String detail() {
        String reason = status().resourceStatusReason();
        return ownershipError.orElse("the stack is " + state() + (reason.isEmpty() ? "" : " (" + reason + ")"));
    }

    /**
     * Whether this stack's failed create has already been counted in the stored state. It is false for a failure that
     * is observed for the first time. Routes read this as {@code seen.failedCreate}.
     */
    public boolean failedCreate() {
        StackMemory.CreateFailures failures = memory.createFailures();
        return failures != null && stack.isPresent() && id().equals(failures.stackId());
    }

    /** Whether a stack ID is recorded in the resource's status. Routes read this as {@code seen.recorded}. */
    public boolean recorded() {
        return !desired.storedStatus.stackID().isEmpty();
    }

    /** Whether the current spec is the spec that was last applied to the stack. */
    public boolean inSync() {
        return !importing()
                && !memory.appliedDigest().isEmpty()
                && memory.appliedDigest().equals(desired.digest());
    }

    /** Whether an update that Drover started has ended in a rollback which is not recorded yet. */
    public boolean updateRolledBack() {
        return updateEnded() && ROLLED_BACK.contains(state());
    }

    /** Returns the name of the change set of the pending or the next update, or null if there is no such update. */
    public @Nullable String changeSet() {
        StackMemory.PendingStackOperation operation = memory.operation();
        if (operation != null) {
            return operation.createsStack() || updateEnded() ? null : operation.changeSet();
        }
        return outdated() ? desired.token(memory.attempt()) + (StackImport.isNext(this) ? "-import" : "") : null;
    }

    /**
     * Returns the status to store for this observation. After a failure it keeps the recorded cause as the reason,
     * because the reason that CloudFormation gives for the whole stack is less specific.
     */
    public StackStatus status() {
        if (stack.isEmpty()) {
            return desired.storedStatus.withMemory(memory);
        }
        String reason = stack().reason().equals("User Initiated") ? "" : desired.mask(stack().reason());
        if (failedCreate() && !state().equals("DELETE_FAILED")) {
            reason = requireNonNull(memory.createFailures()).reason();
        } else if (ROLLED_BACK.contains(state()) && memory.failedUpdate() != null) {
            reason = memory.failedUpdate().reason();
        }
        return new StackStatus(state(), reason, id(), stack().consoleUrl(), memory);
    }

    StackDescription.Stack stack() {
        return stack.orElseThrow(
                () -> new DroverException("%s has no stack in the status %s.".formatted(desired, state())));
    }

    /**
     * Whether the stack is live and has changed since Drover recorded a pending update. Custom routes can reach this
     * method in any state, including when the stack is missing or foreign.
     */
    boolean updateEnded() {
        StackMemory.PendingStackOperation operation = memory.operation();
        return operation != null
                && !operation.createsStack()
                && LIVE.contains(state())
                && (!stack().changedAt().equals(operation.since())
                        || !List.of("", lastOutcome()).contains(operation.before()));
    }

    /** Returns a text that differs after an update, even if AWS has rolled the stack's time back with the rest. */
    String lastOutcome() {
        return String.join(" ", state(), stack().lastUpdateId()).strip();
    }

    /** Returns the cause of a failure for the status, given what {@code describe-failure} has found. */
    String cause(String failure) {
        return DroverException.shorten(desired.mask(failure.isEmpty() ? stack().reason() : failure), 700);
    }

    /** Returns the rolled-back update, if that update was made from the current spec. */
    Optional<StackMemory.FailedUpdate> failedUpdateOfSpec() {
        return Optional.ofNullable(memory.failedUpdate())
                .filter(failed -> failed.digest().equals(desired.digest()));
    }

    @Override
    public String toString() {
        return desired + " " + state();
    }
}

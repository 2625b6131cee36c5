package dev.drover.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.StackView;
import dev.drover.component.model.OneOf;
import dev.drover.component.model.Problem;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A resource and its stack, as one run found them. Routes read its public methods. */
public final class Seen {
    static final Set<String> ROLLED_BACK = Set.of("UPDATE_ROLLBACK_COMPLETE", "IMPORT_ROLLBACK_COMPLETE");

    final Wanted wanted;
    final Instant at;
    final Memory memory;
    private final Optional<StackView.Stack> stack;
    private final Optional<String> objection;

    Seen(Wanted wanted, StackView view) {
        this.wanted = wanted;
        this.at = view.seenAt().truncatedTo(ChronoUnit.MILLIS);
        this.objection = view.stack().flatMap(found -> Ownership.objection(wanted, found));
        this.stack = view.stack().filter(found -> objection.isEmpty());
        // A stack that was found by its name was made by a run that died before it could say so, or by another tool.
        this.memory = stack.filter(found -> wanted.stored.stackID().isEmpty())
                .map(found -> wanted.resource.uid().equals(found.tags().get(Ownership.UID_TAG))
                        ? wanted.memory().applied("").started(new Memory.Operation("", "", at))
                        : wanted.memory().applied("").inherited(true).nextAttempt())
                .orElse(wanted.memory());
    }

    /** CloudFormation's status, or {@code NONE}, {@code NOT_FOUND} or {@code FOREIGN}. */
    @OneOf(StatusWord.class)
    public String word() {
        return stack.map(StackView.Stack::status)
                .orElse((objection.isPresent()
                                ? StatusWord.FOREIGN
                                : recorded() ? StatusWord.NOT_FOUND : StatusWord.NONE)
                        .name());
    }

    public String id() {
        return stack().id().arn();
    }

    /** The status with its reason, or why the stack is not this resource's. */
    public String detail() {
        String reason = status().resourceStatusReason();
        return objection.orElse("the stack is " + word() + (reason.isEmpty() ? "" : " (" + reason + ")"));
    }

    /** Whether this is a stack whose create failed and has been counted. */
    public boolean failedCreate() {
        Memory.Setback setback = memory.setback();
        return setback != null && stack.isPresent() && id().equals(setback.stackId());
    }

    /** Whether the status names a stack. */
    public boolean recorded() {
        return !wanted.stored.stackID().isEmpty();
    }

    /** Whether the stack embodies the spec. */
    public boolean inLine() {
        return !memory.applied().isEmpty() && memory.applied().equals(wanted.digest());
    }

    /** Whether an update of Drover's has just ended in a rollback. */
    public boolean updateRolledBack() {
        return updateEnded() && ROLLED_BACK.contains(word());
    }

    /** The name of the change set that matters now, if one does. */
    public @Nullable String changeSet() {
        Memory.Operation operation = memory.operation();
        if (operation != null) {
            return operation.changeSet().isEmpty() || updateEnded() ? null : operation.changeSet();
        }
        return wanted.digest().isEmpty() || inLine() || refusal().isPresent() ? null : wanted.token(memory.attempt());
    }

    /** The status as it stands. The cause of a failure outlasts the stack's own, vaguer words. */
    public StackStatus status() {
        if (stack.isEmpty()) {
            return wanted.stored.with(memory);
        }
        String reason = stack().reason().equals("User Initiated") ? "" : stack().reason();
        if (failedCreate() && !word().equals("DELETE_FAILED")) {
            reason = requireNonNull(memory.setback()).reason();
        } else if (ROLLED_BACK.contains(word()) && memory.refusal() != null) {
            reason = memory.refusal().reason();
        }
        return new StackStatus(word(), reason, id(), stack().id().consoleUrl(), memory);
    }

    StackView.Stack stack() {
        return stack.orElseThrow(() -> new Problem("%s has no stack in the status %s.".formatted(wanted, word())));
    }

    boolean updateEnded() {
        Memory.Operation operation = memory.operation();
        return operation != null
                && !operation.changeSet().isEmpty()
                && !stack().changedAt().equals(operation.since());
    }

    Optional<Memory.Refusal> refusal() {
        return Optional.ofNullable(memory.refusal())
                .filter(refusal -> refusal.digest().equals(wanted.digest()));
    }

    @Override
    public String toString() {
        return wanted + " " + word();
    }
}

package dev.drover.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackOrder;
import dev.drover.component.model.Digest;
import dev.drover.component.model.Problem;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The states of a live stack. */
final class Update {
    static final String APPROVE = "drover.dev/approve-change";

    private Update() {}

    static Step live(Seen seen, Optional<ChangeSet> changeSet, String failure) {
        Memory memory = seen.memory;
        Memory.Operation operation = memory.operation();
        if (operation != null && operation.changeSet().isEmpty()) {
            return step(StepState.Created, seen, memory.nextAttempt().setback(null));
        }
        if (operation != null && seen.updateRolledBack()) {
            String reason = Problem.shorten(failure.isEmpty() ? seen.stack().reason() : failure, 700);
            return step(
                    StepState.RolledBack,
                    seen,
                    memory.nextAttempt().refusal(new Memory.Refusal(operation.digest(), reason)));
        }
        if (operation != null && seen.updateEnded()) {
            // The update that ended may be someone else's, in which case a new change set tells what is left to do.
            boolean ours = seen.stack().changeSetId().contains("/" + operation.changeSet() + "/");
            return step(
                    StepState.Updated,
                    seen,
                    memory.nextAttempt().applied(ours ? operation.digest() : "").refusal(null));
        }
        // The execute was never sent, or the stack does not show it yet.
        if (operation != null && (changeSet.isEmpty() || !operation.digest().equals(seen.wanted.digest()))) {
            boolean executing = changeSet
                    .filter(found -> found.state() == ChangeSet.State.EXECUTING)
                    .isPresent();
            return executing ? step(StepState.Preparing, seen, memory) : unsure(seen);
        }
        if (!(seen.wanted.request instanceof Request.Resolved request)) {
            return Step.unresolved((Request.Unresolved) seen.wanted.request, seen);
        }
        if (seen.inLine()) {
            return step(StepState.InLine, seen, memory.refusal(null));
        }
        return seen.refusal()
                .map(refusal -> Step.of(
                        StepState.Refused,
                        "the update was rolled back (%s)".formatted(refusal.reason()),
                        seen.status()))
                .or(() -> changeSet.map(found -> judge(seen, request, found)))
                .orElseGet(() -> new Step(StepState.Outdated, "", seen.status(), null, order(seen, request), false));
    }

    private static Step judge(Seen seen, Request.Resolved request, ChangeSet changeSet) {
        return switch (changeSet.state()) {
            case PREPARING, EXECUTING -> step(StepState.Preparing, seen, seen.memory);
            case EMPTY ->
                step(StepState.Unchanged, seen, seen.memory.nextAttempt().applied(request.digest()));
            case FAILED ->
                Step.of(
                        StepState.Refused,
                        "CloudFormation refused the change (%s)".formatted(changeSet.reason()),
                        seen.status());
            case SPENT -> unsure(seen);
            case AVAILABLE -> {
                Memory started = seen.memory.started(new Memory.Operation(
                        request.digest(),
                        requireNonNull(seen.changeSet()),
                        seen.stack().changedAt()));
                if (changeSet.destructive().isEmpty()) {
                    yield step(StepState.Harmless, seen, started);
                }
                // Good for this change to this stack as it is now, and so for no later one.
                String approval = Digest.of(
                        seen.id(), seen.stack().changedAt().toString(), request.digest(), changeSet.destructive());
                String detail = "the update %s. To go ahead, annotate with %s=%s"
                        .formatted(
                                Problem.shorten(String.join(", and ", changeSet.destructive()), 700),
                                APPROVE,
                                approval);
                yield new Step(
                        StepState.Destructive,
                        detail,
                        seen.status().with(started),
                        null,
                        null,
                        seen.wanted.resource.annotation(APPROVE).equals(approval));
            }
        };
    }

    /** The identity keeps its values, since a new {@code ResourceVersion} would touch every resource's tags. */
    private static StackOrder order(Seen seen, Request.Resolved request) {
        Set<String> declared = request.template().parameters();
        Map<String, String> parameters = new TreeMap<>(seen.wanted.identity());
        parameters.keySet().retainAll(declared);
        Set<String> previous = new TreeSet<>(seen.memory.inherited() ? declared : parameters.keySet());
        previous.retainAll(seen.stack().parameters());
        previous.removeAll(request.given().keySet());
        parameters.putAll(request.fallbacks());
        parameters.keySet().removeAll(previous);
        parameters.putAll(request.given());
        return new StackOrder(
                seen.id(),
                requireNonNull(seen.changeSet()),
                request.template().text(),
                request.template().url(),
                parameters,
                previous,
                Map.of());
    }

    private static Step unsure(Seen seen) {
        return step(StepState.Unsure, seen, seen.memory.nextAttempt().applied(""));
    }

    private static Step step(StepState state, Seen seen, Memory next) {
        return Step.of(state, "", seen.status().with(next));
    }
}

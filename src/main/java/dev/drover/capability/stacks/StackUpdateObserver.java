package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.cloudformation.model.UpdateRisk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Computes the {@link StackState} of a live stack (one that exists and has no operation in progress) from the spec, the
 * stored state and the change set, and builds the request for an update. Routes call it through {@link
 * StackFunctions#live}.
 */
final class StackUpdateObserver {
    private StackUpdateObserver() {}

    static StackObservation live(ObservedStack observed, Optional<ChangeSet> changeSet, String failure) {
        StackMemory memory = observed.memory;
        StackMemory.PendingStackOperation operation = memory.operation();
        if (operation != null && operation.createsStack()) {
            return observation(
                    StackState.Created, observed, memory.nextAttempt().withCreateFailures(null));
        }
        if (operation != null && observed.updateRolledBack()) {
            String reason = observed.cause(failure);
            return observation(
                    StackState.RolledBack,
                    observed,
                    memory.nextAttempt().withFailedUpdate(new StackMemory.FailedUpdate(operation.digest(), reason)));
        }
        if (operation != null && observed.updateEnded()) {
            // Someone else may have made the update that ended. The applied digest is then unknown, and a new change
            // set shows what is left to do.
            boolean ranOwnChangeSet = observed.stack().changeSetId().contains("/" + operation.changeSet() + "/");
            return observation(
                    StackState.Updated,
                    observed,
                    memory.nextAttempt()
                            .withAppliedDigest(ranOwnChangeSet ? operation.digest() : "")
                            .withFailedUpdate(null)
                            .withOrigin(memory.originOrUnknown().afterUpdate()));
        }
        // An update is recorded as pending, but ExecuteChangeSet was never sent, or the stack does not show it yet.
        if (operation != null && (changeSet.isEmpty() || !operation.digest().equals(observed.desired.digest()))) {
            boolean executing = changeSet
                    .filter(found -> found.state() == ChangeSet.State.EXECUTING)
                    .isPresent();
            return executing ? observation(StackState.InProgress, observed, memory) : unknown(observed);
        }
        if (!(observed.desired.inputs instanceof StackInputs.Resolved inputs)) {
            return StackObservation.unresolved((StackInputs.Unresolved) observed.desired.inputs, observed);
        }
        if (observed.inSync()) {
            return observation(StackState.InSync, observed, memory.withFailedUpdate(null));
        }
        if (operation == null
                && StackComparison.of(observed, inputs)
                        .filter(StackComparison::matches)
                        .isPresent()) {
            return observation(
                    StackState.InSync,
                    observed,
                    memory.withAppliedDigest(inputs.digest()).withFailedUpdate(null));
        }
        return observed.failedUpdateOfSpec()
                .map(failed -> StackObservation.of(
                        StackState.Refused,
                        "the update was rolled back (%s)".formatted(failed.reason()),
                        observed.status()))
                .or(() -> changeSet.map(found -> observeChangeSet(observed, inputs, found)))
                .orElseGet(() -> new StackObservation(
                        StackState.Outdated,
                        "",
                        observed.status(),
                        changeSetRequest(observed, inputs),
                        /* change= */ null));
    }

    private static StackObservation observeChangeSet(
            ObservedStack observed, StackInputs.Resolved inputs, ChangeSet changeSet) {
        return switch (changeSet.state()) {
            case PREPARING, EXECUTING -> observation(StackState.InProgress, observed, observed.memory);
            case EMPTY ->
                observation(
                        StackState.Unchanged,
                        observed,
                        observed.memory.nextAttempt().withAppliedDigest(inputs.digest()));
            case FAILED ->
                StackObservation.of(
                        StackState.Refused,
                        "CloudFormation refused the change (%s)".formatted(observed.desired.mask(changeSet.detail())),
                        observed.status());
            case SPENT -> unknown(observed);
            case AVAILABLE -> {
                StackMemory started = observed.memory.withOperation(new StackMemory.PendingStackOperation(
                        inputs.digest(),
                        requireNonNull(observed.changeSet()),
                        observed.stack().changedAt(),
                        observed.lastOutcome()));
                PlannedChange change = PlannedChange.of(observed, inputs.digest(), risks(observed, inputs, changeSet));
                yield new StackObservation(
                        StackState.ChangeSetReady,
                        "",
                        observed.status().withMemory(started),
                        /* request= */ null,
                        change);
            }
        };
    }

    private static List<UpdateRisk> risks(ObservedStack observed, StackInputs.Resolved inputs, ChangeSet changeSet) {
        List<UpdateRisk> risks = new ArrayList<>(changeSet.destructive());
        risks.removeIf(risk -> StackImport.concernsPlaceholder(observed, risk));
        StackImport.risk(observed, inputs, changeSet).ifPresent(risks::add);
        StackRequest request = changeSetRequest(observed, inputs);
        StackTemplate template = request.keepsTemplate() ? observed.deployedTemplate.orElseThrow() : inputs.template();
        for (ParameterRule rule : observed.desired.kind.rules(observed.desired.resource)) {
            String name = rule.nameIn(template).orElse("");
            String before = observed.stack().parameters().getOrDefault(name, "");
            String after = request.previous().contains(name)
                    ? before
                    : request.parameters().getOrDefault(name, template.defaultOf(name));
            if (!rule.loweringLoses().isEmpty() && ParameterConstraints.isLowered(before, after)) {
                String description = "would lower %s from %s to %s, which loses %s"
                        .formatted(
                                rule.from(),
                                before,
                                ParameterConstraints.isNumber(after) ? after : "its default",
                                rule.loweringLoses());
                risks.add(new UpdateRisk(UpdateRisk.Kind.LowerValue, "", description));
            }
        }
        if (StackComparison.of(observed, inputs)
                .filter(StackComparison::replacesTemplate)
                .isPresent()) {
            // A change to an AWS resource that other stacks share is no risk, because the other stacks rewrite that
            // resource in any case.
            changeSet.modified().stream()
                    .filter(change -> !SharedResources.isShared(observed, change.type()))
                    .map(change -> new UpdateRisk(
                            UpdateRisk.Kind.NewTemplate,
                            change.type(),
                            "needs Drover's template in place of the stack's own, which would change %s of %s"
                                    .formatted(String.join(", ", change.properties()), change.resource())))
                    .sorted(Comparator.comparing(UpdateRisk::description))
                    .forEach(risks::add);
        }
        return risks;
    }

    /**
     * Builds the request for a change set. The parameters of {@link DesiredStack#identityParameters} keep their previous
     * values, since a new {@code ResourceVersion} would change the tags of every AWS resource in the stack.
     */
    private static StackRequest changeSetRequest(ObservedStack observed, StackInputs.Resolved inputs) {
        Optional<StackComparison> comparison = StackComparison.of(observed, inputs);
        String name = requireNonNull(observed.changeSet());
        Map<String, String> tags = StackTags.forUpdate(observed, inputs);
        Set<String> keepPreviousValue =
                new TreeSet<>(observed.stack().parameters().keySet());
        if (comparison.filter(StackComparison::keepsTemplate).isPresent()) {
            Map<String, String> parameters =
                    SharedResources.withDeployedItems(observed, comparison.get().parameters());
            keepPreviousValue.removeAll(parameters.keySet());
            return StackRequest.keepingTemplate(observed.id(), name, parameters, keepPreviousValue, tags)
                    .withCapabilities(observed.stack().capabilities());
        }
        Set<String> declared = inputs.template().parameters();
        Map<String, String> parameters = observed.desired.identityParameters(inputs.template());
        // If another tool created the stack, every parameter that the spec leaves unset keeps its value. Otherwise only
        // the identity parameters keep theirs.
        keepPreviousValue.retainAll(observed.memory.inherited() ? declared : parameters.keySet());
        keepPreviousValue.removeAll(inputs.specParameters().keySet());
        parameters.putAll(inputs.fallbackParameters());
        parameters.putAll(KeptParameters.of(observed, inputs));
        comparison.map(StackComparison::carryOverParameters).ifPresent(parameters::putAll);
        parameters.keySet().removeAll(keepPreviousValue);
        parameters.putAll(SharedResources.withDeployedItems(observed, inputs.specParameters()));
        StackRequest update = inputs.completed(new StackRequest(
                observed.id(),
                name,
                inputs.template().text(),
                inputs.template().url(),
                parameters,
                keepPreviousValue,
                tags));
        return StackImport.isNext(observed) ? StackImport.request(observed, inputs, update) : update;
    }

    private static StackObservation unknown(ObservedStack observed) {
        return observation(
                StackState.Unknown,
                observed,
                observed.memory.nextAttempt().withAppliedDigest(StackMemory.UNKNOWN_DIGEST));
    }

    private static StackObservation observation(StackState state, ObservedStack observed, StackMemory next) {
        return StackObservation.of(state, /* detail= */ "", observed.status().withMemory(next));
    }
}

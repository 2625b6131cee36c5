package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.cloudformation.model.UpdateRisk;
import dev.drover.component.model.json.Digest;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets a stack give up an AWS resource that other stacks share, such as the single policy of a queue, without deleting
 * that resource for the other stacks.
 *
 * <p>CloudFormation follows the DeletionPolicy of the template that the stack had before an operation. So a first
 * update marks the shared resource as retained. If the stack is moving, as a subscription does to another queue, a
 * second update takes the shared resource out of the template. Neither update changes any AWS resource.
 */
final class SharedResources {

    private static final int MAX_PARAMETER_LENGTH = 4096;

    private SharedResources() {}

    /**
     * Adds the items that the stack already has to each parameter that is a list gathered from several Kubernetes
     * resources (see {@link ParameterRule#gatherBy}). An item may still be needed although no Kubernetes resource asks
     * for it: the resource that contributed the item may have been deleted with its stack retained, or may have an edit
     * that still waits for approval. If the merged list is too long for CloudFormation, only the desired items are
     * kept.
     */
    static Map<String, String> withDeployedItems(ObservedStack observed, Map<String, String> parameters) {
        Map<String, String> merged = new TreeMap<>(parameters);
        for (ParameterRule rule : observed.desired.kind.rules(observed.desired.resource)) {
            String deployedItems = observed.stack().parameters().getOrDefault(rule.name(), "");
            if (!rule.gatherBy().isEmpty() && !rule.ofOthers() && !isMoving(observed)) {
                merged.computeIfPresent(rule.name(), (name, desiredItems) -> {
                    String both = Stream.of((desiredItems + "," + deployedItems).split(",", -1))
                            .filter(item -> !item.isEmpty())
                            .distinct()
                            .sorted()
                            .collect(Collectors.joining(","));
                    return both.length() <= MAX_PARAMETER_LENGTH ? both : desiredItems;
                });
            }
        }
        return merged;
    }

    /** Whether the stack is about to be deleted or moved, in a way that could delete a shared resource. */
    static boolean atRisk(ObservedStack observed) {
        return observed.desired.intent.deleting()
                ? observed.desired.hasSiblings
                        && observed.desired.kind.mapping().shared() != null
                : observed.memory.operation() == null && observed.outdated() && isMoving(observed);
    }

    /** Whether the spec changes the parameter that locates the shared resource, such as the URL of the queue. */
    private static boolean isMoving(ObservedStack observed) {
        StackKind.Shared shared = observed.desired.kind.mapping().shared();
        if (shared == null || !(observed.desired.inputs instanceof StackInputs.Resolved inputs)) {
            return false;
        }
        String location = observed.stack().parameters().getOrDefault(shared.place(), "");
        return !location.isEmpty() && !location.equals(inputs.specParameters().getOrDefault(shared.place(), ""));
    }

    /** Returns the update that must precede the delete or the move; empty if the template needs no change. */
    static Optional<StackRequest> nextUpdate(ObservedStack observed) {
        StackKind.Shared shared = observed.desired.kind.mapping().shared();
        if (shared == null || observed.deployedTemplate.isEmpty() || !atRisk(observed)) {
            return Optional.empty();
        }
        StackTemplate deployed = observed.deployedTemplate.get();
        // The shared resource is not removed from a custom template, whose other parts may refer to it.
        boolean removable = !observed.desired.intent.deleting()
                && observed.desired.inputs instanceof StackInputs.Resolved inputs
                && !inputs.customTemplate();
        return deployed.retaining(shared.type())
                .or(() -> removable ? deployed.without(shared.type()) : Optional.empty())
                .filter(StackTemplate::fitsInline)
                .map(template -> new StackRequest(
                                observed.id(),
                                changeSetPrefix(observed)
                                        + Digest.shortHex(
                                                12,
                                                template.text(),
                                                observed.stack().changedAt().toString()),
                                template.text(),
                                /* templateUrl= */ "",
                                /* parameters= */ Map.of(),
                                /* previous= */ observed.stack().parameters().keySet(),
                                /* tags= */ Map.of())
                        .withCapabilities(observed.stack().capabilities()));
    }

    /** Returns the state of the update that {@link #nextUpdate} asks for, given its change set if that exists. */
    static StackObservation observeUpdate(ObservedStack observed, Optional<ChangeSet> changeSet) {
        if (ObservedStack.ROLLED_BACK.contains(observed.state())
                && observed.stack().changeSetId().contains("/" + changeSetPrefix(observed))) {
            return StackObservation.of(StackState.Refused, "it was rolled back", observed.status());
        }
        if (changeSet.isEmpty()) {
            return StackObservation.of(StackState.Outdated, /* detail= */ "", observed.status());
        }
        ChangeSet found = changeSet.get();
        StackState state = switch (found.state()) {
            case PREPARING, EXECUTING, SPENT -> StackState.InProgress;
            case EMPTY -> StackState.Unchanged;
            case FAILED -> StackState.Refused;
            case AVAILABLE -> affectsOnlyShared(observed, found) ? StackState.ChangeSetReady : StackState.Refused;
        };
        return StackObservation.of(
                state,
                found.state() == ChangeSet.State.FAILED
                        ? found.detail()
                        : "it "
                                + found.destructive().stream()
                                        .map(UpdateRisk::description)
                                        .collect(joining(", and ")),
                observed.status());
    }

    static boolean isShared(ObservedStack observed, String type) {
        StackKind.Shared shared = observed.desired.kind.mapping().shared();
        return shared != null && shared.type().equals(type);
    }

    /**
     * Whether the change set removes or replaces nothing but the shared resource, so that it needs no approval. Any
     * change set passes for a stack that is being deleted, which loses its other resources anyway.
     */
    private static boolean affectsOnlyShared(ObservedStack observed, ChangeSet changeSet) {
        String type = requireNonNull(observed.desired.kind.mapping().shared()).type();
        return observed.desired.intent.deleting()
                || changeSet.destructive().stream()
                        .allMatch(risk -> risk.resourceType().equals(type));
    }

    private static String changeSetPrefix(ObservedStack observed) {
        return "drover-%s-%d-shared-".formatted(observed.desired.resource.uid(), observed.memory.attempt());
    }
}

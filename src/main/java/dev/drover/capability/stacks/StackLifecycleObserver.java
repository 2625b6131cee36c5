package dev.drover.capability.stacks;

import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Computes the states and statuses for creating and deleting a stack. {@link StackUpdateObserver} covers the updates in
 * between. Routes call both through {@link StackFunctions}.
 */
final class StackLifecycleObserver {
    private static final String COUNTED_ROLLBACK_ANNOTATION = "drover.dev/counted-rollback";

    private StackLifecycleObserver() {}

    static StackObservation absent(ObservedStack observed) {
        DesiredStack desired = observed.desired;
        if (!(desired.inputs instanceof StackInputs.Resolved inputs)) {
            return StackObservation.unresolved((StackInputs.Unresolved) desired.inputs, observed);
        }
        StackTemplate template = inputs.importName().isPresent() ? StackImport.EMPTY_TEMPLATE : inputs.template();
        Map<String, String> parameters = desired.identityParameters(template);
        parameters.putAll(inputs.fallbackParameters());
        parameters.putAll(inputs.specParameters());
        parameters.keySet().retainAll(template.parameters());
        Map<String, String> tags = new TreeMap<>(inputs.tags());
        tags.putAll(KeptParameters.tagsOfNewStack(desired.kind));
        tags.putAll(desired.identityTags());
        tags.putAll(desired.intent.identity().labels().asLabels());
        StackRequest request = inputs.completed(new StackRequest(
                desired.stackName(),
                desired.token(observed.memory.attempt()),
                template.text(),
                template.url(),
                parameters,
                /* previous= */ Set.of(),
                tags));
        return new StackObservation(StackState.Creatable, "", observed.status(), request, /* change= */ null);
    }

    /** Returns the rolled-back creates of the current spec for the retry policy, or null if there are none. */
    static @Nullable FailureRecord createFailures(ObservedStack observed) {
        StackMemory.CreateFailures createFailures = observed.memory.createFailures();
        if (createFailures == null || !createFailures.digest().equals(observed.desired.digest())) {
            return null;
        }
        return failureRecord(
                createFailures.digest(),
                "RolledBack",
                createFailures.failures(),
                describe(createFailures),
                createFailures.failedAt());
    }

    /**
     * Returns the status after CreateStack. An empty ID means that the stack's name or the client token was already
     * taken, so the status starts a new attempt, which has a new token.
     */
    static StackStatus created(ObservedStack observed, Optional<StackId> id) {
        StackMemory started = observed.memory
                .withAppliedDigest(observed.desired.digest())
                .withDrift(null)
                .withOrigin(StackMemory.Origin.createdBy(observed.desired.resource.uid()))
                .withOperation(
                        StackMemory.PendingStackOperation.create(observed.desired.digest(), observed.observedAt));
        return id.map(stack -> new StackStatus("CREATE_IN_PROGRESS", "", stack.arn(), stack.consoleUrl(), started))
                .orElse(observed.status().withMemory(observed.memory.nextAttempt()));
    }

    /**
     * Counts a rolled-back create, once for each stack. The failure counts against the spec from which the stack was
     * created, since the resource may have been edited in the meantime.
     */
    static FailedCreate countFailedCreate(ObservedStack observed, String failure) {
        StackMemory.CreateFailures before = observed.memory.createFailures();
        if (before != null && observed.failedCreate()) {
            return new FailedCreate(describe(before), observed.status());
        }
        String digest =
                observed.memory.appliedDigest().isEmpty() ? observed.desired.digest() : observed.memory.appliedDigest();
        int failures = before != null && before.digest().equals(digest) ? before.failures() + 1 : 1;
        String reason = observed.cause(failure) + importAdvice(observed, failure);
        StackMemory.CreateFailures createFailures =
                new StackMemory.CreateFailures(digest, failures, observed.id(), reason, observed.observedAt);
        return new FailedCreate(
                describe(createFailures),
                observed.status().withReason(reason).withMemory(observed.memory.withCreateFailures(createFailures)));
    }

    /**
     * Returns the patch that increments {@code spec.rollbackCount}. The same write sets an annotation that names the
     * counted stack, so that a crash cannot make Drover count a stack twice.
     */
    static Map<String, Object> rollbackCountPatch(KubeObject current, String stackId) {
        if (current.annotation(COUNTED_ROLLBACK_ANNOTATION).equals(stackId)) {
            return Map.of();
        }
        int count = current.at("spec", "rollbackCount") instanceof Number number ? number.intValue() : 0;
        return Map.of(
                "metadata",
                Map.of("annotations", Map.of(COUNTED_ROLLBACK_ANNOTATION, stackId)),
                "spec",
                Map.of("rollbackCount", count + 1));
    }

    static StackStatus forgotten(ObservedStack observed) {
        StackStatus last = observed.status();
        return new StackStatus(
                last.resourceStatus(),
                last.resourceStatusReason(),
                /* stackID= */ "",
                /* consoleURL= */ "",
                observed.memory
                        .nextAttempt()
                        .withAppliedDigest(StackMemory.UNKNOWN_DIGEST)
                        .withFailedUpdate(null));
    }

    /** Returns the failed deletes of the stack for the retry policy, or null if there are none. */
    static @Nullable FailureRecord deleteFailures(ObservedStack observed, String failure) {
        StackMemory.Deletion last = observed.memory.deletion();
        if (last == null || last.failedAt() == null) {
            return null;
        }
        String advice = observed.desired.kind.mapping().deleteAdvice();
        String message = observed.detail()
                + (failure.isEmpty() ? "" : ": " + observed.cause(failure) + (advice.isEmpty() ? "" : ". " + advice));
        return failureRecord(observed.id(), "DeleteFailed", last.timesSent(), message, last.failedAt());
    }

    static StackStatus deleteSent(ObservedStack observed) {
        StackMemory.Deletion last = observed.memory.deletion();
        return observed.status()
                .withMemory(observed.memory.withDeletion(
                        new StackMemory.Deletion(last == null ? 1 : last.timesSent() + 1, /* failedAt= */ null)));
    }

    private static String importAdvice(ObservedStack observed, String failure) {
        return observed.desired.kind.mapping().importable() != null && failure.contains("already exists")
                ? " An import needs %s, and an AwsAccount that has the name in allowImports."
                        .formatted(UserIntent.ADOPT)
                : "";
    }

    private static FailureRecord failureRecord(String key, String cause, int count, String message, Instant at) {
        return new FailureRecord(key, Map.of(cause, count), cause, message, at, /* permanent= */ false);
    }

    private static String describe(StackMemory.CreateFailures createFailures) {
        return "stack rolled back %s (%s)"
                .formatted(
                        createFailures.failures() <= 1 ? "once" : createFailures.failures() + " times",
                        createFailures.reason());
    }
}

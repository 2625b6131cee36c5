package dev.drover.sandbox.cloudformation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Implements the actions of drift detection. The drift itself is what {@link FakeCloudFormation} has been told of. */
final class DriftDetections {
    /** This record holds the drift that a detection found, and when it began. */
    private record Detection(FakeStack stack, Instant startedAt, List<Map<String, Object>> drifts) {}

    private final Map<String, Detection> byId = new HashMap<>();
    private final Map<String, Detection> lastByStack = new HashMap<>();

    Map<String, Object> start(FakeStack stack) {
        Instant now = Instant.now();
        List<Map<String, Object>> drifts = new ArrayList<>();
        stack.template.resources.forEach((id, resource) -> {
            List<Map<String, String>> differences = stack.changedByHand.getOrDefault(id, Map.of()).entrySet().stream()
                    .map(actual -> Map.of(
                            "PropertyPath",
                            "/" + actual.getKey(),
                            "ExpectedValue",
                            String.valueOf(resource.properties().get(actual.getKey())),
                            "ActualValue",
                            actual.getValue(),
                            "DifferenceType",
                            "NOT_EQUAL"))
                    // CloudFormation compares only the properties that the template sets.
                    .filter(difference ->
                            !List.of("null", difference.get("ActualValue")).contains(difference.get("ExpectedValue")))
                    .toList();
            boolean deleted = stack.deletedByHand.contains(id);
            if (deleted || !differences.isEmpty()) {
                drifts.add(Map.of(
                        "StackId",
                        stack.id,
                        "LogicalResourceId",
                        id,
                        "ResourceType",
                        resource.type(),
                        "StackResourceDriftStatus",
                        deleted ? "DELETED" : "MODIFIED",
                        "PropertyDifferences",
                        deleted ? List.of() : differences,
                        "Timestamp",
                        now));
            }
        });
        String id = UUID.randomUUID().toString();
        Detection detection = new Detection(stack, now, drifts);
        byId.put(id, detection);
        lastByStack.put(stack.id, detection);
        return Map.of("StackDriftDetectionId", id);
    }

    /** A detection stays in progress for as long as its stack is paused. */
    Map<String, Object> status(String id, Predicate<FakeStack> paused) {
        Detection detection = Optional.ofNullable(byId.get(id))
                .orElseThrow(() -> CloudFormationApiException.invalid("The drift detection %s does not exist", id));
        Map<String, Object> response = new HashMap<>(Map.of(
                "StackId",
                detection.stack().id,
                "StackDriftDetectionId",
                id,
                "Timestamp",
                detection.startedAt(),
                "DetectionStatus",
                "DETECTION_IN_PROGRESS"));
        if (!paused.test(detection.stack())) {
            response.putAll(Map.of(
                    "DetectionStatus",
                    "DETECTION_COMPLETE",
                    "StackDriftStatus",
                    detection.drifts().isEmpty() ? "IN_SYNC" : "DRIFTED"));
        }
        return response;
    }

    List<Map<String, Object>> drifts(FakeStack stack) {
        return Optional.ofNullable(lastByStack.get(stack.id))
                .map(Detection::drifts)
                .orElse(List.of());
    }
}

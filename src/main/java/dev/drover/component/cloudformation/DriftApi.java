package dev.drover.component.cloudformation;

import dev.drover.component.cloudformation.model.StackDrift;
import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.DescribeStackDriftDetectionStatusResponse;
import software.amazon.awssdk.services.cloudformation.model.StackDriftDetectionStatus;
import software.amazon.awssdk.services.cloudformation.model.StackDriftStatus;
import software.amazon.awssdk.services.cloudformation.model.StackResourceDrift;
import software.amazon.awssdk.services.cloudformation.model.StackResourceDriftStatus;

/**
 * Calls CloudFormation's drift detection. An error is part of the result, because a stack whose drift cannot be checked
 * is still in working order.
 */
final class DriftApi {
    private final CloudFormationClient client;

    DriftApi(CloudFormationClient client) {
        this.client = client;
    }

    StackDrift start(String stackId) {
        return resultOf(
                "start a drift detection",
                () -> StackDrift.running(client.detectStackDrift(request -> request.stackName(stackId))
                        .stackDriftDetectionId()));
    }

    StackDrift describe(String stackId, String detection) {
        return resultOf("read the drift detection", () -> {
            DescribeStackDriftDetectionStatusResponse status =
                    client.describeStackDriftDetectionStatus(request -> request.stackDriftDetectionId(detection));
            if (status.detectionStatus() == StackDriftDetectionStatus.DETECTION_IN_PROGRESS) {
                return StackDrift.running(detection);
            }
            boolean failed = status.detectionStatus() == StackDriftDetectionStatus.DETECTION_FAILED;
            // A detection that has failed for one resource still has results for the others.
            boolean inSync = !failed && status.stackDriftStatus() != StackDriftStatus.DRIFTED;
            return new StackDrift(
                    /* detection= */ "",
                    failed
                            ? DroverException.oneLine(
                                    Objects.toString(status.detectionStatusReason(), "The detection failed."))
                            : "",
                    /* checked= */ true,
                    inSync ? List.of() : differences(stackId));
        });
    }

    private List<StackDrift.Difference> differences(String stackId) {
        return client
                .describeStackResourceDriftsPaginator(request -> request.stackName(stackId)
                        .stackResourceDriftStatusFilters(
                                StackResourceDriftStatus.DELETED, StackResourceDriftStatus.MODIFIED))
                .stream()
                .flatMap(page -> page.stackResourceDrifts().stream())
                .flatMap(DriftApi::differences)
                .toList();
    }

    private static Stream<StackDrift.Difference> differences(StackResourceDrift drift) {
        if (drift.stackResourceDriftStatus() == StackResourceDriftStatus.DELETED) {
            return Stream.of(new StackDrift.Difference(drift.logicalResourceId(), drift.resourceType(), "", "", ""));
        }
        return drift.propertyDifferences().stream()
                .map(property -> new StackDrift.Difference(
                        drift.logicalResourceId(),
                        drift.resourceType(),
                        property.propertyPath(),
                        Objects.toString(property.expectedValue(), ""),
                        Objects.toString(property.actualValue(), "")));
    }

    private static StackDrift resultOf(String action, Supplier<StackDrift> call) {
        try {
            return AwsClientSupport.call(action, call);
        } catch (DroverException e) {
            return StackDrift.failed(DroverException.describe(e));
        }
    }
}

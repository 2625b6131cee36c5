package dev.drover.component.cloudformation;

import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;
import software.amazon.awssdk.services.cloudformation.model.DescribeEventsRequest;
import software.amazon.awssdk.services.cloudformation.model.EventType;
import software.amazon.awssdk.services.cloudformation.model.OperationEvent;
import software.amazon.awssdk.services.cloudformation.model.StackEvent;

/** Finds out why an operation on a stack has failed. */
final class FailureReader {
    private static final Set<String> OPERATION_STARTS =
            Set.of("CREATE_IN_PROGRESS", "UPDATE_IN_PROGRESS", "DELETE_IN_PROGRESS", "IMPORT_IN_PROGRESS");
    private static final int MAX_EVENTS = 2000;
    private static final int MAX_VALIDATION_ERRORS = 3;

    private final CloudFormationClient client;

    FailureReader(CloudFormationClient client) {
        this.client = client;
    }

    /**
     * Returns the first AWS resource that failed in the stack's last operation, with its reason, or "" if no cause is
     * known. Routes get the text as it is.
     */
    String ofStack(String stackId) {
        List<StackEvent> events = AwsClientSupport.call(
                "read the stack's events",
                () -> client.describeStackEventsPaginator(request -> request.stackName(stackId)).stackEvents().stream()
                        .limit(MAX_EVENTS)
                        .takeWhile(event -> !(stackId.equals(event.physicalResourceId())
                                && OPERATION_STARTS.contains(event.resourceStatusAsString())))
                        .toList());
        return events.stream()
                .filter(event -> !stackId.equals(event.physicalResourceId())
                        && event.resourceStatusAsString().endsWith("_FAILED"))
                // Events come newest first, so this keeps the oldest failure. A failure cancels the work on other
                // resources, whose events may be older than the failure's own event, so cancellations are skipped.
                .reduce((later, earlier) -> reason(earlier).endsWith(" cancelled") ? later : earlier)
                .map(event -> event.logicalResourceId() + ": " + reason(event))
                // AWS checks names and schemas before it touches any resource, and then has only events of the stack.
                .or(() ->
                        validationErrors(() ->
                                client.describeStacks(request -> request.stackName(stackId)).stacks().stream()
                                        .flatMap(stack -> stack.lastOperations().stream())
                                        .flatMap(operation -> failedEvents(request -> request.stackName(stackId)
                                                        .operationId(operation.operationId()))
                                                .stream())
                                        .toList()))
                .or(() -> events.stream()
                        .map(FailureReader::reason)
                        .filter(reason -> !reason.isEmpty())
                        .reduce((later, earlier) -> earlier))
                .orElse("");
    }

    /** Returns what AWS's validation has found wrong with a change set, whose own reason only refers to the events. */
    Optional<String> ofChangeSet(String stackId, String name) {
        return validationErrors(
                () -> failedEvents(request -> request.stackName(stackId).changeSetName(name)));
    }

    private List<OperationEvent> failedEvents(UnaryOperator<DescribeEventsRequest.Builder> subject) {
        DescribeEventsRequest request = subject.apply(DescribeEventsRequest.builder())
                .filters(filter -> filter.failedEvents(true))
                .build();
        return client.describeEventsPaginator(request).operationEvents().stream()
                .limit(MAX_EVENTS)
                .toList();
    }

    /**
     * A refusal gives no result, and is no error. A role whose policy lacks DescribeEvents must still be able to clear
     * a failed stack, and the stack's own reason names that action.
     */
    private static Optional<String> validationErrors(Supplier<List<OperationEvent>> read) {
        List<String> errors = AwsClientSupport.call("read the operation's events", () -> {
            try {
                return read.get().stream()
                        .filter(event -> event.eventType() == EventType.VALIDATION_ERROR
                                && !"WARN".equals(event.validationFailureModeAsString()))
                        .map(event -> event.logicalResourceId() + ": "
                                + DroverException.oneLine(Objects.toString(event.validationStatusReason(), "")))
                        .distinct()
                        .toList();
            } catch (CloudFormationException e) {
                if (e.isThrottlingException()) {
                    throw e;
                }
                return List.of();
            }
        });
        return errors.isEmpty()
                ? Optional.empty()
                : Optional.of(DroverException.listSome(errors, MAX_VALIDATION_ERRORS, "; "));
    }

    private static String reason(StackEvent event) {
        return DroverException.oneLine(Objects.toString(event.resourceStatusReason(), ""));
    }
}

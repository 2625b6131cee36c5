package dev.drover.component.cloudformation;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.model.DroverException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.AlreadyExistsException;
import software.amazon.awssdk.services.cloudformation.model.ChangeSetType;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;
import software.amazon.awssdk.services.cloudformation.model.CreateChangeSetRequest;
import software.amazon.awssdk.services.cloudformation.model.OperationEntry;
import software.amazon.awssdk.services.cloudformation.model.OperationType;
import software.amazon.awssdk.services.cloudformation.model.Parameter;
import software.amazon.awssdk.services.cloudformation.model.ResourceToImport;
import software.amazon.awssdk.services.cloudformation.model.Stack;
import software.amazon.awssdk.services.cloudformation.model.Tag;
import software.amazon.awssdk.services.cloudformation.model.TemplateStage;
import software.amazon.awssdk.services.cloudformation.model.TokenAlreadyExistsException;

/** Calls CloudFormation's API for stacks and change sets. No method waits for a stack operation to end. */
final class StackApi {
    private final CloudFormationClient client;
    private final @Nullable String role;

    StackApi(CloudFormationClient client, String serviceRole) {
        this.client = client;
        this.role = nullIfEmpty(serviceRole);
    }

    StackDescription describe(String stack) {
        return AwsClientSupport.call("describe the stack", () -> {
            try {
                List<Stack> found = client.describeStacks(request -> request.stackName(stack))
                        .stacks();
                return new StackDescription(found.isEmpty() ? null : stack(found.get(0)), Instant.now());
            } catch (CloudFormationException e) {
                // Only this error means that the stack does not exist. Any other error says nothing about the stack.
                if ("ValidationError".equals(e.awsErrorDetails().errorCode())
                        && String.valueOf(e.awsErrorDetails().errorMessage()).endsWith("does not exist")) {
                    return new StackDescription(null, Instant.now());
                }
                throw e;
            }
        });
    }

    /** Returns the stack's template as it was sent, before any transform was applied. */
    String template(String stackId) {
        return AwsClientSupport.call(
                "read the stack's template",
                () -> client.getTemplate(request -> request.stackName(stackId).templateStage(TemplateStage.ORIGINAL))
                        .templateBody());
    }

    /**
     * Sends CreateStack, and returns the new stack's ID. The result is empty if the name or the token is already in
     * use; the next DescribeStacks shows which stack has the name.
     */
    Optional<String> create(StackRequest stackRequest, @Nullable List<String> topics, boolean keepRetained) {
        return send("create the stack", stackRequest, () -> {
            try {
                return Optional.of(client.createStack(request -> request.stackName(stackRequest.stack())
                                .clientRequestToken(nullIfEmpty(stackRequest.token()))
                                .templateBody(body(stackRequest))
                                .templateURL(nullIfEmpty(stackRequest.templateUrl()))
                                .parameters(parameters(stackRequest))
                                .tags(tags(stackRequest))
                                .capabilitiesWithStrings(capabilities(stackRequest))
                                .notificationARNs(topics)
                                .roleARN(role)
                                // Without this flag, a failed create would leave behind a bucket whose DeletionPolicy
                                // is Retain, and every later create would fail because the bucket's name is taken.
                                .retainExceptOnCreate(!keepRetained))
                        .stackId());
            } catch (AlreadyExistsException | TokenAlreadyExistsException e) {
                return Optional.empty();
            }
        });
    }

    void createChangeSet(StackRequest stackRequest, @Nullable List<String> topics) {
        if (stackRequest.token().isEmpty()) {
            throw new DroverException(
                    "The request for a change set needs the field token, which is the change set's name.");
        }
        CreateChangeSetRequest.Builder request = CreateChangeSetRequest.builder()
                .stackName(stackRequest.stack())
                .changeSetName(stackRequest.token())
                .clientToken(stackRequest.token())
                .usePreviousTemplate(stackRequest.keepsTemplate() ? true : null)
                .templateBody(body(stackRequest))
                .templateURL(nullIfEmpty(stackRequest.templateUrl()))
                .parameters(parameters(stackRequest))
                .capabilitiesWithStrings(capabilities(stackRequest));
        if (stackRequest.imports().isEmpty()) {
            request.tags(tags(stackRequest)).notificationARNs(topics).roleARN(role);
        } else {
            // An import may not change the stack's tags, topics or role, so it sends none.
            request.changeSetType(ChangeSetType.IMPORT)
                    .resourcesToImport(stackRequest.imports().stream()
                            .map(existing -> ResourceToImport.builder()
                                    .logicalResourceId(existing.resource())
                                    .resourceType(existing.type())
                                    .resourceIdentifier(existing.identifier())
                                    .build())
                            .toList());
        }
        send("make a change set", stackRequest, () -> client.createChangeSet(request.build()));
    }

    void executeChangeSet(String stackId, String name, boolean keepRetained) {
        AwsClientSupport.call(
                "execute the change set",
                () -> client.executeChangeSet(request -> request.stackName(stackId)
                        .changeSetName(name)
                        .clientRequestToken(name)
                        .retainExceptOnCreate(!keepRetained)));
    }

    void deleteChangeSet(String stackId, String name) {
        AwsClientSupport.call(
                "delete the change set",
                () -> client.deleteChangeSet(
                        request -> request.stackName(stackId).changeSetName(name)));
    }

    void delete(String stackId) {
        if (StackId.parse(stackId).isEmpty()) {
            throw new DroverException("A stack is deleted only by its id, since the name %s may have passed to another."
                    .formatted(stackId));
        }
        AwsClientSupport.call(
                "delete the stack",
                () -> client.deleteStack(request -> request.stackName(stackId).roleARN(role)));
    }

    void continueUpdateRollback(String stackId) {
        AwsClientSupport.call(
                "continue the rollback",
                () -> client.continueUpdateRollback(
                        request -> request.stackName(stackId).roleARN(role)));
    }

    void rollBack(String stackId) {
        AwsClientSupport.call(
                "roll the stack back",
                () -> client.rollbackStack(request -> request.stackName(stackId).roleARN(role)));
    }

    private static StackDescription.Stack stack(Stack stack) {
        return new StackDescription.Stack(
                StackId.parse(stack.stackId())
                        .orElseThrow(() -> new DroverException("AWS gave the stack id " + stack.stackId())),
                stack.stackStatusAsString(),
                DroverException.oneLine(Objects.toString(stack.stackStatusReason(), "")),
                requireNonNullElse(stack.lastUpdatedTime(), stack.creationTime()),
                Objects.toString(stack.changeSetId(), ""),
                Boolean.TRUE.equals(stack.disableRollback()),
                stack.parameters().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                Parameter::parameterKey,
                                parameter -> Objects.toString(parameter.parameterValue(), ""))),
                stack.outputs().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                output -> output.outputKey(), output -> Objects.toString(output.outputValue(), ""))),
                stack.tags().stream().collect(Collectors.toUnmodifiableMap(Tag::key, Tag::value)),
                stack.capabilitiesAsStrings(),
                stack.lastOperations().stream()
                        .filter(operation -> operation.operationType() == OperationType.UPDATE_STACK)
                        .map(OperationEntry::operationId)
                        .findFirst()
                        .orElse(""));
    }

    /** Returns null if the request has no tags, since an empty list would remove the tags that the stack has. */
    private static @Nullable List<Tag> tags(StackRequest stackRequest) {
        return stackRequest.tags().isEmpty()
                ? null
                : stackRequest.tags().entrySet().stream()
                        .map(tag -> Tag.builder()
                                .key(tag.getKey())
                                .value(tag.getValue())
                                .build())
                        .toList();
    }

    private static List<Parameter> parameters(StackRequest stackRequest) {
        return Stream.concat(
                        stackRequest.parameters().entrySet().stream()
                                .map(given -> Parameter.builder()
                                        .parameterKey(given.getKey())
                                        .parameterValue(given.getValue())),
                        stackRequest.previous().stream()
                                .map(name ->
                                        Parameter.builder().parameterKey(name).usePreviousValue(true)))
                .map(Parameter.Builder::build)
                .toList();
    }

    private static @Nullable String body(StackRequest stackRequest) {
        return stackRequest.templateUrl().isEmpty() ? nullIfEmpty(stackRequest.templateBody()) : null;
    }

    private static @Nullable String nullIfEmpty(String text) {
        return text.isEmpty() ? null : text;
    }

    /** Works like {@link AwsClientSupport#call}, and keeps the request's secrets out of the error. */
    private static <T> T send(String action, StackRequest request, Supplier<T> call) {
        try {
            return AwsClientSupport.call(action, call);
        } catch (DroverException e) {
            // The cause is left out, because a log at debug level would show its message.
            throw request.secretParameters().isEmpty()
                    ? e
                    : new DroverException(request.secrets().mask(String.valueOf(e.getMessage())));
        }
    }

    private static @Nullable List<String> capabilities(StackRequest stackRequest) {
        return stackRequest.capabilities().isEmpty() ? null : stackRequest.capabilities();
    }
}

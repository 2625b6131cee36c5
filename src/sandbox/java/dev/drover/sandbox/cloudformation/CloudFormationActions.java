package dev.drover.sandbox.cloudformation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Implements the actions of CloudFormation's API on stacks in memory. The caller must hold the lock of the
 * {@link FakeCloudFormation}.
 */
final class CloudFormationActions {
    private static final int PAGE_SIZE = 2;
    private static final Set<String> UPDATABLE = Set.of(
            "CREATE_COMPLETE",
            "UPDATE_COMPLETE",
            "UPDATE_ROLLBACK_COMPLETE",
            "IMPORT_COMPLETE",
            "IMPORT_ROLLBACK_COMPLETE");

    final Map<String, FakeStack> byId = new HashMap<>();
    final QueuePolicies policies = new QueuePolicies();
    final NamedResources named = new NamedResources();

    /** The latest stack of each name, in each account and region that has had one. */
    private final Map<String, Map<AccountRegion, FakeStack>> byName = new HashMap<>();

    private final DriftDetections detections = new DriftDetections();
    private final Set<String> usedClientTokens = new HashSet<>();
    private final FakeCloudFormation cloudFormation;

    CloudFormationActions(FakeCloudFormation cloudFormation) {
        this.cloudFormation = cloudFormation;
    }

    Map<String, Object> perform(AwsQueryRequest request) {
        return switch (request.get("Action")) {
            case "CreateStack" -> Map.of("StackId", create(request).id);
            case "DescribeStacks" -> Map.of("Stacks", List.of(describe(stack(request))));
            case "DescribeStackEvents" ->
                page(
                        request,
                        "StackEvents",
                        stack(request).events.stream()
                                .map(CloudFormationActions::withoutNamespace)
                                .toList());
            case "DescribeEvents" -> page(request, "OperationEvents", validationEvents(request));
            case "DetectStackDrift" -> detections.start(stackInStatus(UPDATABLE, request));
            case "DescribeStackDriftDetectionStatus" ->
                detections.status(request.get("StackDriftDetectionId"), stack -> cloudFormation.paused(stack.name));
            case "DescribeStackResourceDrifts" ->
                page(request, "StackResourceDrifts", detections.drifts(stack(request)));
            case "GetTemplate" -> Map.of("TemplateBody", stack(request).template.text);
            case "CreateChangeSet" -> createChangeSet(request);
            case "DescribeChangeSet" -> describeChangeSet(request);
            case "DeleteChangeSet" ->
                withEmptyResult(() -> stack(request).changeSets.remove(request.get("ChangeSetName")));
            case "ExecuteChangeSet" -> withEmptyResult(() -> execute(request));
            case "ContinueUpdateRollback" ->
                withEmptyResult(() ->
                        stackInStatus(Set.of("UPDATE_ROLLBACK_FAILED"), request).rollBack("UPDATE_ROLLBACK"));
            case "RollbackStack" ->
                withEmptyResult(
                        () -> stackInStatus(Set.of("UPDATE_FAILED"), request).rollBack("UPDATE_ROLLBACK"));
            case "DeleteStack" ->
                withEmptyResult(() ->
                        find(request.location(), request.get("StackName")).ifPresent(CloudFormationActions::delete));
            default ->
                throw new CloudFormationApiException(
                        "InvalidAction", "The fake CloudFormation does not know " + request.get("Action"));
        };
    }

    /** Finds a stack by name or ID. As in AWS, a deleted stack is found only by its ID. */
    Optional<FakeStack> find(AccountRegion location, String nameOrId) {
        return findAnywhere(nameOrId)
                .filter(stack -> stack.location.equals(location))
                .findFirst();
    }

    Stream<FakeStack> findAnywhere(String nameOrId) {
        return Stream.concat(
                Stream.ofNullable(byId.get(nameOrId)),
                byName.getOrDefault(nameOrId, Map.of()).values().stream()
                        .filter(stack -> !stack.status.equals("DELETE_COMPLETE")));
    }

    FakeStack add(
            AccountRegion location,
            String name,
            ResolvedTemplate template,
            Map<String, String> tags,
            List<String> topics) {
        FakeStack stack = new FakeStack(
                location,
                name,
                template,
                tags,
                topics,
                policies,
                named,
                fault -> cloudFormation.takeFault(name, fault),
                cloudFormation::publish);
        byId.put(stack.id, stack);
        byName.computeIfAbsent(name, unused -> new HashMap<>()).put(location, stack);
        return stack;
    }

    private FakeStack create(AwsQueryRequest request) {
        String name = request.get("StackName");
        if (!name.matches("[a-zA-Z][-a-zA-Z0-9]{0,127}")) {
            throw CloudFormationApiException.invalid("Stack name %s is not valid", name);
        }
        if (find(request.location(), name).isPresent()) {
            throw new CloudFormationApiException("AlreadyExistsException", "Stack [%s] already exists".formatted(name));
        }
        ResolvedTemplate template = resolveTemplate(name, request, Map.of(), "");
        TemplateChecks.requireCapabilities(template, request.values("Capabilities"), /* changeSet= */ false);
        template.resources.values().forEach(ResolvedTemplate.Resource::schema);
        String token = claimToken(request);
        FakeStack stack = add(request.location(), name, template, tags(request), topics(request));
        stack.role = request.get("RoleARN");
        stack.capabilities = request.values("Capabilities");
        stack.create(token, request.get("RetainExceptOnCreate").equals("true"));
        return stack;
    }

    private static void delete(FakeStack stack) {
        if (stack.status.equals("DELETE_IN_PROGRESS") || stack.status.equals("DELETE_COMPLETE")) {
            return;
        }
        if (stack.status.endsWith("_IN_PROGRESS")
                && !Set.of("CREATE_IN_PROGRESS", "REVIEW_IN_PROGRESS").contains(stack.status)) {
            throw CloudFormationApiException.invalid(
                    "Stack [%s] cannot be deleted while in status %s", stack.name, stack.status);
        }
        stack.delete();
    }

    private Map<String, Object> createChangeSet(AwsQueryRequest request) {
        FakeStack stack = stackInStatus(UPDATABLE, request);
        ResolvedTemplate target = resolveTemplate(stack.name, request, stack.template.parameters, stack.template.text);
        TemplateChecks.requireCapabilities(target, request.values("Capabilities"), /* changeSet= */ true);
        DeploymentDiff diff = DeploymentDiff.between(stack.template, target);
        Set<String> imported = TemplateChecks.imports(request, stack, target, diff);
        var changeSet = new FakeStack.ChangeSet(
                target,
                diff,
                topics(request).isEmpty() && !request.fields().containsKey("NotificationARNs")
                        ? stack.topics
                        : topics(request),
                tags(request).isEmpty() && !request.fields().containsKey("Tags") ? stack.tags : tags(request),
                new AtomicBoolean(),
                request.values("Capabilities"),
                imported,
                TemplateChecks.validate(stack, target, named, imported));
        if (stack.changeSets.putIfAbsent(request.get("ChangeSetName"), changeSet) != null) {
            throw new CloudFormationApiException(
                    "AlreadyExistsException", "ChangeSet %s already exists".formatted(request.get("ChangeSetName")));
        }
        return Map.of("Id", request.get("ChangeSetName"), "StackId", stack.id);
    }

    /** Describes a change set. While the stack is paused, the first call reports CREATE_IN_PROGRESS. */
    private Map<String, Object> describeChangeSet(AwsQueryRequest request) {
        FakeStack.ChangeSet changeSet = changeSet(request);
        if (!changeSet.described().getAndSet(true) && cloudFormation.paused(stack(request).name)) {
            return Map.of("Status", "CREATE_IN_PROGRESS", "ExecutionStatus", "UNAVAILABLE");
        }
        Optional<String> failure = failure(stack(request), changeSet);
        if (failure.isPresent()) {
            return Map.of("Status", "FAILED", "ExecutionStatus", "UNAVAILABLE", "StatusReason", failure.get());
        }
        Map<String, Object> response = page(
                request,
                "Changes",
                changeSet.changes().all().stream()
                        .map(change -> change.describe(
                                changeSet.imported().contains(change.id()),
                                request.get("IncludePropertyValues").equals("true")))
                        .toList());
        response.putAll(Map.of("Status", "CREATE_COMPLETE", "ExecutionStatus", "AVAILABLE"));
        return response;
    }

    private Optional<String> failure(FakeStack stack, FakeStack.ChangeSet changeSet) {
        if (!changeSet.findings().isEmpty()) {
            return Optional.of(
                    "The following hook(s)/validation failed: [AWS::EarlyValidation]. Use the DescribeEvents API for detailed failure information.");
        }
        for (String id : changeSet.imported()) {
            String name = changeSet.target().physicalName(id);
            Optional<String> holder = named.holder(stack, changeSet.target(), id);
            if (!holder.equals(Optional.of(""))) {
                return Optional.of(holder.map(other -> name + " already exists in stack " + other)
                        .orElse("Resource with identifier '%s' was not found.".formatted(name)));
            }
        }
        return changeSet.changes().all().isEmpty()
                        && changeSet.tags().equals(stack.tags)
                        && changeSet.target().outputs.equals(stack.template.outputs)
                ? Optional.of("The submitted information didn't contain changes.")
                : Optional.empty();
    }

    private void execute(AwsQueryRequest request) {
        FakeStack stack = stackInStatus(UPDATABLE, request);
        if (failure(stack, changeSet(request)).isPresent()) {
            throw new CloudFormationApiException(
                    "InvalidChangeSetStatus", "The change set cannot be executed in its current status of [FAILED]");
        }
        stack.update(changeSet(request), claimToken(request));
    }

    private List<Map<String, String>> validationEvents(AwsQueryRequest request) {
        FakeStack stack = stack(request);
        List<TemplateChecks.Finding> findings = !request.get("ChangeSetName").isEmpty()
                ? changeSet(request).findings()
                : request.get("OperationId").equals(stack.lastOperation.get("OperationId"))
                        ? stack.findings
                        : List.of();
        return findings.stream()
                .map(finding -> Map.of(
                        "StackId",
                        stack.id,
                        "EventType",
                        "VALIDATION_ERROR",
                        "LogicalResourceId",
                        finding.resource(),
                        "ResourceType",
                        finding.type(),
                        "ValidationName",
                        finding.check(),
                        "ValidationFailureMode",
                        "FAIL",
                        "ValidationStatus",
                        "FAILED",
                        "ValidationStatusReason",
                        finding.reason()))
                .toList();
    }

    /** A notification has the account in the field Namespace, and an event of the API does not. */
    private static Map<String, String> withoutNamespace(Map<String, String> event) {
        Map<String, String> fields = new HashMap<>(event);
        fields.remove("Namespace");
        return fields;
    }

    private static Map<String, Object> describe(FakeStack stack) {
        Map<String, Object> response = new HashMap<>(Map.of(
                "StackId",
                stack.id,
                "StackName",
                stack.name,
                "StackStatus",
                stack.status,
                "StackStatusReason",
                stack.reason,
                "CreationTime",
                stack.createdAt,
                "Parameters",
                pairs(stack.template.shownParameters(), "Parameter"),
                "Capabilities",
                stack.capabilities,
                "LastOperations",
                List.of(stack.lastOperation),
                "Outputs",
                pairs(stack.live ? stack.template.outputs : Map.of(), "Output"),
                "Tags",
                pairs(stack.tags, "")));
        Optional.ofNullable(stack.updatedAt)
                .ifPresent(time -> response.putAll(Map.of("LastUpdatedTime", time, "ChangeSetId", stack.changeSetId)));
        return response;
    }

    private ResolvedTemplate resolveTemplate(
            String name, AwsQueryRequest request, Map<String, String> previous, String previousTemplate) {
        Map<String, String> given = new HashMap<>();
        for (String parameter : request.members("Parameters", ".ParameterKey")) {
            String key = request.get(parameter + ".ParameterKey");
            String value = request.get(parameter + ".UsePreviousValue").equals("true")
                    ? previous.get(key)
                    : request.get(parameter + ".ParameterValue");
            if (value == null || given.put(key, value) != null) {
                throw CloudFormationApiException.invalid("Parameter %s is given twice, or has no previous value", key);
            }
        }
        if (request.get("TemplateBody").getBytes(UTF_8).length > 51_200) {
            throw CloudFormationApiException.invalid("templateBody must have length less than or equal to 51200");
        }
        if (request.get("UsePreviousTemplate").equals("true")) {
            if (request.fields().containsKey("TemplateBody") || request.fields().containsKey("TemplateURL")) {
                throw CloudFormationApiException.invalid("You cannot specify both usePreviousTemplate and a template");
            }
            return new ResolvedTemplate(request.location(), name, previousTemplate, given);
        }
        return new ResolvedTemplate(
                request.location(),
                name,
                request.get("TemplateURL").isEmpty()
                        ? request.get("TemplateBody")
                        : cloudFormation.download(request.get("TemplateURL")),
                given);
    }

    private String claimToken(AwsQueryRequest request) {
        String token = request.get("ClientRequestToken");
        if (!token.matches("[a-zA-Z0-9][-a-zA-Z0-9]{0,127}")) {
            throw CloudFormationApiException.invalid("The token %s is not valid", token);
        }
        if (!usedClientTokens.add(token)) {
            throw new CloudFormationApiException("TokenAlreadyExistsException", "The token has been used");
        }
        return token;
    }

    private FakeStack stack(AwsQueryRequest request) {
        return find(request.location(), request.get("StackName"))
                .orElseThrow(() -> CloudFormationApiException.invalid(
                        "Stack with id %s does not exist", request.get("StackName")));
    }

    private FakeStack stackInStatus(Set<String> statuses, AwsQueryRequest request) {
        FakeStack stack = stack(request);
        if (!statuses.contains(stack.status)) {
            throw CloudFormationApiException.invalid(
                    "Stack:%s is in %s state and can not be updated.", stack.id, stack.status);
        }
        return stack;
    }

    private FakeStack.ChangeSet changeSet(AwsQueryRequest request) {
        return Optional.ofNullable(stack(request).changeSets.get(request.get("ChangeSetName")))
                .orElseThrow(() -> new CloudFormationApiException(
                        "ChangeSetNotFound", "ChangeSet [%s] does not exist".formatted(request.get("ChangeSetName"))));
    }

    private static Map<String, String> tags(AwsQueryRequest request) {
        return request.members("Tags", ".Key").stream()
                .collect(Collectors.toMap(tag -> request.get(tag + ".Key"), tag -> request.get(tag + ".Value")));
    }

    private static List<String> topics(AwsQueryRequest request) {
        return request.values("NotificationARNs");
    }

    /**
     * Returns one page of a list. Pages are very small, so that a client that reads only the first page fails tests.
     */
    private static Map<String, Object> page(AwsQueryRequest request, String name, List<?> items) {
        // The token is an offset. The leading zero makes a missing token parse as 0.
        int start = Integer.parseInt("0" + request.get("NextToken"));
        Map<String, Object> page =
                new HashMap<>(Map.of(name, items.subList(start, Math.min(start + PAGE_SIZE, items.size()))));
        if (start + PAGE_SIZE < items.size()) {
            page.put("NextToken", start + PAGE_SIZE);
        }
        return page;
    }

    private static List<Map<String, String>> pairs(Map<String, String> map, String prefix) {
        return map.entrySet().stream()
                .map(pair -> Map.of(prefix + "Key", pair.getKey(), prefix + "Value", pair.getValue()))
                .toList();
    }

    private static Map<String, Object> withEmptyResult(Runnable action) {
        action.run();
        return Map.of();
    }
}

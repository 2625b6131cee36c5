package dev.drover.component.cloudformation;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.UpdateRisk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.Change;
import software.amazon.awssdk.services.cloudformation.model.ChangeAction;
import software.amazon.awssdk.services.cloudformation.model.ChangeSetNotFoundException;
import software.amazon.awssdk.services.cloudformation.model.DescribeChangeSetResponse;
import software.amazon.awssdk.services.cloudformation.model.PolicyAction;
import software.amazon.awssdk.services.cloudformation.model.Replacement;
import software.amazon.awssdk.services.cloudformation.model.ResourceAttribute;
import software.amazon.awssdk.services.cloudformation.model.ResourceChange;
import software.amazon.awssdk.services.cloudformation.model.ResourceChangeDetail;

/** Reads a change set, and works out its state and its risks. */
final class ChangeSetReader {
    private final CloudFormationClient client;

    ChangeSetReader(CloudFormationClient client) {
        this.client = client;
    }

    /** This record holds a change set both as routes see it, and with all that AWS says about its changes. */
    record Described(ChangeSet summary, List<ResourceChange> changes) {}

    /** Returns the change set; empty if it does not exist. */
    Optional<Described> describe(String stackId, String name, boolean withValues) {
        List<DescribeChangeSetResponse> pages =
                AwsClientSupport.call("describe the change set", () -> pages(stackId, name, withValues));
        if (pages.isEmpty()) {
            return Optional.empty();
        }
        List<ResourceChange> changes = pages.stream()
                .flatMap(page -> page.changes().stream())
                .map(Change::resourceChange)
                .filter(Objects::nonNull)
                .toList();
        ChangeSet.State state = state(pages.get(0));
        String reason = Objects.toString(pages.get(0).statusReason(), "");
        ChangeSet summary = new ChangeSet(
                state,
                state == ChangeSet.State.FAILED
                        ? new FailureReader(client).ofChangeSet(stackId, name).orElse(reason)
                        : reason,
                changes.stream()
                        .flatMap(change -> risk(change).stream())
                        .sorted(Comparator.comparing(UpdateRisk::description))
                        .toList(),
                changes.stream()
                        .flatMap(change -> modification(change).stream())
                        .toList());
        return Optional.of(new Described(summary, changes));
    }

    /** All pages are read, because a replacement may be on any of them. */
    private List<DescribeChangeSetResponse> pages(String stackId, String name, boolean withValues) {
        List<DescribeChangeSetResponse> pages = new ArrayList<>();
        try {
            do {
                String next =
                        pages.isEmpty() ? null : pages.get(pages.size() - 1).nextToken();
                pages.add(client.describeChangeSet(request -> request.stackName(stackId)
                        .changeSetName(name)
                        .includePropertyValues(withValues ? true : null)
                        .nextToken(next)));
            } while (pages.get(pages.size() - 1).nextToken() != null);
            return pages;
        } catch (ChangeSetNotFoundException e) {
            return List.of();
        }
    }

    private static ChangeSet.State state(DescribeChangeSetResponse changeSet) {
        String reason = Objects.toString(changeSet.statusReason(), "");
        return switch (changeSet.status()) {
            case CREATE_PENDING, CREATE_IN_PROGRESS -> ChangeSet.State.PREPARING;
            case FAILED ->
                reason.contains("didn't contain changes") || reason.contains("No updates")
                        ? ChangeSet.State.EMPTY
                        : ChangeSet.State.FAILED;
            case CREATE_COMPLETE ->
                switch (changeSet.executionStatus()) {
                    case AVAILABLE -> ChangeSet.State.AVAILABLE;
                    case UNAVAILABLE -> ChangeSet.State.PREPARING;
                    case EXECUTE_IN_PROGRESS -> ChangeSet.State.EXECUTING;
                    default -> ChangeSet.State.SPENT;
                };
            default -> ChangeSet.State.SPENT;
        };
    }

    /**
     * Returns the risk of one change. The only safe changes are an addition, an import, and a modification for which AWS reports
     * no replacement. For a nested stack AWS reports no replacement whatever happens inside, so any change to a nested
     * stack is a risk. IncludeNestedStacks cannot be used to look inside: it fails for some valid templates, such as a
     * template that passes the output of one nested stack to another.
     */
    private static Optional<UpdateRisk> risk(ResourceChange change) {
        String id = change.logicalResourceId();
        String type = Objects.toString(change.resourceType(), "");
        if (change.action() == ChangeAction.MODIFY && type.equals("AWS::CloudFormation::Stack")) {
            return Optional.of(new UpdateRisk(
                    UpdateRisk.Kind.NestedStack, type, "might replace or remove resources in the nested stack " + id));
        }
        if (change.action() == ChangeAction.ADD
                || change.action() == ChangeAction.IMPORT
                || (change.action() == ChangeAction.MODIFY && change.replacement() == Replacement.FALSE)) {
            return Optional.empty();
        }
        String resource = "%s (%s)".formatted(id, type);
        if (change.action() == ChangeAction.REMOVE) {
            return Optional.of(
                    new UpdateRisk(UpdateRisk.Kind.Removal, type, "would remove " + resource + whatRemains(change)));
        }
        return Optional.of(
                change.replacement() == Replacement.TRUE
                        ? new UpdateRisk(
                                UpdateRisk.Kind.Replacement, type, "would replace " + resource + whatRemains(change))
                        : new UpdateRisk(UpdateRisk.Kind.ConditionalReplacement, type, "might replace " + resource));
    }

    private static Optional<ChangeSet.Modification> modification(ResourceChange change) {
        List<String> properties = change.details().stream()
                .map(ResourceChangeDetail::target)
                .filter(target -> target != null && target.attribute() == ResourceAttribute.PROPERTIES)
                .map(target -> Objects.toString(target.name(), "Properties"))
                .distinct()
                .sorted()
                .toList();
        return properties.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new ChangeSet.Modification(change.logicalResourceId(), change.resourceType(), properties));
    }

    /** Says what the resource's DeletionPolicy or UpdateReplacePolicy keeps, in words that end a description. */
    static String whatRemains(ResourceChange change) {
        return switch (requireNonNullElse(change.policyAction(), PolicyAction.DELETE)) {
            case RETAIN -> " from the stack, but leave it in AWS";
            case REPLACE_AND_RETAIN -> ", but leave the old one in AWS";
            case SNAPSHOT, REPLACE_AND_SNAPSHOT -> " after a snapshot";
            default -> "";
        };
    }
}

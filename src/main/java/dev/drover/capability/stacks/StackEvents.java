package dev.drover.capability.stacks;

import static java.util.stream.Collectors.joining;

import dev.drover.component.cloudformation.model.StackNotification;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ReconcileResult;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides what a CloudFormation notification means for a resource. The route has matched the two by the stack's name.
 */
final class StackEvents {
    private StackEvents() {}

    /**
     * Whether the notification should trigger a reconcile, which costs a DescribeStacks call. A notification about a
     * single AWS resource inside the stack never does.
     */
    static boolean changesStackStatus(KubeObject resource, StackNotification notification) {
        boolean alreadyStored = notification.stackId().arn().equals(resource.text("status", "stackID"))
                && notification.status().equals(resource.text("status", "resourceStatus"));
        // An operation can end in the same status that the stack had before, so while Drover waits for an operation to
        // end, even a status that is already stored triggers a reconcile.
        boolean awaitingOutcome = resource.deleting() || resource.at("status", "memory", "operation") != null;
        return notification.stackLevel()
                && (!alreadyStored || (awaitingOutcome && !notification.status().endsWith("_IN_PROGRESS")));
    }

    /**
     * Returns the Kubernetes Event for a notification; empty if the notification is about another stack of the same
     * name. The Event's name is derived from the notification, so a duplicate delivery creates no second Event.
     */
    static Optional<KubeObject> event(KubeObject resource, StackNotification notification) {
        if (!notification.stackId().arn().equals(resource.text("status", "stackID"))
                && !notification.token().contains(resource.uid())) {
            return Optional.empty();
        }
        String status = notification.status();
        boolean warning = status.endsWith("_FAILED")
                || status.endsWith("ROLLBACK_COMPLETE")
                || (status.equals("DELETE_COMPLETE") && notification.stackLevel());
        // CREATE_COMPLETE becomes CreateComplete.
        String reason = Stream.of(status.split("_"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
        ReconcileResult result = new ReconcileResult(
                warning ? ReconcileResult.Level.FAILED : ReconcileResult.Level.READY,
                "",
                reason,
                // The reason may quote a parameter, and the Secret that would be needed to mask it is not read here.
                ListedParameters.readsSecret(resource) ? "" : notification.reason());
        String id = Digest.of(notification.stackId().arn(), notification.eventId(), status);
        return Optional.of(result.asEvent(resource, id, "aws-service-operator", notification.time())
                .patched(Map.of(
                        "metadata",
                        Map.of(
                                "annotations",
                                Map.of(
                                        "StackID",
                                        notification.stackId().arn(),
                                        "StackName",
                                        notification.stackName(),
                                        "ResourceType",
                                        notification.resourceType())))));
    }
}

package dev.drover.capability.stacks;

import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Decides from a stack's tags and name whether a resource owns the stack, and so may update or delete it. */
final class StackOwnership {

    /** This tag says that another tool created the stack, although Drover has since added its ownership tags. */
    private static final String INHERITED_TAG = "drover.dev/inherited";

    /** The AWS Service Operator's default cluster name. Like Drover's default, it does not identify a cluster. */
    private static final String LEGACY_DEFAULT_CLUSTER_NAME = "aws-operator";

    private StackOwnership() {}

    /** Returns the reason why the resource may not manage the stack; empty if it may. */
    static Optional<String> ownershipError(DesiredStack desired, StackDescription.Stack stack) {
        KubeObject resource = desired.resource;
        String name = stack.name();
        String owner = ObjectRef.key(tag(stack, "Namespace"), tag(stack, "ResourceName"));
        boolean tagged = stack.tags().containsKey("ResourceName");
        if (tagged && !owner.equals(ObjectRef.key(resource.namespace(), resource.name()))) {
            return Optional.of(
                    "the stack %s belongs to the resource %s. Give this one another name.".formatted(name, owner));
        }
        OwnerLabels labels = ownerLabels(desired, stack);
        boolean recordedInStatus = stack.id().equals(desired.storedStatus.stackID())
                && List.of("", resource.uid())
                        .contains(desired.memory().originOrUnknown().ownerUid());
        ResourceIdentity.Claim claim =
                isNamedFor(desired, stack) ? desired.intent.identity().claim(labels) : ResourceIdentity.Claim.FOREIGN;
        if (claim == ResourceIdentity.Claim.OWN
                || (tagged && madeByThisResource(desired, stack))
                || (recordedInStatus && isNamedFor(desired, stack))) {
            return Optional.empty();
        }
        // With the AWS Service Operator's CRDs, any user could write status.stackID. So a recorded ID alone proves
        // ownership only in a namespace of drover.stacks.trusted-namespaces.
        boolean trusted = desired.policy.trusts(resource.namespace());
        if (trusted
                && (recordedInStatus
                        || (desired.intent.adopt() && labels.clusterId().isEmpty()))) {
            return Optional.empty();
        }
        if (claim == ResourceIdentity.Claim.UNPROVEN) {
            return Optional.of(
                    ("the stack %s was made for a resource of this name, but nothing shows that this cluster made it. %s"
                                    + " If both clusters run, give each a drover.cluster-name of its own.")
                            .formatted(name, ResourceIdentity.howToConfirm(labels)));
        }
        if (!labels.clusterId().isEmpty()) {
            return Optional.of("the stack %s belongs to a resource of the cluster %s, and is left alone. %s"
                    .formatted(name, labels.clusterName(), ResourceIdentity.howToConfirm(labels)));
        }
        return Optional.of("the stack %s was made by %s and is left alone. To take it over, set %s to \"true\"%s."
                .formatted(
                        name,
                        tagged ? "another cluster" : "another tool",
                        UserIntent.ADOPT,
                        trusted ? "" : " and have this namespace added to drover.stacks.trusted-namespaces"));
    }

    static boolean madeByThisResource(DesiredStack desired, StackDescription.Stack stack) {
        return desired.resource.uid().equals(stack.tags().get(ManagedObjectLabels.OWNER)) && madeByDrover(stack);
    }

    static boolean madeByDrover(StackDescription.Stack stack) {
        return stack.tags().containsKey(ManagedObjectLabels.OWNER)
                && !stack.tags().containsKey(INHERITED_TAG);
    }

    /**
     * Returns the tags for the stack's next update, which add this cluster's ownership labels; empty if the stack has
     * those labels already. A stack that the resource may manage only because its namespace is trusted gets no labels,
     * so that the resource loses the stack when the namespace stops being trusted.
     */
    static Map<String, String> updatedTags(DesiredStack desired, StackDescription.Stack stack) {
        OwnerLabels own = desired.intent.identity().labels();
        boolean alreadyTagged = own.clusterId().equals(tag(stack, OwnerLabels.CLUSTER_ID))
                && own.clusterName().equals(tag(stack, OwnerLabels.CLUSTER_NAME));
        if (alreadyTagged || !isNamedFor(desired, stack)) {
            return Map.of();
        }
        Map<String, String> tags = new TreeMap<>(stack.tags());
        // AWS reserves these tags, and refuses a request that sets them.
        tags.keySet().removeIf(key -> key.startsWith("aws:"));
        tags.putAll(own.asLabels());
        if (!madeByDrover(stack)) {
            tags.put(INHERITED_TAG, "true");
        }
        return tags;
    }

    /**
     * Whether the stack was created for a resource of this kind, namespace and name. The tags hold the namespace and
     * the name, but only the stack's name holds the kind.
     */
    private static boolean isNamedFor(DesiredStack desired, StackDescription.Stack stack) {
        return stack.tags().containsKey("ResourceName") && DesiredStack.matchesName(desired.resource, stack.stackId());
    }

    /**
     * Reads the ownership labels from the stack's tags. If no label gives the cluster's name, the tag {@code
     * ClusterName} is used, which holds the prefix of the stack's name. A stack of the AWS Service Operator has no
     * resource UID either, so the stack's own UUID takes the place of that UID.
     */
    private static OwnerLabels ownerLabels(DesiredStack desired, StackDescription.Stack stack) {
        OwnerLabels labels = OwnerLabels.read(key -> tag(stack, key));
        if (!labels.clusterName().isEmpty()) {
            return labels;
        }
        String prefix = tag(stack, "ClusterName");
        String clusterName = desired.intent.identity().labels().clusterName();
        // A prefix does not identify a cluster if it is the AWS Service Operator's default, or if it is configured
        // separately from the cluster's name. Any number of clusters may share such a prefix.
        boolean ambiguous = prefix.equals(clusterName)
                ? prefix.equals(LEGACY_DEFAULT_CLUSTER_NAME)
                : prefix.equals(desired.policy.prefix());
        return new OwnerLabels(
                labels.uid().isEmpty() ? stack.stackId().uuid() : labels.uid(), "", ambiguous ? "" : prefix, "");
    }

    private static String tag(StackDescription.Stack stack, String key) {
        return stack.tags().getOrDefault(key, "");
    }
}

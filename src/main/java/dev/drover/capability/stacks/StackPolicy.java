package dev.drover.capability.stacks;

import java.time.Duration;
import java.util.List;

/**
 * This record holds the settings on which the decisions of {@link StackFunctions} depend.
 *
 * @param prefix the first part of each stack's name, and the value of its {@code ClusterName} tag
 * @param region the region of the stacks that have no AwsAccount
 * @param serviceRole the service role of those stacks, or "" if the setting is unset
 * @param trustedNamespaces the namespaces that may hold custom templates, adopt stacks and use dynamic references
 * @param defaultNamespace the namespace in which a custom template is looked up if the resource names no namespace
 * @param bucket the S3 bucket for copies of custom templates, or "" if the setting is unset
 * @param ownQueuesAndTopic the names of Drover's notification queues, and of the user's topic for them
 * @param driftInterval zero if drift is detected only on request
 */
public record StackPolicy(
        String prefix,
        String region,
        String serviceRole,
        List<String> trustedNamespaces,
        String defaultNamespace,
        String bucket,
        List<String> ownQueuesAndTopic,
        boolean requireAccount,
        Duration driftInterval) {

    boolean trusts(String namespace) {
        return trustedNamespaces.contains(namespace);
    }

    /** Whether Drover itself uses a bucket, a queue or a topic of this name, in any shard. */
    boolean reserves(String name, List<StackKind> kinds) {
        return name.equals(bucket)
                || name.startsWith(prefix + "-cloudformation")
                || ownQueuesAndTopic.contains(name)
                || kinds.stream().anyMatch(kind -> name.equals(prefix + "-" + kind.type()));
    }
}

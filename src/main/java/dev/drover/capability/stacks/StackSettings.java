package dev.drover.capability.stacks;

import dev.drover.component.model.object.ShardLabels;
import dev.drover.settings.SettingRule;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.springframework.boot.convert.DurationUnit;

/** This record holds the settings {@code drover.stacks.*}, which {@code application.yaml} describes. */
public record StackSettings(
        String region,
        String prefix,
        String queue,
        String deadLetterQueue,
        String topic,
        String serviceRole,
        List<String> trustedNamespaces,
        String defaultNamespace,
        String bucket,
        int attempts,
        @DurationUnit(ChronoUnit.SECONDS) Duration retryDelay,
        @DurationUnit(ChronoUnit.SECONDS) Duration poll,
        int requestsPerSecond,
        boolean requireAccount,
        @DurationUnit(ChronoUnit.SECONDS) Duration driftInterval) {
    public StackSettings {
        SettingRule.check(topic.matches("(arn:[-a-z]+:sns:.+)?"), "stacks.topic", topic, "the ARN of an SNS topic");
        SettingRule.check(
                serviceRole.matches("(arn:[-a-z]+:iam:.+)?"),
                "stacks.service-role",
                serviceRole,
                "the ARN of an IAM role");
        trustedNamespaces.forEach(namespace -> SettingRule.namespace("stacks.trusted-namespaces", namespace));
        SettingRule.namespace("stacks.default-namespace", defaultNamespace);
        SettingRule.check(bucket.matches("([-.a-z0-9]{3,63})?"), "stacks.bucket", bucket, "the name of an S3 bucket");
        SettingRule.check(attempts >= 1, "stacks.attempts", attempts, "1 or more");
        SettingRule.check(requestsPerSecond >= 1, "stacks.requests-per-second", requestsPerSecond, "1 or more");
        SettingRule.positive("stacks.retry-delay", retryDelay);
        SettingRule.positive("stacks.poll", poll);
        SettingRule.check(
                driftInterval.isZero() || driftInterval.toSeconds() >= 1,
                "stacks.drift-interval",
                driftInterval,
                "1s or more, or 0");
    }

    /**
     * Returns the settings with the shard's suffix on the queue names, since each shard (one of several Drovers that
     * divide the resources among them) has its own queues.
     */
    StackSettings inShard(String shard) {
        return new StackSettings(
                region,
                prefix,
                ShardLabels.suffixed(queue, shard),
                ShardLabels.suffixed(deadLetterQueue, shard),
                topic,
                serviceRole,
                trustedNamespaces,
                defaultNamespace,
                bucket,
                attempts,
                retryDelay,
                poll,
                requestsPerSecond,
                requireAccount,
                driftInterval);
    }

    /**
     * Validates the region, the prefix and the queue names. The constructor cannot do so, because it also runs while
     * the stacks capability is disabled, and an invalid default, such as an empty region, must not stop Drover in that
     * case.
     */
    void checkNames() {
        SettingRule.check(
                region.matches("[a-z]+(-[a-z0-9]+)+"), "stacks.region", region, "an AWS region, or set AWS_REGION");
        SettingRule.check(
                prefix.matches("[a-zA-Z][-a-zA-Z0-9]{0,58}"),
                "stacks.prefix (or drover.cluster-name)",
                prefix,
                "up to 59 letters, digits and dashes, with a letter first");
        for (String name : List.of(queue, deadLetterQueue)) {
            SettingRule.check(
                    name.matches("[-\\w]{1,80}"),
                    "stacks.queue (or dead-letter-queue)",
                    name,
                    "the name of a standard queue, not its URL");
        }
    }
}

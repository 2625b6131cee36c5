package dev.drover.app.settings;

import dev.drover.component.model.Shard;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.springframework.boot.convert.DurationUnit;

/** {@code drover.stacks.*}. */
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
        int requestsPerSecond) {
    public StackSettings {
        Rule.check(topic.matches("(arn:[-a-z]+:sns:.+)?"), "stacks.topic", topic, "the ARN of an SNS topic");
        Rule.check(
                serviceRole.matches("(arn:[-a-z]+:iam:.+)?"),
                "stacks.service-role",
                serviceRole,
                "the ARN of an IAM role");
        trustedNamespaces.forEach(namespace -> Rule.namespace("stacks.trusted-namespaces", namespace));
        Rule.namespace("stacks.default-namespace", defaultNamespace);
        Rule.check(bucket.matches("([-.a-z0-9]{3,63})?"), "stacks.bucket", bucket, "the name of an S3 bucket");
        Rule.check(attempts >= 1, "stacks.attempts", attempts, "1 or more");
        Rule.check(requestsPerSecond >= 1, "stacks.requests-per-second", requestsPerSecond, "1 or more");
        Rule.positive("stacks.retry-delay", retryDelay);
        Rule.positive("stacks.poll", poll);
    }

    /** Each shard has queues of its own. */
    StackSettings inShard(String shard) {
        return new StackSettings(
                region,
                prefix,
                Shard.suffixed(queue, shard),
                Shard.suffixed(deadLetterQueue, shard),
                topic,
                serviceRole,
                trustedNamespaces,
                defaultNamespace,
                bucket,
                attempts,
                retryDelay,
                poll,
                requestsPerSecond);
    }

    /** These have defaults that do not pass, and matter only if the capability is on. */
    void checkNames() {
        Rule.check(region.matches("[a-z]+(-[a-z0-9]+)+"), "stacks.region", region, "an AWS region, or set AWS_REGION");
        Rule.check(
                prefix.matches("[a-zA-Z][-a-zA-Z0-9]{0,58}"),
                "stacks.prefix (or drover.cluster-name)",
                prefix,
                "up to 59 letters, digits and dashes, with a letter first");
        for (String name : List.of(queue, deadLetterQueue)) {
            Rule.check(
                    name.matches("[-\\w]{1,80}"),
                    "stacks.queue (or dead-letter-queue)",
                    name,
                    "the name of a standard queue, not its URL");
        }
    }
}

package dev.drover.component.cloudformation;

import java.util.List;
import java.util.function.Supplier;

/**
 * How {@code aws2-cloudformation:} talks to AWS. Credentials and endpoints come from the SDK's usual variables.
 *
 * @param prefix leads the names of the topics
 * @param kinds those that get a topic, which change with the routes
 * @param topic the ARN of one topic for all kinds, with which Drover makes no topic or queue; or empty
 * @param serviceRole the ARN of a role for CloudFormation to act as; or empty
 */
public record AwsSettings(
        String region,
        String prefix,
        Supplier<List<String>> kinds,
        String queue,
        String deadLetterQueue,
        String topic,
        String serviceRole,
        int requestsPerSecond) {}

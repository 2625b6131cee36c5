package dev.drover.component.cloudformation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.cloudformation.model.StackNotification;
import dev.drover.component.cloudformation.model.SubscriptionStatus;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sns.model.NotFoundException;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueDoesNotExistException;

/**
 * Sets up the path of CloudFormation's notifications: an SNS topic for each stack kind, the SQS queue that is
 * subscribed to the topics, and its dead-letter queue. It reads first, and writes only what is missing or different.
 */
final class NotificationChannel implements AutoCloseable {
    private static final Instant NEVER_CHECKED = Instant.MIN;

    private static final Duration RECHECK_INTERVAL = Duration.ofHours(1);
    private static final int MAX_RECEIVES = 5;

    private record Queue(String url, String arn, Map<QueueAttributeName, String> attributes) {}

    private final AwsSettings settings;
    private final String ownTopic;
    private final SqsClient sqs;
    private final SnsClient sns;
    private Map<String, String> topics = Map.of();
    private Instant checkedAt = NEVER_CHECKED;
    private volatile boolean setUpAttempted;
    private volatile @Nullable Queue readyQueue;

    /** Takes the ARN of the user's own topic, or "" for Drover to create the topics and the queues. */
    NotificationChannel(AwsSettings settings, String ownTopic, SqsClient sqs, SnsClient sns) {
        this.settings = settings;
        this.ownTopic = ownTopic;
        this.sqs = sqs;
        this.sns = sns;
    }

    /** Returns the ARN of each kind's topic. It first repeats the set-up if an hour has passed or a kind is new. */
    synchronized Map<String, String> topics() {
        List<String> kinds = settings.kinds().get();
        if (!ownTopic.isEmpty()) {
            return kinds.stream().collect(Collectors.toMap(kind -> kind, kind -> ownTopic));
        }
        if (checkedAt.isBefore(Instant.now().minus(RECHECK_INTERVAL))
                || !topics.keySet().containsAll(kinds)) {
            try {
                topics = AwsClientSupport.call(
                        "set up the queue " + settings.queue() + " and its topics", () -> setUp(kinds));
                checkedAt = Instant.now();
            } finally {
                setUpAttempted = true;
            }
        }
        return topics;
    }

    /** Whether Drover has to create the queue, and its first attempt to do so has not ended yet. */
    boolean pending() {
        return ownTopic.isEmpty() && !setUpAttempted;
    }

    private Map<String, String> setUp(List<String> kinds) {
        Queue deadLetterQueue = ensureQueue(settings.deadLetterQueue(), Duration.ofDays(14));
        Queue queue = ensureQueue(settings.queue(), Duration.ofDays(1));
        // The topics are in the queue's region and account, so their ARNs can be derived from the queue's ARN.
        String topicArnPrefix =
                queue.arn().substring(0, queue.arn().lastIndexOf(':') + 1).replace(":sqs:", ":sns:");
        Map<String, String> arns = new TreeMap<>();
        kinds.forEach(kind -> arns.put(kind, topicArnPrefix + settings.prefix() + "-" + kind));

        // Without this policy, SNS silently drops every message.
        ensureAttribute(
                queue,
                QueueAttributeName.POLICY,
                Map.of(
                        "Version",
                        "2012-10-17",
                        "Id",
                        queue.arn() + "/" + settings.prefix() + "-policy",
                        "Statement",
                        List.of(Map.of(
                                "Effect", "Allow",
                                "Principal", Map.of("Service", "sns.amazonaws.com"),
                                "Action", "sqs:SendMessage",
                                "Resource", queue.arn(),
                                "Condition",
                                        Map.of("ArnEquals", Map.of("aws:SourceArn", List.copyOf(arns.values())))))));
        ensureAttribute(
                queue,
                QueueAttributeName.REDRIVE_POLICY,
                Map.of("deadLetterTargetArn", deadLetterQueue.arn(), "maxReceiveCount", MAX_RECEIVES));
        arns.values().stream().filter(topic -> !subscribed(topic, queue)).forEach(topic -> {
            sns.createTopic(request -> request.name(topic.substring(topicArnPrefix.length())));
            sns.subscribe(request -> request.topicArn(topic).protocol("sqs").endpoint(queue.arn()));
        });
        readyQueue = queue;
        return arns;
    }

    /** Whether the queue has been set up, so that {@link #receive} can be called. */
    boolean ready() {
        return readyQueue != null;
    }

    /**
     * Waits for messages, and deletes each that the handler accepts. Any other message comes again, until SQS moves it
     * to the dead-letter queue. So does a message that is not about a stack of the queue's own account and region, since
     * whoever controls one account must not be able to speak for the stacks of another.
     */
    void receive(Predicate<Message> handler) {
        Queue queue = requireNonNull(readyQueue);
        List<Message> messages = AwsClientSupport.call(
                "read " + queue.arn(),
                () -> sqs.receiveMessage(request -> request.queueUrl(queue.url())
                                .maxNumberOfMessages(10)
                                .waitTimeSeconds(20))
                        .messages());
        for (Message message : messages) {
            if (isAboutOwnStack(message.body(), queue) && handler.test(message)) {
                AwsClientSupport.call(
                        "delete a message of " + queue.arn(),
                        () -> sqs.deleteMessage(
                                request -> request.queueUrl(queue.url()).receiptHandle(message.receiptHandle())));
            }
        }
    }

    private static boolean isAboutOwnStack(String body, Queue queue) {
        try {
            StackId stack = StackNotification.parse(body).stackId();
            return queue.arn().contains(":%s:%s:".formatted(stack.region(), stack.account()));
        } catch (DroverException notANotification) {
            return false;
        }
    }

    /** An error is part of the result, because a subscription works whether or not Drover may look at it. */
    SubscriptionStatus subscription(String arn) {
        try {
            Map<String, String> attributes = AwsClientSupport.call(
                    "read the subscription",
                    () -> sns.getSubscriptionAttributes(request -> request.subscriptionArn(arn))
                            .attributes());
            return new SubscriptionStatus("true".equals(attributes.get("PendingConfirmation")), /* error= */ "");
        } catch (DroverException e) {
            return new SubscriptionStatus(/* pending= */ false, DroverException.describe(e));
        }
    }

    private Queue ensureQueue(String name, Duration retention) {
        String url = ensureQueueUrl(name, retention);
        Map<QueueAttributeName, String> attributes = sqs.getQueueAttributes(
                        request -> request.queueUrl(url).attributeNames(QueueAttributeName.ALL))
                .attributes();
        return new Queue(url, requireNonNull(attributes.get(QueueAttributeName.QUEUE_ARN)), attributes);
    }

    private String ensureQueueUrl(String name, Duration retention) {
        try {
            return sqs.getQueueUrl(request -> request.queueName(name)).queueUrl();
        } catch (QueueDoesNotExistException e) {
            Map<QueueAttributeName, String> attributes =
                    Map.of(QueueAttributeName.MESSAGE_RETENTION_PERIOD, Long.toString(retention.toSeconds()));
            return sqs.createQueue(request -> request.queueName(name).attributes(attributes))
                    .queueUrl();
        }
    }

    private void ensureAttribute(Queue queue, QueueAttributeName attribute, Map<String, Object> desired) {
        try {
            if (desired.equals(
                    Json.parse(queue.attributes().getOrDefault(attribute, "{}").getBytes(UTF_8), Object.class))) {
                return;
            }
        } catch (IOException notJson) {
            // An attribute that is not JSON differs from the desired value, so it is overwritten.
        }
        sqs.setQueueAttributes(
                request -> request.queueUrl(queue.url()).attributes(Map.of(attribute, Json.text(desired))));
    }

    private boolean subscribed(String topic, Queue queue) {
        try {
            return sns.listSubscriptionsByTopicPaginator(request -> request.topicArn(topic)).subscriptions().stream()
                    .anyMatch(subscription -> subscription.endpoint().equals(queue.arn()));
        } catch (NotFoundException e) {
            return false;
        }
    }

    @Override
    public void close() {
        sns.close();
        sqs.close();
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.cloudformation.AccountRegion;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * Tests the stacks capability in other AWS set-ups: with moto's CloudFormation in place of the fake, with a topic and a
 * queue that the user supplies, and with AWS unreachable.
 */
@Slow
class StackOtherAwsIT extends StacksTestBase {

    @Override
    @BeforeEach
    void startOperator() {
        TestCluster.stopOperator();
    }

    @Test
    void eachKindThatMotoSupportsIsCreatedAndDeleted() {
        TestCluster.operator(
                AWS.motoEnvironment(),
                "--drover.capabilities=stacks",
                "--drover.namespaces=" + namespace,
                "--drover.stacks.poll=1s");
        Map<Resource, String> outputs = Map.of(
                new Resource("S3Bucket", namespace, "moto-files").create(""), "bucketARN",
                new Resource("SQSQueue", namespace, "queue").create(""), "queueURL",
                new Resource("SNSTopic", namespace, "topic").create(""), "topicARN",
                new Resource("DynamoDB", namespace, "table").create("hashAttribute: {name: id}"), "tableARN",
                new Resource("ECRRepository", namespace, "images").create(""), "repositoryName");

        outputs.forEach(
                (resource, output) -> assertThat(resource.awaitReady().stored().text("output", output))
                        .as(resource.kind())
                        .hasSizeGreaterThan(4));
        List<String> ids = outputs.keySet().stream()
                .map(resource -> resource.stored().text("status", "stackID"))
                .toList();
        outputs.keySet()
                .forEach(resource ->
                        resource.annotate("deletion-policy", "delete").delete().awaitGone());

        CloudFormationClient moto = AWS.client(CloudFormationClient.builder());
        assertThat(ids)
                .map(id -> moto.describeStacks(request -> request.stackName(id))
                        .stacks()
                        .get(0)
                        .stackStatusAsString())
                .containsOnly("DELETE_COMPLETE");
    }

    @Test
    void anExistingTopicAndQueueAreUsedAndAMessageStaysUntilItIsHandled() {
        SqsClient sqs = AWS.client(SqsClient.builder());
        SnsClient sns = AWS.client(SnsClient.builder());
        String queue = sqs.createQueue(
                        request -> request.queueName("own").attributesWithStrings(Map.of("VisibilityTimeout", "1")))
                .queueUrl();
        String topic = sns.createTopic(request -> request.name("own")).topicArn();
        sns.subscribe(request -> request.topicArn(topic)
                .protocol("sqs")
                .endpoint(topic.replace(":sns:", ":sqs:"))
                .attributes(Map.of("RawMessageDelivery", "true")));
        Path routes =
                TestCluster.WORKSPACE.write("gated/notify.camel.yaml", """
                - route:
                    id: stacks-notify
                    from:
                      uri: direct:stacks-notify
                      steps:
                        - to: kube:get?type=configmaps&name=gate&namespace=${body[metadata][namespace]}&output=gate
                        - filter:
                            simple: ${variable.gate} == null
                            steps:
                              - throwException: {exceptionType: java.io.IOException, message: the gate is shut}
                        - to: reconcile:wake?object=${body}
                """).getParent();
        operator = TestCluster.operator(
                AWS.environment(),
                "--drover.capabilities=stacks",
                "--drover.namespaces=" + namespace,
                "--drover.routes.dir=" + routes,
                "--drover.stacks.topic=" + topic,
                "--drover.stacks.queue=own",
                "--drover.stacks.poll=1h",
                "--drover.stacks.service-role=arn:aws:iam::123456789012:role/stacks");

        // The stack completes only once Drover is at rest, so that nothing but a notification can tell Drover of it.
        Resource cache = cache("a");
        CLOUD.setPaused(cache.stack(), true);
        cache.create("");
        eventually(() -> {
            assertThat(cache.stored().text("status", "resourceStatus")).isEqualTo("CREATE_IN_PROGRESS");
            assertThat(operator.log()).contains("Failed delivery");
            assertThat(operator.metric("drover_queue_depth") + operator.metric("drover_running"))
                    .isZero();
        });
        CLOUD.setPaused(cache.stack(), false);
        eventually(() -> assertThat(CLOUD.status(cache.stack())).isEqualTo("CREATE_COMPLETE"));
        eventually(() -> assertThat(operator.log().split("Failed delivery", -1))
                .as("each of the stack's four events is delivered more than once")
                .hasSizeGreaterThan(8));
        assertThat(cache.stored().text("status", "resourceStatus")).isEqualTo("CREATE_IN_PROGRESS");

        ADMIN.kubectl("create", "configmap", "gate", "--namespace", namespace);
        cache.awaitReady();
        assertThat(CLOUD.role(cache.stack())).endsWith(":role/stacks");
        // A role in the same account and region shares the user's topic, and leaves the user's queue as it is.
        TestCluster.apply("""
                {apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: same},
                 spec: {roleARN: 'arn:aws:iam::123456789012:role/team', regions: [%s], namespaces: [%s]}}
                """.formatted(AccountRegion.DEFAULT.region(), namespace));
        ADMIN.kubectl("wait", "awsaccounts/same", "--for=condition=Ready", "--timeout=60s");
        assertThat(cache("b").create("").awaitReady().stored().text("status", "memory", "account"))
                .isEqualTo("same");
        ADMIN.kubectl("delete", "awsaccounts/same");
        assertThat(sqs.getQueueAttributes(request -> request.queueUrl(queue).attributeNamesWithStrings("All"))
                        .attributesAsStrings())
                .doesNotContainKeys("Policy", "RedrivePolicy");
        assertThat(sqs.listQueues(request -> request.queueNamePrefix("own")).queueUrls())
                .containsExactly(queue);
    }

    @Test
    void withAwsUnreachableDroverStartsSaysSoAndInstallsAddOns() {
        Map<String, String> nowhere = new HashMap<>(AWS.motoEnvironment());
        nowhere.put("AWS_ENDPOINT_URL", "http://127.0.0.1:" + Loopback.freePort());
        operator = TestCluster.operator(
                nowhere,
                "--drover.capabilities=auto",
                "--drover.namespaces=" + namespace,
                "--drover.addons.member=true");

        assertThat(cache("a").create("").awaitReason("Error")).contains("AWS does not answer");
        TestCluster.apply("""
                {apiVersion: hotplug.kubecube.io/v1, kind: Hotplug, metadata: {name: common},
                 spec: {component: [{name: a, namespace: %s, status: enabled, pkgName: probe-1.0.0.tgz}]}}
                """.formatted(namespace));
        ADMIN.kubectl("wait", AddonsTestBase.HOTPLUGS + "/common", "--for=condition=Ready", "--timeout=60s");
        ADMIN.kubectl("delete", AddonsTestBase.HOTPLUGS + "/common");
        eventually(() -> assertThat(operator.log())
                .contains("Route stacks-notifications-entry keeps trying")
                .doesNotContain("\tat "));
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Receiver;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** The recipes, dropped into a running operator. */
class EditingRecipesIT extends EditingCase {
    @Test
    void aDeletionWaitsForTheApprovalServiceWhoseTokenComesFromASecret() throws IOException {
        ADMIN.kubectl("delete", "secret", "approval", "--namespace=default", "--ignore-not-found");
        assertThat(refused(recipes("approval-service")))
                .contains("approval-service.camel.yaml:13: There is no Secret approval");
        setToken("first-token");
        use(recipes("approval-service"));
        RECEIVER.answer("/approvals", 403);

        StacksCase.Resource queue = queue("orders").create("").awaitReady().delete();
        assertThat(queue.awaitReason("AwaitingApproval")).contains("answers 403");
        assertThat(queue.effects()).containsExactly("CreateStack");
        Receiver.Call call = RECEIVER.calls("/approvals").get(0);
        assertThat(call.json()).containsEntry("name", "orders");
        assertThat(call.headers()).containsEntry("authorization", "Bearer first-token");

        setToken("second-token");
        eventually(() -> assertThat(RECEIVER.calls("/approvals"))
                .last()
                .satisfies(last -> assertThat(last.headers()).containsEntry("authorization", "Bearer second-token")));
        RECEIVER.answer("/approvals", 200);
        ADMIN.kubectl("annotate", "sqsqueue", "orders", "--namespace", namespace, "drover.dev/retry=approved");
        queue.awaitGone();
    }

    @Test
    void aNewAwsKindGetsItsStackAndItsTransitionsArePublished() throws IOException {
        SqsClient sqs = StacksCase.AWS.client(SqsClient.builder());
        String inbox = sqs.createQueue(request -> request.queueName(namespace)).queueUrl();
        String arn = sqs.getQueueAttributes(
                        request -> request.queueUrl(inbox).attributeNames(QueueAttributeName.QUEUE_ARN))
                .attributes()
                .get(QueueAttributeName.QUEUE_ARN);
        StacksCase.AWS
                .client(SnsClient.builder())
                .subscribe(request -> request.topicArn(TOPIC)
                        .protocol("sqs")
                        .endpoint(arn)
                        .attributes(Map.of("RawMessageDelivery", "true")));
        use(recipes("log-group", "sns-transitions"));

        Managed group = new Managed(TestCluster.CLUSTER, "loggroups.service-operator.aws", namespace, "audit");
        group.create(Fixtures.object("spec: {retentionInDays: 90}"));
        group.awaitReady();

        assertThat(StacksCase.CLOUD.parameters("pivot-loggroup-audit-" + namespace))
                .containsEntry("RetentionInDays", "90");
        eventually(() -> assertThat(
                        sqs.receiveMessage(request -> request.queueUrl(inbox)).messages())
                .anySatisfy(message -> assertThat(Fixtures.object(message.body()))
                        .containsEntry("kind", "LogGroup")
                        .containsEntry("state", "Ready")));
        ADMIN.kubectl("delete", "loggroup", "audit", "--namespace", namespace);
    }

    @Test
    void aFailedStackIsKeptUntilTheOverrideIsRemoved() throws IOException {
        use(recipes("keep-failed-stacks"));

        StacksCase.Resource queue = queue("doomed")
                .failNext(dev.drover.sandbox.cloudformation.Fault.CREATE, "no quota")
                .create("");
        assertThat(queue.awaitReason("KeptForReview")).contains("no quota");
        assertThat(queue.effects()).containsExactly("CreateStack");

        use(Map.of());
        eventually(() -> assertThat(queue.effects()).contains("DeleteStack"));
        queue.delete().awaitGone();
    }

    @Test
    void aWhollyNewKindIsReconciled() throws IOException {
        use(recipes("pod-budget"));

        budget("team").create(Fixtures.object("spec: {pods: 20}"));
        budget("team").awaitReady();

        assertThat(budget("team").find("resourcequotas", "team").orElseThrow().text("spec", "hard", "pods"))
                .isEqualTo("20");
        ADMIN.kubectl("delete", BUDGETS, "team", "--namespace", namespace);
    }
}

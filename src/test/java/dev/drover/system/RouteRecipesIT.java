package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Tests the recipes in {@code examples/routes} by adding them to a running operator. */
class RouteRecipesIT extends RouteEditingTestBase {
    @Test
    void aDeletionWaitsForTheApprovalServiceWhoseTokenComesFromASecret() throws IOException {
        ADMIN.kubectl("delete", "secret", "approval", "--namespace=default", "--ignore-not-found");
        assertThat(writeRoutesAndAwaitRefusal(recipeFiles("approval-service")))
                .contains("approval-service.camel.yaml:13: There is no Secret approval");
        setToken("first-token");
        activateRoutes(recipeFiles("approval-service"));
        RECEIVER.answer("/approvals", 403);

        StacksTestBase.Resource queue = queue("orders").create("").awaitReady().delete();
        assertThat(queue.awaitReason("AwaitingApproval")).contains("answers 403");
        assertThat(queue.effects()).containsExactly("CreateStack");
        WebhookReceiver.Call call = RECEIVER.calls("/approvals").get(0);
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
    void aRouteChoosesHelmsFlagsAndWhetherANamespaceIsCreated() throws IOException {
        activateRoutes(Map.of("helm.camel.yaml", """
                - route:
                    id: release-helm-policy
                    from:
                      uri: direct:release-helm-policy
                      steps:
                        - setVariable: {name: helmFlags, constant: --cleanup-on-fail --no-hooks}
                        - setVariable: {name: createNamespace, constant: "false"}
                """));
        ChartPackager.packageChart(TestCluster.WORKSPACE, TestCluster.resource("charts/old-crd"));
        String missing = namespace + "-missing";
        applyCommonHotplug(enabledComponent("a", "namespace: " + missing + ", pkgName: old-crd-1.0.0.tgz, crds: skip"));
        eventually(() ->
                assertThat(Json.text(storedHotplug("common").at("status"))).contains("not found"));
        assertThat(TestCluster.get("namespaces", "", missing)).isEmpty();

        ADMIN.kubectl("create", "namespace", missing);
        ADMIN.kubectl("annotate", "hotplug", "common", "drover.dev/retry=created");
        awaitReady();
        assertThat(TestCluster.get("customresourcedefinitions.apiextensions.k8s.io", "", "gizmos.jobs.drover.test"))
                .isEmpty();
    }

    @Test
    void aNewAwsKindGetsItsStackAndItsTransitionsArePublished() throws IOException {
        SqsClient sqs = StacksTestBase.AWS.client(SqsClient.builder());
        String inbox = sqs.createQueue(request -> request.queueName(namespace)).queueUrl();
        String arn = sqs.getQueueAttributes(
                        request -> request.queueUrl(inbox).attributeNames(QueueAttributeName.QUEUE_ARN))
                .attributes()
                .get(QueueAttributeName.QUEUE_ARN);
        StacksTestBase.AWS
                .client(SnsClient.builder())
                .subscribe(request -> request.topicArn(TOPIC)
                        .protocol("sqs")
                        .endpoint(arn)
                        .attributes(Map.of("RawMessageDelivery", "true")));
        activateRoutes(recipeFiles("log-group", "sns-transitions"));

        ManagedResource group =
                new ManagedResource(TestCluster.CLUSTER, "loggroups.service-operator.aws", namespace, "audit");
        group.create(Fixtures.object("spec: {retentionInDays: 90}"));
        group.awaitReady();

        assertThat(StacksTestBase.CLOUD.parameters("pivot-loggroup-audit-" + namespace))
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
        activateRoutes(recipeFiles("keep-failed-stacks"));

        StacksTestBase.Resource queue = queue("doomed")
                .failNext(dev.drover.sandbox.cloudformation.StackFault.CREATE, "no quota")
                .create("");
        assertThat(queue.awaitReason("KeptForReview")).contains("no quota");
        assertThat(queue.effects()).containsExactly("CreateStack");

        activateRoutes(Map.of());
        eventually(() -> assertThat(queue.effects()).contains("DeleteStack"));
        queue.delete().awaitGone();
    }

    @Test
    void aReleaseWithNoLimitsIsStalledAndThenGetsTheDefaultValueWithNoSecondUpgrade() throws IOException {
        activateRoutes(recipeFiles("require-limits", "default-values"));
        applyCommonHotplug(withEnv("a", "size: 1"));
        assertThat(awaitReason("NoResourceLimits").stalled()).isTrue();
        assertThat(releaseHistory("a")).isEmpty();

        applyCommonHotplug(withEnv("a", "resources: {limits: {cpu: 1}}"));
        awaitReady();
        annotateCommonHotplug("drover.dev/retry=again");
        eventually(() -> assertThat(storedHotplug("common").text("status", "lastHandledRetry"))
                .isEqualTo("again"));
        awaitReady();

        assertThat(renderedValues("a")).contains("\"podLabels\":{\"team\":\"platform\"}", "\"cpu\":1");
        assertThat(releaseHistory("a")).containsExactly("1 deployed");
    }

    @Test
    void anAmendedStackIsNotUpdatedAgainAndARouteDecidesWhatNeedsApproval() throws IOException {
        Map<String, String> files = new HashMap<>(recipeFiles("approve-in-production"));
        files.replaceAll((name, text) -> text.replace("'production'", "'" + namespace + "'"));
        files.put("amend.camel.yaml", """
                - route:
                    id: amend-new-stack
                    from:
                      uri: hook:before-stack-create
                      steps:
                        - setVariable: {name: change, constant: "{tags: {team: shop}, parameters: {DelaySeconds: 7}}"}
                        - to: reconcile:amend?overrides=${variable.change}
                - route:
                    id: amend-change-set
                    from:
                      uri: hook:before-stack-change-set
                      steps:
                        - setVariable: {name: change, constant: "parameters: {DelaySeconds: 8}"}
                        - to: reconcile:amend?overrides=${variable.change}
                """);
        activateRoutes(files);

        StacksTestBase.Resource queue =
                queue("amended").create("delaySeconds: 1").awaitReady();
        assertThat(queue.effects()).containsExactly("CreateStack");
        assertThat(StacksTestBase.CLOUD.parameters(queue.stack())).containsEntry("DelaySeconds", "7");

        assertThat(queue.edit("delaySeconds: 2").approve()).contains("replaces and removes nothing");
        queue.awaitReady();
        assertThat(queue.effects()).containsExactly("CreateStack", "CreateChangeSet", "ExecuteChangeSet");
        assertThat(StacksTestBase.CLOUD.parameters(queue.stack())).containsEntry("DelaySeconds", "8");
        assertThat(StacksTestBase.CLOUD.tags(queue.stack())).containsEntry("team", "shop");
        queue.delete().awaitGone();
    }

    @Test
    void aCustomKindGetsItsReleaseWithTheAttemptsThatARouteAllows() throws IOException {
        ADMIN.kubectl("create", "clusterrolebinding", namespace, "--clusterrole=drover-websites", "--user=operator");
        Map<String, String> files = new HashMap<>(recipeFiles("attempts-by-namespace"));
        files.putAll(recipeFiles("own-release"));
        ChartPackager.packageExamples(TestCluster.WORKSPACE);
        activateRoutes(files);
        ManagedResource site = new ManagedResource(TestCluster.CLUSTER, "websites.example.com", namespace, "front");
        // The install fails while an object of another owner has the name of one of the chart's objects.
        ADMIN.kubectl("create", "configmap", "front", "--namespace", namespace);

        site.create(Fixtures.object("spec: {replicas: 2}"));
        assertThat(site.awaitReason("RetriesExhausted")).contains("helm install fail");
        assertThat(site.statusField("release", "failures", "counts", "Release")).isEqualTo("2");

        files.computeIfPresent(
                "attempts-by-namespace.camel.yaml", (name, text) -> text.replace("'staging'", "'" + namespace + "'"));
        ADMIN.kubectl("delete", "configmap", "front", "--namespace", namespace);
        activateRoutes(files);
        site.awaitReady();
        assertThat(ADMIN.helm("get", "values", "front", "--namespace", namespace))
                .contains("replicas: 2");

        site.annotate("deletion-policy", "retain");
        ADMIN.kubectl("delete", "website", "front", "--namespace", namespace);
        site.create(Fixtures.object("spec: {replicas: 2}"));
        site.awaitReady();
        assertThat(releaseHistory("front")).containsExactly("1 deployed");

        ADMIN.kubectl("delete", "website", "front", "--namespace", namespace);
        assertThat(releaseHistory("front")).isEmpty();
    }

    @Test
    void aWhollyNewKindIsReconciled() throws IOException {
        activateRoutes(recipeFiles("pod-budget"));

        budget("team").create(Fixtures.object("spec: {pods: 20}"));
        budget("team").awaitReady();

        assertThat(budget("team").find("resourcequotas", "team").orElseThrow().text("spec", "hard", "pods"))
                .isEqualTo("20");
        ADMIN.kubectl("delete", BUDGETS, "team", "--namespace", namespace);
    }
}

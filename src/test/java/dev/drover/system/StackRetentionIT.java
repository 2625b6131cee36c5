package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.Tag;

/** Tests what remains after a resource is deleted, and what a resource that is created again takes back. */
class StackRetentionIT extends StacksTestBase {

    @Test
    void tablesBucketsAndRepositoriesStayUnlessTheResourceSaysDelete() {
        List<Resource> kept = List.of(
                resource("DynamoDB", "ledger").create("hashAttribute: {name: id}"),
                resource("S3Bucket", "files").create(""),
                resource("ECRRepository", "images").create(""));
        Resource scratch = resource("DynamoDB", "scratch")
                .create("hashAttribute: {name: id}")
                .annotate("deletion-policy", "delete");
        kept.forEach(Resource::awaitReady);
        scratch.awaitReady().delete();

        kept.forEach(resource -> resource.delete().awaitGone());
        scratch.awaitGone();

        assertThat(kept).allSatisfy(resource -> assertThat(resource.effects()).containsExactly("CreateStack"));
        assertThat(scratch.effects()).containsExactly("CreateStack", "DeleteStack");
        assertThat(TestCluster.get("configmaps", namespace, "scratch")).isEmpty();
    }

    @Test
    void theServiceAndConfigMapOfARetainedStackSurviveEvenAForegroundDeletion() {
        Resource bucket = resource("S3Bucket", "files")
                .create("")
                .annotate("deletion-policy", "retain")
                .awaitReady();
        List<KubeObject> before = List.of(bucket.published("services"), bucket.published("configmaps"));
        assertThat(before).allSatisfy(object -> assertThat(object.owners()).isEmpty());

        ADMIN.kubectl(
                "delete", bucket.type(), "files", "--namespace", namespace, "--cascade=foreground", "--wait=false");
        eventually(() -> assertThat(TestCluster.get(bucket.type(), namespace, "files")
                        .map(KubeObject::finalizers)
                        .orElse(List.of()))
                .doesNotContain("drover.dev/finalizer"));

        assertThat(List.of(bucket.published("services"), bucket.published("configmaps")))
                .isEqualTo(before);
    }

    @Test
    void aRecreatedResourceOfAnyKindReclaimsItsStackWithoutChanges() {
        Map<Resource, String> specs = new LinkedHashMap<>();
        specs.put(resource("SNSSubscription", "first"), "topicName: one, protocol: sqs, endpoint: inbox");
        specs.put(resource("SNSSubscription", "second"), "topicName: two, protocol: sqs, endpoint: inbox");
        specs.put(resource("SNSTopic", "one"), "");
        specs.put(resource("SNSTopic", "two"), "");
        specs.put(resource("SQSQueue", "inbox"), "delaySeconds: 0");
        specs.put(cache("carts"), "vpcSecurityGroupIds: 'sg-1, sg-2'");
        specs.put(resource("S3Bucket", "files"), "versioning: true");
        specs.put(resource("DynamoDB", "ledger"), "hashAttribute: {name: id}");
        specs.put(resource("ECRRepository", "images"), "");
        specs.forEach((resource, spec) -> resource.create(retained(spec)));
        specs.keySet().forEach(Resource::awaitReady);
        Resource first = resource("SNSSubscription", "first");
        Resource second = resource("SNSSubscription", "second");
        Stream.of(first, second)
                .forEach(each -> eventually(
                        () -> assertThat(CLOUD.parameters(each.stack()).get("AllowedTopicARNs"))
                                .contains(",")));
        List<KubeObject> objects = publishedObjects();
        ADMIN.kubectl(
                "delete",
                specs.keySet().stream().map(Resource::type).distinct().collect(Collectors.joining(",")),
                "--all",
                "--namespace",
                namespace,
                "--wait=false");
        specs.keySet().forEach(Resource::awaitGone);
        List<List<String>> effects =
                specs.keySet().stream().map(Resource::effects).toList();

        // One subscription is re-created before the other, and must not remove the other's topic from the policy.
        List<Resource> early = specs.keySet().stream()
                .filter(resource -> !resource.equals(second))
                .toList();
        early.forEach(resource -> resource.create(specs.get(resource)));
        early.forEach(Resource::awaitReady);
        second.create(specs.get(second)).awaitReady();
        first.edit("rollbackCount: 0").awaitReady();

        assertThat(specs.keySet().stream().map(Resource::effects)).isEqualTo(effects);
        assertThat(publishedObjects()).hasSize(5).isEqualTo(objects);
    }

    @Test
    void aRestoredResourceTakesBackItsUnlabelledConfigMapAndAppliesOnlyWhatDiffers() {
        Resource queue = resource("SQSQueue", "jobs")
                .create(retained("delaySeconds: 1, visibilityTimeout: 60"))
                .awaitReady();
        Map<String, Object> data = queue.published("configmaps").object("data");
        queue.delete().awaitGone();
        ADMIN.kubectl("delete", "configmap", "jobs", "--namespace", namespace, "--ignore-not-found");
        TestCluster.apply(Json.text(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "ConfigMap",
                "metadata",
                Map.of("name", "jobs", "namespace", namespace),
                "data",
                data)));
        String restored = queue.published("configmaps").uid();

        queue.create("delaySeconds: 1").awaitReady();

        assertThat(queue.published("configmaps").uid()).isEqualTo(restored);
        assertThat(queue.effects()).containsExactly("CreateStack", "CreateChangeSet", "ExecuteChangeSet");
        assertThat(CLOUD.parameters(queue.stack()))
                .containsEntry("DelaySeconds", "1")
                .containsEntry("VisibilityTimeout", "30");
    }

    @Test
    void changingThePrefixOrRegionCreatesNoSecondStack() throws IOException {
        Resource renamed = resource("SNSTopic", "renamed");
        Map<String, String> identity = Map.of(
                "Namespace", namespace, "ResourceName", "renamed", "ResourceVersion", "1", "ClusterName", "pivot");
        String id = CLOUD.addExistingStack(
                "former-snstopic-renamed-" + namespace,
                Files.readString(Tools.project("routes/stacks/snstopic.template.yaml")),
                identity,
                identity);
        Resource moved = resource("SNSTopic", "moved");
        String backup = "metadata: {annotations: {drover.dev/stack-id: '%s', drover.dev/retry: old}}";

        renamed.create(Fixtures.object(backup.formatted(id)));
        moved.create(Fixtures.object(
                backup.formatted("arn:aws:cloudformation:eu-west-1:123456789012:stack/" + moved.stack() + "/1")));

        assertThat(renamed.awaitReady().stored().text("status", "stackID")).isEqualTo(id);
        assertThat(moved.awaitReason("StackNotFound")).contains("is in another region");
        assertThat(List.of(renamed.effects(), moved.effects())).allMatch(List::isEmpty);
    }

    @Test
    void aRestoredResourceWhoseStackAwsDoesNotKnowWaitsUntilItsAnnotationIsRemoved() {
        Resource topic = resource("SNSTopic", "lost");
        String id = "arn:aws:cloudformation:us-west-2:111122223333:stack/" + topic.stack() + "/1";

        topic.create(Fixtures.object(
                "metadata: {annotations: {drover.dev/stack-id: '%s', drover.dev/retry: old}}".formatted(id)));

        assertThat(topic.awaitReason("StackNotFound")).contains(id, "remove the annotation");
        assertThat(topic.effects()).isEmpty();
        topic.patch(Fixtures.object("metadata: {annotations: {drover.dev/stack-id: null}}"))
                .awaitStatus("CREATE_COMPLETE");
        assertThat(topic.effects()).containsExactly("CreateStack");
    }

    @Test
    void aRecreatedTemplateReclaimsItsCopyButNotTheCopyOfAnotherCluster() {
        createBucket();
        Map<String, Object> data = Map.of("data", Map.of("template", "Resources: {Topic: {Type: AWS::SNS::Topic}}"));
        Resource own = new Resource("CloudFormationTemplate", TRUSTED, "again");
        Resource other = new Resource("CloudFormationTemplate", TRUSTED, "theirs");
        String ownKey = "pivot/platform/again/again";
        String otherKey = "pivot/platform/theirs/theirs";
        try (S3Client s3 = AWS.client(S3Client.builder())) {
            own.create(data)
                    .annotate("deletion-policy", "retain")
                    .awaitReady()
                    .delete()
                    .awaitGone();
            // A second upload would drop this tag.
            s3.putObjectTagging(request -> request.bucket(BUCKET)
                    .key(ownKey)
                    .tagging(tags -> tags.tagSet(
                            Tag.builder().key("first").value("upload").build())));
            s3.putObject(
                    request -> request.bucket(BUCKET)
                            .key(otherKey)
                            .metadata(Map.of(
                                    "drover-dev-uid",
                                    "other",
                                    "drover-dev-cluster-id",
                                    "other",
                                    "drover-dev-cluster-name",
                                    "other")),
                    RequestBody.fromString("theirs"));

            own.create(data).awaitReady();
            assertThat(s3.getObjectTagging(request -> request.bucket(BUCKET).key(ownKey))
                            .tagSet())
                    .hasSize(1);
            other.create(data).awaitReason("ForeignTemplate");
            Stream.of(own, other).forEach(template -> template.delete().awaitGone());

            assertThat(s3.getObjectAsBytes(request -> request.bucket(BUCKET).key(otherKey))
                            .asUtf8String())
                    .isEqualTo("theirs");
        } finally {
            try (S3Client s3 = AWS.client(S3Client.builder())) {
                Stream.of(ownKey, otherKey)
                        .forEach(key -> s3.deleteObject(
                                request -> request.bucket(BUCKET).key(key)));
            }
        }
    }

    private List<KubeObject> publishedObjects() {
        return Stream.of("services", "configmaps")
                .flatMap(type -> TestCluster.api(type).list(namespace, "").stream())
                .filter(object -> !object.name().equals("kube-root-ca.crt"))
                .toList();
    }

    private static Map<String, Object> retained(String spec) {
        return Fixtures.object(
                "{metadata: {annotations: {drover.dev/deletion-policy: retain}}, spec: {%s}}".formatted(spec));
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.Tools;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.spi.Resource;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Tests what each kind's mapping file and template create, and tests custom templates. */
class StackKindsIT extends StacksTestBase {
    private static final String CUSTOM_TEMPLATE = """
            Parameters: {ResourceName: {Type: String}}
            Resources: {Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: %s}}}
            Outputs: {TopicARN: {Value: {Ref: Topic}}}
            """;

    private final S3Client s3 = AWS.client(S3Client.builder());

    @Test
    void cfnLintPassesEveryTemplate() throws IOException {
        try (Stream<Path> files = Files.list(Tools.project("routes/stacks"))) {
            List<Path> templates = files.filter(file -> file.toString().endsWith(".template.yaml"))
                    .toList();
            // cfn-lint's launcher script imports a module that the package lacks, so Python is called directly.
            Stream<String> lint = Stream.of(
                    Tools.aws("python").toString(), "-W", "ignore", "-c", "from cfnlint.runner import main; main()");

            assertThat(templates).hasSize(7);
            assertThat(TestCluster.WORKSPACE.run(
                            AWS.environment(),
                            Stream.concat(lint, templates.stream().map(Path::toString))
                                    .toList()))
                    .isBlank();
        }
    }

    @Test
    void aBucketHasNoLoggingOrLifecycleUnlessAsked() {
        Resource bucket =
                new Resource("S3Bucket", namespace, "my.files").create("").awaitReady();

        assertThat(CLOUD.properties(bucket.stack(), "S3bucket"))
                .doesNotContainKeys("LoggingConfiguration", "LifecycleConfiguration", "AccessControl");
        assertThat(bucket.published("services").text("spec", "externalName"))
                .isEqualTo("my.files.s3.us-west-2.amazonaws.com");
        assertThat(bucket.published("configmaps").object("data"))
                .containsEntry("serviceName", "my-files")
                .containsEntry("region", "us-west-2")
                .containsEntry("websiteURL", "");

        bucket.edit("logging: {enabled: true}, website: {enabled: true}").awaitReady();
        assertThat(CLOUD.properties(bucket.stack(), "LoggingBucket")).containsEntry("BucketName", "my.fileslogging");
        assertThat(bucket.published("configmaps").text("data", "websiteURL")).isNotEmpty();
        // The log bucket is retained, so turning logging on again works only if the bucket has stayed in the stack.
        bucket.edit("logging: {enabled: false}").awaitReady();
        assertThat(CLOUD.properties(bucket.stack(), "S3bucket")).doesNotContainKey("LoggingConfiguration");
        bucket.edit("logging: {enabled: true}").awaitReady();
    }

    @Test
    void theFieldsForProductionReachTheirProperties() {
        Resource table = resource("DynamoDB", "events").create("""
                hashAttribute: {name: id}, billingMode: PAY_PER_REQUEST, timeToLiveAttribute: expires, pointInTimeRecovery: true,
                tags: {team: shop}, attributeDefinitions: [{attributeName: day, attributeType: S}],
                globalSecondaryIndexes: [{indexName: by-day, keySchema: [{attributeName: day, keyType: HASH}], projection: {projectionType: ALL}}]""");
        Resource bucket = resource("S3Bucket", "archive")
                .create("kmsKeyID: the-key, lifecycleRules: [{status: Enabled, expirationInDays: 30}]");
        Resource cache = cache("saved").create("snapshotWindow: '05:00-09:00'");
        Resource topic = resource("SNSTopic", "ordered").create("fifoTopic: true");

        assertThat(Json.text(CLOUD.properties(table.awaitReady().stack(), "DynamoDBTable")))
                .contains(
                        "{\"AttributeName\":\"day\",\"AttributeType\":\"S\"}]",
                        "\"IndexName\":\"by-day\"",
                        "\"AttributeName\":\"expires\"",
                        "\"PointInTimeRecoveryEnabled\":\"true\"")
                .doesNotContain("ProvisionedThroughput");
        assertThat(CLOUD.tags(table.stack())).containsEntry("team", "shop");
        assertThat(Json.text(CLOUD.properties(bucket.awaitReady().stack(), "S3bucket")))
                .contains("\"KMSMasterKeyID\":\"the-key\"", "\"ExpirationInDays\":30");
        assertThat(CLOUD.properties(cache.awaitReady().stack(), "ElastiCacheCluster"))
                .containsEntry("SnapshotRetentionLimit", 1)
                .doesNotContainKey("PreferredMaintenanceWindow");
        assertThat(topic.output("topicARN")).endsWith(".fifo");
    }

    @Test
    void aTableHonoursKeyTypesAndNeedsNoRangeKey() {
        Resource table = new Resource("DynamoDB", namespace, "orders").create("");
        assertThat(table.awaitReason("InvalidSpec")).isEqualTo("spec.hashAttribute.name is not set");

        table.edit("hashAttribute: {name: id, type: 'N'}, readCapacityUnits: 0").awaitReady();
        assertThat(Json.text(CLOUD.properties(table.stack(), "DynamoDBTable")))
                .contains(
                        "\"AttributeDefinitions\":[{\"AttributeName\":\"id\",\"AttributeType\":\"N\"}]",
                        "\"ReadCapacityUnits\":\"5\"");
        assertThat(table.published("configmaps").object("data")).containsOnlyKeys("tableName", "tableARN", "region");
    }

    @Test
    void aDeadLetterQueueHasTheMaximumRetentionPeriod() {
        Resource queue = resource("SQSQueue", "q")
                .create("usedeadletterQueue: true, messageRetentionPeriod: 1209600")
                .awaitReady();

        assertThat(CLOUD.properties(queue.stack(), "MyDeadLetterQueue"))
                .containsEntry("MessageRetentionPeriod", 1209600);
    }

    @Test
    void aDynamicReferenceIsRefusedOutsideATrustedNamespace() {
        String spec = "hashAttribute: {name: '{{resolve:ssm:/theirs}}'}";
        Resource tenant = resource("DynamoDB", "referring").create(spec);
        Resource trusted = new Resource("DynamoDB", TRUSTED, "referring").create(spec);

        assertThat(tenant.awaitReason("InvalidSpec")).startsWith("spec.hashAttribute.name holds a dynamic reference");
        assertThat(tenant.effects()).isEmpty();
        trusted.awaitReady();
    }

    @Test
    void subscriptionsWaitForTheirReferencesAndShareTheQueuesPolicy() {
        Resource first = new Resource("SNSSubscription", namespace, "first")
                .create("topicName: one, protocol: sqs, endpoint: inbox");
        assertThat(first.awaitReason("Waiting")).contains("topicARN", "\"one\"");
        assertThat(first.effects()).isEmpty();

        List<String> topics = Stream.of("one", "two")
                .map(name -> new Resource("SNSTopic", namespace, name)
                        .create("")
                        .awaitReady()
                        .stored()
                        .text("output", "topicARN"))
                .toList();
        new Resource("SNSSubscription", namespace, "web")
                .create("topicName: one, protocol: https, endpoint: 'https://hooks.invalid/a'")
                .awaitReady();
        new Resource("SQSQueue", namespace, "inbox").create("");
        first.awaitReady();

        Resource second = new Resource("SNSSubscription", namespace, "second")
                .create("topicName: two, protocol: sqs, endpoint: inbox")
                .awaitReady();
        Stream.of(first, second)
                .forEach(each ->
                        eventually(() -> assertThat(Json.text(CLOUD.properties(each.stack(), "SQSQueuePolicy")))
                                .contains(topics)));

        String policyId = CLOUD.parameters(first.awaitReady().stack()).get("PolicyId");
        second.annotate("deletion-policy", "retain").delete().awaitGone();
        eventually(() -> assertThat(CLOUD.parameters(first.stack())).doesNotContainEntry("PolicyId", policyId));
        assertThat(CLOUD.parameters(first.stack()).get("AllowedTopicARNs"))
                .as("the retained subscription still delivers")
                .contains(topics);
    }

    @Test
    void aTemplateOfATrustedNamespaceServesAnyNamespaceAndIsCopiedToS3() {
        createBucket();
        Resource topic = new Resource("SNSTopic", namespace, "t")
                .create("cloudFormationTemplateName: shared, cloudFormationTemplateNamespace: " + TRUSTED);
        assertThat(topic.awaitReason("Waiting")).contains("platform/shared");

        Resource template = new Resource("CloudFormationTemplate", TRUSTED, "shared")
                .create(data("one.yaml", CUSTOM_TEMPLATE.formatted("first")))
                .awaitReady();
        assertThat(template.stored().text("output", "url"))
                .isEqualTo("https://s3.us-west-2.amazonaws.com/templates/pivot/platform/shared/one.yaml");
        topic.awaitReady();

        String large = "# " + "padding ".repeat(7000) + "\n" + CUSTOM_TEMPLATE.formatted("second");
        template.patch(data("two.yaml", large)).awaitStatus("UPDATE_COMPLETE");
        eventually(() -> assertThat(CLOUD.properties(topic.stack(), "Topic")).containsEntry("DisplayName", "second"));
        assertThat(keys()).containsExactly("pivot/platform/shared/two.yaml");
        template.delete().awaitGone();
        assertThat(keys()).isEmpty();
    }

    @Test
    void aFailedUploadStaysFailedUntilOneSucceeds() {
        createBucket();
        s3.deleteBucket(request -> request.bucket(BUCKET));
        Resource template = new Resource("CloudFormationTemplate", TRUSTED, "unlucky")
                .create(data("a.yaml", CUSTOM_TEMPLATE.formatted("x")));

        assertThat(template.awaitReason("UploadFailed")).contains("NoSuchBucket");
        assertThat(template.stored().text("status", "resourceStatus")).isEqualTo("UPLOAD_FAILED");

        createBucket();
        template.awaitReady().awaitStatus("UPLOAD_COMPLETE").delete().awaitGone();
    }

    private List<String> keys() {
        return s3.listObjectsV2(request -> request.bucket(BUCKET)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    private static Map<String, Object> data(String key, String template) {
        return Map.of("data", Map.of("key", key, "template", template));
    }
}

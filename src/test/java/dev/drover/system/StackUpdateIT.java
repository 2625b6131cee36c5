package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.sandbox.cloudformation.StackFault;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.spi.Resource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests updates of a live stack. */
class StackUpdateIT extends StacksTestBase {

    @Test
    void anEditWithAnEmptyChangeSetSucceeds() {
        Resource cache =
                cache("a").create("").awaitReady().edit("engine: redis").awaitReady();

        assertThat(cache.effects()).containsExactly("CreateStack", "CreateChangeSet", "DeleteChangeSet");
    }

    @Test
    void aRemovalWaitsForTheApprovalOfThatExactChange() {
        Resource queue = new Resource("SQSQueue", namespace, "q")
                .create("usedeadletterQueue: true")
                .awaitReady();
        String message = queue.edit("usedeadletterQueue: false").awaitReason("ApprovalNeeded");
        assertThat(message).startsWith("the update would remove MyDeadLetterQueue (AWS::SQS::Queue). ");

        queue.edit("fifoQueue: true").annotate("approve-change", approval(message));
        String other = queue.awaitReason("ApprovalNeeded");
        assertThat(other).contains("would replace SQSQueue");
        assertThat(queue.effects()).doesNotContain("ExecuteChangeSet");

        queue.annotate("approve-change", approval(other)).awaitReady();
        assertThat(queue.published("configmaps").object("data")).containsEntry("deadLetterQueueURL", "");
        assertThat(queue.effects())
                .as("the DELETE_COMPLETE of a replaced resource")
                .containsOnlyOnce("CreateStack");
    }

    @Test
    void aConditionalReplacementWaitsForApprovalAndItsRollbackIsSeenThoughTheStacksTimeStays() {
        Resource table = resource("DynamoDB", "keyed")
                .create("hashAttribute: {name: id}")
                .awaitReady();

        assertThat(table.edit("hashAttribute: {name: key}").approve()).contains("might replace DynamoDBTable");

        assertThat(table.awaitReason("UpdateFailed")).contains("a custom-named resource requires replacing");
        assertThat(table.effects()).containsOnlyOnce("ExecuteChangeSet");
    }

    @Test
    void aLowerRetentionWaitsForApproval() {
        Resource queue = resource("SQSQueue", "q")
                .create("messageRetentionPeriod: 1209600")
                .awaitReady();

        assertThat(queue.edit("messageRetentionPeriod: null").approve())
                .contains("would lower spec.messageRetentionPeriod from 1209600 to 345600");
        queue.awaitStatus("UPDATE_COMPLETE").awaitReady();

        assertThat(CLOUD.properties(queue.stack(), "SQSQueue")).containsEntry("MessageRetentionPeriod", "345600");
    }

    @Test
    void aChangeToANestedStackWaitsForApproval() {
        createBucket();
        Resource template = new Resource("CloudFormationTemplate", TRUSTED, "nesting")
                .create(Map.of("data", Map.of("template", """
                Parameters: {FifoQueue: {Type: String, Default: "false"}}
                Resources:
                  Inner:
                    Type: AWS::CloudFormation::Stack
                    Properties: {TemplateURL: "https://templates.invalid/queue", Parameters: {Fifo: {Ref: FifoQueue}}}
                """)));
        Resource queue = resource("SQSQueue", "q")
                .create("cloudFormationTemplateName: nesting, cloudFormationTemplateNamespace: " + TRUSTED)
                .awaitReady();

        assertThat(queue.edit("fifoQueue: true").awaitReason("ApprovalNeeded")).contains("in the nested stack Inner");
        assertThat(queue.effects()).doesNotContain("ExecuteChangeSet");
        template.delete().awaitGone();
    }

    @Test
    void aRolledBackUpdateNamesTheResourceThatFailed() {
        Resource cache = cache("a").create("").awaitReady().failNext(StackFault.UPDATE, "no such node type");

        assertThat(cache.edit("cacheNodeType: wrong").awaitReason("UpdateFailed"))
                .contains("rolled back (ElastiCacheCluster: no such node type)");
    }

    @Test
    void aFailedRollbackIsContinuedOnRetryAndTheStackNeverDeleted() {
        Resource cache = cache("a")
                .create("")
                .awaitReady()
                .failNext(StackFault.UPDATE, "no")
                .failNext(StackFault.ROLLBACK, "stuck");

        assertThat(cache.edit("cacheNodeType: other").awaitReason("StackStuck"))
                .contains("UPDATE_ROLLBACK_FAILED (stuck)");
        cache.annotate("retry", "1").awaitReason("UpdateFailed");
        assertThat(cache.effects()).contains("ContinueUpdateRollback").doesNotContain("DeleteStack");
    }

    @Test
    void aStatusThatTheSdkDoesNotKnowIsReportedAndAFailedUpdateIsRolledBackOnRetry() {
        Resource cache = cache("a").create("").awaitReady();

        CLOUD.forceStatus(cache.stack(), "SOMETHING_NEW");
        cache.awaitStatus("SOMETHING_NEW").awaitReason("UnknownState");
        CLOUD.forceStatus(cache.stack(), "UPDATE_FAILED");
        cache.awaitStatus("UPDATE_FAILED").awaitReason("StackStuck");
        cache.annotate("retry", "1").awaitReady();
        assertThat(cache.effects()).containsExactly("CreateStack", "RollbackStack");
    }

    @ParameterizedTest
    @CsvSource({
        "Silence, AWS does not answer",
        "ExpiredToken, Renew Drover's AWS credentials",
        "AccessDenied, deploy/iam-policy.json"
    })
    void anOutageIsReportedIsNotMistakenForAMissingStackAndLosesNoEdit(String errorCode, String expectedMessage) {
        Resource cache = cache("a").create("").awaitReady();
        CLOUD.setErrorCode(errorCode);

        assertThat(cache.edit("cacheNodeType: later").awaitReason("Error")).contains(expectedMessage);
        assertThat(cache.stored().text("output", "redisEndpointPort")).isEqualTo("6379");

        CLOUD.setErrorCode("");
        cache.awaitReady();
        assertThat(cache.effects()).containsExactly("CreateStack", "CreateChangeSet", "ExecuteChangeSet");
    }

    @Test
    @Slow
    void aCacheOfTheAwsServiceOperatorIsTakenOverWithoutAnUpdateAndKeepsItsValues() throws IOException {
        Resource cache = cache("cache000");
        String stack = "aws-operator-elasticache-cache000-" + namespace;
        Map<String, String> parameters = new HashMap<>(Map.of(
                "Namespace",
                namespace,
                "ResourceName",
                "cache000",
                "ResourceVersion",
                "2894",
                "ClusterName",
                "cache000"));
        parameters.putAll(Map.of(
                "AutoMinorVersionUpgrade",
                "true",
                "CacheNodeType",
                "cache.m4.large",
                "CacheSubnetGroupName",
                "old-group",
                "Engine",
                "redis",
                "EngineVersion",
                "5.0.0",
                "NumCacheNodes",
                "1",
                "Port",
                "6379",
                "VpcSecurityGroupIds",
                "sg-1,sg-2"));
        String id = CLOUD.addExistingStack(
                stack,
                Files.readString(TestCluster.resource("legacy/elasticache.template.yaml")),
                parameters,
                Map.of(
                        "Namespace",
                        namespace,
                        "ResourceName",
                        "cache000",
                        "ResourceVersion",
                        "2894",
                        "ClusterName",
                        "aws-operator"));

        TestCluster.stopOperator();
        ADMIN.kubectl(
                "create",
                "service",
                "externalname",
                "cache000",
                "--namespace",
                namespace,
                "--external-name=cache000.aws.invalid",
                "--tcp=6379");
        String service = cache.published("services").uid();
        KubeObject created = cache.create(Fixtures.object("""
                additionalResources: {services: [""]}
                output: {configurationEndpoint: "", configurationEndpointPort: "", redisEndpointAddress: cache000.aws.invalid, redisEndpointPort: "6379"}
                spec: {autoMinorVersionUpgrade: true, azMode: "", cacheNodeType: cache.m4.large, cacheParameterGroupName: "", cacheSubnetGroupName: old-group,
                       cloudFormationTemplateName: "", cloudFormationTemplateNamespace: "", engine: redis, engineVersion: 5.0.0, numCacheNodes: 1, port: 6379,
                       preferredMaintenanceWindow: "", rollbackCount: 0, snapshotWindow: "", vpcSecurityGroupIds: "sg-1,sg-2"}
                """)).stored();
        TestCluster.api(cache.type())
                .update(
                        created,
                        created.patched(Map.of(
                                "status",
                                Map.of(
                                        "resourceStatus",
                                        "CREATE_COMPLETE",
                                        "resourceStatusReason",
                                        "None",
                                        "stackID",
                                        id))),
                        true);
        startOperator();

        cache.awaitReady();
        assertThat(cache.stored().object("spec")).isEqualTo(created.object("spec"));
        assertThat(cache.published("services").uid()).isEqualTo(service);
        assertThat(Json.text(cache.published("services"))).contains(OwnerLabels.digestOf(created));
        assertThat(CLOUD.calls())
                .filteredOn(call -> call.contains("cache000-" + namespace))
                .allMatch(call -> call.equals("DescribeStacks " + stack));

        cache.edit("cacheNodeType: cache.m5.large, cacheSubnetGroupName: null").awaitReady();
        assertThat(CLOUD.properties(stack, "ElastiCacheCluster"))
                .containsEntry("CacheNodeType", "cache.m5.large")
                .containsEntry("ClusterName", "cache000")
                .containsEntry("CacheSubnetGroupName", "old-group")
                .doesNotContainKey("PreferredMaintenanceWindow");
        eventually(() -> assertThat(TestCluster.events(cache.stored()))
                .anyMatch(event -> event.startsWith("Normal UpdateComplete")));
    }

    private static String approval(String message) {
        return message.substring(message.lastIndexOf('=') + 1);
    }
}

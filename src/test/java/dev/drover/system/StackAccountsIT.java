package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.cloudformation.AccountRegion;
import dev.drover.sandbox.cloudformation.FakeCloudFormation;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.spi.Resource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests Stacks, accounts, drift and import, with moto's STS for the roles. Every reply of the fake CloudFormation in
 * these tests is checked against botocore's model of the API.
 */
class StackAccountsIT extends StacksTestBase {
    private static final AccountRegion PAYMENTS = new AccountRegion("111122223333", "eu-west-1");
    private static final List<FakeCloudFormation.Reply> REPLIES = new CopyOnWriteArrayList<>();
    private static final String KEY_TEMPLATE = """
            Parameters:
              Description: {Type: String}
              Login: {Type: String, NoEcho: true}
            Resources:
              Key: {Type: "AWS::KMS::Key", Properties: {Description: !Ref Description}}
              Role: {Type: "AWS::IAM::Role", DeletionPolicy: Retain, Properties: {AssumeRolePolicyDocument: {Id: !Ref Login}}}
            Outputs:
              KeyArn: {Value: !GetAtt Key.Arn}
              Url: {Value: !Sub "db://${Login}@host"}
            """;

    @BeforeAll
    static void recordReplies() {
        CLOUD.setReplyListener(REPLIES::add);
    }

    @AfterAll
    static void everyReplyFitsBotocoresModel() {
        CLOUD.setReplyListener(reply -> {});
        Path replies = TestCluster.WORKSPACE.write("replies.json", Json.text(REPLIES));

        assertThat(REPLIES).isNotEmpty();
        assertThat(TestCluster.WORKSPACE.run(
                        AWS.environment(),
                        List.of(
                                Tools.aws("python").toString(),
                                TestCluster.resource("aws/check_replies.py").toString(),
                                replies.toString())))
                .isBlank();
    }

    @AfterEach
    void removeAccounts() {
        CLOUD.setHangingAccounts(Set.of());
        ADMIN.kubectl("delete", "awsaccounts", "--all");
    }

    @Test
    void aStackInASecondAccountIsWokenByItsNotificationsAndFeedsAnotherStack() {
        account(
                namespace,
                PAYMENTS,
                "serviceRoleARN: 'arn:aws:iam::111122223333:role/stacks', allowTemplates: true, allowCapabilities: [CAPABILITY_IAM]");
        resource("CloudFormationTemplate", "key").create(Map.of("data", Map.of("template", KEY_TEMPLATE)));
        ADMIN.kubectl(
                "create", "secret", "generic", "login", "--from-literal=Login=canary-login", "--namespace", namespace);
        String fromSecret = "template: {name: key}, parametersFrom: [{parameter: Login, kind: Secret, name: login}";
        Resource keys = resource("Stack", "keys")
                .create(fromSecret + "], parameters: {Description: Orders}, writeOutputsTo: {secretName: keys}");
        Resource second = resource("Stack", "second")
                .create(
                        fromSecret
                                + ", {parameter: Description, kind: Stack, name: keys, valuesKey: KeyArn}], capabilities: [CAPABILITY_IAM]");

        assertThat(keys.awaitReason("Error")).contains("Requires capabilities : [CAPABILITY_IAM]", "spec.capabilities");
        keys.edit("capabilities: [CAPABILITY_IAM]").awaitReady();
        second.awaitReady();

        assertThat(keys.stored().text("status", "stackID"))
                .startsWith("arn:aws:cloudformation:eu-west-1:111122223333:");
        assertThat(CLOUD.role(keys.stack())).endsWith(":role/stacks");
        assertThat(CLOUD.parameters(second.stack()).get("Description"))
                .startsWith("arn:aws:kms:eu-west-1:111122223333:");
        // A change to the template removes a resource that it retains, and the message says that it stays.
        Resource template = resource("CloudFormationTemplate", "key");
        template.patch(Map.of("data", Map.of("template", KEY_TEMPLATE.replaceAll("(?m)^  Role:.*\\n", ""))));
        assertThat(keys.awaitReason("ApprovalNeeded"))
                .contains("would remove Role (AWS::IAM::Role) from the stack, but leave it in AWS");
        assertThat(keys.published("secrets").secretText("Url")).isEqualTo("db://canary-login@host");
        assertThat(Json.text(keys.stored()) + TestCluster.events(keys.stored()) + operator.log())
                .doesNotContain("canary-login");

        second.annotate("deletion-policy", "delete").delete().awaitGone();
        keys.annotate("deletion-policy", "delete").delete().awaitGone();
        assertThat(TestCluster.get("secrets", namespace, "keys")).isEmpty();
    }

    @Test
    void aTableThatExistsIsAConflictUntilItIsImportedAndItsDriftIsNamed() {
        account(namespace, PAYMENTS, "allowImports: [ledger]");
        CLOUD.addUnmanagedResource(PAYMENTS, "AWS::DynamoDB::Table", "ledger");
        Resource table = resource("DynamoDB", "ledger")
                .create("hashAttribute: {name: id}, billingMode: PAY_PER_REQUEST, deletionProtection: true");

        assertThat(table.awaitReason("RetriesExhausted"))
                .contains(
                        "DynamoDBTable: Resource of type 'AWS::DynamoDB::Table' with identifier 'ledger' already exists",
                        "drover.dev/adopt");
        table.annotate("adopt", "true").annotate("retry", "1");
        assertThat(table.approve()).contains("would set DeletionProtectionEnabled, Tags of the imported DynamoDBTable");
        assertThat(table.output("tableName")).isEqualTo("ledger");

        CLOUD.changeByHand(table.stack(), "DynamoDBTable", "BillingMode", "PROVISIONED");
        detectDrift(table, "1");
        eventually(() -> assertThat(table.stored().condition("Drifted").text("message"))
                .isEqualTo("DynamoDBTable.BillingMode is PROVISIONED, not PAY_PER_REQUEST"));
        table.awaitReady();
        CLOUD.deleteByHand(table.stack(), "DynamoDBTable");
        detectDrift(table, "2");
        assertThat(table.awaitReason("Drifted")).startsWith("DynamoDBTable (AWS::DynamoDB::Table) is gone");
    }

    @Test
    void earlyValidationOfAChangeSetNamesItsCause() {
        Resource bucket = resource("S3Bucket", "logged").create("").awaitReady();
        CLOUD.addUnmanagedResource(AccountRegion.DEFAULT, "AWS::S3::Bucket", "loggedlogging");

        assertThat(bucket.edit("logging: {enabled: true}").awaitReason("UpdateFailed"))
                .contains("LoggingBucket: ", "'loggedlogging' already exists");
    }

    @Test
    void anAccountThatHangsDelaysNoOther() {
        String other = TestCluster.newNamespace();
        AccountRegion silent = new AccountRegion("444455556666", "us-east-1");
        account(other, silent, "");
        CLOUD.setHangingAccounts(Set.of(silent.account()));
        // There are more of them than the kind has workers.
        List<Resource> waiting = IntStream.range(0, 10)
                .mapToObj(i -> new Resource("SNSTopic", other, "t" + i).create(""))
                .toList();

        resource("SNSTopic", "quick").create("").awaitReady();

        assertThat(waiting)
                .as("no call has timed out yet")
                .allMatch(topic -> !topic.stored().hasStatus());
        CLOUD.setHangingAccounts(Set.of());
        waiting.forEach(Resource::awaitReady);
    }

    @Slow
    @ParameterizedTest
    @CsvSource({
        "S3Bucket, AWS::S3::Bucket, old-bucket, '', bucketName",
        "SQSQueue, AWS::SQS::Queue, old-queue, 'queueName: old-queue', queueName",
        "SNSTopic, AWS::SNS::Topic, old-topic, 'topicName: old-topic', topicARN",
        "ECRRepository, AWS::ECR::Repository, team/old, 'repositoryName: team/old', repositoryName"
    })
    void eachOtherKindIsImportedOnceItExists(String kind, String type, String name, String spec, String output) {
        account(namespace, PAYMENTS, "allowImports: ['*old*']");
        Resource resource = resource(kind, name.replace('/', '-'))
                .create(Fixtures.object(
                        "{metadata: {annotations: {drover.dev/adopt: 'true'}}, spec: {%s}}".formatted(spec)));
        assertThat(resource.awaitReason("UpdateFailed")).contains("'%s' was not found".formatted(name));

        CLOUD.addUnmanagedResource(PAYMENTS, type, name);
        resource.annotate("retry", "1").approve();

        assertThat(resource.output(output)).endsWith(name);
        resource.annotate("deletion-policy", "delete").delete().awaitGone();
        assertThat(CLOUD.hasResource(PAYMENTS, type, name))
                .as("only a bucket outlives its stack")
                .isEqualTo(kind.equals("S3Bucket"));
    }

    @Slow
    @Test
    void aPlanShowsThePropertiesThatWouldChangeAndWhichReplace() {
        Resource queue = resource("SQSQueue", "jobs").create("").awaitReady();
        Path edit = TestCluster.WORKSPACE.write(namespace + ".yaml", """
                {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: jobs, namespace: %s}, spec: {fifoQueue: true, delaySeconds: 9}}
                """.formatted(namespace));

        assertThat(plan(edit)).contains("would create change set");
        assertThat(queue.effects()).containsExactly("CreateStack");
        assertThat(plan(edit, "--diff"))
                .contains(
                        "replace SQSQueue (AWS::SQS::Queue)",
                        "DelaySeconds: 0 -> 9\n",
                        "FifoQueue: unset -> true (replaces)");
        assertThat(queue.effects()).containsExactly("CreateStack", "CreateChangeSet", "DeleteChangeSet");
    }

    @Slow
    @Test
    void theScriptForAnAccountOfOnesOwnRunsAWholeLife() {
        assertThat(ADMIN.run(Tools.project("examples/stacks/whole-life.sh").toAbsolutePath(), namespace))
                .contains("Every step worked.");
    }

    private static String plan(Path file, String... options) {
        Map<String, String> environment = new HashMap<>(ADMIN.environment());
        environment.putAll(AWS.environment());
        return TestCluster.WORKSPACE.run(
                environment,
                Stream.of(
                                OperatorProcess.droverCommand(TestCluster.WORKSPACE),
                                List.of(
                                        "plan",
                                        "--file",
                                        file.toString(),
                                        "--drover.capabilities=stacks",
                                        "--drover.cluster-name=pivot"),
                                List.of(options))
                        .flatMap(List::stream)
                        .toList());
    }

    /** Asks for a detection, and triggers the reconcile that reads its result, which would otherwise come after 5 s. */
    private static void detectDrift(Resource resource, String request) {
        resource.annotate("detect-drift", request);
        eventually(() -> assertThat(resource.stored().text("status", "memory", "drift", "request"))
                .isEqualTo(request));
        resource.annotate("poke", request);
    }

    private static void account(String forNamespace, AccountRegion location, String moreFields) {
        TestCluster.apply("""
                {apiVersion: drover.dev/v1alpha1, kind: AwsAccount, metadata: {name: %s},
                 spec: {roleARN: 'arn:aws:iam::%s:role/drover', regions: [%s], namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}, %s}}
                """.formatted(forNamespace, location.account(), location.region(), moreFields));
        eventually(() -> assertThat(ResourceProgress.of(TestCluster.get("awsaccounts.drover.dev", "", forNamespace)
                        .orElseThrow()))
                .matches(ResourceProgress::ready));
    }
}

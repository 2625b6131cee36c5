package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Workspace;
import dev.drover.sandbox.cloudformation.FakeCloudFormation;
import dev.drover.sandbox.cloudformation.StackFault;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * This base class runs the operator's jar against a real API server, the moto AWS emulator and the fake CloudFormation.
 * Each test has its own namespace.
 */
abstract class StacksTestBase {
    static final String TRUSTED = "platform";
    static final String BUCKET = "templates";
    static final ClusterSession ADMIN = TestCluster.ADMIN;
    static final LocalAws AWS = new LocalAws(TestCluster.WORKSPACE);
    static final FakeCloudFormation CLOUD = AWS.cloudFormation();

    private static final Map<String, String> PLURALS = Map.of(
            "ElastiCache",
            "elasticaches",
            "S3Bucket",
            "s3buckets",
            "SQSQueue",
            "sqsqueues",
            "SNSTopic",
            "snstopics",
            "SNSSubscription",
            "snssubscriptions",
            "DynamoDB",
            "dynamodbs",
            "ECRRepository",
            "ecrrepositories",
            "CloudFormationTemplate",
            "cloudformationtemplates");

    final String namespace = TestCluster.newNamespace();
    OperatorProcess operator;

    @BeforeAll
    static void createTrustedNamespace() {
        TestCluster.apply("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}".formatted(TRUSTED));
    }

    /** Starts the operator with a fallback poll of an hour, so that only a notification can end a wait. */
    @BeforeEach
    void startOperator() {
        operator = start("--drover.stacks.poll=1h");
    }

    @AfterEach
    void restoreAws() {
        CLOUD.setErrorCode("");
        CLOUD.setDelivery(List::of);
    }

    static OperatorProcess start(String poll) {
        return TestCluster.operator(
                AWS.environment(),
                poll,
                "--drover.capabilities=stacks",
                "--drover.stacks.retry-delay=300ms",
                "--drover.stacks.requests-per-second=200",
                "--drover.stacks.trusted-namespaces=" + TRUSTED,
                "--drover.stacks.default-namespace=" + TRUSTED,
                "--drover.stacks.bucket=" + BUCKET);
    }

    Resource cache(String name) {
        return new Resource("ElastiCache", namespace, name);
    }

    Resource resource(String kind, String name) {
        return new Resource(kind, namespace, name);
    }

    static void createBucket() {
        try (S3Client s3 = AWS.client(S3Client.builder())) {
            if (s3.listBuckets().buckets().stream()
                    .noneMatch(bucket -> bucket.name().equals(BUCKET))) {
                s3.createBucket(request -> request.bucket(BUCKET));
            }
        }
    }

    /** This record gives a test access to one resource, and to its stack in the fake CloudFormation. */
    record Resource(String kind, String namespace, String name) {

        String type() {
            return kind.equals("Stack") ? "stacks.drover.dev" : PLURALS.get(kind) + ".service-operator.aws";
        }

        String stack() {
            return String.join("-", "pivot", kind.toLowerCase(Locale.ROOT), name.replace('.', '-'), namespace);
        }

        Resource create(String spec) {
            return create(Fixtures.object("spec: {" + spec + "}"));
        }

        Resource create(Map<String, Object> fields) {
            TestCluster.api(type())
                    .create(KubeObject.of(Map.of(
                                    "apiVersion",
                                    type().replaceFirst("\\w+\\.", "") + "/v1alpha1",
                                    "kind",
                                    kind,
                                    "metadata",
                                    Map.of("name", name, "namespace", namespace)))
                            .patched(fields));
            return this;
        }

        Resource edit(String spec) {
            return patch(Fixtures.object("spec: {" + spec + "}"));
        }

        Resource annotate(String key, String value) {
            return patch(Map.of("metadata", Map.of("annotations", Map.of("drover.dev/" + key, value))));
        }

        Resource patch(Map<String, Object> patch) {
            eventually(() -> {
                KubeObject before = stored();
                TestCluster.api(type()).update(before, before.patched(patch), patch.containsKey("status"));
            });
            return this;
        }

        Resource delete() {
            ADMIN.kubectl("delete", type(), name, "--namespace", namespace, "--wait=false");
            return this;
        }

        KubeObject stored() {
            return TestCluster.get(type(), namespace, name).orElseThrow();
        }

        Resource awaitReady() {
            eventually(() -> assertThat(ResourceProgress.of(stored())).matches(ResourceProgress::ready));
            return this;
        }

        /** Waits until the Ready condition has this reason, and returns the condition's message. */
        String awaitReason(String reason) {
            AtomicReference<ResourceProgress> progress = new AtomicReference<>();
            eventually(() -> assertThat(progress.updateAndGet(last -> ResourceProgress.of(stored())))
                    .matches(now -> now.reason().equals(reason)));
            return progress.get().message();
        }

        Resource awaitStatus(String status) {
            eventually(
                    () -> assertThat(stored().text("status", "resourceStatus")).isEqualTo(status));
            return this;
        }

        void awaitGone() {
            eventually(
                    () -> assertThat(TestCluster.get(type(), namespace, name)).isEmpty());
        }

        Resource failNext(StackFault fault, String reason) {
            CLOUD.failNext(stack(), fault, reason);
            return this;
        }

        /** Returns the actions that were sent for the resource's stack, without the reads. */
        List<String> effects() {
            return CLOUD.calls().stream()
                    .filter(call -> call.endsWith(" " + stack()) && !call.matches("(Describe|Get).*"))
                    .map(call -> call.replaceFirst(" .*", ""))
                    .toList();
        }

        /**
         * Creates the resource with a stack as the AWS Service Operator would have left it. The template comes from the
         * test resources.
         */
        Resource inherit(String spec, Map<String, String> parameters) {
            Map<String, String> tags = Map.of(
                    "Namespace",
                    namespace,
                    "ResourceName",
                    name,
                    "ResourceVersion",
                    "1",
                    "ClusterName",
                    "aws-operator");
            Map<String, String> all = new HashMap<>(parameters);
            all.putAll(tags);
            String template = Workspace.io(() -> Files.readString(
                    TestCluster.resource("legacy/" + kind.toLowerCase(Locale.ROOT) + ".template.yaml")));
            String id = CLOUD.addExistingStack(stack(), template, all, tags);
            create(spec).awaitReason("ForeignStack");
            // A reconcile in progress may overwrite the patched status, so the patch is repeated until it stays.
            eventually(() -> {
                if (stored().text("status", "stackID").isEmpty()) {
                    patch(Fixtures.object("status: {stackID: '%s', memory: null}".formatted(id)));
                    annotate("poke", stored().resourceVersion());
                }
                assertThat(stored().object("status"))
                        .containsEntry("stackID", id)
                        .containsKey("memory");
            });
            return this;
        }

        /** Approves the update that the resource waits for, and returns the message that described the update. */
        String approve() {
            String message = awaitReason("ApprovalNeeded");
            annotate("approve-change", message.substring(message.lastIndexOf('=') + 1));
            return message;
        }

        String output(String field) {
            return awaitReady().stored().text("output", field);
        }

        KubeObject published(String type) {
            return TestCluster.get(type, namespace, name.replace('.', '-')).orElseThrow();
        }
    }
}

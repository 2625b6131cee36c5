package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.routing.live.StoredRoutes;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.SourceFile;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import dev.drover.testing.MountedFolder;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.services.sns.SnsClient;

/** Runs the operator's jar with every capability, and with a folder of custom routes that each test fills. */
abstract class RouteEditingTestBase extends AddonsTestBase {
    static final String BUDGETS = "podbudgets.example.com";
    static final MountedFolder ROUTES =
            new MountedFolder(TestCluster.WORKSPACE.folder().resolve("live-routes"));
    static final WebhookReceiver RECEIVER = new WebhookReceiver();
    static final String TOPIC = StacksTestBase.AWS
            .client(SnsClient.builder())
            .createTopic(topic -> topic.name("transitions"))
            .topicArn();

    private static final int PORT = Loopback.freePort();

    @BeforeAll
    static void installKinds() {
        ADMIN.kubectl(
                "apply",
                "-f",
                Tools.project("examples/routes/pod-budget/manifests.yaml"),
                "-f",
                Tools.project("examples/routes/own-release/manifests.yaml"),
                "-f",
                Tools.project("examples/routes/log-group/crd.yaml"));
        TestCluster.apply("""
                {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: budgets},
                 subjects: [{kind: User, name: operator}],
                 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: drover-pod-budgets}}""");
    }

    @Override
    @BeforeEach
    void startOperator() {
        operator = TestCluster.operator(
                StacksTestBase.AWS.environment(),
                "--server.port=" + PORT,
                "--drover.capabilities=auto",
                "--drover.metrics.not-ready=100",
                "--drover.routes.dir=" + ROUTES.path(),
                "--drover.stacks.requests-per-second=200",
                "--approval.url=" + RECEIVER.url("/approvals"),
                "--transitions.topic=" + TOPIC);
        createNamespace();
    }

    @AfterEach
    void removeRoutes() throws IOException {
        activateRoutes(Map.of());
    }

    /** Replaces the files in the folder, and waits until they are active and stored. */
    void activateRoutes(Map<String, String> files) throws IOException {
        List<SourceFile> expected = files.entrySet().stream()
                .map(file -> new SourceFile(ROUTES.path().resolve(file.getKey()).toString(), file.getValue()))
                .filter(file ->
                        !List.of(SourceFile.Role.CASES, SourceFile.Role.OTHER).contains(file.role())
                                || file.text().contains("kind: CustomResourceDefinition"))
                .toList();
        ROUTES.replaceFiles(files);
        eventually(() -> {
            assertThat(Json.array(routeHealthDetails().get("faults"))).isEmpty();
            assertThat(StoredRoutes.open(TestCluster.get("secrets", "default", "drover-routes")
                                    .orElseThrow())
                            .files())
                    .hasSameElementsAs(expected);
        });
    }

    /** Replaces the files in the folder, waits until the operator refuses them, and returns the errors. */
    String writeRoutesAndAwaitRefusal(Map<String, String> files) throws IOException {
        Object before = routeHealthDetails().get("refused");
        ROUTES.replaceFiles(files);
        eventually(() -> assertThat(routeHealthDetails().get("refused")).isNotEqualTo(before));
        return routeHealthDetails().get("faults").toString();
    }

    static Map<String, String> recipeFiles(String... names) {
        return Stream.of(names)
                .flatMap(name -> RouteFolder.read(Tools.project("examples/routes/" + name)).stream())
                .collect(Collectors.toMap(SourceFile::name, SourceFile::text));
    }

    Map<String, Object> routeHealthDetails() {
        return Fixtures.object(readActuator("health/routes")).object("details");
    }

    String readActuator(String path) {
        return Loopback.send("GET", operator.managementUrl() + "/actuator/" + path, "", "")
                .body();
    }

    String explain(String resource, String... more) {
        return Cli.run(Stream.concat(
                                Stream.of("explain", resource, "-n", namespace, "--url", operator.managementUrl()),
                                Stream.of(more))
                        .toArray())
                .assertSuccessAndGetOutput();
    }

    ManagedResource budget(String name) {
        return new ManagedResource(TestCluster.CLUSTER, BUDGETS, namespace, name);
    }

    StacksTestBase.Resource queue(String name) {
        return new StacksTestBase.Resource("SQSQueue", namespace, name);
    }

    static void setToken(String token) {
        TestCluster.apply(
                "{apiVersion: v1, kind: Secret, metadata: {name: approval, namespace: default}, stringData: {token: %s}}"
                        .formatted(token));
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.UnpackedJar;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests {@code drover plan} and {@code drover explain} beside a running operator. */
class RouteInspectionIT extends RouteEditingTestBase {
    @TempDir
    Path folder;

    @Test
    void aPlanListsEachSideEffectAndWritesNothing() throws IOException {
        applyCommonHotplug(withEnv("logging", "replicas: 2"));
        awaitReady();
        StacksTestBase.Resource queue = queue("live").create("").awaitReady();
        Path edits = Files.writeString(
                folder.resolve("edits.yaml"),
                Json.text(Map.of(
                                "apiVersion",
                                "hotplug.kubecube.io/v1",
                                "kind",
                                "Hotplug",
                                "metadata",
                                Map.of("name", "common"),
                                "spec",
                                Map.of("component", List.of(withEnv("logging", "replicas: 3")))))
                        + """

                ---
                {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: live, namespace: %1$s}, spec: {delaySeconds: 9}}
                ---
                {apiVersion: service-operator.aws/v1alpha1, kind: SQSQueue, metadata: {name: new, namespace: %1$s}, spec: {}}
                ---
                {apiVersion: ecs.yun.com/v1, kind: KubernetesCluster, metadata: {name: edge, namespace: %1$s}, spec: {cluster: {masterList: [ip: 192.0.2.1]}}}
                """.formatted(namespace));
        AuditLog audit = TestCluster.PLANE.audit();
        int calls = StacksTestBase.CLOUD.calls().size();

        String plan = plan("-f", edits);

        assertThat(plan)
                .contains(
                        "would upgrade logging: replicas 2 -> 3",
                        "would create stack " + queue("new").stack(),
                        "would create change set " + queue.stack(),
                        "would create Job " + namespace + "/");
        assertThat(audit.requestsBy(ControlPlane.GUEST)).isNotEmpty().noneMatch(AuditLog.Request::isWrite);
        assertThat(StacksTestBase.CLOUD.calls().stream().skip(calls))
                .isNotEmpty()
                .allMatch(call -> call.startsWith("Describe"));
        assertThat(releaseHistory("logging")).containsExactly("1 deployed");
        queue.delete().awaitGone();
    }

    @Test
    @Slow
    void aPlanWithOtherRoutesShowsHowTheyDiffer() throws IOException {
        activateRoutes(recipeFiles("approve-uninstall"));
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReady();
        applyCommonHotplug(enabledComponent("a", "status: disabled"));
        awaitReason("AwaitingApproval");

        assertThat(plan("--routes", folder))
                .contains("\n- held: a: create the ConfigMap uninstall-a", "\n+ would uninstall a");

        Files.writeString(
                folder.resolve("ask.camel.yaml"),
                "- route: {id: ask, from: {uri: 'hook:before-addon-uninstall', steps: [to: 'reconcile:stalled?reason=Kept']}}");
        assertThat(plan("--routes", folder)).contains("\n+ stalled: a: Kept").doesNotContain("would uninstall a");

        Files.writeString(
                folder.resolve("ask.camel.yaml"),
                "- route: {id: ask, from: {uri: 'hook:before-addon-uninstall', steps: [to: '%s']}}"
                        .formatted(RECEIVER.url("/ask")));
        KubeObject planned =
                Json.array(Fixtures.object(plan("--routes", folder, "-o", "json"))
                                .get("resources"))
                        .stream()
                        .map(entry -> KubeObject.of(Json.object(entry)))
                        .filter(entry -> entry.text("resource").contains("hotplug"))
                        .findFirst()
                        .orElseThrow();
        assertThat(planned.text("planned", "outcome")).isEqualTo("undetermined");
        assertThat(plan("--routes", folder)).contains("would send to " + RECEIVER.url("/ask"), "might uninstall a");
        assertThat(RECEIVER.calls("/ask")).isEmpty();
        assertThat(Cli.run("routes", "--live", "--kubeconfig", ADMIN.kubeconfig())
                        .assertSuccessAndGetOutput())
                .containsPattern("approve-uninstall +added");
    }

    @Test
    void anExplanationHasTheCauseTheStateTheBranchesTheEffectsAndTheWait() throws IOException {
        activateRoutes(recipeFiles("approve-uninstall"));
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReady();
        assertThat(explain("Hotplug/common", "--trace"))
                .contains("Triggered by: it is new or has changed", "state   a: Absent")
                .containsPattern("effect  helm:install .* [\\d.]+ ms");

        applyCommonHotplug(enabledComponent("a", "status: disabled"));
        awaitReason("AwaitingApproval");

        eventually(() -> assertThat(explain("hotplugs/common", "--trace"))
                .contains(
                        "branch  a: filter ${variable.approval} == null  " + ROUTES.path()
                                + "/approve-uninstall.camel.yaml:17",
                        "Cause:      create the ConfigMap uninstall-a",
                        "uninstall-a")
                .containsPattern("Next reconcile: \\S+, in \\d+ s"));
        Matcher branch = Pattern.compile("branch  a: when (.*)  (routes/addons/states.camel.yaml):(\\d+)")
                .matcher(explain("hotplug/common", "--trace"));
        assertThat(branch.find()).isTrue();
        assertThat(Files.readAllLines(Tools.project(branch.group(2))).get(Integer.parseInt(branch.group(3)) - 1))
                .contains(branch.group(1));
        assertThat(Fixtures.object(explain("hotplug/common", "-o", "json"))).containsKeys("runs", "next");
        assertThat(Cli.run("explain", "hotplog/common", "--url", operator.managementUrl())
                        .assertFailureAndGetOutput())
                .contains("The kinds are: ", "Hotplug");
        assertThat(Cli.run("explain", "hotplug/misnamed", "--url", operator.managementUrl())
                        .assertFailureAndGetOutput())
                .contains("Drover ignores hotplug/misnamed");
    }

    /** Runs {@code drover plan} from the jar as a separate user, so that the audit log tells its requests apart. */
    private String plan(Object... arguments) {
        Map<String, String> environment = new HashMap<>(StacksTestBase.AWS.environment());
        environment.putAll(TestCluster.PLANE.sessionFor(ControlPlane.GUEST).environment());
        ADMIN.kubectl("create", "clusterrolebinding", "planner", "--user=guest", "--clusterrole=cluster-admin");
        try {
            return TestCluster.WORKSPACE.run(
                    environment,
                    Stream.of(
                                    List.of(Tools.java(), "@" + Tools.project("jvm.options")),
                                    UnpackedJar.arguments().orElseThrow(),
                                    List.of("plan"),
                                    List.of(arguments))
                            .flatMap(List::stream)
                            .map(String::valueOf)
                            .toList());
        } finally {
            ADMIN.kubectl("delete", "clusterrolebinding", "planner");
        }
    }
}

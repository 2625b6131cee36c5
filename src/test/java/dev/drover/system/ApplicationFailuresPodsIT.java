package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.ChartServer;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests how an application reports and survives failures of Helm, of its Job and of the target cluster. */
class ApplicationFailuresPodsIT extends ApplicationPodsTestBase {

    @Test
    @Slow
    void chartsComeFromPrivateRepositoriesAndRegistriesAndAFailureCarriesHelmsError() throws Exception {
        try (ChartServer charts = new ChartServer(TestCluster.WORKSPACE)) {
            String host = PodCluster.node().expose(charts.port());
            prepareTarget();
            applySecret(
                    "login",
                    Map.of("username", ChartServer.USER, "password", ChartServer.PASSWORD, "ca.crt", charts.caPem()));
            applySecret(
                    "stale",
                    Map.of("username", ChartServer.USER, "password", "an old password", "ca.crt", charts.caPem()));
            applySecret("values", Map.of("values.yaml", "failTemplate: canary-value"));
            String chart =
                    "chart: {chartPayload: null, chartName: probe, version: %s, repository: {url: '%s', secretRef: {name: %s}}}";
            ManagedResource locked =
                    createApplication("locked", chart.formatted("2.0.0", "https://" + host + "/stable", "stale"));
            ManagedResource classic =
                    createApplication("classic", chart.formatted("1.0.0", "https://" + host + "/stable", "login"));
            ManagedResource oci =
                    createApplication("oci", chart.formatted("1.0.0", "oci://" + host + "/charts", "login"));
            ManagedResource broken = createApplication("broken", "valuesFrom: [{kind: Secret, name: values}]");
            ManagedResource outside = createApplication("outside", "namespace: kube-system");

            Stream.of(classic, oci).forEach(ManagedResource::awaitReady);
            assertThat(Stream.of("classic", "oci")
                            .map(name ->
                                    inTarget("configmaps", name).orElseThrow().text("data", "version")))
                    .containsOnly("1.0.0");
            assertThat(outside.awaitReason("InvalidSpec")).contains("has no permissions in the namespace kube-system");
            assertThat(broken.awaitReason("JobFailed")).contains("helm install failed", "refusing ***");
            eventually(() -> assertThat(broken.statusField("phase") + " " + broken.statusField("ready"))
                    .isEqualTo("Failed false"));
            awaitWebhooks(broken, "INPROGRESS Installing", "FAILED Failed");
            KubeObject webhook = RECEIVER.calls(hookPath(broken)).get(1).json();
            assertThat(webhook.text("errorCode") + webhook.text("errorText") + webhook.text("errorDetail"))
                    .containsSubsequence("JobFailed", "refusing", "Error:");
            assertThat(Json.text(List.of(webhook, broken.stored(), broken.events(), operator.log())))
                    .doesNotContain("canary");
            assertThat(locked.awaitReason("JobFailed")).contains("401");

            applySecret("values", Map.of("values.yaml", "fine: true"));
            applySecret(
                    "stale",
                    Map.of("password", ChartServer.PASSWORD, "username", ChartServer.USER, "ca.crt", charts.caPem()));
            Stream.of(broken, locked).forEach(ManagedResource::awaitReady);
            assertThat(broken.statusField("log")).isEmpty();
        }
    }

    @Test
    @Slow
    void aJobThatIsKilledLeavesNoLockedRelease() {
        prepareTarget();
        ManagedResource app = createApplication("slow", "values: 'neverReady: true', timeout: 12s");
        eventually(() -> assertThat(revisions("slow")).containsExactly("pending-install"));
        // Kill Helm as the kernel would, with no chance to clean up. The process is a descendant of this test, which
        // started the node.
        ProcessHandle.current()
                .descendants()
                .filter(process -> process.info()
                        .commandLine()
                        .orElse("")
                        .contains(app.stored().uid()))
                .forEach(ProcessHandle::destroyForcibly);

        assertThat(app.awaitReason("JobFailed")).containsPattern("helm install failed: .*(deadline|not ready)");
        assertThat(revisions("slow")).containsExactly("failed", "failed");
        assertThat(String.join("\n", app.events())).containsSubsequence("Warning Interrupted", "Warning Unlocked");
        edit(app, "values: ''");
        app.awaitReady();
    }

    @Test
    @Slow
    void aRejectionByTheTargetClusterIsReportedAsAFailure() {
        prepareTarget();
        String other = namespace + "-other";
        edit(packageManager("pm-edge"), "permissions: {namespaces: [%s]}".formatted(other));
        packageManager("pm-edge").awaitReady();
        List<ManagedResource> twins = Stream.of("one", "two")
                .map(name -> createApplication(name, "name: twin, namespace: " + other))
                .toList();
        assertThat(createApplication("typo", "valuesFrom: [{kind: Elasticache, name: x, valuesKey: k, targetPath: p}]")
                        .awaitReason("Waiting"))
                .contains("\"Elasticache\" is not a kind");
        eventually(() -> assertThat(twins)
                .extracting(app -> app.statusField("phase"))
                .containsExactlyInAnyOrder("Implemented", "Failed"));
        ManagedResource winner = twins.stream()
                .filter(app -> app.statusField("ready").equals("true"))
                .findFirst()
                .orElseThrow();

        edit(packageManager("pm-edge"), "permissions: {namespaces: []}");
        packageManager("pm-edge").awaitReady();
        delete(winner);
        eventually(() ->
                assertThat(winner.awaitReason("JobFailed")).contains("helm uninstall failed", "forbidden", "retain"));

        PodCluster.admin().kubectl("create", "quota", "none", "--hard=count/jobs.batch=0", "--namespace", namespace);
        ManagedResource refused = createApplication("refused", "");
        assertThat(refused.awaitReason("RefusedByTarget")).contains("quota");
        // Each further attempt stores the phase Installing until the target has refused it.
        refused.awaitPhase("Failed");
        awaitWebhooks(refused, "FAILED Failed");
    }
}

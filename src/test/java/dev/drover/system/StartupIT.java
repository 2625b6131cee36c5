package dev.drover.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.DroverException;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that whatever keeps the jar from starting is reported in one line, which also gives the fix. */
class StartupIT {
    private static final ClusterSession OPERATOR = TestCluster.PLANE.sessionFor(ControlPlane.OPERATOR);
    private static final ClusterSession GUEST = TestCluster.PLANE.sessionFor(ControlPlane.GUEST);

    @BeforeAll
    static void stopOperator() {
        TestCluster.stopOperator();
    }

    @Test
    void anUnreachableApiServerStopsTheStart() throws Exception {
        String closed = "https://127.0.0.1:" + Loopback.freePort();
        Path kubeconfig = TestCluster.WORKSPACE.write(
                "closed.kubeconfig", Files.readString(OPERATOR.kubeconfig()).replaceFirst("https://[^\"]+", closed));

        assertThat(startupError(new ClusterSession(TestCluster.WORKSPACE, kubeconfig)))
                .contains(closed, "does not answer", "KUBECONFIG");
    }

    @Test
    @Slow
    void aCopyOfTheJarStartsAndReportsAClusterWithNoProvisionerImageAsNotConfigured() {
        List<String> jar = OperatorProcess.copiedJar(TestCluster.WORKSPACE);
        try (OperatorProcess operator =
                new OperatorProcess(OPERATOR, Map.of(), jar, List.of("--drover.clusters.image=")).awaitReady()) {
            ManagedCluster edge =
                    new ManagedCluster(TestCluster.ADMIN, TestCluster.CLUSTER, TestCluster.newNamespace(), "edge");
            assertThat(edge.create("").awaitReason("NotConfigured")).contains("drover.clusters.image");
            edge.delete().awaitGone();
            assertThat(operator.log()).doesNotContain("ERROR");
        }
    }

    @Test
    @Slow
    void duringTheStartACallbackIsToldToTryAgainAndAProbeLogsNothing() {
        List<String> replies = new ArrayList<>();
        try (OperatorProcess operator = new OperatorProcess(OPERATOR, Map.of())) {
            String url = operator.url() + "/api/v1/region/north/cluster/absent/create/callback";
            Await.until("the routes to answer", Duration.ofMinutes(2), Duration.ofMillis(20), () -> {
                var unused =
                        Loopback.httpStatus(URI.create(operator.managementUrl()).getPort(), "/actuator/health");
                try {
                    HttpResponse<String> reply = Loopback.send("POST", url, "token", "{\"success\": false}");
                    replies.add(reply.body());
                    return reply.statusCode() != 503;
                } catch (DroverException closed) {
                    return false;
                }
            });
            assertThat(operator.log()).doesNotContain("Probe in group", "\tat ");
        }

        assertThat(replies).first().asString().contains("Try again");
        assertThat(replies).last().asString().contains("There is no cluster");
    }

    @Test
    void aMissingKubeconfigStopsTheStart() throws Exception {
        assertThat(startupError(new ClusterSession(
                        TestCluster.WORKSPACE, TestCluster.WORKSPACE.folder().resolve("absent"))))
                .contains("there is no such file");
    }

    @Test
    void aMissingPermissionForCrdsStopsTheStart() throws Exception {
        assertThat(startupError(GUEST))
                .contains(
                        "User \"guest\" cannot get resource \"customresourcedefinitions\"",
                        "deploy/chart/files/roles.yaml",
                        "drover.crds.install=false");
    }

    @Test
    void aMissingPermissionToWatchStopsTheStart() throws Exception {
        TestCluster.ADMIN.kubectl("apply", "-f", Tools.project("deploy/crds/addons"));

        assertThat(startupError(GUEST, "--drover.crds.install=false"))
                .contains("User \"guest\" cannot list", "deploy/chart/files/roles.yaml");
    }

    @Test
    void aMissingCrdThatDroverMayNotInstallStopsTheStart() throws Exception {
        TestCluster.ADMIN.kubectl("delete", "crd", AddonsTestBase.HOTPLUGS, "--ignore-not-found");

        assertThat(startupError(OPERATOR, "--drover.crds.install=false"))
                .contains("does not serve hotplugs.hotplug.kubecube.io", "apply its CRD");
    }

    @Test
    @Slow
    void aMissingHelmStopsTheStart() throws Exception {
        assertThat(startupError(OPERATOR, "--drover.helm.program=no-such-helm"))
                .contains("no-such-helm", "Install Helm", "drover.helm.program");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --drover.helm.concurrency=0     | The setting drover.helm.concurrency is "0". Give it 1 or more.
            --drover.resync=soon            | The setting drover.resync is "soon". Give it a duration such as 30s or 5m.
            --drover.adons.member=true      | There is no setting drover.adons.member. application.yaml lists them all.
            --drover.capabilities=addons,dns | The setting drover.capabilities names "dns". Give it auto, or choose from: addons, applications, clusters, etcd, releases, stacks.
            """)
    void aBadSettingStopsTheStart(String setting, String line) throws Exception {
        assertThat(startupError(OPERATOR, setting)).isEqualTo("drover: " + line);
    }

    @Test
    @Slow
    void theSamePortForApiAndManagementStopsTheStart() throws Exception {
        int port = Loopback.freePort();
        assertThat(startupError(OPERATOR, "--server.port=" + port, "--management.server.port=" + port))
                .contains("server.port must differ");
    }

    @Test
    void aPortInUseStopsTheStart() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(startupError(OPERATOR, "--server.port=" + taken.getLocalPort()))
                    .contains("Port " + taken.getLocalPort() + " is in use");
        }
    }

    /** Starts the jar, expects the start to fail, and returns the only line of output that is not at level INFO. */
    private static String startupError(ClusterSession session, String... settings) throws InterruptedException {
        try (OperatorProcess operator = new OperatorProcess(session, Map.of(), settings)) {
            assertThat(operator.process().waitFor(2, TimeUnit.MINUTES))
                    .as(operator.log())
                    .isTrue();
            assertThat(operator.process().exitValue()).isEqualTo(1);
            List<String> lines = operator.log()
                    .lines()
                    .filter(line -> !line.matches("\\S+ INFO .*"))
                    .toList();
            assertThat(lines).singleElement().asString().startsWith("drover: ");
            return lines.get(0);
        }
    }
}

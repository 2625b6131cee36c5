package dev.drover.system;

import static dev.drover.system.ManagedCluster.KEY;
import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Tests real Jobs on a real node, which send their own callbacks. The name of each cluster tells the test provisioner
 * how to misbehave.
 */
class ClusterPodsIT {
    private static final int PORT = Loopback.freePort();
    private static final String AUTH = "authConfig: {privateSSHKey: %s}".formatted(Json.text(KEY));

    private static KubeCluster api;
    private static String callbackUrl;
    private static OperatorProcess operator;

    private final String namespace = TestCluster.uniqueName("pods");

    @BeforeAll
    static void startNode() throws IOException {
        PodCluster.startOrSkipTest();
        TestCluster.stopOperator();
        api = new KubeCluster(PodCluster.admin().client(), List.of());
        callbackUrl = "http://" + PodCluster.node().expose(PORT);
        // In this custom template, the cluster's type picks the image's tag. Only the tag "kubernetes" exists.
        PodCluster.admin()
                .workspace()
                .write(
                        "routes/cluster-job.template.yaml",
                        Files.readString(Tools.project("routes/clusters/cluster-job.template.yaml"))
                                .replace("image: ${image}", "image: sandbox.invalid/team:${clusterType}"));
        PodCluster.node()
                .addImage(
                        "sandbox.invalid/team:kubernetes",
                        "exec provisioner.sh",
                        Tools.project("src/sandbox/node/provisioner.sh"),
                        PodCluster.admin().workspace().folder().resolve("node/kubeconfig"));
        startOperator();
    }

    static void startOperator() {
        operator = OperatorProcess.start(
                PodCluster.plane().sessionFor(ControlPlane.OPERATOR),
                "--server.port=" + PORT,
                "--drover.capabilities=clusters",
                "--drover.clusters.callback-url=" + callbackUrl,
                "--drover.clusters.kubeconfig-config-map=true",
                "--drover.routes.dir=" + PodCluster.admin().workspace().folder().resolve("routes"));
    }

    @AfterAll
    static void stopOperator() {
        Optional.ofNullable(operator).ifPresent(OperatorProcess::close);
    }

    @Test
    void realJobsCreateScaleAndDeleteAClusterWithAnImageThatKnowsNoUpgrade() {
        ManagedCluster edge = cluster("edge").create("nodeList: [ip: 192.0.2.2], " + AUTH);
        edge.awaitReady();
        assertThat(edge.kubeconfig().orElseThrow().strip())
                .isEqualTo(PodCluster.admin().kubeconfigText());
        assertThat(edge.find("configmaps", namespace + "-edge-kubeconfig").map(copy -> copy.text("data", "kubeconfig")))
                .isEqualTo(edge.kubeconfig());

        eventually(() -> assertThat(edge.statusField("version")).isEqualTo("v1.34.3"));

        // The image's entry point would report success for any operation.
        assertThat(edge.edit("kubeVersion: v1.34.4").awaitReason("OperationFailed"))
                .contains("does not know this operation: it has no program provision-upgrade");

        edge.edit("kubeVersion: null, nodeList: [ip: 192.0.2.3]").awaitReady();
        eventually(() -> assertThat(logs(edge))
                .startsWith("scaling-down " + namespace + "/edge: masters 192.0.2.1, nodes 192.0.2.2"));
        eventually(
                () -> assertThat(edge.currentJob().text("status", "succeeded")).isEqualTo("1"));
        // If a Job has called back but not yet ended when the next Job is due, Drover suspends it.
        eventually(() -> assertThat(edge.api("jobs.batch").list(namespace, ""))
                .hasSize(3)
                .allMatch(job -> job.text("status", "succeeded").equals("1")
                        || job.text("spec", "suspend").equals("true")));

        edge.delete().awaitGone();
        assertThat(edge.jobs()).isEmpty();
        assertThat(edge.kubeconfig()).isEmpty();
    }

    @Test
    @Slow
    void aJobThatGoesWrongFailsWithTheCauseAndTheEndOfItsLog() {
        ManagedCluster crash = cluster("crash-creating").create(AUTH);
        ManagedCluster hang = cluster("hang-creating").create("timeout_mins: '0.25'");
        ManagedCluster silent = cluster("silent-creating").create("");
        ManagedCluster noImage = cluster("no-image").create("clusterType: k3s");

        assertThat(crash.awaitReason("OperationFailed")).contains("the [creating] job failed (exit code 3)");
        assertThat(crash.statusField("log")).endsWith("token ***, key:\n***\n\nssh: no route to host");
        assertThat(logs(crash)).isEqualTo(crash.statusField("log"));
        assertThat(silent.awaitReason("OperationFailed")).contains("without delivering a kubeconfig");
        assertThat(noImage.awaitReason("OperationFailed"))
                .contains("cannot pull its image", "sandbox.invalid/team:k3s");
        noImage.delete().awaitGone();
        assertThat(noImage.events()).as("no Job touched its hosts").noneMatch(event -> event.contains("DeleteKubeJob"));
        assertThat(hang.awaitReason("OperationFailed")).contains("running timeout(>15s)");
        assertThat(hang.statusField("log")).startsWith("creating " + namespace);
        eventually(() -> assertThat(crash.api("pods").list(namespace, ""))
                .allMatch(pod -> pod.text("status", "phase").matches("Failed|Succeeded")));
    }

    @Test
    @Slow
    void jobsThatEndWhileDroverIsDownAreEvaluatedAndNotRunAgain() {
        ManagedCluster silent = cluster("silent-scaling-up").create("");
        ManagedCluster crash = cluster("crash-scaling-up").create("");
        Stream.of(silent, crash).forEach(ManagedCluster::awaitReady);
        // The Pods wait until Drover has been killed.
        PodCluster.admin().kubectl("cordon", "localhost");
        ManagedCluster patient = cluster("patient").create("");
        patient.awaitJob("creating");
        Stream.of(silent, crash)
                .forEach(edge -> edge.edit("nodeList: [ip: 192.0.2.2]").awaitJob("scaling-up"));
        Workspace.kill(operator.process().toHandle());
        PodCluster.admin().kubectl("uncordon", "localhost");
        eventually(() -> assertThat(silent.currentJob().text("status", "succeeded")
                        + crash.currentJob().text("status", "failed"))
                .isEqualTo("11"));
        List<String> jobs = silent.jobs();

        startOperator();
        silent.awaitReady();
        patient.awaitReady();
        assertThat(silent.appliedSpec()).contains("192.0.2.2");
        assertThat(crash.awaitReason("OperationFailed")).contains("the [scaling-up] job failed");
        assertThat(silent.jobs()).isEqualTo(jobs);
    }

    private ManagedCluster cluster(String name) {
        api.ensureNamespace(namespace);
        return new ManagedCluster(PodCluster.admin(), api, namespace, name);
    }

    private String logs(ManagedCluster edge) {
        String url =
                "%s/api/v1/region/default/cluster/%s/logs?namespace=%s".formatted(operator.url(), edge.name, namespace);
        return Fixtures.object(Loopback.send("GET", url, PodCluster.admin().token(), "")
                        .body())
                .text("message");
    }
}

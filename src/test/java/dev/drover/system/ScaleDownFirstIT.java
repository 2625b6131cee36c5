package dev.drover.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.FakeProvisioner;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import org.junit.jupiter.api.Test;

/** Tests the example routes {@code scale-down-first} in the packaged operator. */
class ScaleDownFirstIT {
    @Test
    @Slow
    void anEditThatReplacesANodeRemovesTheOldOneFirst() {
        TestCluster.operator(
                "--server.port=" + Loopback.freePort(),
                "--drover.capabilities=clusters",
                "--drover.routes.dir=" + Tools.project("examples/routes/scale-down-first"));
        ManagedCluster edge = new ManagedCluster(
                        TestCluster.ADMIN, TestCluster.CLUSTER, TestCluster.newNamespace(), "edge")
                .createAndAwaitReady("nodeList: [ip: 192.0.2.2, ip: 192.0.2.3]");

        FakeProvisioner down =
                edge.edit("nodeList: [ip: 192.0.2.2, ip: 192.0.2.4]").awaitJob("scaling-down");
        assertThat(down.variable("NODE_HOSTS")).isEqualTo("192.0.2.3");
        down.send(ClustersTestBase.SUCCESS);

        FakeProvisioner up = edge.awaitJob("scaling-up");
        assertThat(up.variable("NODE_HOSTS")).isEqualTo("192.0.2.4");
        assertThat(edge.appliedSpec()).contains("192.0.2.2").doesNotContain("192.0.2.3", "192.0.2.4");
        up.send(ClustersTestBase.SUCCESS);

        edge.awaitReady();
        assertThat(edge.appliedSpec()).contains("192.0.2.2", "192.0.2.4");
    }
}

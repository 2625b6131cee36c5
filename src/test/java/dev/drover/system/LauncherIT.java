package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Workspace;
import dev.drover.testing.DemoProcess;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Tests {@code ./drover demo}, started as the launcher script starts it. The user's own kubeconfig is invalid on
 * purpose, so any attempt to use it fails the test.
 */
class LauncherIT {
    private final Workspace workspace = Workspace.temporary();
    private final Path ownKubeconfig = workspace.write("home/.kube/config", "this is not a kubeconfig");

    @BeforeAll
    static void stopOperator() {
        TestCluster.stopOperator();
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    @Test
    void theDemoPassesAndLeavesTheUsersFilesAlone() throws Exception {
        DemoProcess demo = DemoProcess.start(workspace, "tester", "--exit");
        eventually(() -> assertThat(demo.output()).contains("Starting Drover"));
        List<ProcessHandle> started = demo.process().descendants().toList();

        assertThat(demo.process().waitFor()).as(demo.output()).isZero();
        assertThat(demo.output())
                .containsPattern("frontend +success: release is running")
                .contains(
                        "No Pod can run here",
                        "need Pods: examples/applications and examples/etcd",
                        "sent the callback of create-",
                        "The cluster edge is Running",
                        "The demo passed");
        eventually(() -> assertThat(started).isNotEmpty().noneMatch(LauncherIT::running));
        try (Stream<Path> files = Files.walk(workspace.folder().resolve("home"))) {
            assertThat(files.filter(Files::isRegularFile)).containsExactly(ownKubeconfig);
        }
        assertThat(ownKubeconfig).hasContent("this is not a kubeconfig");
        assertThat(workspace.folder()).isDirectoryNotContaining("glob:**/drover-sandbox*");
    }

    @Test
    @Slow
    void withANodeTheDemoRunsRealJobsAndAKillLeavesNothing() throws Exception {
        PodCluster.assumePossible();
        String machine = machineState();
        DemoProcess demo = DemoProcess.start(workspace, "root");
        Path environmentFile = demo.awaitEnvironmentFile();
        assertThat(demo.output())
                .contains(
                        "The cluster edge is Running",
                        "PUT /shop INPROGRESS Installing",
                        "has installed shop",
                        "Ctrl-C stops")
                .doesNotContain("fakes");

        assertThat(environmentFile)
                .content()
                .contains("AWS_EC2_METADATA_DISABLED='true'", "AWS_ENDPOINT_URL='http://127.0.0.1:");
        List<String> groups = controlGroups(demo);
        assertThat(groups).isNotEmpty();
        stop(demo, "-KILL");
        eventually(() -> assertThat(groups).noneMatch(group -> Files.exists(Path.of(group))));
        eventually(() -> assertThat(machineState()).isEqualTo(machine));
    }

    @Test
    @Slow
    void aDemoThatIsStoppedLeavesNoProcessAndReportsNoError() throws Exception {
        DemoProcess demo = DemoProcess.start(workspace, "tester");
        eventually(() -> assertThat(demo.process().children().count())
                .as("five programs and their watchdogs")
                .isEqualTo(10));
        stop(demo, "-TERM");
        demo.process().waitFor();
        assertThat(demo.output()).doesNotContain("drover: ");
    }

    private void stop(DemoProcess demo, String signal) {
        List<ProcessHandle> started = demo.process().descendants().toList();
        workspace.run(
                Map.of(),
                List.of("sh", "-c", "kill " + signal + " " + demo.process().pid()));
        eventually(() -> assertThat(started).noneMatch(LauncherIT::running));
    }

    /** Returns the parts of the machine's state that a node would change if it were not isolated. */
    private String machineState() {
        return workspace.run(Map.of(), List.of("sh", "-c", """
                ip -brief link; ip route; cat /proc/sys/net/ipv4/ip_forward /proc/sys/vm/overcommit_memory /proc/sys/kernel/panic
                grep -c -e kubelet -e containerd /proc/mounts; hostname"""));
    }

    /**
     * Returns the folders of the demo's cgroups, which are named after its processes. Tests in the other JVM have nodes
     * and cgroups of their own.
     */
    private List<String> controlGroups(DemoProcess demo) {
        List<String> names = demo.process()
                .descendants()
                .map(process -> "drover-node-" + process.pid())
                .toList();
        return workspace
                .run(
                        Map.of(),
                        List.of("find", "/sys/fs/cgroup", "-ignore_readdir_race", "-name", "drover-node-*", "-prune"))
                .lines()
                .filter(group -> names.contains(Path.of(group).getFileName().toString()))
                .toList();
    }

    /**
     * Returns whether a process is really running. Java reports a process as alive until it is reaped, and an orphan in
     * a container may never be reaped.
     */
    private static boolean running(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}

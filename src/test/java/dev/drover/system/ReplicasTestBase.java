package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Cli;
import dev.drover.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs several operator processes at once, each with an identity of its own. */
abstract class ReplicasTestBase extends AddonsTestBase {
    private final List<OperatorProcess> replicas = new ArrayList<>();

    @Override
    @BeforeEach
    void startOperator() {
        TestCluster.stopOperator();
        createNamespace();
    }

    @AfterEach
    void killReplicas() {
        replicas.forEach(replica -> Workspace.kill(replica.process().toHandle()));
    }

    /** Starts a replica, without waiting for it. Its Leases and its SQS queue are named after the test's namespace. */
    OperatorProcess startReplica(String identity, String... settings) {
        return startReplica(TestCluster.PLANE.sessionFor(ControlPlane.OPERATOR), identity, settings);
    }

    OperatorProcess startReplica(ClusterSession account, String identity, String... settings) {
        Stream<String> shared = Stream.of(
                "--drover.name=" + namespace,
                "--drover.leader.identity=" + identity,
                "--drover.capabilities=addons",
                "--drover.cluster-name=pivot",
                "--drover.addons.retry-delay=200ms",
                "--drover.stacks.queue=" + namespace,
                "--drover.stacks.poll=1h");
        OperatorProcess replica = new OperatorProcess(
                account,
                StacksTestBase.AWS.environment(),
                Stream.concat(shared, Stream.of(settings)).toArray(String[]::new));
        replicas.add(replica);
        return replica;
    }

    static void awaitLeading(OperatorProcess replica, int capabilities) {
        eventually(() -> assertThat(replica.metric("drover_leader")).isEqualTo(capabilities));
    }

    static String explain(OperatorProcess replica) {
        return Cli.run("explain", "hotplug/common", "--trace", "--url", replica.managementUrl())
                .assertSuccessAndGetOutput();
    }
}

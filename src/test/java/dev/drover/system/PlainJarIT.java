package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Tests {@code java -jar drover.jar} with no JVM option, which runs the operator in a second JVM. */
class PlainJarIT {
    private final String name = TestCluster.uniqueName("plain");

    @Test
    void killingTheFirstJvmEndsTheOperator() {
        try (OperatorProcess jar = start("--drover.capabilities=")) {
            eventually(() -> assertThat(jar.log()).contains("Starting Drover"));
            ProcessHandle operator = jar.process().children().findFirst().orElseThrow();
            assertThat(operator.info().commandLine().orElseThrow()).contains("-XX:CompilerDirectivesFile=");

            jar.process().toHandle().destroyForcibly();

            // Nothing may reap the orphan here, and a zombie has no command line.
            eventually(() -> assertThat(operator.info().commandLine()).isEmpty());
        }
    }

    @Test
    @Slow
    void stoppingTheFirstJvmMakesTheOperatorGiveUpItsLease() throws InterruptedException {
        try (OperatorProcess jar = start("--drover.capabilities=etcd").awaitReady()) {
            eventually(() -> assertThat(leaseHolder()).isEqualTo("sandbox"));

            jar.process().toHandle().destroy();

            assertThat(jar.process().waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(leaseHolder()).isEmpty();
        }
    }

    @Test
    @Slow
    void aRefusalHasItsMessageAndItsExitCode() throws InterruptedException {
        try (OperatorProcess jar = start("--drover.resync=soon")) {
            assertThat(jar.process().waitFor()).isEqualTo(1);
            assertThat(jar.log()).contains("drover: ", "drover.resync");
        }
    }

    private String leaseHolder() {
        return TestCluster.get("leases.coordination.k8s.io", "default", name + "-etcd")
                .map(lease -> lease.text("spec", "holderIdentity"))
                .orElse("no Lease");
    }

    private OperatorProcess start(String setting) {
        TestCluster.stopOperator();
        return new OperatorProcess(
                TestCluster.PLANE.sessionFor(ControlPlane.OPERATOR),
                Map.of(),
                OperatorProcess.plainJarCommand(),
                List.of("--drover.name=" + name, setting));
    }
}

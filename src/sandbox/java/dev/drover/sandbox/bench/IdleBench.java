package dev.drover.sandbox.bench;

import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.Locale;

/** The CPU that Drover uses, and the requests that it makes, when it has nothing to do. */
final class IdleBench {
    private static final Duration REST = Duration.ofMinutes(1);
    private static final double TARGET = 2;

    private IdleBench() {}

    /** Returns whether the target was met. */
    static boolean run(ControlPlane sandbox, KubernetesClient client) {
        Gadgets gadgets = new Gadgets(sandbox, client);
        try (LocalAws aws = new LocalAws(sandbox.as(ControlPlane.ADMIN).workspace());
                OperatorProcess operator = gadgets.drover(
                                gadgets.make(EngineBench.OBJECTS),
                                aws.environment(),
                                "--drover.capabilities=auto",
                                "--drover.namespaces=")
                        .awaitReady()) {
            Await.until(
                    "a run of each object",
                    Gadgets.PATIENCE,
                    Duration.ofSeconds(5),
                    () -> operator.metric("drover_resources") >= EngineBench.OBJECTS
                            && operator.metric("drover_queue_depth") + operator.metric("drover_running") == 0);
            AuditLog audit = sandbox.audit();
            Duration before = cpu(operator);
            Await.pause(REST);
            double percent = 100.0 * cpu(operator).minus(before).toMillis() / REST.toMillis();
            long requests = audit.requestsBy(ControlPlane.OPERATOR).stream()
                            .filter(request -> !request.verb().equals("watch"))
                            .count()
                    + aws.cloudFormation().calls().size();
            boolean met = percent < TARGET && requests == 0;
            System.out.printf(
                    Locale.ROOT,
                    "A minute at rest, with every capability and %.0f objects%n  %.1f%% of a core, and %d requests but watches, Leases and the poll of SQS; target under %.0f%% and none: %s%n",
                    operator.metric("drover_resources"),
                    percent,
                    requests,
                    TARGET,
                    Bench.verdict(met));
            return met;
        }
    }

    private static Duration cpu(OperatorProcess operator) {
        return operator.process().info().totalCpuDuration().orElseThrow();
    }
}

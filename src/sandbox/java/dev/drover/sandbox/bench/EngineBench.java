package dev.drover.sandbox.bench;

import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Many objects through a YAML route, beside the Java Operator SDK and a bare client; then Drover with nothing to do. */
final class EngineBench {
    static final int OBJECTS = 2_000;

    private static final int ROUNDS = 3;
    private static final Duration IDLE = Duration.ofMinutes(1);
    private static final double IDLE_TARGET = 2;

    private EngineBench() {}

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubernetesClient client) {
        Gadgets gadgets = new Gadgets(sandbox, client);
        List<Double> bare = new ArrayList<>();
        List<Double> sdk = new ArrayList<>();
        List<Double> drover = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            bare.add(byPeer(gadgets, BarePeer.class));
            sdk.add(byPeer(gadgets, SdkPeer.class));
            drover.add(byDrover(gadgets, gadgets.make(OBJECTS), OBJECTS, process -> {}));
        }
        Bench.chart(
                OBJECTS + " objects, a child and a status each",
                "s",
                List.of(
                        new Bench.Bar("a bare client with Drover's writes", bare),
                        new Bench.Bar("the Java Operator SDK", sdk),
                        new Bench.Bar("Drover", drover)));
        boolean met = Bench.target("to the SDK", Bench.median(drover) / Bench.median(sdk), 0.9);
        met &= Bench.target("to the bare client", Bench.median(drover) / Bench.median(bare), 1.3);
        return idle(sandbox, gadgets) && met;
    }

    static double byDrover(Gadgets gadgets, String namespace, int count, Consumer<Process> atTheEnd) {
        return gadgets.timeToServe(
                count, () -> gadgets.drover(namespace, Map.of()).process(), atTheEnd);
    }

    private static double byPeer(Gadgets gadgets, Class<?> peer) {
        String namespace = gadgets.make(OBJECTS);
        return gadgets.timeToServe(OBJECTS, () -> gadgets.peer(peer, namespace), process -> {});
    }

    private static boolean idle(ControlPlane sandbox, Gadgets gadgets) {
        try (LocalAws aws = new LocalAws(sandbox.as(ControlPlane.ADMIN).workspace());
                OperatorProcess operator = gadgets.drover(
                                gadgets.make(OBJECTS),
                                aws.environment(),
                                "--drover.capabilities=auto",
                                "--drover.namespaces=")
                        .awaitReady()) {
            Await.until(
                    "a run of each object",
                    Gadgets.PATIENCE,
                    Duration.ofSeconds(5),
                    () -> operator.metric("drover_resources") >= OBJECTS
                            && operator.metric("drover_queue_depth") + operator.metric("drover_running") == 0);
            AuditLog audit = sandbox.audit();
            Duration before = cpu(operator);
            Await.pause(IDLE);
            double percent = 100.0 * cpu(operator).minus(before).toMillis() / IDLE.toMillis();
            long requests = audit.requestsBy(ControlPlane.OPERATOR).stream()
                            .filter(request -> !request.verb().equals("watch"))
                            .count()
                    + aws.cloudFormation().calls().size();
            boolean met = percent < IDLE_TARGET && requests == 0;
            System.out.printf(
                    Locale.ROOT,
                    "A minute at rest, with every capability and %.0f objects%n  %.1f%% of a core, and %d requests but watches, Leases and the poll of SQS; target under %.0f%% and none: %s%n",
                    operator.metric("drover_resources"),
                    percent,
                    requests,
                    IDLE_TARGET,
                    Bench.verdict(met));
            return met;
        }
    }

    private static Duration cpu(OperatorProcess operator) {
        return operator.process().info().totalCpuDuration().orElseThrow();
    }
}

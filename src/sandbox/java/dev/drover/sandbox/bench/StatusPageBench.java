package dev.drover.sandbox.bench;

import dev.drover.component.model.DroverException;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures how the time for the status page's overview grows with the number of resources, and what an open page costs the API server. */
final class StatusPageBench {
    private static final int FEW = 200;
    private static final int MANY = 20_000;
    private static final int WARMING_REQUESTS = 300;
    private static final int REQUESTS = 300;
    private static final double TARGET = 5;

    private final ControlPlane sandbox;
    private final GadgetFixture gadgets;
    private long apiRequests;

    private StatusPageBench(ControlPlane sandbox, GadgetFixture gadgets) {
        this.sandbox = sandbox;
        this.gadgets = gadgets;
    }

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubernetesClient client) {
        StatusPageBench bench = new StatusPageBench(sandbox, new GadgetFixture(sandbox, client));
        double few = bench.millisForOverview(FEW);
        double many = bench.millisForOverview(MANY);
        Bench.printBarChart(
                "The overview, as the median of %d requests".formatted(REQUESTS),
                "ms",
                List.of(
                        new Bench.Bar(FEW + " resources", List.of(few)),
                        new Bench.Bar(MANY + " resources", List.of(many))));
        boolean met = Bench.checkRatio(many / few, TARGET);
        System.out.printf(
                "Requests to the API server while the pages were asked for, besides watches and Leases%n  %d, target 0: %s%n",
                bench.apiRequests, Bench.verdict(bench.apiRequests == 0));
        return met && bench.apiRequests == 0;
    }

    private double millisForOverview(int count) {
        String namespace = gadgets.createInNewNamespace(count);
        try (OperatorProcess operator =
                gadgets.startDrover(namespace, Map.of(), "--drover.resync=1h").awaitReady()) {
            Await.until(
                    "every Gadget to be reconciled",
                    GadgetFixture.TIMEOUT,
                    Duration.ofSeconds(1),
                    () -> operator.metric("drover_resources") >= count && operator.metric("drover_running") == 0);
            Instant start = Instant.now();
            System.out.printf(
                    "The first overview of %d resources, which builds the index: %.0f ms%n",
                    count, millisToGet(operator, "/"));
            List<Double> times = Stream.generate(() -> millisToGet(operator, "/"))
                    .limit(WARMING_REQUESTS + REQUESTS)
                    .toList();
            for (String path :
                    List.of("/?q=g1", "/routes", "/resource?type=gadget&namespace=" + namespace + "&name=g0")) {
                var unused = millisToGet(operator, path);
                System.out.printf("  %s: %.1f ms%n", path, millisToGet(operator, path));
            }
            apiRequests += sandbox.audit().requestsBy(ControlPlane.OPERATOR).stream()
                    .filter(request -> request.time().isAfter(start)
                            && !request.verb().equals("watch")
                            && !request.uri().contains("/leases"))
                    .count();
            return Bench.median(times.subList(WARMING_REQUESTS, times.size()));
        }
    }

    private static double millisToGet(OperatorProcess operator, String path) {
        return 1000
                * Bench.seconds(() -> {
                    int status = Loopback.send("GET", operator.managementUrl() + path, "", "")
                            .statusCode();
                    if (status != 200) {
                        throw new DroverException("The page %s answers %d.".formatted(path, status));
                    }
                });
    }
}

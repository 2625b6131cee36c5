package dev.drover.sandbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ChartRepositoryServer;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Measures drift detection among 200 Releases: how soon an edit is corrected, and what the detection costs at rest.
 * Each release has a Deployment, a Service and a ConfigMap. The peer is Drover with the detection disabled.
 */
final class DriftBench {
    private static final int TENANTS = 20;
    private static final int RELEASES = 200;
    private static final int EDITS = 15;
    private static final int ROUNDS = 3;
    private static final double MAX_SECONDS = 2;
    private static final double MAX_MEGABYTES = 40;
    private static final Duration REST = Duration.ofSeconds(70);
    private static final Duration SETTLED = Duration.ofSeconds(3);
    private static final String IMAGE = "web:1";
    private static final String VALUES = """
            {"objects": [
              {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "%1$s"},
               "spec": {"clusterIP": "None", "selector": {"app": "%1$s"}, "ports": [{"port": 80}]}},
              {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "%1$s"},
               "spec": {"replicas": 0, "selector": {"matchLabels": {"app": "%1$s"}},
                        "template": {"metadata": {"labels": {"app": "%1$s"}},
                                     "spec": {"containers": [{"name": "app", "image": "%2$s"}]}}}}]}""";

    private final ControlPlane sandbox;
    private final KubeCluster cluster;
    private final ReleaseFixture fixture;

    private DriftBench(ControlPlane sandbox, KubeCluster cluster, ReleaseFixture fixture) {
        this.sandbox = sandbox;
        this.cluster = cluster;
        this.fixture = fixture;
    }

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubeCluster cluster) {
        ClusterSession admin = sandbox.sessionFor(ControlPlane.ADMIN);
        ChartPackager.packageChart(admin.workspace(), Tools.project("src/test/resources/charts/kit"));
        try (ChartRepositoryServer repository = ChartRepositoryServer.start(admin.workspace())) {
            DriftBench bench = new DriftBench(sandbox, cluster, new ReleaseFixture(admin, cluster, repository.url()));
            OperatorProcess operator = bench.startOperator();
            bench.install();
            boolean met = bench.measureCorrections();
            met &= bench.measureRequestsAtRest();
            operator.close();
            return bench.measureMemory() && met;
        }
    }

    /** The short resync period makes the time at rest cover several reconciles of each release. */
    private OperatorProcess startOperator() {
        return OperatorProcess.start(sandbox.sessionFor(ControlPlane.OPERATOR), "--drover.resync=30s");
    }

    private void install() {
        IntStream.range(0, TENANTS).forEach(i -> fixture.createTenant(namespace(i)));
        for (int i = 0; i < RELEASES; i++) {
            String name = ReleaseFixture.name(i);
            fixture.create(
                    namespace(i),
                    name,
                    "kit",
                    "1.0.0",
                    Json.object(Workspace.io(
                            () -> Json.parse(VALUES.formatted(name, IMAGE).getBytes(UTF_8), Object.class))));
        }
        awaitRest();
    }

    private void awaitRest() {
        fixture.awaitReady(RELEASES);
        Await.until(
                "Drover to stop making requests",
                ReleaseFixture.TIMEOUT,
                Duration.ZERO,
                () -> requestsDuring(SETTLED) == 0);
    }

    private long requestsDuring(Duration period) {
        AuditLog audit = sandbox.audit();
        Await.pause(period);
        return audit.requestsBy(ControlPlane.OPERATOR).stream()
                .filter(request -> !request.verb().equals("watch"))
                .count();
    }

    private boolean measureCorrections() {
        ResourceApi deployments = cluster.api(cluster.type("deployments.apps"));
        Map<String, Object> edit = Map.of(
                "spec",
                Map.of(
                        "template",
                        Map.of("spec", Map.of("containers", List.of(Map.of("name", "app", "image", "web:edited"))))));
        List<Double> seconds = new ArrayList<>();
        for (int i = 0; i < RELEASES; i += RELEASES / EDITS + 1) {
            ObjectRef ref = deployments.type().ref(namespace(i), ReleaseFixture.name(i));
            KubeObject before = deployments.get(ref).orElseThrow();
            seconds.add(Bench.seconds(() -> {
                deployments.update(before, before.patched(edit), /* statusSubresource= */ false);
                Await.until(
                        "the correction of " + ref,
                        ReleaseFixture.TIMEOUT,
                        Duration.ofMillis(10),
                        () -> deployments.get(ref).orElseThrow().object("spec").equals(before.object("spec")));
            }));
        }
        Bench.printBarChart(
                "From an edit to its correction, among %d releases".formatted(RELEASES),
                "s",
                List.of(new Bench.Bar("Drover", seconds)));
        return Bench.eachAtMost(seconds, MAX_SECONDS);
    }

    private boolean measureRequestsAtRest() {
        awaitRest();
        long requests = requestsDuring(REST);
        System.out.printf(
                "%n%d s at rest%n  %d requests other than watches and Leases, target none: %s%n%n",
                REST.toSeconds(), requests, Bench.verdict(requests == 0));
        return requests == 0;
    }

    private boolean measureMemory() {
        List<Double> without = new ArrayList<>();
        List<Double> with = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            without.add(peakMegabytesAfterStart("disabled"));
            with.add(peakMegabytesAfterStart("correct"));
        }
        Bench.printBarChart(
                "Peak resident memory, from a start until every release has been checked",
                "MB",
                List.of(
                        new Bench.Bar("without drift detection", without),
                        new Bench.Bar("with drift detection", with)));
        double added = Bench.median(with) - Bench.median(without);
        System.out.printf(
                Locale.ROOT,
                "  %.0f MB added, target at most %.0f: %s%n",
                added,
                MAX_MEGABYTES,
                Bench.verdict(added <= MAX_MEGABYTES));
        return added <= MAX_MEGABYTES;
    }

    private double peakMegabytesAfterStart(String driftMode) {
        fixture.setDriftMode(driftMode);
        try (OperatorProcess operator = startOperator()) {
            awaitRest();
            return Bench.peakMegabytes(operator.process());
        }
    }

    private static String namespace(int release) {
        return "team-" + release % TENANTS;
    }
}

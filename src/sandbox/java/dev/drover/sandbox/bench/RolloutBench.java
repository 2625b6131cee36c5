package dev.drover.sandbox.bench;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.sandbox.sweep.FakeJobRunner;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures how the cost of a rollout grows with the number of targets, and what an idle target costs. One second control
 * plane stands for every target. It has no node, so its Jobs are played.
 */
final class RolloutBench {
    private static final int FEW = 50;
    private static final int MANY = 500;
    private static final double MAX_GROWTH = 11;
    private static final double MAX_MEGABYTES = 1;
    private static final Duration TIMEOUT = Duration.ofMinutes(20);
    private static final Duration PROBE_INTERVAL = Duration.ofSeconds(30);
    private static final String GROUP = ".cma.sds.samsung.com";

    private record Cost(double cpuSeconds, long writes) {}

    private final ControlPlane sandbox;
    private final ControlPlane target;
    private final KubeCluster cluster;

    private RolloutBench(ControlPlane sandbox, ControlPlane target, KubeCluster cluster) {
        this.sandbox = sandbox;
        this.target = target;
        this.cluster = cluster;
    }

    /** Returns whether every performance target was met. */
    static boolean runRollouts(ControlPlane sandbox, KubeCluster cluster) {
        return withTarget(sandbox, cluster, RolloutBench::measureGrowth);
    }

    static boolean runIdleTargets(ControlPlane sandbox, KubeCluster cluster) {
        return withTarget(sandbox, cluster, RolloutBench::measureIdle);
    }

    private static boolean withTarget(ControlPlane sandbox, KubeCluster cluster, Predicate<RolloutBench> measure) {
        try (Workspace workspace = Workspace.temporary()) {
            ControlPlane target = new ControlPlane(workspace);
            target.start();
            return measure.test(new RolloutBench(sandbox, target, cluster));
        }
    }

    private boolean measureGrowth() {
        try (KubernetesClient client = target.sessionFor(ControlPlane.ADMIN).client();
                KubeCluster inTarget = new KubeCluster(client, List.of());
                FakeJobRunner jobs = new FakeJobRunner(inTarget, /* kubeconfig= */ "")) {
            jobs.start();
            Cost few = costOfChange(FEW);
            Cost many = costOfChange(MANY);
            System.out.printf(
                    Locale.ROOT,
                    "A change through two stages%n  %d targets: %.1f s of CPU, %d writes%n  %d targets: %.1f s of CPU, %d writes%n",
                    FEW,
                    few.cpuSeconds,
                    few.writes,
                    MANY,
                    many.cpuSeconds,
                    many.writes);
            boolean cpuMet = Bench.checkRatio("CPU", many.cpuSeconds / few.cpuSeconds, MAX_GROWTH);
            return Bench.checkRatio("writes", (double) many.writes / few.writes, MAX_GROWTH) && cpuMet;
        }
    }

    /** The targets share one kubeconfig. With one each, every connection would watch the Jobs of all the others. */
    private Cost costOfChange(int count) {
        String namespace = "fleet-" + count;
        cluster.ensureNamespace(namespace);
        try (OperatorProcess operator = start(namespace)) {
            createKubeconfig(
                    namespace, "shared", target.sessionFor(ControlPlane.ADMIN).kubeconfigText());
            createTargets(namespace, 0, count, index -> "shared");
            rollOut(namespace, count, "1.0.0");
            AuditLog managementAudit = sandbox.audit();
            AuditLog targetAudit = target.audit();
            double before = cpuSecondsOf(operator);
            double seconds = Bench.seconds(() -> rollOut(namespace, count, "2.0.0"));
            System.out.printf(Locale.ROOT, "The change reached %d targets in %.0f s%n", count, seconds);
            return new Cost(
                    cpuSecondsOf(operator) - before,
                    Stream.concat(
                                    managementAudit.requestsBy(ControlPlane.OPERATOR).stream(),
                                    targetAudit.requestsBy(ControlPlane.ADMIN).stream())
                            .filter(request -> request.agent().equals("drover")
                                    || request.agent().startsWith("drover/"))
                            .filter(request -> request.verb().matches("create|update|patch|delete")
                                    && !request.uri().contains("/leases"))
                            .count());
        }
    }

    private void rollOut(String namespace, int count, String version) {
        ClusterSession admin = sandbox.sessionFor(ControlPlane.ADMIN);
        admin.kubectl("apply", "-f", admin.workspace().write("bundle.yaml", """
                {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSAppBundle, metadata: {name: fleet, namespace: %s},
                 spec: {packagemanager: {name: pm, namespace: %1$s, serviceAccount: {name: helm}},
                  rollout: {stages: [{name: test, selector: {matchLabels: {ring: test}}},
                                     {name: prod, selector: {matchLabels: {ring: prod}}, maxConcurrent: 25%%}]},
                  applications: [{name: web, namespace: %1$s, values: 'site: "{{.cluster}}"',
                                  chart: {chartName: web, version: %s, repository: {url: "https://charts.invalid"}}}]}}
                """.formatted(namespace, version)));
        ResourceType bundles = cluster.type("sdsappbundles" + GROUP);
        Await.until(
                "the bundle to be Ready in %d targets".formatted(count),
                TIMEOUT,
                Duration.ofMillis(500),
                () -> cluster.api(bundles)
                        .get(bundles.ref(namespace, "fleet"))
                        .filter(bundle -> ResourceProgress.of(bundle).ready()
                                && bundle.text("status", "rollout", "ready").equals(count + "/" + count))
                        .isPresent());
    }

    /** Each target has a kubeconfig, and so a connection, of its own. */
    private boolean measureIdle() {
        String namespace = "idle";
        cluster.ensureNamespace(namespace);
        try (OperatorProcess operator = start(namespace)) {
            addIdleTargets(namespace, 0, FEW);
            double heapBefore = heapMegabytes(operator);
            long residentBefore = Bench.peakMegabytes(operator.process());
            long threadsBefore = threads(operator);
            addIdleTargets(namespace, FEW, MANY);
            long threadsAfter = threads(operator);
            double heapEach = (heapMegabytes(operator) - heapBefore) / (MANY - FEW);
            double residentEach = (double) (Bench.peakMegabytes(operator.process()) - residentBefore) / (MANY - FEW);
            // The pools that all targets share grow with the number of probes that happen to overlap.
            boolean noThreadEach = threadsAfter - threadsBefore < (MANY - FEW) / 10;
            System.out.printf(
                    Locale.ROOT,
                    "%d more idle targets%n  %.2f MB of live heap and %.2f MB of peak resident memory each, target at most %.0f: %s%n  %d threads before and %d after: %s%n",
                    MANY - FEW,
                    heapEach,
                    residentEach,
                    MAX_MEGABYTES,
                    Bench.verdict(residentEach <= MAX_MEGABYTES),
                    threadsBefore,
                    threadsAfter,
                    Bench.verdict(noThreadEach));
            return residentEach <= MAX_MEGABYTES && noThreadEach;
        }
    }

    private void addIdleTargets(String namespace, int from, int to) {
        String kubeconfig = Kubeconfig.parse(
                        target.sessionFor(ControlPlane.ADMIN).kubeconfigText())
                .minimalText();
        IntStream.range(from, to)
                .forEach(index -> createKubeconfig(
                        namespace,
                        "own-" + index,
                        kubeconfig.replace("\"context\":{", "\"context\":{\"namespace\":\"n%d\",".formatted(index))));
        createTargets(namespace, from, to, index -> "own-" + index);
        // A client closes within two probes, and a pool ends its idle threads after a minute.
        Await.pause(PROBE_INTERVAL.multipliedBy(2).plusSeconds(to == MANY ? 65 : 5));
    }

    private OperatorProcess start(String namespace) {
        return OperatorProcess.start(
                sandbox.sessionFor(ControlPlane.OPERATOR),
                "--drover.capabilities=applications",
                "--drover.namespaces=" + namespace,
                "--drover.applications.probe-interval=" + PROBE_INTERVAL.toSeconds() + "s");
    }

    private void createKubeconfig(String namespace, String name, String text) {
        cluster.api(ResourceType.SECRETS)
                .create(KubeObject.of(Map.of(
                        "apiVersion",
                        "v1",
                        "kind",
                        "Secret",
                        "metadata",
                        Map.of("name", name, "namespace", namespace),
                        "stringData",
                        Map.of("value", text))));
    }

    private void createTargets(String namespace, int from, int to, IntFunction<String> secret) {
        ResourceType type = cluster.type("sdsclusters" + GROUP);
        IntStream.range(from, to)
                .forEach(index -> cluster.api(type)
                        .create(KubeObject.of(Map.of(
                                "apiVersion", type.apiVersion(),
                                "kind", type.kind(),
                                "metadata",
                                        Map.of(
                                                "name",
                                                "c" + index,
                                                "namespace",
                                                namespace,
                                                "labels",
                                                Map.of("ring", index % 10 == 0 ? "test" : "prod")),
                                "spec", Map.of("kubeconfigSecretRef", Map.of("name", secret.apply(index)))))));
        Await.until(
                "%d targets to answer".formatted(to),
                TIMEOUT,
                Duration.ofSeconds(1),
                () -> cluster.api(type).list(namespace, "").stream()
                                .filter(one -> ResourceProgress.of(one).ready())
                                .count()
                        == to);
    }

    private static double cpuSecondsOf(OperatorProcess operator) {
        return operator.process().info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
    }

    private double heapMegabytes(OperatorProcess operator) {
        // The last line of the histogram is: Total INSTANCES BYTES
        return Long.parseLong(jcmd(operator, "GC.class_histogram").strip().replaceFirst("(?s).*\\s", "")) / 1e6;
    }

    private long threads(OperatorProcess operator) {
        return jcmd(operator, "Thread.print")
                .lines()
                .filter(line -> line.contains("java.lang.Thread.State"))
                .count();
    }

    private String jcmd(OperatorProcess operator, String command) {
        return sandbox.sessionFor(ControlPlane.ADMIN)
                .run(Tools.java().resolveSibling("jcmd"), operator.process().pid(), command);
    }
}

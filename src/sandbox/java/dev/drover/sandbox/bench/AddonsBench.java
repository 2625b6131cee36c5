package dev.drover.sandbox.bench;

import static dev.drover.sandbox.bench.Bench.median;
import static dev.drover.sandbox.bench.Bench.seconds;
import static dev.drover.sandbox.bench.Bench.verdict;
import static java.util.stream.Collectors.joining;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ImageLayout;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Measures add-ons: installing 100 releases, changing one value, and restarting with nothing to do. Drover and plain
 * Helm run alternately, and each reported time is a median. The peer is plain Helm, against which Drover is compared. A
 * Hotplug is the resource that lists the add-ons.
 */
final class AddonsBench {
    private static final int RELEASES = 100;
    private static final int INSTALL_ROUNDS = 5;
    private static final int CHANGE_ROUNDS = 9;
    static final String CHART = "greeter-0.1.0.tgz";
    private static final String HOTPLUGS = "hotplugs.hotplug.kubecube.io";
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Duration QUIET = Duration.ofSeconds(6);

    private final ControlPlane sandbox;
    private final ClusterSession admin;
    private final ClusterSession account;
    private final KubernetesClient client;
    private final KubeCluster cluster;
    private final Path chart;
    private final String[] values = new String[RELEASES];
    private String namespace = "";
    private boolean allTargetsMet = true;

    private AddonsBench(ControlPlane sandbox, KubernetesClient client, KubeCluster cluster) {
        this.sandbox = sandbox;
        this.admin = sandbox.sessionFor(ControlPlane.ADMIN);
        this.account = sandbox.sessionFor(ControlPlane.OPERATOR);
        this.client = client;
        this.cluster = cluster;
        this.chart = ChartPackager.folder(admin.workspace()).resolve(CHART);
        Arrays.fill(values, "hello");
    }

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubernetesClient client, KubeCluster cluster) {
        AddonsBench bench = new AddonsBench(sandbox, client, cluster);
        ChartPackager.packageExamples(bench.admin.workspace());
        try (OperatorProcess operator =
                ImageLayout.start(bench.account, Map.of(), List.of()).awaitReady()) {
            bench.install();
            bench.change();
            bench.measureIdleRestart(operator);
        }
        return bench.allTargetsMet;
    }

    private void install() {
        List<Double> peer = new ArrayList<>();
        List<Double> tunedPeer = new ArrayList<>();
        List<Double> drover = new ArrayList<>();
        for (int round = 0; round < INSTALL_ROUNDS; round++) {
            peer.add(installWithXargs("peer-" + round, "", ""));
            tunedPeer.add(installWithXargs(
                    "tuned-" + round,
                    "GOGC=800 GOMEMLIMIT=512MiB GOMAXPROCS=1 KUBECACHEDIR=/dev/null",
                    "--disable-openapi-validation"));
            namespace = "drover-" + round;
            cluster.ensureNamespace(namespace);
            // Each round has a new Hotplug, so the releases of the previous round are left in place.
            admin.kubectl("delete", "hotplug", "common", "--ignore-not-found");
            drover.add(seconds(() -> awaitReady(cluster.api(hotplugs()).create(hotplug()))));
            int deployed = client.secrets()
                    .inNamespace(namespace)
                    .withLabel("status", "deployed")
                    .list()
                    .getItems()
                    .size();
            if (deployed != RELEASES) {
                throw new DroverException(
                        "The Hotplug was Ready with %d of %d releases.".formatted(deployed, RELEASES));
            }
        }
        Bench.printBarChart(
                RELEASES + " small releases, until the Hotplug is Ready",
                "s",
                List.of(
                        new Bench.Bar("xargs -P4 helm upgrade --install", peer),
                        new Bench.Bar("the same with Drover's Helm tuning", tunedPeer),
                        new Bench.Bar("Drover", drover)));
        checkRatio(median(drover) / median(peer), 0.5);
        allTargetsMet &=
                Bench.checkRatio("ratio to Helm with Drover's tuning", median(drover) / median(tunedPeer), 1.05);
    }

    private double installWithXargs(String targetNamespace, String variables, String flags) {
        cluster.ensureNamespace(targetNamespace);
        String names = IntStream.range(0, RELEASES).mapToObj(AddonsBench::name).collect(joining(" "));
        String script =
                "printf '%%s\\n' %s | %s xargs -P4 -I{} helm upgrade --install {} \"$1\" --namespace %s --set greeting=hello %s"
                        .formatted(names, variables, targetNamespace, flags);
        return seconds(() -> account.run("sh", "-c", script, "sh", chart));
    }

    private void change() {
        List<Double> peer = new ArrayList<>();
        List<Double> deployed = new ArrayList<>();
        List<Double> ready = new ArrayList<>();
        for (int round = 0; round < CHANGE_ROUNDS; round++) {
            String release = name(round);
            peer.add(seconds(() ->
                    account.helm("upgrade", release, chart, "--namespace", "peer-0", "--set", "greeting=changed")));

            values[round] = "changed";
            KubeObject before = cluster.api(hotplugs())
                    .get(hotplugs().ref(/* namespace= */ "", "common"))
                    .orElseThrow();
            KubeObject after = before.patched(Map.of("spec", hotplug().object("spec")));
            try (var revision = client.secrets()
                    .inNamespace(namespace)
                    .withName("sh.helm.release.v1." + release + ".v2")
                    .inform()) {
                long start = System.nanoTime();
                KubeObject written = cluster.api(hotplugs()).update(before, after, /* statusSubresource= */ false);
                Await.until(
                        "revision 2 of " + release,
                        TIMEOUT,
                        Duration.ofMillis(2),
                        () -> revision.getStore().list().stream().anyMatch(AddonsBench::deployed));
                deployed.add((System.nanoTime() - start) / 1e9);
                awaitReady(written);
                ready.add((System.nanoTime() - start) / 1e9);
            }
        }
        Bench.printBarChart(
                "One changed value among " + RELEASES,
                "s",
                List.of(
                        new Bench.Bar("one bare helm upgrade", peer),
                        new Bench.Bar("Drover, until the Hotplug is Ready again", ready),
                        new Bench.Bar("Drover, until the revision is deployed", deployed)));
        checkRatio(median(deployed) / median(peer), 2.0);
    }

    /** Restarts Drover with a short resync period, so that one window covers a restart and several resyncs. */
    private void measureIdleRestart(OperatorProcess operator) {
        operator.close();
        AuditLog audit = sandbox.audit();
        long reconciles;
        try (OperatorProcess restarted = OperatorProcess.start(
                account, "--drover.resync=500ms", "--logging.level.dev.drover.engine.reconcile=debug")) {
            Await.pause(QUIET);
            reconciles = restarted
                    .log()
                    .lines()
                    .filter(line -> line.contains("Hotplug common: ran"))
                    .count();
        }
        List<AuditLog.Request> requests = audit.requestsBy(ControlPlane.OPERATOR);
        long byHelm = requests.stream().filter(AuditLog.Request::byHelm).count();
        long writes = requests.stream()
                .filter(request -> request.isWrite() && !request.forStoredRoutes())
                .count();
        boolean quiet = reconciles > 1 && byHelm == 0 && writes == 0;
        allTargetsMet &= quiet;
        System.out.printf(
                "Nothing changed: a restart and %d resyncs%n  %d requests by Helm and %d writes, target 0: %s%n",
                reconciles - 1, byHelm, writes, verdict(quiet));
    }

    private KubeObject hotplug() {
        List<Map<String, String>> components = IntStream.range(0, RELEASES)
                .mapToObj(i -> Map.of(
                        "name",
                        name(i),
                        "namespace",
                        namespace,
                        "status",
                        "enabled",
                        "pkgName",
                        CHART,
                        "env",
                        "greeting: " + values[i]))
                .toList();
        return KubeObject.of(Map.of(
                "metadata",
                Map.of("name", "common"),
                "spec",
                Map.of("component", components),
                "apiVersion",
                hotplugs().apiVersion(),
                "kind",
                hotplugs().kind()));
    }

    private void awaitReady(KubeObject written) {
        Await.until(
                "the Hotplug to be Ready",
                TIMEOUT,
                Duration.ofMillis(5),
                () -> cluster.fullCache(hotplugs())
                        .get(hotplugs().ref(written), ReconcileTrigger.NOBODY)
                        .filter(now -> now.uid().equals(written.uid())
                                && now.generation() == written.generation()
                                && ResourceProgress.of(now).ready())
                        .isPresent());
    }

    private ResourceType hotplugs() {
        return cluster.type(HOTPLUGS);
    }

    private void checkRatio(double ratio, double limit) {
        allTargetsMet &= Bench.checkRatio(ratio, limit);
    }

    private static boolean deployed(Secret revision) {
        return "deployed".equals(revision.getMetadata().getLabels().get("status"));
    }

    private static String name(int index) {
        return String.format(Locale.ROOT, "c%03d", index);
    }
}

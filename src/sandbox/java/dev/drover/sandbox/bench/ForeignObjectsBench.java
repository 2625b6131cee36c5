package dev.drover.sandbox.bench;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ImageLayout;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * Measures whether foreign objects, which Drover does not manage, increase Drover's memory use. The same work runs
 * before and after the foreign objects are created. The foreign objects are in the namespace in which Drover installs a
 * release, reads values from a Secret and depends on a Pod.
 */
final class ForeignObjectsBench {
    private static final int ROUNDS = 3;
    private static final int SECRETS = 2_000;
    private static final int SECRET_BYTES = 500_000;
    private static final int PODS = 20_000;
    private static final double MAX_MEMORY_RATIO = 1.1;
    private static final String NAMESPACE = "crowded";
    private static final String HOTPLUGS = "hotplugs.hotplug.kubecube.io";

    private final ControlPlane sandbox;
    private final KubeCluster cluster;

    private final Map<String, String> environment;
    private int releases;

    private ForeignObjectsBench(ControlPlane sandbox, KubeCluster cluster, LocalAws aws) {
        this.sandbox = sandbox;
        this.cluster = cluster;

        this.environment = new HashMap<>(aws.environment());
        environment.put("JAVA_OPTS", "-Xmx256m");
    }

    /** Returns whether the target was met. */
    static boolean run(ControlPlane sandbox, KubeCluster cluster) {
        ClusterSession admin = sandbox.sessionFor(ControlPlane.ADMIN);
        ChartPackager.packageExamples(admin.workspace());
        try (LocalAws aws = new LocalAws(admin.workspace())) {
            ForeignObjectsBench bench = new ForeignObjectsBench(sandbox, cluster, aws);
            bench.createReferencedObjects();
            // The first start makes the CRDs.
            bench.residentMegabytes();
            List<Double> empty = bench.rounds();
            bench.createForeignObjects();
            List<Double> crowded = bench.rounds();
            Bench.printBarChart(
                    "Peak resident memory, with a heap of 256 MB, from the start until a release is Ready",
                    "MB",
                    List.of(
                            new Bench.Bar("in an empty cluster", empty),
                            new Bench.Bar("beside %d Secrets and %d Pods".formatted(SECRETS, PODS), crowded)));
            return Bench.checkRatio(Bench.median(crowded) / Bench.median(empty), MAX_MEMORY_RATIO);
        }
    }

    private List<Double> rounds() {
        List<Double> megabytes = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            megabytes.add(residentMegabytes());
        }
        return megabytes;
    }

    private double residentMegabytes() {
        try (OperatorProcess operator = ImageLayout.start(
                        sandbox.sessionFor(ControlPlane.OPERATOR), environment, List.of())
                .awaitReady()) {
            ResourceApi hotplugs = cluster.api(cluster.type(HOTPLUGS));
            KubeObject common = hotplugs.apply(Optional.empty(), hotplug(++releases));
            Await.until(
                    "the release",
                    Duration.ofMinutes(5),
                    Duration.ofMillis(200),
                    () -> hotplugs.get(hotplugs.type().ref(common))
                            .map(ResourceProgress::of)
                            .filter(ResourceProgress::ready)
                            .isPresent());
            return Bench.peakMegabytes(operator.process());
        }
    }

    private static KubeObject hotplug(int round) {
        Map<String, Object> component = Map.of(
                "name",
                "own-" + round,
                "namespace",
                NAMESPACE,
                "status",
                "enabled",
                "pkgName",
                AddonsBench.CHART,
                "valuesFrom",
                List.of(Map.of("kind", "Secret", "name", "values")));
        return KubeObject.of(Map.of(
                "apiVersion",
                "hotplug.kubecube.io/v1",
                "kind",
                "Hotplug",
                "metadata",
                Map.of(
                        "name",
                        "common",
                        "annotations",
                        Map.of("drover.dev/depends-on", "pods/" + NAMESPACE + "/awaited")),
                "spec",
                Map.of("component", List.of(component))));
    }

    private void createReferencedObjects() {
        ClusterSession admin = sandbox.sessionFor(ControlPlane.ADMIN);
        cluster.ensureNamespace(NAMESPACE);
        admin.kubectl(
                "create",
                "secret",
                "generic",
                "values",
                "--namespace",
                NAMESPACE,
                "--from-literal=values.yaml=greeting: hello");
        admin.kubectl("wait", "--for=create", "serviceaccount/default", "--namespace", NAMESPACE);
        ResourceApi pods = cluster.api(ResourceType.PODS);
        KubeObject pod = pods.create(pod("awaited"));
        pods.update(
                pod,
                pod.patched(Map.of("status", Map.of("conditions", List.of(Map.of("type", "Ready", "status", "True"))))),
                /* statusSubresource= */ true);
    }

    private void createForeignObjects() {
        System.out.printf("Creating %d release Secrets of %d KB and %d Pods.%n%n", SECRETS, SECRET_BYTES / 1000, PODS);
        byte[] content = new byte[SECRET_BYTES];
        new Random(1).nextBytes(content);
        String release = Base64.getEncoder().encodeToString(content);
        GadgetFixture.inParallel(
                SECRETS,
                i -> cluster.api(ResourceType.SECRETS)
                        .create(KubeObject.of(Map.of(
                                "apiVersion", "v1",
                                "kind", "Secret",
                                "type", "helm.sh/release.v1",
                                "metadata",
                                        Map.of(
                                                "name", "sh.helm.release.v1.foreign-%d.v1".formatted(i),
                                                "namespace", NAMESPACE,
                                                "labels",
                                                        Map.of(
                                                                "owner",
                                                                "helm",
                                                                "name",
                                                                "foreign-" + i,
                                                                "status",
                                                                "deployed",
                                                                "version",
                                                                "1")),
                                "data", Map.of("release", release)))));
        GadgetFixture.inParallel(PODS, i -> cluster.api(ResourceType.PODS).create(pod("foreign-" + i)));
    }

    private static KubeObject pod(String name) {
        return KubeObject.of(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Pod",
                "metadata",
                Map.of("name", name, "namespace", NAMESPACE),
                "spec",
                Map.of("containers", List.of(Map.of("name", "main", "image", "none")))));
    }
}

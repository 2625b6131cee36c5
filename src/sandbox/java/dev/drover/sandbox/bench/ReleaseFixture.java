package dev.drover.sandbox.bench;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ResourceProgress;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Creates the tenants and the Releases that the benchmarks of Releases work on. */
final class ReleaseFixture {
    static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final String RELEASES = "releases.drover.dev";

    private final ClusterSession admin;
    private final KubeCluster cluster;
    private final String repository;

    ReleaseFixture(ClusterSession admin, KubeCluster cluster, String repository) {
        this.admin = admin;
        this.cluster = cluster;
        this.repository = repository;
    }

    /** Creates a namespace whose ServiceAccount {@code default} may do anything in it. */
    void createTenant(String namespace) {
        cluster.ensureNamespace(namespace);
        admin.kubectl(
                "create",
                "rolebinding",
                "deployer",
                "--namespace=" + namespace,
                "--clusterrole=cluster-admin",
                "--serviceaccount=" + namespace + ":default");
    }

    void create(String namespace, String name, String chart, String version, Map<String, Object> values) {
        api().create(KubeObject.of(Map.of(
                "apiVersion", api().type().apiVersion(),
                "kind", api().type().kind(),
                "metadata", Map.of("namespace", namespace, "name", name),
                "spec",
                        Map.of(
                                "chart",
                                Map.of("repository", repository, "name", chart, "version", version),
                                "values",
                                values))));
    }

    void setDriftMode(String mode) {
        for (KubeObject release : api().list("", "")) {
            api().update(
                            release,
                            release.patched(Map.of("spec", Map.of("drift", Map.of("mode", mode)))),
                            /* statusSubresource= */ false);
        }
    }

    /** Waits until the cluster has this many Releases, and all are Ready. */
    void awaitReady(int count) {
        Await.until(
                count + " Releases to be Ready",
                TIMEOUT,
                Duration.ofMillis(50),
                () -> cluster.fullCache(api().type()).list("", ReconcileTrigger.NOBODY).stream()
                                .filter(release -> ResourceProgress.of(release).ready())
                                .count()
                        == count);
    }

    private ResourceApi api() {
        return cluster.api(cluster.type(RELEASES));
    }

    static String name(int index) {
        return String.format(Locale.ROOT, "r%03d", index);
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ChartRepositoryServer;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/**
 * Runs Drover's jar with real Helm, a real API server and a chart repository. Each test has its own namespace, in which
 * the ServiceAccount {@code default} may do anything. The cluster has no node, so no Pod ever runs.
 */
abstract class ReleasesTestBase {
    static final String RELEASES = "releases.drover.dev";
    static final ClusterSession ADMIN = TestCluster.ADMIN;

    /** This Deployment is ready only while it has no replicas. */
    static final String DEPLOYMENT = """
            {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %d, selector: {matchLabels: {app: web}},
             template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "web:1", resources: {limits: {cpu: 0.5}}}]}}}}""";

    static final String JOB = """
            {apiVersion: batch/v1, kind: Job, metadata: {name: %s, annotations: {%s}},
             spec: {template: {spec: {restartPolicy: Never, containers: [{name: job, image: none}]}}}}""";

    /** The API server refuses this object, which comes after the ConfigMaps in Helm's order. */
    static final String INVALID_SERVICE =
            "{apiVersion: v1, kind: Service, metadata: {name: bad}, spec: {ports: [{port: 99999}]}}";

    private static boolean packaged;
    static ChartRepositoryServer repository;

    final String namespace = TestCluster.newNamespace();
    final ManagedResource release = new ManagedResource(TestCluster.CLUSTER, RELEASES, namespace, "shop");
    OperatorProcess operator;

    @BeforeAll
    static void startRepository() {
        if (!packaged) {
            ChartPackager.packageChart(TestCluster.WORKSPACE, TestCluster.resource("charts/kit"));
            packaged = true;
        }
        repository = ChartRepositoryServer.start(TestCluster.WORKSPACE);
    }

    @AfterAll
    static void stopRepository() {
        repository.close();
    }

    @BeforeEach
    void startOperator() {
        operator = TestCluster.operator(
                "--drover.capabilities=addons,releases",
                "--drover.releases.retry-delay=200ms",
                "--drover.releases.attempts=2");
        bind("RoleBinding", "default");
    }

    /** Later operators must not find this test's resources. */
    @AfterEach
    void removeReleases() {
        ResourceApi releases = TestCluster.api(RELEASES);
        eventually(() -> releases.list(namespace, "").forEach(left -> {
            KubeObject released = releases.update(
                    left,
                    left.patched(
                            Fixtures.object("metadata: {finalizers: null, annotations: {drover.dev/suspend: 'true'}}")),
                    false);
            releases.delete(releases.type().ref(released), "");
        }));
    }

    /** Gives an account of the test's namespace the role cluster-admin, with a RoleBinding or a ClusterRoleBinding. */
    void bind(String kind, String account) {
        create("""
                {apiVersion: rbac.authorization.k8s.io/v1, kind: %s, metadata: {name: %s-%s},
                 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin},
                 subjects: [{kind: ServiceAccount, name: %3$s, namespace: %2$s}]}""".formatted(kind, namespace, account));
    }

    KubeObject create(String yaml) {
        KubeObject object = KubeObject.of(Fixtures.object(yaml));
        ResourceType type = TestCluster.CLUSTER.typeOf(object);
        return TestCluster.CLUSTER
                .api(type)
                .create(
                        type.namespaced()
                                ? object.patched(Map.of("metadata", Map.of("namespace", namespace)))
                                : object);
    }

    /** Returns a Release of the chart kit, with the given fields merged into its spec. */
    KubeObject manifest(String name, String fields) {
        Map<String, Object> spec = MergePatch.overlay(
                Map.of("chart", Map.of("repository", repository.url(), "name", "kit", "version", "1.0.0")),
                Fixtures.object("{" + fields + "}"));
        return KubeObject.of(Map.of(
                "apiVersion",
                "drover.dev/v1alpha1",
                "kind",
                "Release",
                "metadata",
                Map.of("name", name, "namespace", namespace),
                "spec",
                spec));
    }

    /** Creates the Release {@code shop}, or replaces its spec. */
    void apply(String fields) {
        KubeObject manifest = manifest(release.name, fields);
        TestCluster.api(RELEASES).apply(Optional.empty(), manifest);
    }

    /** Applies a spec, and waits until the release runs and its objects are watched. */
    void deploy(String fields) {
        apply(fields);
        release.awaitReason("Running");
    }

    static String objects(String... objects) {
        return "values: {objects: [" + String.join(", ", objects) + "]}";
    }

    static String configMap(String name, String annotations) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, annotations: {%s}}}"
                .formatted(name, annotations);
    }

    List<String> history() {
        return AddonsTestBase.releaseHistory(namespace, release.name);
    }

    /** Returns a key of the ConfigMap that the chart kit always renders. */
    String rendered(String key) {
        return release.find("configmaps", release.name).orElseThrow().text("data", key);
    }

    List<String> configMaps() {
        return TestCluster.api("configmaps").list(namespace, "").stream()
                .map(KubeObject::name)
                .filter(name -> !name.equals("kube-root-ca.crt"))
                .toList();
    }

    /** Lets a Job succeed, as a node would. */
    void complete(String job) {
        ResourceApi pods = TestCluster.api("pods");
        eventually(() -> {
            KubeObject pod =
                    pods.list(namespace, "job-name=" + job).stream().findFirst().orElseThrow();
            pods.update(pod, pod.patched(Fixtures.object("status: {phase: Succeeded}")), true);
        });
    }

    void awaitMessage(String... parts) {
        eventually(() ->
                assertThat(ResourceProgress.of(release.stored()).message()).contains(parts));
    }

    void delete() {
        release.api(RELEASES).delete(release.api(RELEASES).type().ref(namespace, release.name), "");
        release.awaitGone();
    }
}

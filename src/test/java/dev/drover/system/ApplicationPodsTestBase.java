package dev.drover.system;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/**
 * Runs application tests against two API servers. The resources live in the management cluster, which has no node, and
 * real Helm Jobs run on the node of the target cluster.
 *
 * <p>Test classes run in the order of their names, so the subclasses share one operator for as long as they use the
 * same settings.
 */
abstract class ApplicationPodsTestBase extends ApplicationsTestBase {
    static final String BINDINGS = "rolebindings.rbac.authorization.k8s.io";

    private static KubeCluster remote;

    @BeforeAll
    static void startNode() {
        PodCluster.startOrSkipTest();
        if (remote == null) {
            remote = new KubeCluster(PodCluster.admin().client(), List.of());
        }
    }

    @BeforeEach
    @Override
    void startOperator() {
        startOperatorWith("--drover.applications.attempts=1", "--drover.helm.drift-poll=1s");
    }

    void prepareTarget() {
        createTargetWithKubeconfig("edge", PodCluster.admin().kubeconfigText());
        create(packageManager("pm-edge"), "namespace: %s, cluster: {name: edge}".formatted(namespace));
    }

    ManagedResource createApplication(String name, String fields) {
        ManagedResource app = application(name);
        app.create(Fixtures.object(
                        "{metadata: {annotations: {callbackURL: '%s'}}, spec: {namespace: %s, cluster: {name: edge}, packageManager: {name: pm}, chart: {chartPayload: %s}}}"
                                .formatted(RECEIVER.url(hookPath(app)), namespace, chartPayload("1.0.0")))
                .patched(Fixtures.object("spec: {" + fields + "}")));
        return app;
    }

    List<KubeObject> inTarget(String type) {
        return remote.api(remote.type(type)).list(namespace, "");
    }

    List<KubeObject> everythingInTarget() {
        return Stream.of("secrets", "configmaps", "serviceaccounts", "jobs.batch", BINDINGS)
                .flatMap(type -> inTarget(type).stream())
                .toList();
    }

    Optional<KubeObject> inTarget(String type, String name) {
        return inTarget(type).stream()
                .filter(object -> object.name().equals(name))
                .findFirst();
    }

    KubeObject renderedValues(String release) {
        return Fixtures.object(inTarget("configmaps", release).orElseThrow().text("data", "values"));
    }

    List<String> revisions(String release) {
        return inTarget("secrets").stream()
                .filter(secret -> secret.label("name").equals(release))
                .map(secret -> secret.label("status"))
                .toList();
    }
}

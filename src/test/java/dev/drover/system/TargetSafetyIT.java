package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Tests that a user's mistakes neither remove anything from a target cluster nor reveal its credentials. There is no
 * node, so no Job ever ends.
 */
class TargetSafetyIT extends ApplicationsTestBase {
    private static final String KUBECONFIG = ADMIN.kubeconfigText();
    private static final String BINDINGS = "rolebindings.rbac.authorization.k8s.io";
    private static final String CHART = "chart: {chartName: probe, repository: {url: 'https://charts.invalid'}}";

    @Test
    void aBundlePrunesNothingForATypoOrBeforeTheReplacementIsReady() {
        create(target("edge"), "provider: ssh");
        String entry = "applications: [{name: %s, namespace: tools, packageManager: {name: %s}, " + CHART + "}]";
        ManagedResource bundle = create(
                bundle("base"), "packagemanager: {name: pm, namespace: tools}, " + entry.formatted("logs", "pm"));
        application("logs-pm-edge").awaitReason("Waiting");
        String uid = application("logs-pm-edge").stored().uid();

        edit(bundle, entry.formatted("logs", "pmm"));
        assertThat(bundle.awaitReason("InvalidSpec")).contains("packageManager.name \"pmm\"");
        assertThat(applications()).containsExactly("logs-pm-edge");

        edit(bundle, entry.formatted("log", "pm"));
        assertThat(bundle.awaitReason("Progressing")).containsSubsequence("kept until", "logs-pm-edge");

        assertThat(applications()).containsExactlyInAnyOrder("logs-pm-edge", "log-pm-edge");
        assertThat(application("logs-pm-edge").stored().uid()).isEqualTo(uid);
        assertThat(application("logs-pm-edge").stored().deleting()).isFalse();
    }

    @Test
    void noFieldHandsOutTheCredentialsOfATargetOrACluster() {
        createTargetWithKubeconfig("edge", KUBECONFIG).awaitReady();
        String copy = copies().get(0).name();
        applySecret("hosts", Map.of("username", "root", "password", "the hosts' password"));
        ManagedCluster own = new ManagedCluster(ADMIN, TestCluster.CLUSTER, namespace, "own");
        own.create("authConfig: {secretRef: {name: hosts}}").awaitJob("creating");

        List<ManagedResource> readers = Stream.of("edge-kubeconfig", copy, "hosts", namespace + "-own-provisioner")
                .map(secret -> app(
                        "reads-" + secret,
                        "valuesFrom: [{kind: Secret, name: %s, valuesKey: value, targetPath: loot}]".formatted(secret)))
                .toList();
        ManagedResource sender = app("sender", "chart: {repository: {secretRef: {name: hosts}}}");
        ManagedCluster other = new ManagedCluster(ADMIN, TestCluster.CLUSTER, namespace, "other")
                .create("masterList: [ip: 192.0.2.9], authConfig: {secretRef: {name: hosts}}");

        assertThat(readers)
                .allSatisfy(app -> assertThat(app.awaitReason("InvalidSpec")).contains("valuesFrom may not name"));
        assertThat(sender.awaitReason("InvalidSpec")).contains("chart.repository.secretRef may not name");
        assertThat(other.awaitReason("InvalidSpec")).contains("another cluster's password");

        applySecret(
                "hosts", Map.of("username", "root", "password", "the hosts' password", "known_hosts", "192.0.2.9 key"));
        other.awaitJob("creating");
    }

    @Test
    void theAccountOfAnotherManagementClusterIsNeitherChangedNorDeleted() {
        createTargetWithKubeconfig("edge", KUBECONFIG);
        ManagedResource manager =
                create(packageManager("pm"), "namespace: %s, cluster: {name: edge}".formatted(namespace));
        manager.awaitReady();
        retainAndDelete(manager);
        ADMIN.kubectl(
                "label",
                "rolebindings,serviceaccounts",
                "--selector=app.kubernetes.io/managed-by=drover",
                "--namespace",
                namespace,
                "--overwrite",
                "drover.dev/uid=theirs",
                "drover.dev/cluster-id=another",
                "drover.dev/cluster-name=drover");
        List<KubeObject> theirs = TestCluster.api(BINDINGS).list(namespace, "");

        create(manager, "namespace: %s, cluster: {name: edge}".formatted(namespace));
        assertThat(manager.awaitReason("ForeignAccount")).contains("another management cluster's");
        delete(manager);
        manager.awaitGone();

        assertThat(TestCluster.api(BINDINGS).list(namespace, "")).hasSize(1).isEqualTo(theirs);
    }

    @Test
    void aCopiedKubeconfigDoesNotBlockADeletionThatNeedsNoTeardown() {
        ManagedResource edge = createTargetWithKubeconfig("edge", KUBECONFIG);
        create(packageManager("pm"), "namespace: %s, cluster: {name: edge}".formatted(namespace))
                .awaitReady();
        KubeObject first = copies().get(0);
        assertThat(first.finalizers()).isNotEmpty();

        ADMIN.kubectl("delete", "secret", first.name(), "--namespace", namespace, "--wait=false");
        eventually(() ->
                assertThat(copies()).extracting(KubeObject::uid).singleElement().isNotEqualTo(first.uid()));
        retainAndDelete(edge);

        assertThat(copies()).extracting(KubeObject::finalizers).containsExactly(List.of());
    }

    @Test
    @Slow
    void interruptedJobsNeverCountAgainstTheRetryBudget() {
        createTargetWithKubeconfig("edge", KUBECONFIG);
        create(packageManager("pm-edge"), "namespace: %s, cluster: {name: edge}".formatted(namespace));
        ManagedResource app = app("shop", "");

        for (int number = 1; number <= 3; number++) {
            ADMIN.kubectl("delete", "job", awaitJob(app, number), "--namespace", namespace);
            if (number > 1) {
                assertThat(app.awaitReason("JobInterrupted")).contains("was cut short");
                // The retry annotation only saves the test from waiting for the back-off.
                app.annotate("retry", "after " + number);
            }
        }

        awaitJob(app, 4);
        assertThat(RECEIVER.acceptedSummaries(hookPath(app))).containsExactly("INPROGRESS Installing");
    }

    private static String awaitJob(ManagedResource app, int number) {
        eventually(() -> assertThat(
                        app.statusField("memory", "attempt", "number") + app.statusField("memory", "attempt", "stage"))
                .isEqualTo(number + "Started"));
        return app.statusField("memory", "attempt", "job");
    }

    private ManagedResource app(String name, String fields) {
        ManagedResource app = application(name);
        app.create(Fixtures.object(
                        "{metadata: {annotations: {callbackURL: '%s'}}, spec: {namespace: %s, cluster: {name: edge}, packageManager: {name: pm}, %s}}"
                                .formatted(RECEIVER.url(hookPath(app)), namespace, CHART))
                .patched(Fixtures.object("spec: {" + fields + "}")));
        return app;
    }

    private List<KubeObject> copies() {
        return TestCluster.api("secrets").list(namespace, "").stream()
                .filter(secret -> secret.name().startsWith("edge-kubeconfig-"))
                .toList();
    }

    private List<String> applications() {
        return TestCluster.api("sdsapplications" + GROUP).list(namespace, "").stream()
                .map(KubeObject::name)
                .toList();
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import org.junit.jupiter.api.Test;

/** Tests that a Release reaches only what its ServiceAccount and its namespace may reach. */
class ReleaseTenancyIT extends ReleasesTestBase {

    @Test
    void everyRequestForTheReleaseIsMadeAsItsAccount() {
        AuditLog audit = TestCluster.PLANE.audit();
        apply("serviceAccountName: deployer");
        assertThat(release.awaitReason("Forbidden"))
                .contains("system:serviceaccount:%s:deployer".formatted(namespace), "RoleBinding");

        bind("RoleBinding", "deployer");
        release.awaitReason("Running");
        ADMIN.kubectl("delete", "configmap", "shop", "--namespace", namespace);
        eventually(() -> assertThat(configMaps()).containsExactly("shop"));
        apply("serviceAccountName: deployer, "
                + objects("{apiVersion: v1, kind: ConfigMap, metadata: {name: intruder, namespace: kube-system}}"));
        awaitMessage("is forbidden", "deployer", "kube-system");
        delete();

        assertThat(TestCluster.get("configmaps", "kube-system", "intruder")).isEmpty();
        assertThat(audit.requestsBy(ControlPlane.OPERATOR))
                .filteredOn(request ->
                        request.uri().matches(".*/namespaces/%s/(secrets|configmaps).*".formatted(namespace)))
                .isNotEmpty()
                .allMatch(
                        request -> request.actingAs().equals("system:serviceaccount:%s:deployer".formatted(namespace)));
    }

    @Test
    void theEgressAllowListCoversTheRepositoryAndAReleaseThatNeverRanCanBeDeleted() {
        // Only 127.0.0.1 is allowed here.
        apply("chart: {repository: '%s'}".formatted(repository.url().replace("127.0.0.1", "127.0.0.2")));
        awaitMessage("drover.egress.allow does not allow 127.0.0.2");
        delete();

        apply("serviceAccountName: nobody");
        release.awaitReason("Forbidden");
        delete();
    }

    @Test
    void aSecondReleaseOfTheSameNameChangesNothingAndTheNameCannotChange() {
        deploy("");
        ManagedResource second = new ManagedResource(TestCluster.CLUSTER, RELEASES, namespace, "second");
        second.create(manifest("second", "releaseName: shop, adopt: true, values: {colour: red}"));
        assertThat(second.awaitReason("ForeignRelease")).contains("belongs to another resource");

        assertThatThrownBy(() -> apply("releaseName: other")).hasMessageContaining("spec.releaseName cannot change");
        assertThat(history()).containsExactly("1 deployed");
    }

    @Test
    void anUninstallThatIsRefusedSaysWhy() {
        create("""
                {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: no-delete}, rules: [
                  {apiGroups: [""], resources: [secrets], verbs: ["*"]},
                  {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch, create, patch]}]}""");
        ADMIN.kubectl(
                "create",
                "rolebinding",
                "no-delete",
                "--role=no-delete",
                "--serviceaccount=%s:limited".formatted(namespace),
                "--namespace",
                namespace);
        deploy("serviceAccountName: limited");

        ADMIN.kubectl("delete", RELEASES, "shop", "--namespace", namespace, "--wait=false");

        awaitMessage("helm uninstall fail", "cannot delete resource \"configmaps\"");
        bind("RoleBinding", "limited");
        release.awaitGone();
        assertThat(configMaps()).isEmpty();
    }

    @Test
    @Slow
    void aNamespaceWithAReleaseCanBeDeleted() {
        deploy("");

        ADMIN.kubectl("delete", "namespace", namespace, "--wait=false");

        eventually(
                () -> assertThat(TestCluster.get("namespaces", "", namespace)).isEmpty());
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests add-ons whose Helm operations fail, hang or are killed. */
class AddonFailureIT extends AddonsTestBase {

    @Test
    void aFailedReleaseIsRepairedWithinABudgetAndThenStalls() {
        applyCommonHotplug(withEnv("bad", "failApply: true"), enabledComponent("good", ""));

        assertThat(awaitReason("RetriesExhausted")).matches(ResourceProgress::stalled);
        assertThat(componentResults().get("bad"))
                .contains("fail: helm install fail, ", "not a label value", "drover.dev/retry");
        assertThat(componentResults()).containsEntry("good", "success: release is running");
        assertThat(releaseHistory("bad")).containsExactly("1 failed", "2 failed", "3 failed");

        annotateCommonHotplug("drover.dev/retry=once-more");
        eventually(() -> assertThat(releaseHistory("bad")).endsWith("6 failed"));
        awaitReason("RetriesExhausted");
        assertThat(releaseHistory("bad")).hasSize(6);

        applyCommonHotplug(enabledComponent("bad", ""), enabledComponent("good", ""));
        awaitReady();
        assertThat(releaseHistory("bad")).endsWith("7 deployed");
    }

    @Test
    void disablingUninstallsAFailedRelease() {
        applyCommonHotplug(withEnv("bad", "failApply: true"));
        awaitReason("RetriesExhausted");

        applyCommonHotplug(enabledComponent("bad", "status: disabled"));
        awaitReady();
        assertThat(releaseHistory("bad")).isEmpty();
    }

    @Test
    void aMisspeltFieldInAChartFails() {
        applyCommonHotplug(withEnv("a", "misspelt: true"));

        assertThat(awaitReason("RetriesExhausted").message()).contains("dtaa");
    }

    @Test
    void aFailedUpgradeIsRolledBackIfAsked() {
        applyCommonHotplug(enabledComponent("a", "rollbackOnFailure: true, env: 'level: info'"));
        awaitReady();
        applyCommonHotplug(enabledComponent(
                "a", "rollbackOnFailure: true, env: '{level: debug, neverReady: true}', wait: true, timeout: 1s"));

        assertThat(awaitReason("RetriesExhausted").message()).startsWith("a: helm upgrade fail, ");
        assertThat(releaseHistory("a")).hasSize(7).endsWith("7 deployed");
        assertThat(renderedValues("a")).contains("info");
        assertThat(events())
                .filteredOn(event -> event.startsWith("Normal RolledBack"))
                .hasSize(3);

        applyCommonHotplug(enabledComponent("a", "rollbackOnFailure: true, env: 'level: info'"));
        awaitReady();
        assertThat(releaseHistory("a")).hasSize(7);
    }

    @Test
    void slowComponentsHoldUpNoOtherAndProcessesAreBounded() {
        List<String> slow = List.of("slow-0", "slow-1", "slow-2", "slow-3", "slow-4");
        List<Object> components = new ArrayList<>();
        slow.forEach(name -> components.add(enabledComponent(name, "wait: true, env: 'neverReady: true'")));
        applyCommonHotplug(components.toArray());
        eventually(() -> assertThat(helmProcesses()).hasSize(5));

        components.add(enabledComponent("quick", ""));
        applyCommonHotplug(components.toArray());
        eventually(() -> assertThat(componentResults().get("quick")).startsWith("success"));
        assertThat(componentResults().get("slow-0")).startsWith("pending: helm install is in progress");
        assertThat(storedHotplug("common").text("status", "phase")).isEqualTo("pending");

        slow.forEach(this::letBecomeReady);
        awaitReady();
    }

    @Test
    void aReleaseLockedByAKilledHelmIsRepairedWithNothingUninstalled() {
        applyCommonHotplug(enabledComponent("a", "wait: true, env: 'neverReady: true'"));
        eventually(() ->
                assertThat(TestCluster.get("deployments.apps", namespace, "a")).isPresent());
        String madeFirst = releaseConfigMap("a").uid();
        assertThat(releaseHistory("a")).containsExactly("1 pending-install");

        helmProcesses().forEach(ProcessHandle::destroyForcibly);
        eventually(() -> assertThat(releaseHistory("a")).containsExactly("1 failed", "2 pending-install"));
        eventually(() -> {
            letBecomeReady("a");
            assertThat(releaseHistory("a")).endsWith("2 deployed");
        });
        awaitReady();
        assertThat(releaseConfigMap("a").uid()).isEqualTo(madeFirst);
    }

    @Test
    void aRollbackThatLostItsLastWriteIsRepeated() {
        String options = "rollbackOnFailure: true, wait: true, env: '{neverReady: true, failApply: %s}'";
        applyCommonHotplug(enabledComponent("a", options.formatted(false)));
        letBecomeReady("a");
        awaitReady();
        // The rollback waits for the Deployment that takes this one's place.
        ADMIN.kubectl("delete", "deployment", "a", "--namespace", namespace);
        applyCommonHotplug(enabledComponent("a", options.formatted(true)));
        eventually(
                () -> assertThat(releaseHistory("a")).containsExactly("1 deployed", "2 failed", "3 pending-rollback"));

        // Helm makes this write just before its last.
        ADMIN.kubectl(
                "label",
                "secret",
                "sh.helm.release.v1.a.v1",
                "status=superseded",
                "--overwrite",
                "--namespace",
                namespace);
        helmProcesses().forEach(ProcessHandle::destroyForcibly);

        eventually(() -> assertThat(releaseHistory("a"))
                .containsExactly("1 deployed", "2 failed", "3 failed", "4 pending-rollback"));
        eventually(() -> {
            letBecomeReady("a");
            assertThat(ResourceProgress.of(storedHotplug("common")).reason()).isEqualTo("RetriesExhausted");
        });
        assertThat(componentResults().get("a")).contains("helm upgrade fail, ", "it was rolled back");
        assertThat(releaseHistory("a")).last().asString().endsWith(" deployed");
    }

    @Test
    void aReleaseLeftPendingWhileItsHistoryCouldNotBeReadIsRepairedWithoutWaitingForTheTimeout() {
        applyCommonHotplug(enabledComponent("a", "wait: true, env: 'neverReady: true'"));
        eventually(() ->
                assertThat(TestCluster.get("deployments.apps", namespace, "a")).isPresent());
        ResourceApi bindings = TestCluster.api("clusterrolebindings.rbac.authorization.k8s.io");
        List<KubeObject> granted = bindings.list("", "").stream()
                .filter(binding -> binding.name().startsWith("drover-"))
                .toList();
        AuditLog audit = TestCluster.PLANE.audit();
        granted.forEach(binding -> bindings.delete(bindings.type().ref(binding), binding.uid()));
        try {
            eventually(() -> assertThatThrownBy(() ->
                            ADMIN.kubectl("get", "secrets", "--namespace", namespace, "--as", ControlPlane.OPERATOR))
                    .hasMessageContaining("forbidden"));
            helmProcesses().forEach(ProcessHandle::destroyForcibly);
            eventually(() -> assertThat(audit.requestsBy(ControlPlane.OPERATOR))
                    .anyMatch(request -> request.code() == 403 && request.uri().endsWith("release.v1.a.v1")));
        } finally {
            granted.forEach(binding ->
                    bindings.create(binding.patched(Fixtures.object("metadata: {uid: null, resourceVersion: null}"))));
        }

        eventually(() -> {
            letBecomeReady("a");
            assertThat(releaseHistory("a")).endsWith("2 deployed");
        });
    }

    @Test
    void anUnreadableReleaseIsNotTreatedAsAbsent() {
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReady();
        ADMIN.kubectl(
                "patch",
                "secret",
                "sh.helm.release.v1.a.v1",
                "--namespace",
                namespace,
                "--patch",
                "{\"stringData\": {\"release\": \"junk\"}}");

        awaitReason("Unreadable");
        assertThat(componentResults().get("a")).startsWith("fail: helm get values fail, ");
        assertThat(releaseHistory("a")).containsExactly("1 deployed");
    }

    @Test
    void componentsAreInstalledInDependencyOrderAndUninstalledInReverse() {
        Map<String, Object> database = enabledComponent("db", "wait: true, env: 'neverReady: true'");
        applyCommonHotplug(enabledComponent("app", "dependsOn: [db]"), database);
        annotateCommonHotplug(DELETE);
        eventually(() -> assertThat(releaseHistory("db")).containsExactly("1 pending-install"));
        assertThat(componentResults()).containsEntry("app", "pending: waiting for db");
        assertThat(releaseHistory("app")).isEmpty();

        letBecomeReady("db");
        awaitReady();

        applyCommonHotplug(enabledComponent("app", "dependsOn: [db]"), enabledComponent("db", "status: disabled"));
        assertThat(awaitReason("InvalidSpec").message()).contains("db: is not uninstalled while app depends on it");

        AuditLog audit = TestCluster.PLANE.audit();
        ADMIN.kubectl("delete", HOTPLUGS, "common");
        assertThat(audit.requestsBy(ControlPlane.OPERATOR))
                .filteredOn(request ->
                        request.verb().equals("delete") && request.uri().contains("/configmaps/"))
                .map(request -> request.uri().replaceAll(".*/", ""))
                .containsExactly("app", "db");
    }

    @Test
    void aCycleIsReported() {
        applyCommonHotplug(
                enabledComponent("a", "dependsOn: [b]"),
                enabledComponent("b", "dependsOn: [a]"),
                enabledComponent("c", "dependsOn: [nobody]"),
                enabledComponent("d", ""));
        awaitReason("InvalidSpec");

        assertThat(componentResults())
                .containsExactly(
                        Map.entry("a", "fail: dependsOn makes a cycle: a -> b -> a"),
                        Map.entry("b", "fail: dependsOn makes a cycle: b -> a -> b"),
                        Map.entry("c", "fail: dependsOn \"nobody\", which is not a component"),
                        Map.entry("d", "success: release is running"));
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests installing, upgrading and uninstalling add-ons, the override, and the Hotplug's status. */
class AddonLifecycleIT extends AddonsTestBase {

    @Test
    void aComponentIsInstalledUpgradedAndUninstalled() {
        applyCommonHotplug(withEnv("logs", "level: info"), Map.of("name", "audit", "status", "enabled"));
        awaitReady();
        assertThat(componentResults())
                .containsExactly(
                        Map.entry("logs", "success: release is running"),
                        Map.entry("audit", "success: audit is enabled"));
        assertThat(storedHotplug("common").text("status", "phase")).isEqualTo("success");
        assertThat(renderedValues("logs")).isEqualTo("{\"fromChart\":\"default\",\"level\":\"info\"}");

        applyCommonHotplug(withEnv("logs", "level: debug"));
        awaitReady();
        assertThat(renderedValues("logs")).contains("debug");
        assertThat(releaseHistory("logs")).containsExactly("1 superseded", "2 deployed");

        applyCommonHotplug(enabledComponent("logs", "status: disabled"));
        awaitReady();
        assertThat(componentResults()).containsEntry("logs", "success: uninstalled");
        assertThat(releaseHistory("logs")).isEmpty();
        assertThat(TestCluster.get("configmaps", namespace, "logs")).isEmpty();
        assertThat(events())
                .containsSubsequence(
                        "Normal Installed: logs: helm install success; revision 1 with chart version 1.0.0 runs",
                        "Normal Upgraded: logs: upgrade success; revision 2 with chart version 1.0.0 runs",
                        "Normal Uninstalled: logs: helm uninstall success");
    }

    @Test
    void changingOnlyPkgNameUpgradesTheRelease() throws IOException {
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReady();
        applyCommonHotplug(enabledComponent("a", "pkgName: probe-2.0.0.tgz"));
        awaitReady();
        assertThat(releaseConfigMap("a").text("data", "version")).isEqualTo("2.0.0");

        Files.copy(chartArchive("2.0.0"), chartArchive("2.0.0").resolveSibling("-same content, $(other) name.tgz"));
        applyCommonHotplug(enabledComponent("a", "pkgName: '-same content, $(other) name.tgz'"));
        awaitReady();
        assertThat(releaseHistory("a")).endsWith("3 deployed");
    }

    @Test
    void onlyTheStatusDisabledUninstallsAComponent() {
        applyCommonHotplug(enabledComponent("a", "status: Enabled"), enabledComponent("b", ""));
        awaitReady();

        applyCommonHotplug(enabledComponent("a", "status: enabeld"), enabledComponent("b", "status: null"));
        assertThat(awaitReason("InvalidSpec")).matches(ResourceProgress::stalled);
        assertThat(componentResults().get("a")).startsWith("fail: status \"enabeld\" is neither enabled nor disabled");
        assertThat(componentResults().get("b")).startsWith("fail: status \"\" is neither");
        assertThat(storedHotplug("common").text("status", "phase")).isEqualTo("fail");
        assertThat(releaseHistory("a")).containsExactly("1 deployed");
        assertThat(releaseHistory("b")).containsExactly("1 deployed");
    }

    @Test
    void theOverrideIsMergedAndSharesTheStatus() {
        applyHotplug("other-cluster", Map.of("name", "a", "status", "disabled"));
        applyOverrideHotplug(Map.of("name", "a", "env", "db: {size: 2}\nwhere: {{.cluster}}"));
        eventually(() ->
                assertThat(ResourceProgress.of(storedHotplug("pivot")).reason()).isEqualTo("CommonMissing"));

        applyCommonHotplug(withEnv("a", "db: {size: 1, name: \"{{.cluster}}-db\"}"));
        awaitReady();
        assertThat(renderedValues("a")).contains("\"db\":{\"name\":\"pivot-db\",\"size\":2}", "\"where\":\"pivot\"");

        applyCommonHotplug(withEnv("a", "db: {size: 1}"), enabledComponent("b", ""));
        eventually(() ->
                assertThat(componentResults(storedHotplug("pivot"))).containsEntry("b", "success: release is running"));
        eventually(() -> assertThat(ResourceProgress.of(storedHotplug("pivot"))).matches(ResourceProgress::ready));
        assertThat(componentResults(storedHotplug("other-cluster"))).isEmpty();

        ADMIN.kubectl("delete", HOTPLUGS, "pivot");
        eventually(() -> assertThat(renderedValues("a")).isEqualTo("{\"db\":{\"size\":1},\"fromChart\":\"default\"}"));
        eventually(() -> assertThat(ResourceProgress.of(storedHotplug("common")).message())
                .contains("No override is named pivot; ignored: other-cluster."));
    }

    @Test
    void anOverrideWithoutCommonReportsCommonMissing() {
        applyOverrideHotplug(Map.of("name", "audit", "status", "disabled"));
        applyCommonHotplug(Map.of("name", "audit", "status", "enabled"));
        eventually(() -> assertThat(componentResults(storedHotplug("pivot")))
                .containsEntry("audit", "success: audit is disabled"));

        ADMIN.kubectl("delete", HOTPLUGS, "common");
        eventually(() ->
                assertThat(ResourceProgress.of(storedHotplug("pivot")).reason()).isEqualTo("CommonMissing"));
        assertThat(componentResults(storedHotplug("pivot"))).isEmpty();
    }

    @Test
    void eachMistakeIsReportedAndHoldsUpNoOtherComponent() {
        applyOverrideHotplug(Map.of("name", "stray", "status", "enabled"), Map.of("name", "merged", "env", "- a list"));
        applyCommonHotplug(
                withEnv("yaml", "a: [1"),
                withEnv("template", "a: {{.clutser}}"),
                withEnv("merged", "a: 1"),
                enabledComponent("escape", "pkgName: ../charts/probe-1.0.0.tgz"),
                enabledComponent("missing", "pkgName: nowhere.tgz"),
                enabledComponent("--post-renderer=x", ""),
                enabledComponent("twice", ""),
                enabledComponent("twice", ""),
                enabledComponent("good", ""));
        awaitReason("InvalidSpec");

        Map<String, String> results = componentResults();
        assertThat(results.get("yaml")).startsWith("fail: parse env yaml fail, in common, line 1");
        assertThat(results.get("template")).contains("fail: parse env yaml fail", "a mistyped {{.cluster}}");
        assertThat(results.get("merged")).contains("fail: parse env yaml fail, in pivot", "must be a map");
        assertThat(results.get("escape")).contains("fail: ", "is not a plain file name");
        assertThat(results.get("missing")).startsWith("fail: helm install fail, there is no chart archive");
        assertThat(results.get("--post-renderer=x")).contains("is not a release name");
        assertThat(results.get("twice")).contains("more than once");
        assertThat(results.get("stray")).contains("only in the override pivot");
        assertThat(results.get("good")).isEqualTo("success: release is running");
        assertThat(ADMIN.helm("list", "--short", "--namespace", namespace).strip())
                .isEqualTo("good");
    }

    @Test
    void valuesAreParsedAsInHelmAndReformattingCausesNoUpgrade() {
        String env = "\uFEFF" + """
                bare: on
                quoted: "on"
                million: 1000000
                version: 1.10
                fromChart: null
                base: &base {greeting: grüß 世界 😀}
                copy: {<<: *base}
                """.replace("\n", "\r\n");
        applyCommonHotplug(withEnv("drover", env));
        awaitReady();
        ADMIN.helm(
                "install",
                "helm",
                chartArchive("1.0.0"),
                "--namespace",
                namespace,
                "-f",
                TestCluster.WORKSPACE.write("values.yaml", env));
        assertThat(renderedValues("drover"))
                .isEqualTo(renderedValues("helm"))
                .contains("\"bare\":true", "\"quoted\":\"on\"", "1000000", "😀")
                .doesNotContain("fromChart");

        applyCommonHotplug(withEnv("drover", """
                # The same, in other words.
                {copy: {greeting: "gr\\u00fc\\u00df 世界 😀"}, base: {greeting: grüß 世界 😀},
                 fromChart: ~, version: 1.1, million: 1e6, quoted: 'on', bare: true}"""));
        awaitReady();
        assertThat(releaseHistory("drover")).containsExactly("1 deployed");
    }

    @Test
    void emptiedValuesAreResetOnce() {
        applyCommonHotplug(withEnv("a", "level: debug"));
        awaitReady();
        applyCommonHotplug(withEnv("a", ""));
        awaitReady();

        assertThat(renderedValues("a")).isEqualTo("{\"fromChart\":\"default\"}");
        assertThat(releaseHistory("a")).containsExactly("1 superseded", "2 deployed");
    }

    @Test
    void aReleaseChangedByHandIsPutBack() {
        applyCommonHotplug(withEnv("a", "level: info"));
        awaitReady();

        ADMIN.helm("upgrade", "a", chartArchive("1.0.0"), "--namespace", namespace, "--set", "level=debug");
        eventually(() -> assertThat(releaseHistory("a")).endsWith("3 deployed"));
        assertThat(renderedValues("a")).contains("info");

        ADMIN.helm("uninstall", "a", "--namespace", namespace, "--keep-history");
        eventually(() -> assertThat(releaseHistory("a")).endsWith("4 deployed"));

        ADMIN.helm("uninstall", "a", "--namespace", namespace);
        eventually(() -> assertThat(releaseHistory("a")).containsExactly("1 deployed"));
    }

    @Test
    void aReleaseReinstalledByAnotherToolIsForeignDespiteEarlierDroverRevisions() {
        applyCommonHotplug(enabledComponent("a", ""));
        awaitReady();
        annotateCommonHotplug("drover.dev/suspend=true");
        awaitReason("Suspended");
        ADMIN.helm("uninstall", "a", "--namespace", namespace, "--keep-history");
        ADMIN.helm("upgrade", "--install", "a", chartArchive("2.0.0"), "--namespace", namespace);
        annotateCommonHotplug("drover.dev/suspend-");

        awaitReason("ForeignRelease");
    }

    @Test
    void anUpgradeWinsOverAFieldThatWasPatchedByHand() {
        applyCommonHotplug(withEnv("a", "extra: one"));
        awaitReady();
        ADMIN.kubectl(
                "patch", "configmap", "a", "--namespace", namespace, "--patch", "{\"data\": {\"extra\": \"by hand\"}}");

        applyCommonHotplug(withEnv("a", "extra: two"));
        awaitReady();
        assertThat(releaseConfigMap("a").text("data", "extra")).isEqualTo("two");
    }

    @Test
    @Slow
    void historyIsCapped() {
        for (int revision = 1; revision <= 12; revision++) {
            applyCommonHotplug(withEnv("a", "revision: " + revision));
            awaitReady();
        }
        assertThat(releaseHistory("a")).hasSize(10).endsWith("12 deployed");
    }

    @Test
    void theFeatureConfigMapIsCreatedPrunedAndHoldsSuccessesOnly() {
        applyCommonHotplug(
                enabledComponent("live", ""),
                enabledComponent("off", "status: disabled"),
                enabledComponent("gone", ""),
                Map.of("name", "audit", "status", "enabled"));
        awaitReady();
        ADMIN.kubectl("delete", "configmap", "kubecube-feature-config", "--namespace", "kubecube-system");
        eventually(() -> assertThat(featureConfigData())
                .isEqualTo(Map.of("live", "enabled", "off", "disabled", "gone", "enabled", "audit", "enabled")));
        ADMIN.kubectl(
                "patch",
                "configmap",
                "kubecube-feature-config",
                "--namespace",
                "kubecube-system",
                "--patch",
                "{\"data\": {\"theirs\": \"x\"}}");

        applyCommonHotplug(withEnv("live", "failTemplate: true"), enabledComponent("off", "status: disabled"));
        awaitReason("RetriesExhausted");
        assertThat(featureConfigData()).isEqualTo(Map.of("off", "disabled", "theirs", "x"));
    }

    @Test
    void suspendHoldsBackHelm() {
        applyCommonHotplug(withEnv("a", "level: info"));
        awaitReady();
        annotateCommonHotplug("drover.dev/suspend=true");
        applyCommonHotplug(withEnv("a", "level: debug"), enabledComponent("b", ""));

        assertThat(awaitReason("Suspended").message())
                .contains("a: helm:upgrade is held back", "b: helm:install is held back");
        assertThat(releaseHistory("a")).containsExactly("1 deployed");

        annotateCommonHotplug("drover.dev/suspend-");
        awaitReady();
        assertThat(renderedValues("a")).contains("debug");
    }

    @Test
    void anInstallCreatesMissingCrdsAndLeavesThoseThatExistAlone() throws IOException {
        Path chart = TestCluster.resource("charts/dials");
        ChartPackager.packageChart(TestCluster.WORKSPACE, chart);
        TestCluster.apply(Files.readString(chart.resolve("charts/types/crds/dials.yaml"))
                .replace("{size: ", "{colour: {type: string}, size: "));
        String crds = "customresourcedefinitions.apiextensions.k8s.io";
        ADMIN.kubectl("create", "clusterrole", namespace, "--verb=*", "--resource=" + crds);
        ADMIN.kubectl(
                "create", "clusterrolebinding", namespace, "--clusterrole", namespace, "--user", ControlPlane.OPERATOR);
        try {
            applyCommonHotplug(enabledComponent("a", "pkgName: dials-1.0.0.tgz"));
            awaitReady();
            applyCommonHotplug(enabledComponent("a", "pkgName: dials-1.0.0.tgz, env: 'size: 2'"));
            awaitReady();

            assertThat(renderedValues("a")).contains("\"size\":2");
            assertThat(TestCluster.get(crds, "", "knobs.charts.example.com")).isPresent();
            assertThat(Json.text(TestCluster.get(crds, "", "dials.charts.example.com")
                            .orElseThrow()
                            .object("spec")))
                    .contains("colour");
        } finally {
            ADMIN.kubectl("delete", "clusterrolebinding", namespace);
        }
    }
}

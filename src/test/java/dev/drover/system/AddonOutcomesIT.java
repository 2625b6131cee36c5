package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Cli;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that an add-on runs the very chart that was asked for, and whatever plain Helm can install. */
class AddonOutcomesIT extends AddonsTestBase {
    @TempDir
    Path chart;

    @Test
    void anArchiveThatIsReplacedUnderTheSameVersionIsDeployed() throws IOException {
        packageChart(configMap("first"));
        applyCommonHotplug(component(""));
        awaitReady();
        packageChart(configMap("second"));
        annotateCommonHotplug("example.com/wake=1");
        eventually(() -> assertThat(TestCluster.get("configmaps", namespace, "content")
                        .orElseThrow()
                        .text("data", "text"))
                .isEqualTo("second"));
    }

    @Test
    void aChartMayContainItsOwnNamespace() throws IOException {
        packageChart(ownNamespace() + "\n---\n" + configMap("first"));
        allowTheNamespace();
        applyCommonHotplug(component(""));
        awaitReady();
        assertThat(TestCluster.get("namespaces", "", namespace).orElseThrow().label("from"))
                .isEqualTo("chart");
        assertThat(releaseHistory("own")).containsExactly("1 deployed");
    }

    @Test
    void theNamespaceOfAFailedInstallIsNoLeftover() throws IOException {
        packageChart("{{ if .Values.broken }}\n%s\n---\n%s\n{{ end }}"
                .formatted(ownNamespace(), ReleasesTestBase.INVALID_SERVICE));
        allowTheNamespace();
        applyCommonHotplug(component("values: {broken: true}"));
        eventually(() -> assertThat(releaseHistory("own")).contains("1 failed"));

        applyCommonHotplug(component(""));
        awaitReady();
        assertThat(TestCluster.get("namespaces", "", namespace).orElseThrow().deleting())
                .isFalse();
    }

    @Test
    void aUserWhoMayOnlyReadCanStillPlan() throws IOException {
        packageChart(configMap("first"));
        applyCommonHotplug(component(""));
        awaitReady();
        ADMIN.kubectl("create", "clusterrole", namespace, "--verb=get,list,watch", "--resource=*.*");
        ADMIN.kubectl("create", "serviceaccount", "reader", "--namespace", namespace);
        ADMIN.kubectl(
                "create",
                "clusterrolebinding",
                namespace,
                "--clusterrole",
                namespace,
                "--serviceaccount",
                namespace + ":reader");
        Path kubeconfig = TestCluster.WORKSPACE.write(
                namespace + ".kubeconfig",
                ADMIN.kubeconfigText()
                        .replace(
                                ADMIN.token(),
                                ADMIN.kubectl("create", "token", "reader", "--namespace", namespace)
                                        .strip()));
        Path edit = TestCluster.WORKSPACE.write(
                namespace + ".yaml",
                Json.text(Map.of(
                        "apiVersion",
                        "hotplug.kubecube.io/v1",
                        "kind",
                        "Hotplug",
                        "metadata",
                        Map.of("name", "common"),
                        "spec",
                        Map.of("component", List.of(component("values: {size: 2}"))))));
        Cli plan = Cli.run(
                "plan", "--kubeconfig", kubeconfig, "-f", edit, "--drover.helm.program=" + Tools.program("helm"));
        assertThat(plan.exit()).as(plan.toString()).isZero();
        assertThat(plan.out()).contains("would upgrade own", "cannot be previewed", "cannot patch resource");
    }

    private Map<String, Object> component(String fields) {
        return KubeObject.of(enabledComponent("own", fields)).patched(Map.of("pkgName", namespace + "-1.0.0.tgz"));
    }

    private static String configMap(String text) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: content}, data: {text: %s}}".formatted(text);
    }

    private void packageChart(String template) throws IOException {
        Files.writeString(
                chart.resolve("Chart.yaml"), "{apiVersion: v2, name: %s, version: 1.0.0}".formatted(namespace));
        Files.writeString(Files.createDirectories(chart.resolve("templates")).resolve("objects.yaml"), template);
        ChartPackager.packageChart(TestCluster.WORKSPACE, chart);
    }

    private String ownNamespace() {
        return "{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {from: chart}}}".formatted(namespace);
    }

    private void allowTheNamespace() {
        ADMIN.kubectl(
                "create",
                "clusterrole",
                namespace,
                "--verb=*",
                "--resource=namespaces",
                "--resource-name=" + namespace);
        ADMIN.kubectl(
                "create", "clusterrolebinding", namespace, "--clusterrole", namespace, "--user", ControlPlane.OPERATOR);
    }
}

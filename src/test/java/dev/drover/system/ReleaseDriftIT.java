package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests how changes by hand to a Release's objects are seen, reported and corrected. */
class ReleaseDriftIT extends ReleasesTestBase {
    private static final String SECRET =
            "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {pin: canary-right}}";
    private static final String SERVICE =
            "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{name: http, port: 80}]}}";

    @Test
    void eachEditIsCorrectedWithNoRevisionAndItsEventSaysWhoChangedWhat() {
        deploy(objects(DEPLOYMENT.formatted(0), SECRET, SERVICE));

        kubectl("set", "image", "deployment/web", "app=web:9");
        kubectl("patch", "secret", "login", "--patch={\"stringData\": {\"pin\": \"canary-wrong\"}}");
        kubectl(
                "patch",
                "service",
                "web",
                "--type=json",
                "--patch=[{\"op\": \"replace\", \"path\": \"/spec/ports/0/port\", \"value\": 81}]");
        kubectl("delete", "configmap", "shop");

        eventually(() -> assertThat(String.join("\n", release.events()))
                .contains(
                        "spec.template.spec.containers[name=app].image is \"web:9\" and should be \"web:1\" (set by kubectl-set)",
                        "data.pin was changed (set by kubectl-patch)",
                        "spec.ports[name=http].port is 81 and should be 80",
                        "ConfigMap " + namespace + "/shop is missing"));
        assertThat(release.find("secrets", "login").orElseThrow().secretText("pin"))
                .isEqualTo("canary-right");
        assertThat(rendered("colour")).isEqualTo("green");
        assertThat(history()).containsExactly("1 deployed");
        assertThat(release.events() + Json.text(release.stored().object("status")) + operator.log())
                .doesNotContain("canary", "Y2FuYXJ5");
    }

    @Test
    void whatOthersRightlySetIsNotDriftAndSurvivesACorrection() {
        String placeholder =
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: filled}, data: {certificate: '', mode: strict}}";
        deploy("wait: false, drift: {ignore: [{kind: ConfigMap, name: filled, paths: [/data/mode]}]}, "
                + objects(DEPLOYMENT.formatted(1), placeholder, JOB.formatted("once", "")));

        kubectl(
                "patch",
                "deployment",
                "web",
                "--subresource=scale",
                "--type=merge",
                "--field-manager=kube-controller-manager",
                "--patch={\"spec\": {\"replicas\": 2}}");
        kubectl("label", "deployment", "web", "team=blue");
        kubectl(
                "patch",
                "configmap",
                "filled",
                "--field-manager=injector",
                "--patch={\"data\": {\"certificate\": \"issued\", \"mode\": \"lax\"}}");
        kubectl("delete", "job", "once");
        kubectl("set", "image", "deployment/web", "app=web:9");

        eventually(() -> assertThat(release.events())
                .filteredOn(event -> event.contains("Drift"))
                .singleElement()
                .asString()
                .endsWith("(set by kubectl-set)"));
        KubeObject deployment = release.find("deployments.apps", "web").orElseThrow();
        assertThat(deployment.text("spec", "replicas") + deployment.label("team"))
                .isEqualTo("2blue");
        assertThat(release.find("configmaps", "filled").orElseThrow().object("data"))
                .isEqualTo(Map.of("certificate", "issued", "mode", "lax"));
        assertThat(release.find("jobs.batch", "once")).isEmpty();
    }

    @Test
    void whatTheApiServerRewritesIsNotDrift() {
        ChartPackager.packageChart(TestCluster.WORKSPACE, TestCluster.resource("charts/quirks"));
        ChartPackager.writeIndex(TestCluster.WORKSPACE);
        bind("ClusterRoleBinding", "default");
        deploy("wait: false, chart: {name: quirks}");
        // An object that only Helm has written is not given a dry run.
        kubectl(
                "label",
                "secret/both",
                "service/dns",
                "pvc/data",
                "statefulset/database",
                "clusterrole/" + namespace + "-aggregated",
                "team=blue");
        kubectl("patch", "configmap", "listed", "--patch={\"data\": {\"day\": \"never\"}}");
        eventually(() -> assertThat(release.events())
                .filteredOn(event -> event.contains("Drift"))
                .singleElement()
                .asString()
                .contains("data.day is \"never\"")
                .endsWith("(set by kubectl-patch)")
                .doesNotContain(";"));
        eventually(() -> assertThat(release.stored().condition("Drifted")).isEmpty());
        delete();
    }

    @Test
    void reportedDriftStaysUntilARetry() {
        deploy("drift: {mode: report}, " + objects(configMap("other", "")));

        kubectl("patch", "configmap", "shop", "--patch={\"data\": {\"colour\": \"red\"}}");
        eventually(() -> assertThat(release.stored().condition("Drifted").text("message"))
                .contains("data.colour is \"red\""));
        assertThat(ResourceProgress.of(release.stored()).ready()).isTrue();
        kubectl("delete", "configmap", "other");
        assertThat(release.awaitReason("Drifted")).contains("other is missing");
        assertThat(rendered("colour")).isEqualTo("red");

        release.annotate("retry", "1");

        eventually(() -> assertThat(release.stored().condition("Drifted")).isEmpty());
        release.awaitReady();
        assertThat(configMaps()).containsExactly("other", "shop");
        assertThat(rendered("colour")).isEqualTo("green");
        assertThat(history()).containsExactly("1 deployed");
    }

    @Test
    void aFightWithAnotherControllerStops() {
        deploy("");
        ResourceApi configMaps = TestCluster.api("configmaps");

        eventually(() -> {
            KubeObject current = release.find("configmaps", "shop").orElseThrow();
            configMaps.update(current, current.patched(Fixtures.object("data: {colour: red}")), false);
            assertThat(ResourceProgress.of(release.stored()).reason()).isEqualTo("DriftContested");
        });

        assertThat(release.events())
                .filteredOn(event -> event.contains("DriftCorrected"))
                .hasSize(5);
        assertThat(rendered("colour")).isEqualTo("red");
    }

    private void kubectl(String... arguments) {
        ADMIN.kubectl(Stream.concat(Stream.of("--namespace", namespace), Stream.of(arguments))
                .toArray());
    }
}

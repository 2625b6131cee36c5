package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Cli;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests that a Release which reports success has what its spec asks for, and that any other says why not. */
class ReleaseOutcomesIT extends ReleasesTestBase {

    @Test
    void aFailedInstallIsInstalledAgainAndLeavesNothingBehind() {
        apply(objects(configMap("first-try", ""), INVALID_SERVICE));
        assertThat(release.awaitReason("RetriesExhausted")).contains("helm install fail", "99999");
        assertThat(release.events())
                .filteredOn(event -> event.startsWith("Warning") && !event.contains("RetriesExhausted"))
                .hasSize(2);

        deploy(objects(configMap("seeded", "helm.sh/hook: post-install")));

        assertThat(rendered("isInstall")).isEqualTo("true");
        assertThat(configMaps()).containsExactly("seeded", "shop");
        assertThat(release.stored().object("status"))
                .containsEntry("chartVersion", "1.0.0")
                .containsEntry("appVersion", "3.1")
                .containsEntry("revision", 3);
    }

    @Test
    void theObjectsOfAFailedUpgradeGoOnARevertAndOnAnUninstall() {
        String kept = configMap("kept", "helm.sh/resource-policy: keep");
        deploy(objects(configMap("one", "")));
        apply(objects(configMap("two", ""), kept, INVALID_SERVICE));
        release.awaitReason("RetriesExhausted");
        assertThat(configMaps()).contains("one", "two");

        deploy(objects(configMap("one", "")));
        assertThat(configMaps()).containsExactly("kept", "one", "shop");

        apply(objects(configMap("two", ""), INVALID_SERVICE));
        release.awaitReason("RetriesExhausted");
        delete();
        assertThat(configMaps()).containsExactly("kept");
        assertThat(history()).isEmpty();
    }

    @Test
    void aWaitingUpgradeNamesItsJobAndIsStoppedByARevert() {
        deploy("");
        apply(objects(JOB.formatted("migrate", "")));
        awaitMessage("helm upgrade is in progress, waiting for Job " + namespace + "/migrate");

        deploy("");

        assertThat(history()).containsExactly("1 superseded", "2 failed", "3 deployed");
        assertThat(release.find("jobs.batch", "migrate")).isEmpty();
        assertThat(release.events()).noneMatch(event -> event.startsWith("Warning"));
    }

    @Test
    @Slow
    void eachHookAndTheWaitGetTheWholeTimeoutAndARunningHookIsNotStopped() {
        String chart = "timeout: 20s, "
                + objects(JOB.formatted("hook", "helm.sh/hook: pre-install"), JOB.formatted("work", ""));
        apply(chart);
        awaitMessage("waiting for the hook Job " + namespace + "/hook");
        // Together the two waits outlast the timeout and the 15 s that Drover adds to it.
        apply(chart + ", patches: [{target: {kind: ConfigMap}, patch: 'data: {extra: x}'}]");
        awaitAge("hook", 18);
        apply(chart);
        complete("hook");
        awaitAge("work", 18);
        complete("work");

        release.awaitReason("Running");
        assertThat(history()).containsExactly("1 deployed");
    }

    private void awaitAge(String job, int seconds) {
        eventually(() -> assertThat(Instant.parse(
                        release.find("jobs.batch", job).orElseThrow().text("metadata", "creationTimestamp")))
                .isBefore(Instant.now().minusSeconds(seconds)));
    }

    @Test
    void aFailedTestIsAFailedUpgradeAndTheStatusSaysWhatRunsAfterTheRollback() {
        deploy("test: true, " + objects(configMap("passes", "helm.sh/hook: test")));
        assertThat(configMaps()).contains("passes");

        apply("test: true, rollbackOnFailure: true, values: {colour: red, objects: [%s]}"
                .formatted(INVALID_SERVICE.replace("name: bad", "name: bad, annotations: {helm.sh/hook: test}")));

        assertThat(release.awaitReason("RetriesExhausted"))
                .contains("helm test fail", "rolled back, and revision 5 with chart version 1.0.0 runs");
        assertThat(history()).containsExactly("1 superseded", "2 failed", "3 superseded", "4 failed", "5 deployed");
        assertThat(rendered("colour")).isEqualTo("green");
        assertThat(release.statusField("revision")).isEqualTo("5");
    }

    @Test
    void patchesApplyAndOneThatFitsNothingStallsWithNoChange() {
        String patches = """
                patches: [{patch: '{kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: app, image: "web:2"}]}}}}'},
                          {target: {kind: %s}, patch: '[{op: replace, path: /data/colour, value: blue}]'}],\s""";
        deploy(patches.formatted("ConfigMap") + objects(DEPLOYMENT.formatted(0)));
        assertThat(rendered("colour")).isEqualTo("blue");
        assertThat(Json.text(
                        release.find("deployments.apps", "web").orElseThrow().object("spec")))
                .contains("web:2", "500m");

        apply(patches.formatted("ConfigMapp") + objects(DEPLOYMENT.formatted(0)));
        assertThat(release.awaitReason("InvalidSpec")).contains("patches[1]", "matches no object");
        apply(patches.formatted("Deployment") + objects(DEPLOYMENT.formatted(0)));
        awaitMessage("patches[1] cannot be applied", "/data/colour");
        assertThat(history()).containsExactly("1 deployed");

        deploy(objects(DEPLOYMENT.formatted(0)));
        assertThat(rendered("colour")).isEqualTo("green");
    }

    @Test
    void aRangeFollowsNewVersionsAndAMissingVersionIsNamed() {
        apply("chart: {version: 1.0.7}");
        awaitMessage("has no version 1.0.7 of kit. Its newest are", "1.0.0");

        deploy("chart: {version: '~1.0'}, interval: 1s");
        ChartPackager.packageChart(TestCluster.WORKSPACE, TestCluster.resource("charts/kit"), "--version=1.0.1");
        ChartPackager.packageChart(TestCluster.WORKSPACE, TestCluster.resource("charts/kit"), "--version=1.1.0");
        ChartPackager.writeIndex(TestCluster.WORKSPACE);

        eventually(() -> assertThat(release.statusField("chartVersion")).isEqualTo("1.0.1"));
        assertThat(rendered("version")).isEqualTo("1.0.1");
    }

    @Test
    void aNullThatKubectlAppliesRemovesTheChartsDefault() {
        TestCluster.apply(Json.text(manifest("shop", "values: {colour: red}")));
        release.awaitReason("Running");

        TestCluster.apply(Json.text(manifest("shop", "values: {colour: null}")));

        release.awaitReason("Running");
        assertThat(rendered("colour")).isEqualTo("none");
    }

    @Test
    void aRollbackByHandToBeforeTheAdoptionIsUndone() {
        ADMIN.helm(
                "install",
                "shop",
                ChartPackager.folder(TestCluster.WORKSPACE).resolve("kit-1.0.0.tgz"),
                "--namespace",
                namespace,
                "--set=colour=old");
        ADMIN.helm(
                "upgrade",
                "shop",
                ChartPackager.folder(TestCluster.WORKSPACE).resolve("kit-1.0.0.tgz"),
                "--namespace",
                namespace,
                "--set=colour=red");
        deploy("adopt: true, values: {colour: red}");
        deploy("values: {colour: red}");

        ADMIN.helm("rollback", "shop", "1", "--namespace", namespace);

        eventually(() -> assertThat(release.events())
                .anyMatch(event -> event.contains(
                        "revision 4 with chart version 1.0.0 runs, in place of revision 3, which was made by hand")));
        assertThat(rendered("colour")).isEqualTo("red");
    }

    @Test
    void planShowsTheDiffWithoutSecretsAndFailsOnWhatHelmWouldRefuse() {
        String secret = "{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {pin: canary-%s}}";
        deploy(objects(secret.formatted("old"), configMap("gone", "")));

        Cli changes = plan(
                "values: {colour: red, objects: [%s, %s]}".formatted(secret.formatted("new"), configMap("new", "")),
                "--diff",
                "--exit-code");

        assertThat(changes.exit()).as(changes.toString()).isEqualTo(3);
        assertThat(changes.out())
                .contains("data.colour: \"green\" -> \"red\"", "data.pin: *** -> ***")
                .contains("+ ConfigMap " + namespace + "/new", "- ConfigMap " + namespace + "/gone")
                .doesNotContain("canary", "Y2FuYXJ5");
        assertThat(plan(objects(secret.formatted("old"), configMap("gone", "")), "--exit-code")
                        .exit())
                .isZero();
        assertThat(plan("values: {colour: 7}").assertFailureAndGetOutput()).contains("would fail", "colour");
        assertThat(plan("chart: {version: 9.9.9}").assertFailureAndGetOutput()).contains("has no version 9.9.9");
        assertThat(history()).containsExactly("1 deployed");
    }

    @Test
    void planMasksAValueWhoseSecretIsNoLongerUsed() {
        create("{apiVersion: v1, kind: Secret, metadata: {name: paint}, stringData: {colour: canary-colour}}");
        deploy("valuesFrom: [{kind: Secret, name: paint, valuesKey: colour, targetPath: colour}]");

        assertThat(plan("valuesFrom: []", "--diff").out())
                .contains("data.colour")
                .doesNotContain("canary");
    }

    @Test
    void aReleaseThatWasUninstalledByHandIsAnnouncedAgain() {
        deploy("");
        ADMIN.helm("uninstall", "shop", "--namespace", namespace);

        eventually(() -> assertThat(operator.log().lines())
                .filteredOn(line -> line.contains(namespace) && line.contains("helm install success"))
                .hasSize(2));
    }

    private Cli plan(String fields, String... options) {
        Path file = TestCluster.WORKSPACE.write(
                TestCluster.uniqueName("plan") + ".yaml", Json.text(manifest("shop", fields)));
        return Cli.run(Stream.concat(
                        Stream.of(
                                "plan",
                                "--kubeconfig",
                                ADMIN.kubeconfig(),
                                "-f",
                                file,
                                "--drover.helm.program=" + Tools.program("helm")),
                        Stream.of(options))
                .toArray());
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.ChartServer;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/** Tests the features that applications share with other releases: CRDs, patches, chart tests, waiting and drift. */
class ApplicationFeaturesPodsIT extends ApplicationPodsTestBase {
    private static final String PATCH =
            "patches: [{target: {kind: %s}, patch: '[{op: add, path: /data, value: {patched: here}}]'}]";

    @Test
    void crdsAndPatchesAreAppliedDriftIsCorrectedAndAFailedTestIsRolledBack() {
        prepareTarget();
        edit(packageManager("pm-edge"), "permissions: {clusterWide: true}");
        packageManager("pm-edge").awaitReady();
        ManagedResource app =
                createApplication("shop", workshop("1.0.0", "length") + ", " + PATCH.formatted("ConfigMap"));
        app.awaitReady();
        assertThat(deployedChart(app)).containsExactly("1", "1.0.0", "3.1");
        assertThat(inTarget("configmaps", "shop").orElseThrow().text("data", "patched"))
                .isEqualTo("here");
        assertThat(workshopCrds()).contains("levers", "length").doesNotContain("pulleys");

        runInTarget("delete", "configmap", "shop");
        assertThat(app.awaitReason("Drifted")).contains("ConfigMap", "shop", "drover.dev/retry");
        app.annotate("retry", "1");
        app.awaitReady();
        assertThat(inTarget("configmaps", "shop").orElseThrow().text("data", "patched"))
                .isEqualTo("here");
        assertThat(revisions("shop")).containsExactly("deployed");

        edit(
                app,
                workshop("2.0.0", "weight")
                        + ", test: true, rollbackOnFailure: true, valuesObject: {second: true, test: exit 1}");
        app.awaitPhase("Failed");
        assertThat(app.awaitReason("JobFailed"))
                .containsSubsequence(
                        "helm test failed", "shop-test", "rolled back, and revision 3 with chart version 1.0.0 runs");
        assertThat(deployedChart(app)).containsExactly("3", "1.0.0", "3.1");
        assertThat(revisions("shop")).hasSize(3).endsWith("deployed");
        assertThat(inTarget("configmaps", "shop-second")).isEmpty();
        assertThat(workshopCrds()).contains("weight").doesNotContain("pulleys");
    }

    @Test
    @Slow
    void aFailedInstallIsInstalledAgainWithItsHooksAndTheChartsJobAndTestAreWaitedFor() {
        prepareTarget();
        ManagedResource app =
                createApplication("shop", workshop("1.0.0", "length") + ", crds: skip, valuesObject: {hook: exit 1}");
        app.awaitPhase("Failed");
        assertThat(app.awaitReason("JobFailed")).contains("helm install failed", "pre-install");

        edit(app, "test: true, valuesObject: {hook: exit 0, job: sleep 4, test: exit 0}");
        app.awaitReady();

        assertThat(inTarget("jobs.batch", "shop-job").orElseThrow().text("status", "succeeded"))
                .isEqualTo("1");
        assertThat(Stream.of("shop-hook", "shop-test")
                        .map(pod -> inTarget("pods", pod).orElseThrow().text("status", "phase")))
                .containsOnly("Succeeded");
        assertThat(deployedChart(app)).startsWith("2");
    }

    @Test
    @Slow
    void theLeftoversOfAFailedUpgradeGoWithTheRevertAndWithTheUninstall() {
        prepareTarget();
        ManagedResource app = createApplication("shop", workshop("1.0.0", "length") + ", crds: skip");
        app.awaitReady();
        String failing = "test: true, valuesObject: {second: true, test: exit 1}";

        edit(app, failing);
        app.awaitPhase("Failed");
        assertThat(inTarget("configmaps", "shop-second")).isPresent();
        edit(app, "valuesObject: null");
        app.awaitReady();
        assertThat(inTarget("configmaps", "shop-second")).isEmpty();

        edit(app, failing);
        app.awaitPhase("Failed");
        edit(app, "valuesObject: {second: false}");
        eventually(() -> assertThat(revisions("shop")).hasSize(5).endsWith("deployed", "failed", "failed"));
        app.awaitPhase("Failed");
        assertThat(inTarget("configmaps", "shop-second")).isPresent();
        delete(app);
        app.awaitGone();
        assertThat(inTarget("configmaps")).extracting(KubeObject::name).doesNotContain("shop", "shop-second");
    }

    @Test
    @Slow
    void aWaitingUpgradeNamesTheUnreadyObjectAndIsStoppedByARevert() {
        prepareTarget();
        ManagedResource app = createApplication("shop", "");
        app.awaitReady();

        edit(app, "values: 'neverReady: true'");
        eventually(() -> assertThat(app.awaitReason("Progressing")).contains("Deployment", "shop", "Image"));
        edit(app, "values: null");

        app.awaitReady();
        assertThat(revisions("shop")).containsExactly("superseded", "failed", "deployed");
        assertThat(inTarget("deployments.apps")).isEmpty();
    }

    @Test
    @Slow
    void anUninstallByHandIsReportedAndIsCorrectedOnARetryOrByTheDriftMode() {
        prepareTarget();
        ManagedResource app = createApplication("shop", "");
        app.awaitReady();

        PodCluster.admin().helm("uninstall", "shop", "--namespace", namespace);
        assertThat(app.awaitReason("Drifted")).contains("release %s/shop".formatted(namespace));
        app.annotate("retry", "1");
        app.awaitReady();
        assertThat(revisions("shop")).containsExactly("deployed");

        edit(app, "drift: {mode: correct}");
        app.awaitReady();
        runInTarget("delete", "configmap", "shop");
        eventually(() -> assertThat(inTarget("configmaps", "shop")).isPresent());
        assertThat(revisions("shop")).containsExactly("deployed");
        PodCluster.admin().helm("uninstall", "shop", "--namespace", namespace);
        eventually(() -> assertThat(revisions("shop")).containsExactly("deployed"));
        app.awaitReady();
        assertThat(String.join("\n", app.events())).containsSubsequence("Warning Drifted", "Warning DriftCorrected");
    }

    @Test
    @Slow
    void aPatchWithoutATargetAMissingVersionAndARefusedUninstallGiveTheirCauses() throws Exception {
        try (ChartServer charts = new ChartServer(TestCluster.WORKSPACE)) {
            String host = PodCluster.node().expose(charts.port());
            prepareTarget();
            applySecret(
                    "login",
                    Map.of("username", ChartServer.USER, "password", ChartServer.PASSWORD, "ca.crt", charts.caPem()));
            ManagedResource patched = createApplication("patched", PATCH.formatted("Deployment"));
            ManagedResource missing = createApplication(
                    "missing",
                    "chart: {chartPayload: null, chartName: probe, version: 9.0.0, repository: {url: 'https://%s/stable', secretRef: {name: login}}}"
                            .formatted(host));
            ManagedResource guarded = createApplication("guarded", "");

            assertThat(patched.awaitReason("InvalidSpec")).contains("patches[0]", "matches no object");
            assertThat(missing.awaitReason("JobFailed"))
                    .contains("no chart probe with a version that matches", "9.0.0");

            guarded.awaitReady();
            refuseToDeleteConfigMap("guarded");
            delete(guarded);
            assertThat(guarded.awaitReason("JobFailed")).contains("helm uninstall failed", "it is still in use");
        }
    }

    @Test
    @Slow
    void thePlanShowsHowAnApplicationsObjectsWouldChange() {
        prepareTarget();
        ManagedResource app = createApplication("shop", "values: 'extra: before'");
        app.awaitReady();
        KubeObject edited = KubeObject.of(Map.of(
                        "apiVersion", app.stored().apiVersion(),
                        "kind", "SDSApplication",
                        "metadata", Map.of("name", "shop", "namespace", namespace),
                        "spec", app.stored().object("spec")))
                .patched(Map.of("spec", Map.of("values", "extra: after")));
        Path file = TestCluster.WORKSPACE.write(namespace + ".yaml", Json.text(edited));

        String plan = TestCluster.WORKSPACE.run(
                ADMIN.environment(),
                Stream.concat(
                                OperatorProcess.droverCommand(TestCluster.WORKSPACE).stream(),
                                Stream.of("plan", "--diff", "--file", file.toString()))
                        .toList());

        assertThat(plan).contains("~ ConfigMap %s/shop".formatted(namespace), "data.extra: \"before\" -> \"after\"");
        assertThat(revisions("shop")).containsExactly("deployed");
    }

    /** Returns the field {@code chart} for a version of the chart {@code workshop}, whose CRD has the given property. */
    private static String workshop(String version, String property) {
        Workspace workspace = TestCluster.WORKSPACE;
        Path copy = workspace.folder().resolve(TestCluster.uniqueName("workshop"));
        return Workspace.io(() -> {
            FileSystemUtils.copyRecursively(TestCluster.resource("charts/workshop"), copy);
            Path crd = copy.resolve("crds/levers.yaml");
            Files.writeString(crd, Files.readString(crd).replace("length", property));
            ChartPackager.packageChart(workspace, copy, "--version=" + version);
            byte[] archive =
                    Files.readAllBytes(ChartPackager.folder(workspace).resolve("workshop-" + version + ".tgz"));
            return "chart: {chartPayload: %s}".formatted(Base64.getEncoder().encodeToString(archive));
        });
    }

    private static String workshopCrds() {
        return PodCluster.admin()
                .kubectl("get", "crds", "--output=jsonpath={.items[?(@.spec.group=='workshop.drover.test')].spec}");
    }

    private static List<String> deployedChart(ManagedResource app) {
        return Stream.of("revision", "chartVersion", "appVersion")
                .map(app::statusField)
                .toList();
    }

    private void runInTarget(String... arguments) {
        PodCluster.admin()
                .kubectl(Stream.concat(Stream.of(arguments), Stream.of("--namespace", namespace))
                        .toArray());
    }

    private void refuseToDeleteConfigMap(String name) {
        Path policy = TestCluster.WORKSPACE.write(namespace + "-policy.yaml", """
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicy
                metadata: {name: %1$s}
                spec:
                  matchConstraints:
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                    resourceRules:
                      - {apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [configmaps], resourceNames: [%2$s]}
                  validations: [{expression: "false", message: it is still in use}]
                ---
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingAdmissionPolicyBinding
                metadata: {name: %1$s}
                spec: {policyName: %1$s, validationActions: [Deny]}
                """.formatted(namespace, name));
        PodCluster.admin().kubectl("apply", "-f", policy);
        eventually(() -> assertThatThrownBy(() -> runInTarget("delete", "configmap", name, "--dry-run=server"))
                .hasMessageContaining("it is still in use"));
    }
}

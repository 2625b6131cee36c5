package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.ChartServer;
import dev.drover.testing.ReleaseSecrets;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests that no single release, chart, repository or hook can exhaust Drover or block the other add-ons. */
class AddonLimitsIT extends AddonsTestBase {
    private static final String STAMP = """
            - route:
                id: stamp
                from:
                  uri: hook:after-addon-upgrade
                  steps:
                    - filter:
                        simple: ${variable.addon.name} == 'stamped'
                        steps:
                          - setVariable:
                              name: patch
                              simple: 'spec: {component: [{name: stamped, env: "stamp: s${date:now:HHmmssSSS}"}]}'
                          - to: kube:patch?type=hotplugs.hotplug.kubecube.io&name=pivot&patch=${variable.patch}
            """;

    private static Path routes;

    private ChartServer server;

    @BeforeAll
    static void writeRoutes() {
        routes = TestCluster.WORKSPACE.write("limits/stamp.camel.yaml", STAMP).getParent();
    }

    @Override
    @BeforeEach
    void startOperator() {
        operator = TestCluster.operator(
                "--drover.routes.dir=" + routes,
                "--drover.addons.attempts=1",
                "--drover.helm.concurrency=2",
                "--drover.helm.max-processes=2",
                "--drover.helm.memory=200MB");
    }

    @BeforeEach
    void startServer() throws Exception {
        server = new ChartServer(TestCluster.WORKSPACE);
        createNamespace();
        ADMIN.kubectl(
                "create",
                "secret",
                "generic",
                "login",
                "--namespace",
                namespace,
                "--from-literal=username=" + ChartServer.USER,
                "--from-literal=password=" + ChartServer.PASSWORD,
                "--from-literal=ca.crt=" + server.caPem());
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void onlyReferencedReleasesAreReadAndTheirSizeIsLimited() {
        ResourceApi secrets = TestCluster.api("secrets");
        KubeObject huge = secrets.create(ReleaseSecrets.of(namespace, "huge", 1, ReleaseSecrets.emptyMaps(7_500_000)));
        try {
            AuditLog audit = TestCluster.PLANE.audit();
            applyCommonHotplug(enabledComponent("a", ""), enabledComponent("b", ""));
            awaitReady();
            assertThat(audit.requestsBy(ControlPlane.OPERATOR))
                    .filteredOn(request -> request.verb().equals("list") && !request.byHelm())
                    .map(request -> URLDecoder.decode(request.uri(), UTF_8))
                    .filteredOn(uri -> uri.contains("owner=helm"))
                    .singleElement()
                    .asString()
                    .contains("/namespaces/" + namespace + "/", "owner=helm,name in (a,b)");

            applyCommonHotplug(enabledComponent("a", ""), enabledComponent("huge", ""));

            assertThat(awaitReason("Unreadable").message())
                    .contains("200000 nodes", namespace + "/sh.helm.release.v1.huge.v1");
            // The watch that a and b shared ends, since nothing names b now. The release a is still followed.
            eventually(() -> assertThat(audit.requestsBy(ControlPlane.OPERATOR))
                    .anyMatch(request -> URLDecoder.decode(request.uri(), UTF_8).contains("name in (a)")));
            ADMIN.helm("uninstall", "a", "--namespace", namespace);
            eventually(() -> assertThat(releaseHistory("a")).containsExactly("1 deployed"));
        } finally {
            secrets.delete(secrets.type().ref(huge), "");
        }
    }

    @Test
    void aHookThatChangesTheValuesAfterEachUpgradeIsThrottledAndNamed() {
        applyOverrideHotplug(Map.of("name", "stamped"));
        applyCommonHotplug(enabledComponent("stamped", ""));
        awaitReady();

        applyCommonHotplug(withEnv("stamped", "level: debug"));

        awaitReason("Throttled");
        assertThat(releaseHistory("stamped")).hasSize(6).startsWith("1 superseded");
        eventually(() -> assertThat(events())
                .filteredOn(event -> event.startsWith("Warning Throttled: stamped"))
                .singleElement()
                .asString()
                .contains("stamp (on after-addon-upgrade)"));
    }

    @Test
    @Slow
    void aHangingRepositoryDelaysNoOtherAddonAndItsDownloadsEndWithTheirComponents() {
        List<Object> components = new ArrayList<>();
        IntStream.range(0, 8).forEach(index -> components.add(componentFrom("hanging", "stuck-" + index)));
        applyCommonHotplug(components.toArray());
        eventually(() -> assertThat(server.hangingRequests()).isPositive());

        components.addAll(List.of(enabledComponent("local", ""), componentFrom("stable", "remote")));
        applyCommonHotplug(components.toArray());
        eventually(() -> assertThat(componentResults())
                .containsEntry("local", "success: release is running")
                .hasEntrySatisfying("remote", result -> assertThat(result).startsWith("success")));

        applyCommonHotplug(enabledComponent("local", ""));
        awaitReady();
        eventually(() -> assertThat(server.hangingRequests()).isZero());
        // No route runs for a Hotplug that is deleted under retain.
        applyCommonHotplug(componentFrom("hanging", "stuck"));
        eventually(() -> assertThat(server.hangingRequests()).isPositive());
        ADMIN.kubectl("delete", HOTPLUGS, "common");
        eventually(() -> assertThat(server.hangingRequests()).isZero());
    }

    @Test
    @Slow
    void aHugeTemplateOrIndexIsStoppedAtTheMemoryLimit() {
        applyCommonHotplug(withEnv("template", "megabytes: 300"));
        assertThat(awaitReason("RetriesExhausted").message()).contains("may use 200 MiB", "drover.helm.memory");

        applyCommonHotplug(componentFrom("endless", "index"));
        eventually(() -> assertThat(componentResults().get("index")).contains("128 MiB"));

        applyCommonHotplug(enabledComponent("healthy", ""));
        awaitReady();
    }

    @Test
    void aQueuedOperationDoesNotStartOnceTheHotplugIsSuspended() {
        String slow = "wait: true, env: 'neverReady: true'";
        applyCommonHotplug(enabledComponent("slow-1", slow), enabledComponent("slow-2", slow));
        eventually(() -> assertThat(TestCluster.api("deployments.apps").list(namespace, ""))
                .hasSize(2));
        applyCommonHotplug(
                enabledComponent("slow-1", slow), enabledComponent("slow-2", slow), enabledComponent("queued", ""));
        eventually(
                () -> assertThat(componentResults()).containsEntry("queued", "pending: helm install is in progress"));

        annotateCommonHotplug("drover.dev/suspend=true");
        eventually(() -> assertThat(componentResults().get("queued")).contains("helm:install is held back"));
        List.of("slow-1", "slow-2").forEach(this::letBecomeReady);

        eventually(() -> assertThat(componentResults().values()).noneMatch(result -> result.contains("in progress")));
        assertThat(helmProcesses()).isEmpty();
        assertThat(releaseHistory("queued")).isEmpty();
    }

    @Test
    void aTerminatingNamespaceDoesNotCountAgainstTheRetryBudget() {
        TestCluster.apply(
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: slow, namespace: %s, finalizers: [example.com/slow]}}"
                        .formatted(namespace));
        ADMIN.kubectl("delete", "namespace", namespace, "--wait=false");

        applyCommonHotplug(enabledComponent("a", ""));

        eventually(() -> assertThat(events())
                .filteredOn(event -> event.startsWith("Warning Failed") && event.contains("being terminated"))
                .hasSizeGreaterThan(1));
        assertThat(events()).noneMatch(event -> event.contains("RetriesExhausted"));
        ADMIN.kubectl(
                "patch",
                "configmap",
                "slow",
                "--namespace",
                namespace,
                "--type=json",
                "--patch=[{\"op\": \"remove\", \"path\": \"/metadata/finalizers\"}]");
    }

    @Test
    void aBrokenAdmissionWebhookStallsTheComponent() {
        // The API server does not trust the chart server's certificate, so each call fails.
        TestCluster.apply("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingWebhookConfiguration
                metadata: {name: %1$s}
                webhooks:
                  - name: broken.example.com
                    clientConfig: {url: "https://%2$s/webhook"}
                    rules: [{apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [configmaps]}]
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                    sideEffects: None
                    admissionReviewVersions: [v1]
                """.formatted(namespace, server.host()));
        try {
            eventually(() -> assertThatThrownBy(() ->
                            ADMIN.kubectl("create", "configmap", "x", "--namespace", namespace, "--dry-run=server"))
                    .hasMessageContaining("failed calling webhook"));

            applyCommonHotplug(enabledComponent("a", ""));

            assertThat(awaitReason("RetriesExhausted").message()).contains("failed calling webhook");
            assertThat(releaseHistory("a")).containsExactly("1 failed");
        } finally {
            ADMIN.kubectl("delete", "validatingwebhookconfiguration", namespace);
        }
    }

    @Test
    void aDownloadWritesNoPasswordToDiskAndItsFilesAreGoneAfterTheNextStart() {
        applyCommonHotplug(componentFrom("hanging", "a"));
        eventually(() -> assertThat(server.hangingRequests()).isPositive());
        Workspace.kill(operator.process().toHandle());
        assertThat(FileUtils.listFiles(TestCluster.WORKSPACE.folder().toFile(), null, true))
                .filteredOn(file -> file.getPath().matches(".*/drover-(chart|helm).*"))
                .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(ChartServer.PASSWORD));
        applyCommonHotplug();

        startOperator();

        assertThat(TestCluster.WORKSPACE.folder()).isDirectoryNotContaining("glob:**/drover-{chart,helm}*");
    }

    private Map<String, Object> componentFrom(String repository, String name) {
        return enabledComponent(
                name,
                "pkgName: null, chart: {repository: 'https://%s/%s', name: probe, version: 1.0.0, secretRef: {name: login}}"
                        .formatted(server.host(), repository));
    }
}

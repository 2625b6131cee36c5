package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.SelfSignedCertificate;
import dev.drover.sandbox.TcpRelay;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.ChartServer;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests SDSClusters, package managers and bundles. None of them needs a Pod, so the management cluster also serves as
 * the target cluster.
 */
class TargetsIT extends ApplicationsTestBase {
    private static final String KUBECONFIG = ADMIN.kubeconfigText();

    @Test
    void aTargetWaitsForItsKubeconfigNeverUsesTheLocalOneAndFollowsARotation() {
        ManagedResource edge = create(target("edge"), "kubeconfigSecretRef: {name: access, key: config}");
        ManagedResource manager =
                create(packageManager("pm-edge"), "namespace: %s-tools, cluster: {name: edge}".formatted(namespace));
        assertThat(edge.awaitReason("NoKubeconfig")).contains("the Secret access");
        applySecret("access", Map.of("config", ""));
        assertThat(manager.awaitReason("Waiting")).contains("SDSCluster edge");
        assertThat(TestCluster.get("namespaces", "", namespace + "-tools")).isEmpty();

        applySecret("access", Map.of("config", KUBECONFIG.replace(ADMIN.token(), "expired")));
        assertThat(edge.awaitReason("Unreachable")).contains("does not accept").doesNotContain("KUBECONFIG");
        applySecret("access", Map.of("config", KUBECONFIG));
        manager.awaitReady();

        assertThat(edge.statusField("phase")).isEqualTo("Ready");
        awaitWebhooks(edge, "INPROGRESS PROVISIONING", "COMPLETED RUNNING");
        awaitWebhooks(manager, "INPROGRESS Installing", "COMPLETED Implemented");
        assertThat(Fixtures.object(RECEIVER.calls(hookPath(edge)).get(1).json().text("data")))
                .isEqualTo(Map.of(
                        "bearertoken",
                        "",
                        "kube_config",
                        "",
                        "cluster_status",
                        "RUNNING",
                        "creation_datetime",
                        edge.stored().text("metadata", "creationTimestamp")));
    }

    @Test
    void aKubeconfigThatNamesAProgramOrAFileOrFailsTlsIsRefused() {
        ManagedResource exec = createTargetWithKubeconfig(
                "exec", KUBECONFIG.replace("\"token\"", "\"exec\":{\"command\":\"id\"},\"token\""));
        ManagedResource file = createTargetWithKubeconfig(
                "file", KUBECONFIG.replace("\"token\"", "\"tokenFile\":\"/token\",\"token\""));
        ManagedResource insecure = createTargetWithKubeconfig(
                "insecure", KUBECONFIG.replace("\"server\"", "\"insecure-skip-tls-verify\":true,\"server\""));
        ManagedResource otherCa = createTargetWithKubeconfig(
                "other-ca", trusting(SelfSignedCertificate.create().pem()));

        assertThat(exec.awaitReason("InvalidKubeconfig")).contains("uses exec");
        assertThat(file.awaitReason("InvalidKubeconfig")).contains("uses tokenFile");
        assertThat(insecure.awaitReason("InvalidKubeconfig")).contains("insecure-skip-tls-verify");
        assertThat(otherCa.awaitReason("Unreachable")).contains("TLS fails");
        awaitWebhooks(exec, "FAILED Failed");
        assertThat(operator.log() + Json.text(exec.stored())).doesNotContain(ADMIN.token());
    }

    @Test
    void theCertificateMustHaveTheTlsServerNameInPlaceOfTheServersOwn() {
        String byName = KUBECONFIG.replace(Loopback.HOST, "localhost");
        ManagedResource plain = createTargetWithKubeconfig("plain", byName);
        ManagedResource named = createTargetWithKubeconfig(
                "named", byName.replace("\"server\"", "\"tls-server-name\":\"kubernetes\",\"server\""));
        ManagedResource misnamed = createTargetWithKubeconfig(
                "misnamed", byName.replace("\"server\"", "\"tls-server-name\":\"other\",\"server\""));
        ManagedResource byAddress = createTargetWithKubeconfig(
                "by-address", KUBECONFIG.replace("\"server\"", "\"tls-server-name\":\"other\",\"server\""));

        named.awaitReady();
        assertThat(List.of(plain, misnamed, byAddress))
                .allSatisfy(
                        target -> assertThat(target.awaitReason("Unreachable")).contains("TLS fails"));
    }

    @Test
    void anIdleTargetHoldsNoConnectionIsStillProbedAndWorksAgain() {
        // A target with an unfinished Job is not idle, and other tests leave such Jobs in the shared cluster.
        try (Workspace workspace = Workspace.temporary()) {
            ControlPlane far = new ControlPlane(workspace);
            far.start();
            try (TcpRelay relay = new TcpRelay(far.port())) {
                createTargetWithKubeconfig(
                                "edge",
                                relay.reroute(far.sessionFor(ControlPlane.ADMIN).kubeconfigText()))
                        .awaitReady();
                eventually(() -> assertThat(relay.openConnections()).isZero());

                create(packageManager("pm"), "namespace: %s-tools, cluster: {name: edge}".formatted(namespace))
                        .awaitReady();
                eventually(() -> assertThat(relay.openConnections()).isZero());
                assertThat(target("edge").statusField("phase")).isEqualTo("Ready");
            }
        }
        target("edge").awaitReason("Unreachable");
        retainAndDelete(packageManager("pm"));
    }

    @Test
    void aClientCertificateWorks() throws IOException {
        ADMIN.kubectl(
                "create", "clusterrolebinding", namespace, "--clusterrole=cluster-admin", "--user=drover-sandbox");
        String login = "\"client-certificate-data\":\"%s\",\"client-key-data\":\"%s\""
                .formatted(
                        base64(Files.readString(TestCluster.WORKSPACE.folder().resolve("tls.crt"))),
                        base64(Files.readString(TestCluster.WORKSPACE.folder().resolve("tls.key"))));

        createTargetWithKubeconfig("edge", KUBECONFIG.replaceFirst("\"token\":\"[^\"]+\"", login))
                .awaitReady();
    }

    @Test
    void neitherAnAddressNorARedirectBypassesTheEgressAllowList() throws Exception {
        assertThat(createTargetWithKubeconfig("unlisted", KUBECONFIG.replace(Loopback.HOST, "127.0.0.2"))
                        .awaitReason("AddressForbidden"))
                .contains("drover.egress.allow");

        try (ChartServer server = new ChartServer(TestCluster.WORKSPACE)) {
            server.redirectTo(RECEIVER.url("/" + namespace));
            ManagedResource moved = createTargetWithKubeconfig(
                    "moved", trusting(server.caPem()).replace(":" + TestCluster.PLANE.port(), ":" + server.port()));
            assertThat(moved.awaitReason("Unreachable")).doesNotContain("TLS");
            assertThat(RECEIVER.calls("/" + namespace)).isEmpty();
        }
    }

    @Test
    void packageManagersThatShareANamespaceGrantAndRevokeTheirOwnPermissions() {
        String tools = namespace + "-tools";
        createTargetWithKubeconfig("edge", KUBECONFIG);
        ManagedResource narrow = create(
                packageManager("narrow"),
                "namespace: %s, version: v2.11.0, cluster: {name: edge}, permissions: {namespaces: [%s-a]}"
                        .formatted(tools, namespace));
        ManagedResource wide = create(
                packageManager("wide"),
                "namespace: %s, cluster: {name: edge}, permissions: {clusterWide: true}, serviceAccount: {name: mine}"
                        .formatted(tools));
        String account = narrow.awaitReason("Implemented")
                .replaceFirst("the account \\S+/(\\S+) .*version are not used.*", "$1");
        wide.awaitReady();
        assertThat(List.of(
                        mayCreateSecrets(tools, account, namespace + "-a"),
                        mayCreateSecrets(tools, account, "default"),
                        mayCreateSecrets(tools, "mine", "default")))
                .containsExactly(true, false, true);
        assertThat(narrow.statusField("phase") + " " + narrow.statusField("ready"))
                .isEqualTo("Implemented true");

        edit(narrow, "permissions: {namespaces: [%s-b]}".formatted(namespace));
        narrow.awaitReady();
        assertThat(List.of(
                        mayCreateSecrets(tools, account, namespace + "-a"),
                        mayCreateSecrets(tools, account, namespace + "-b")))
                .containsExactly(false, true);
        edit(narrow, "cluster: {name: other}");
        assertThat(narrow.awaitReason("InvalidSpec")).contains("Restore it to edge");

        // The user's Secret goes first, as when a whole file is deleted.
        ADMIN.kubectl("delete", "secret", "edge-kubeconfig", "--namespace", namespace);
        Stream.of(target("edge"), narrow, wide).forEach(this::delete);
        target("edge").awaitGone();
        assertThat(List.of(mayCreateSecrets(tools, account, tools), mayCreateSecrets(tools, "mine", "default")))
                .containsOnly(false);
        assertThat(TestCluster.api("serviceaccounts").list(tools, ""))
                .extracting(KubeObject::name)
                .containsExactlyInAnyOrder("default", "mine");
        assertThat(wide.api("secrets").list(namespace, "")).isEmpty();
    }

    @Test
    @Slow
    void aHungTargetIsReportedDelaysNoOtherTargetAndRetainReleasesItsResources() {
        try (TcpRelay relay = new TcpRelay(TestCluster.PLANE.port())) {
            ManagedResource flaky = createTargetWithKubeconfig("flaky", relay.reroute(KUBECONFIG));
            createTargetWithKubeconfig("sound", KUBECONFIG).awaitReady();
            List<ManagedResource> managers = IntStream.range(0, 24)
                    .mapToObj(i -> create(
                            packageManager("pm-" + i), "namespace: %s, cluster: {name: flaky}".formatted(namespace)))
                    .toList();
            managers.forEach(ManagedResource::awaitReady);

            relay.setHanging(true);
            ADMIN.kubectl("delete", "sdspackagemanagers", "--all", "--namespace", namespace, "--wait=false");
            create(packageManager("other"), "namespace: %s, cluster: {name: sound}".formatted(namespace))
                    .awaitReady();
            assertThat(ResourceProgress.of(flaky.stored()).ready())
                    .as("more than the workers wait for it, and none has timed out yet")
                    .isTrue();
            assertThat(flaky.awaitReason("Unreachable")).contains("does not answer");
            assertThat(managers.get(0).awaitReason("TargetUnreachable")).contains("retain");
            managers.get(0).annotate("deletion-policy", "retain");
            managers.get(0).awaitGone();

            relay.setHanging(false);
            managers.forEach(ManagedResource::awaitGone);
            assertThat(TestCluster.api("rolebindings.rbac.authorization.k8s.io").list(namespace, ""))
                    .as("the retained one, and the other")
                    .hasSize(2);
        }
    }

    @Test
    void aTerminatingNamespaceIsReleasedIfItsTargetIsDown() {
        try (TcpRelay relay = new TcpRelay(TestCluster.PLANE.port())) {
            createTargetWithKubeconfig("edge", relay.reroute(KUBECONFIG));
            create(packageManager("pm"), "namespace: %s-tools, cluster: {name: edge}".formatted(namespace))
                    .awaitReady();
        }
        target("edge").awaitReason("Unreachable");

        ADMIN.kubectl("delete", "namespace", namespace, "--wait=false");
        target("edge").awaitGone();
        assertThat(packageManager("pm").find("sdspackagemanagers" + GROUP, "pm"))
                .isEmpty();
        eventually(
                () -> assertThat(TestCluster.api("secrets").list(namespace, "")).isEmpty());
    }

    @Test
    void aBundleFollowsItsClustersAndUndoesAnEdit() {
        ManagedResource bundle =
                create(new ManagedResource(TestCluster.CLUSTER, "sdsappbundles" + GROUP, namespace, "base"), """
                namespace: elsewhere, providers: [ssh], packagemanager: {name: pm, namespace: tools, permissions: {namespaces: null}},
                applications: [{name: logs, namespace: tools, chart: {chartName: probe, version: 1.0.0, chartPayload: null, repository: {url: 'https://charts.invalid'}}}]""");
        bundle.awaitReady();
        create(target("one"), "provider: ssh");
        create(target("two"), "provider: ssh");
        create(target("cloud"), "provider: aws");

        eventually(() ->
                assertThat(children()).containsExactlyInAnyOrder("pm-one", "logs-pm-one", "pm-two", "logs-pm-two"));
        assertThat(application("logs-pm-two").stored().object("spec"))
                .containsAllEntriesOf(Map.of(
                        "name",
                        "logs-pm-two",
                        "cluster",
                        Map.of("name", "two"),
                        "packageManager",
                        Map.of("name", "pm")));
        assertThat(application("logs-pm-two").stored().text("spec", "chart", "version"))
                .isEqualTo("1.0.0");
        assertThat(application("logs-pm-two").awaitReason("Waiting")).contains("waiting for SDSPackageManager pm-two");
        bundle.patch(Fixtures.object("metadata: {labels: {drover.dev/shard: default}}"));
        eventually(() -> assertThat(application("logs-pm-two").stored().label("drover.dev/shard"))
                .isEqualTo("default"));
        edit(application("logs-pm-one"), "namespace: drifted");
        eventually(() -> assertThat(application("logs-pm-one").stored().text("spec", "namespace"))
                .isEqualTo("tools"));

        packageManager("pm-two").awaitReason("Waiting");
        delete(target("two"));
        target("two").awaitGone();
        assertThat(children()).containsExactlyInAnyOrder("pm-one", "logs-pm-one");
        delete(bundle);
        bundle.awaitGone();
        assertThat(children()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name: '--post-renderer=x'                                | spec.name
            namespace: 'a$(id)'                                      | spec.namespace
            cluster: {name: 'a''b'}                                  | cluster.name
            packageManager: {name: -x}                               | packageManager.name
            chart: {chartName: '-x'}                                 | chart.chartName
            chart: {chartName: 'a;b'}                                | chart.chartName
            chart: {version: '$(id)'}                                | chart.version
            chart: {version: '--devel'}                              | chart.version
            chart: {repository: {url: 'https://a.invalid/$(HOME)'}}  | chart.repository.url
            chart: {repository: {url: 'https://me:canary@a.invalid'}} | no credentials
            chart: {chartPayload: bm90IGEgY2hhcnQ=}                  | is not a chart's .tgz
            values: 'a: [canary'                                     | spec.values
            timeout: '5; id'                                         | is not a duration
            """)
    void textThatCouldPassForACommandIsRefused(String field, String cause) {
        ManagedResource app = application("app");
        app.create(Fixtures.object(
                        "spec: {cluster: {name: c}, packageManager: {name: p}, chart: {chartName: a, repository: {url: 'https://a.invalid'}}}")
                .patched(Fixtures.object("spec: {" + field + "}")));

        assertThat(app.awaitReason("InvalidSpec")).contains(cause).doesNotContain("canary");
        assertThat(app.statusField("phase")).isEqualTo("Failed");
    }

    private static String trusting(String ca) {
        return KUBECONFIG.replaceFirst("(?<=authority-data\":\")[^\"]+", base64(ca));
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private List<String> children() {
        return Stream.of("sdspackagemanagers", "sdsapplications")
                .flatMap(type -> TestCluster.api(type + GROUP).list(namespace, "").stream())
                .map(KubeObject::name)
                .toList();
    }

    private static boolean mayCreateSecrets(String accountNamespace, String account, String where) {
        String review = TestCluster.WORKSPACE
                .write(TestCluster.uniqueName("review"), """
                ---
                {apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview,
                 spec: {user: "system:serviceaccount:%s:%s", resourceAttributes: {verb: create, resource: secrets, namespace: %s}}}
                """.formatted(accountNamespace, account, where))
                .toString();
        return ADMIN.kubectl("create", "--validate=false", "-f", review, "-o", "jsonpath={.status.allowed}")
                .equals("true");
    }
}

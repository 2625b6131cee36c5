package dev.drover.upgrade;

import static dev.drover.upgrade.InstallationUnderTest.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.SourceFile;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.PrivateRegistry;
import dev.drover.sandbox.SelfSignedCertificate;
import dev.drover.sandbox.cloudformation.FakeCloudFormation;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Follows the manual's steps to upgrade, uninstall and install, with images that podman builds and a private registry serves.
 * It starts from the chart and the image of the first release, with a resource of every kind. The tests share one cluster, and
 * run in order.
 */
@Slow
@Timeout(value = 15, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InstallPodsIT {
    private static final String INSTALL = "docs/getting-started/install.md";
    private static final String UPGRADE = "docs/guides/upgrade.md";
    private static final String AWAIT_PODS = """
            kubectl --namespace drover rollout status deployment/drover --timeout=150s ||
              { kubectl --namespace drover get events; kubectl --namespace drover logs deployment/drover --tail=20; exit 1; }
            """;

    private static InstallationUnderTest installation;
    private static AdministratorShell shell;
    private static Path values;

    @BeforeAll
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    static void installEarlierRelease() {
        PodCluster.assumePossible();
        installation = InstallationUnderTest.forOperatorInPods();
        shell = new AdministratorShell(installation);
        // The earlier release gives its Jobs no pull secret, so they run the node's own images.
        values = installation.workspace.write("values.yaml", """
                imagePullSecrets: [name: registry]
                capabilities: [addons, stacks, clusters, applications, etcd]
                aws: {region: %s}
                env: %s
                addons: {clusterAdmin: true, charts: {configMap: {name: charts}}}
                settings:
                  drover:
                    resync: 2s
                    egress: {allow: [%s, %s, "*.shop.svc"]}
                    addons: {feature-namespace: shop}
                    clusters: {image: "%s"}
                    applications: {image: "%s"}
                    etcd: {probe-interval: 2s}
                    stacks: {trusted-namespaces: [default], bucket: %s, poll: 2s, requests-per-second: 200}
                """.formatted(
                        FakeCloudFormation.REGION,
                        Json.text(installation.awsVariablesForPods().entrySet().stream()
                                .filter(variable -> !variable.getKey().equals("AWS_REGION"))
                                .map(variable -> Map.of("name", variable.getKey(), "value", variable.getValue()))
                                .toList()),
                        PodNode.ADDRESS,
                        PodNode.NAME,
                        PodNode.PROVISIONER,
                        PodNode.HELM,
                        InstallationUnderTest.BUCKET));
        shell.follow(INSTALL, "2. Give the cluster a login");
        installation.admin.kubectl(
                "create",
                "configmap",
                "charts",
                "--namespace=drover",
                "--from-file",
                ChartPackager.folder(installation.workspace));
        shell.run("""
                cd ../earlier
                BUILDER=buildah TARGETS=operator sh deploy/images/build.sh registry.example.com/drover:0.0.1 $(cat "$HOME/bases")
                buildah push registry.example.com/drover:0.0.1
                helm install drover deploy/chart --namespace drover --create-namespace \\
                  --set image.repository=registry.example.com/drover,image.tag=0.0.1 --values %s
                """.formatted(values) + AWAIT_PODS);
        installation.create("resources.yaml");
        installation.exposeEtcd("durable");
        installation.create("backups.yaml");
        installation.awaitReady();
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(installation).ifPresent(InstallationUnderTest::close);
    }

    @Test
    @Order(1)
    void theUpgradeAndTheUninstallDisturbNothing() {
        ChangeDetector detector = new ChangeDetector(installation);

        shell.run("./drover images --push registry.example.com/drover:0.2.0");
        shell.follow(UPGRADE, "2. Test your routes with the new version");
        assertThat(shell.follow(UPGRADE, "3. Preview the upgrade"))
                .doesNotContainPattern("would (install|upgrade|update|delete|uninstall)");
        shell.follow(UPGRADE, "4. Upgrade the chart");
        shell.run(AWAIT_PODS);
        eventually(() -> assertThat(operatorPods())
                .hasSize(2)
                .allMatch(pod -> Json.text(pod).contains("/drover:0.2.0")));
        installation.awaitSteadyState();
        assertThat(detector.changes()).isEmpty();

        shell.follow(UPGRADE, "Uninstall Drover");
        eventually(() -> assertThat(operatorPods()).isEmpty());
        assertThat(installation.resources()).isEmpty();
        assertThat(detector.changes()).isEmpty();
    }

    @Test
    @Order(2)
    void theChartInstallsFromItsFolderAndFromTheRegistryAndBothJobsPullTheirImages() {
        shell.follow(INSTALL, "1. Build and push the images");
        shell.follow(INSTALL, "3. Install the chart");
        shell.run(AWAIT_PODS + "helm uninstall drover --namespace drover --wait");
        shell.follow(INSTALL, "The chart in a registry");
        shell.run(AWAIT_PODS);

        SelfSignedCertificate tls = SelfSignedCertificate.create("drover.drover.svc");
        shell.run("""
                kubectl --namespace drover create secret tls api --cert %s --key %s
                helm upgrade drover deploy/chart --namespace drover --reset-then-reuse-values --set api.tlsSecret=api,settings.drover.egress.allow=%s
                """.formatted(
                                installation.workspace.write("api.crt", tls.pem()),
                                installation.workspace.write("api.key", tls.privateKeyPem()),
                                PodNode.ADDRESS)
                + AWAIT_PODS);
        eventually(() -> assertThat(operatorPods()).hasSize(2));
        installation.createOnce("private-images.yaml");

        // The real provisioner can report this only if it was pulled, and trusts the certificate of the callback.
        eventually(() -> assertThat(
                        installation.admin.kubectl("get", "kubernetesclusters", "--namespace=private", "--output=wide"))
                .contains("Connection refused"));
        shell.run("kubectl --namespace private wait sdsapplication/store --for=condition=Ready --timeout=2m");
        assertThat(installation.admin.kubectl("get", "pods", "--namespace=private", "--output=jsonpath={..imageID}"))
                .contains(PrivateRegistry.HOST + "/drover-helm@", PrivateRegistry.HOST + "/drover-provisioner@");

        shell.run("""
                kubectl --namespace private annotate drover --all --overwrite drover.dev/deletion-policy=retain
                kubectl delete namespace private
                helm uninstall drover --namespace drover --wait
                """);
        eventually(() -> assertThat(operatorPods()).isEmpty());
    }

    @ParameterizedTest
    @EnumSource
    @Order(3)
    void thePodOfTheChartsIntegrationTakesEveryResourceOver(CamelKDeployment.Version version) {
        ChangeDetector detector = new ChangeDetector(installation);
        List<KubeObject> rendered = renderForCamelK("--values " + values);

        run(rendered, version);
        installation.createMissingFromManifests();
        installation.awaitSteadyState();

        assertThat(detector.changes()).isEmpty();
        assertThat(operatorPods())
                .extracting(KubeObject::name)
                .contains(installation.admin.kubectl(
                        "get",
                        "lease",
                        "drover-etcd",
                        "--namespace=drover",
                        "--output=jsonpath={.spec.holderIdentity}"));
        stopIntegration();
    }

    @Test
    @Order(4)
    void thePodOfKamelRunReadsItsPropertiesAndFollowsItsRoutes() {
        String route =
                "- route: {id: hello, from: {uri: 'timer:hello?repeatCount=1', steps: [log: '%s {{shop.name}} {{shop.city}} {{shop.token}}']}}";
        String createRoutes =
                "kubectl --namespace drover create configmap mine --from-literal=hello.camel.yaml=\"%s\" --dry-run=client -o yaml | kubectl apply -f -\n";
        shell.run(createRoutes.formatted(route.formatted("Hello")) + """
                kubectl --namespace drover create configmap places --from-literal=places.properties=shop.city=Oslo
                kubectl --namespace drover create secret generic tokens --from-literal=shop.token=canary-token
                """);

        // This is the Integration that the manual's kamel run creates.
        run(List.of(Fixtures.object("""
                kind: Integration
                metadata: {name: drover, namespace: drover, labels: {app.kubernetes.io/name: drover}}
                spec:
                  serviceAccountName: drover
                  traits:
                    container: {image: "%s/drover:0.1.0", limitCPU: "2", limitMemory: 1Gi}
                    pull-secret: {secretName: registry}
                    owner: {targetLabels: [app.kubernetes.io/name]}
                    camel: {properties: [drover.capabilities=, shop.name=corner]}
                    mount: {configs: ["configmap:places", "secret:tokens"], resources: ["configmap:mine"]}
                """.formatted(PrivateRegistry.HOST))), CamelKDeployment.Version.V2_11);
        eventually(() -> assertThat(log()).contains("Hello corner Oslo ***"));

        shell.run(createRoutes.formatted(route.formatted("Welcome")));
        // A change to the Pod makes the kubelet refresh its volumes at once.
        installation.admin.kubectl("annotate", "pods", "--all", "--namespace=drover", "refreshed=true");
        eventually(() -> assertThat(log()).contains("Welcome corner Oslo ***").doesNotContain("canary"));
    }

    private static List<KubeObject> renderForCamelK(String arguments) {
        String yaml = shell.run(
                "helm template drover deploy/chart --namespace drover --set camelK.enabled=true,image.repository=registry.example.com/drover,image.tag=0.1.0 "
                        + arguments);
        return ManifestReader.read(new SourceFile("chart.yaml", yaml), "drover");
    }

    /** Applies the objects, with the Deployment that Camel K would make in place of the Integration. */
    private static void run(List<KubeObject> objects, CamelKDeployment.Version version) {
        for (KubeObject object : objects) {
            if (!object.kind().equals("Integration")) {
                installation.admin.kubectl(
                        "apply", "-f", installation.workspace.write("object.json", Json.text(object)));
            }
        }
        KubeObject integration = objects.stream()
                .filter(object -> object.kind().equals("Integration"))
                .findAny()
                .orElseThrow();
        installation.admin.kubectl(
                "apply",
                "-f",
                installation.workspace.write(
                        "derived.json", CamelKDeployment.of(integration, version, installation.admin)));
        shell.run(AWAIT_PODS);
    }

    private static void stopIntegration() {
        installation.admin.kubectl("delete", "deployment", "drover", "--namespace=drover", "--cascade=foreground");
    }

    private static List<KubeObject> operatorPods() {
        return installation.api("pods").list("drover", "");
    }

    private static String log() {
        return installation.admin.kubectl("logs", "deployment/drover", "--namespace=drover");
    }
}

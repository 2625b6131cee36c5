package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.SourceFile;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.docs.CamelKManifest;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the manifests that the Helm chart renders, by having a real API server validate them. */
class ChartIT {
    private static final ClusterSession ADMIN = TestCluster.ADMIN;
    private static final Path CHART = Tools.project("deploy/chart");

    private final String namespace = TestCluster.newNamespace();

    @Test
    void theChartWithEveryOptionIsValidUnderTheRestrictedLevel() {
        ADMIN.kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted");
        String manifests = render("""
                capabilities: [addons, releases, stacks, clusters, applications, etcd]
                aws: {region: eu-west-1}
                shards: [default, blue]
                imagePullSecrets: [name: pull]
                routes: {files: {a.camel.yaml: "- route: {id: a, from: {uri: 'direct:a', steps: [log: '{{greeting}}']}}"}}
                addons: {clusterAdmin: true, charts: {persistentVolumeClaim: {claimName: charts}}}
                serviceAccount: {annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::123456789012:role/drover"}}
                rbac: {extraRules: [{apiGroups: [apps], resources: [deployments], verbs: [get]}]}
                api: {tlsSecret: api}
                jmx: {credentialsSecret: jmx, tlsSecret: jmx-tls}
                networkPolicy: {enabled: true, jmx: [podSelector: {}]}
                dashboard: {enabled: true}
                jars: {emptyDir: {}}
                env: [{name: JAVA_OPTS, value: -Xss512k}]
                envFrom: [secretRef: {name: aws}]
                volumes: [{name: ca, configMap: {name: ca}}]
                volumeMounts: [{name: ca, mountPath: /ca}]
                podLabels: {team: platform}
                podAnnotations: {note: "a: b"}
                tolerations: [operator: Exists]
                """);

        assertThat(ADMIN.kubectl(
                        "apply",
                        "--dry-run=server",
                        "--validate=strict",
                        "--warnings-as-errors",
                        "-f",
                        write(manifests)))
                .contains(
                        "deployment.apps/%s-drover-blue created".formatted(namespace),
                        "poddisruptionbudget",
                        "networkpolicy",
                        "drover-addons-admin",
                        "drover-releases-edit");
        assertThat(manifests).contains("{{greeting}}", "role/drover", "LOADER_PATH");
    }

    @Test
    void camelKGetsAnIntegrationForEachShardFromTheSameValues() {
        List<KubeObject> objects = ManifestReader.read(new SourceFile("chart.yaml", render("""
                camelK: {enabled: true, traits: {camel: {properties: [a=b]}, health: {livenessTimeout: 9}}}
                image: {repository: mine, tag: "7"}
                shards: [default, blue]
                imagePullSecrets: [name: pull]
                api: {tlsSecret: api}
                resources: {limits: {memory: 2Gi}}
                tolerations: [{key: a, effect: NoSchedule, operator: Exists}, {key: b, value: c, effect: NoExecute, tolerationSeconds: 0}]
                """)), namespace);

        assertThat(objects).extracting(KubeObject::kind).doesNotContain("Deployment");
        assertThat(objects)
                .filteredOn(object -> object.kind().equals("Integration"))
                .hasSize(2)
                .allSatisfy(integration -> {
                    KubeObject traits = KubeObject.of(integration.object("spec", "traits"));
                    assertThat(traits.object("container"))
                            .containsEntry("image", "mine:7")
                            .containsEntry("limitMemory", "2Gi");
                    assertThat(traits.object("health"))
                            .containsEntry("livenessPort", 8080)
                            .containsEntry("livenessScheme", "HTTPS")
                            .containsEntry("livenessTimeout", 9);
                    assertThat(traits.at("toleration", "taints")).isEqualTo(List.of("a:NoSchedule", "b=c:NoExecute:0"));
                    assertThat(traits.text("pull-secret", "secretName")).isEqualTo("pull");
                    assertThat(traits.at("camel", "properties")).isEqualTo(List.of("a=b"));
                    assertThat(Json.text(integration.object("spec", "template")))
                            .contains("--drover.shard=" + integration.label("drover.dev/shard"));
                });
    }

    @Test
    void theManifestForCamelKIsCurrent() {
        assertThat(CamelKManifest.FILE).as("Run ./drover docs").hasContent(CamelKManifest.render());
    }

    @Test
    void theRulesForPrometheusLinkToTheManual() throws IOException {
        String manifests = render(
                "{serviceMonitor: {enabled: true}, prometheusRule: {enabled: true, docsUrl: 'https://docs.example.com/'}}");
        List<String> alerts = Pattern.compile("alert: (\\w+)")
                .matcher(manifests)
                .results()
                .map(alert -> alert.group(1))
                .toList();

        assertThat(manifests).contains("kind: ServiceMonitor", "shard=\"default\"", "{{ $labels.kind }}");
        assertThat(alerts).isNotEmpty().allSatisfy(alert -> {
            assertThat(manifests)
                    .contains("runbook_url: https://docs.example.com/reference/alerts.md#"
                            + alert.toLowerCase(Locale.ROOT) + "\n");
            assertThat(Files.readAllLines(Tools.project("docs/reference/alerts.md")))
                    .contains("## " + alert);
        });
    }

    @Test
    void permissionsCoverOnlyTheNamedCapabilitiesAndNamespaces() {
        String work = TestCluster.newNamespace();
        Path roles = write(render("{capabilities: [clusters], namespaces: [%s], replicas: 0}".formatted(work)));
        ADMIN.kubectl("apply", "-f", roles);
        try {
            eventually(() -> assertThat(permissionsIn(work))
                    .contains("kubernetesclusters.ecs.yun.com", "jobs.batch")
                    .doesNotContain("hotplug", "samsung")
                    .containsPattern("(?m)^leases.* \\[get]$"));
            assertThat(permissionsIn(namespace))
                    .containsPattern("(?m)^leases.*patch")
                    .doesNotContain("jobs.batch");
            assertThat(permissionsIn("default")).contains("tokenreviews").doesNotContain("secrets", "jobs.batch");
        } finally {
            ADMIN.kubectl("delete", "-f", roles);
        }
        assertThat(render("{}")).doesNotContain("cluster-admin");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replcas: 3                              | replcas
            capabilities: [dns]                     | capabilities
            capabilities: [stacks]                  | needs aws.region
            shards: [default, Blue]                 | shards
            shards: [blue]                          | needs default
            routes: {configMap: a, files: {b: c}}   | not both
            {camelK: {enabled: true}, priorityClassName: high}                   | no field for priorityClassName
            {camelK: {enabled: true}, tolerations: [operator: Exists]}           | needs a key and an effect
            {camelK: {enabled: true}, imagePullSecrets: [name: a, name: b]}      | only one entry
            {camelK: {enabled: true}, resources: {limits: {cpu: null}}}          | needs resources.limits.cpu
            """)
    void aBadValueIsRefusedByName(String values, String expectedMessage) {
        assertThatThrownBy(() -> render(values)).hasMessageContaining(expectedMessage);
    }

    private String permissionsIn(String in) {
        return ADMIN.kubectl(
                        "auth",
                        "can-i",
                        "--list",
                        "--namespace",
                        in,
                        "--as=system:serviceaccount:%s:%1$s-drover".formatted(namespace))
                .replaceAll("(?m)^customresourcedefinitions.*", "");
    }

    private String render(String values) {
        return ADMIN.helm("template", namespace, CHART, "--namespace", namespace, "--values", write(values));
    }

    private static Path write(String yaml) {
        return TestCluster.WORKSPACE.write(TestCluster.uniqueName("chart") + ".yaml", yaml);
    }
}

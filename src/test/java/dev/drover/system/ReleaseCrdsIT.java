package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests what happens to the CRDs in a chart's crds/ folders. Each test has a chart and an API group of its own. */
class ReleaseCrdsIT extends ReleasesTestBase {
    private final String group = namespace + ".example.com";

    @Test
    void aNewChartsCrdsAreAppliedFirstAndGoingBackNarrowsNone() {
        bind("ClusterRoleBinding", "default");
        create(crd("Lever", version("v1", "foreign")));
        publish("1.0.0", "", crd("Dial", version("v1", "size")));
        publish(
                "2.0.0",
                dial("v1", "size: 1, colour: 2"),
                crd("Dial", version("v1", "size", "colour")),
                crd("Knob", version("v1")),
                crd("Lever", version("v1")));
        deploy(chart("1.0.0"));

        deploy(chart("2.0.0"));

        assertThat(release.find("dials." + group, "one").orElseThrow().object("spec"))
                .containsEntry("colour", 2);
        assertThat(schemaOf("knobs")).isNotEmpty();
        assertThat(schemaOf("levers")).contains("foreign");
        assertThat(schemaOf("optionals"))
                .as("the CRD of a subchart that is not enabled")
                .isEmpty();

        deploy(chart("1.0.0"));
        delete();

        assertThat(schemaOf("dials")).contains("colour");
        assertThat(schemaOf("knobs")).isNotEmpty();
    }

    @Test
    void aCrdThatHelmCreatedIsUpgradedAndDroppingItsStoredVersionNeedsApproval() {
        bind("ClusterRoleBinding", "default");
        publish("1.0.0", "", crd("Dial", version("v1", "size")));
        publish("2.0.0", "", crd("Dial", version("v2", "size")));
        ADMIN.helm(
                "install",
                "shop",
                ChartPackager.folder(TestCluster.WORKSPACE).resolve(namespace + "-1.0.0.tgz"),
                "--namespace",
                namespace);
        create(dial("v1", "size: 7"));

        apply("adopt: true, " + chart("2.0.0"));
        String message = release.awaitReason("ApprovalNeeded");
        assertThat(message).contains("v1 of dials." + group);
        assertThat(schemaOf("dials")).doesNotContain("v2");
        assertThat(history()).containsExactly("1 deployed");

        release.annotate("approve-change", message.replaceFirst("(?s).*approve-change=(\\w+).*", "$1"));

        release.awaitReason("Running");
        assertThat(schemaOf("dials")).doesNotContain("\"v1\"");
        assertThat(ADMIN.kubectl("get", "--raw", "/apis/%s/v2/namespaces/%s/dials/one".formatted(group, namespace)))
                .contains("\"size\":7");
    }

    @Test
    void aCrdThatMovesOutOfTheTemplatesKeepsItsResources() {
        bind("ClusterRoleBinding", "default");
        publish("1.0.0", crd("Dial", version("v1", "size")));
        publish("2.0.0", "", crd("Dial", version("v1", "size")));
        deploy(chart("1.0.0"));
        eventually(() -> create(dial("v1", "size: 7")));

        deploy(chart("2.0.0"));
        delete();
        assertThat(TestCluster.get(ResourceType.CRDS.name(), "", "dials." + group)
                        .orElseThrow()
                        .deleting())
                .isFalse();
        assertThat(release.find("dials." + group, "one")).isPresent();
    }

    @Test
    void anAccountThatMayNotManageCrdsIsToldToSkipThem() {
        publish("1.0.0", "", crd("Dial", version("v1")));
        apply(chart("1.0.0"));
        awaitMessage("is forbidden", "set crds to skip");

        deploy("crds: skip, " + chart("1.0.0"));

        assertThat(schemaOf("dials")).isEmpty();
    }

    private String chart(String version) {
        return "chart: {name: %s, version: %s}".formatted(namespace, version);
    }

    /** Publishes a chart with one template and some CRDs. It also has a disabled subchart with a CRD. */
    private void publish(String version, String template, String... crds) {
        String folder = "%s-%s/".formatted(namespace, version);
        Workspace workspace = TestCluster.WORKSPACE;
        workspace.write(folder + "templates/object.yaml", template);
        workspace.write(folder + "crds/all.yaml", String.join("\n---\n", crds));
        workspace.write(folder + "values.yaml", "extra: {enabled: false}");
        workspace.write(folder + "charts/extra/Chart.yaml", "{apiVersion: v2, name: extra, version: 1.0.0}");
        workspace.write(folder + "charts/extra/crds/optional.yaml", crd("Optional", version("v1")));
        Path chart = workspace.write(
                folder + "Chart.yaml",
                "{apiVersion: v2, name: %s, version: %s, dependencies: [{name: extra, version: 1.0.0, condition: extra.enabled}]}"
                        .formatted(namespace, version));
        ChartPackager.packageChart(workspace, chart.getParent());
        ChartPackager.writeIndex(workspace);
    }

    private String dial(String version, String spec) {
        return Json.text(Fixtures.object(
                "{apiVersion: %s/%s, kind: Dial, metadata: {name: one}, spec: {%s}}".formatted(group, version, spec)));
    }

    private String crd(String kind, String version) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %2$ss.%1$s}
                spec: {group: %1$s, scope: Namespaced, names: {kind: %3$s, plural: %2$ss}, versions: [%4$s]}
                """.formatted(group, kind.toLowerCase(Locale.ROOT), kind, version);
    }

    private static String version(String name, String... fields) {
        String properties =
                Stream.of(fields).map(field -> field + ": {type: integer}").collect(joining(", "));
        return "{name: %s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%s}}}}}}"
                .formatted(name, properties);
    }

    private String schemaOf(String plural) {
        return TestCluster.get(ResourceType.CRDS.name(), "", plural + "." + group)
                .map(crd -> Json.text(crd.object("spec")))
                .orElse("");
    }
}

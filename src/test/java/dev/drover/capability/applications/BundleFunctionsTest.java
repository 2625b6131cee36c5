package dev.drover.capability.applications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.dependency.DesiredChildren;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests when a bundle deletes one of its resources. */
class BundleFunctionsTest {
    private static final KubeObject NORTH = cluster("north");
    private static final KubeObject SOUTH = cluster("south");
    private static final KubeObject BUNDLE = bundle("logs");
    private static final List<KubeObject> INSTALLED = ready(plan(BUNDLE, List.of(NORTH, SOUTH), List.of()));

    /** This record holds the changes that the route {@code bundle-apply} would make for a plan. */
    private record Changes(BundlePlan.State state, List<KubeObject> toApply, List<KubeObject> toDelete, String kept) {}

    @Test
    void aRenamedApplicationLeavesEachClusterOnceItsReplacementIsReadyThere() {
        KubeObject renamed = bundle("log");
        Changes first = plan(renamed, List.of(NORTH, SOUTH), INSTALLED);
        assertThat(first.toDelete()).isEmpty();

        Stream<KubeObject> inNorth =
                ready(first).stream().filter(app -> app.name().equals("log-pm-north"));
        Changes second = plan(
                renamed,
                List.of(NORTH, SOUTH),
                Stream.concat(INSTALLED.stream(), inNorth).toList());

        assertThat(second.toDelete()).extracting(KubeObject::name).containsExactly("logs-pm-north");
        assertThat(second.kept()).endsWith("SDSApplication logs-pm-south");
    }

    @Test
    void onlyAClusterThatIsTornDownLosesItsResources() {
        KubeObject deleted = SOUTH.patched(Fixtures.object("metadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}"));
        KubeObject waiting =
                deleted.patched(Fixtures.object("status: {conditions: [{type: Ready, reason: StillNeeded}]}"));

        assertThat(plan(BUNDLE, List.of(NORTH), INSTALLED).toDelete())
                .as("not restored yet")
                .isEmpty();
        assertThat(plan(BUNDLE, List.of(NORTH, deleted), INSTALLED).toDelete())
                .as("retained, or going with its CRD")
                .isEmpty();
        assertThat(plan(BUNDLE, List.of(NORTH, waiting), INSTALLED).toDelete())
                .extracting(KubeObject::name)
                .containsExactlyInAnyOrder("pm-south", "logs-pm-south");
    }

    @Test
    void aPackageManagerMayExistInOnlySomeClusters() {
        KubeObject borrowing = BUNDLE.patched(Fixtures.object("spec: {packagemanager: null}"));
        KubeObject unownedManager = Fixtures.object(
                "{kind: SDSPackageManager, metadata: {name: pm-north, namespace: team}, spec: {cluster: {name: north}}}");

        assertThat(plan(borrowing, List.of(NORTH, SOUTH), List.of(unownedManager))
                        .toApply())
                .hasSize(2);
        assertThat(plan(borrowing, List.of(NORTH, SOUTH), INSTALLED).state())
                .as("its own would be pruned")
                .isEqualTo(BundlePlan.State.Invalid);
    }

    @Test
    void theNullsAndEmptyMapsOfAValuesObjectReachTheApplication() {
        KubeObject bundle = Fixtures.object("""
                {kind: SDSAppBundle, metadata: {name: base, namespace: team, uid: u},
                 spec: {packagemanager: {name: pm, namespace: tools}, applications: [
                   {name: logs, chart: {chartName: probe, repository: {url: 'https://charts.invalid'}},
                    values: '{level: info, size: small}', valuesObject: {size: large, limits: null, scratch: {emptyDir: {}}}}]}}""");

        assertThat(ofKind(plan(bundle, List.of(NORTH), List.of()).toApply(), SdsKinds.SDSApplication))
                .singleElement()
                .satisfies(application -> {
                    assertThat(application.object("spec")).doesNotContainKey("valuesObject");
                    assertThat(ApplicationSpec.of(application).values().tree())
                            .containsOnlyKeys("level", "size", "limits", "scratch")
                            .containsEntry("limits", null)
                            .containsEntry("scratch", Map.of("emptyDir", Map.of()))
                            .containsEntry("size", "large");
                });
    }

    @Test
    void eachClusterGetsItsOwnValuesAndOnlyTheClustersNameIsReplaced() {
        KubeObject bundle = BUNDLE.patched(Fixtures.object("""
                spec: {applications: [{name: web, releaseName: shop, chart: {chartName: probe, repository: {url: 'https://charts.invalid'}},
                  values: '{site: "{{.cluster}}", size: 1, legend: "{{ .cluster }} {{`{{`}}"}', valuesObject: {size: 2, host: "{{.cluster}}.example"},
                  overrides: [{selector: {matchLabels: {size: large}}, values: "size: 6"},
                              {selector: {matchExpressions: [{key: size, operator: DoesNotExist}]}, values: "host: null"}]}]}"""));
        KubeObject large = NORTH.patched(Fixtures.object("metadata: {labels: {size: large}}"));

        List<ApplicationSpec> specs =
                ofKind(plan(bundle, List.of(large, SOUTH), List.of()).toApply(), SdsKinds.SDSApplication).stream()
                        .map(ApplicationSpec::of)
                        .toList();

        assertThat(specs).extracting(ApplicationSpec::release).containsExactly("shop", "shop");
        assertThat(specs.get(0).values().tree())
                .containsEntry("site", "north")
                .containsEntry("host", "north.example")
                .containsEntry("legend", "{{ .cluster }} {{`{{`}}");
        assertThat(specs.get(1).values().tree()).containsEntry("site", "south").containsEntry("host", null);
        assertThat(specs)
                .extracting(spec -> ((Number) spec.values().get("size")).intValue())
                .containsExactly(6, 2);
    }

    @Test
    void anApplicationThatAnEarlierFormatGaveThePlaceholderKeepsItUntilItsValuesAreEdited() {
        String spec =
                "spec: {applications: [{name: logs, values: '%s', chart: {chartName: probe, repository: {url: 'https://charts.invalid'}}}]}";
        String values = "{format: \"{{.cluster}}\"}";
        List<KubeObject> stored = ofKind(INSTALLED, SdsKinds.SDSApplication).stream()
                .map(application -> application.patched(Map.of("spec", Map.of("values", values))))
                .toList();

        assertThat(valuesFor(BUNDLE.patched(Fixtures.object(spec.formatted(values))), stored))
                .isEqualTo(values);
        assertThat(valuesFor(BUNDLE.patched(Fixtures.object(spec.formatted("site: {{.cluster}}"))), stored))
                .isEqualTo("site: north");
    }

    private static String valuesFor(KubeObject bundle, List<KubeObject> existing) {
        return ofKind(plan(bundle, List.of(NORTH), existing).toApply(), SdsKinds.SDSApplication)
                .get(0)
                .text("spec", "values");
    }

    private static Changes plan(KubeObject bundle, List<KubeObject> clusters, List<KubeObject> existing) {
        UserIntent intent = UserIntent.of(List.of(bundle), DeletionPolicy.DELETE, ResourceIdentity.of(bundle));
        BundlePlan plan = new BundleFunctions()
                .plan(
                        bundle,
                        clusters,
                        ofKind(existing, SdsKinds.SDSPackageManager),
                        ofKind(existing, SdsKinds.SDSApplication),
                        intent);
        DesiredChildren children = new DesiredChildren(
                bundle,
                intent,
                plan.objects(),
                child -> child.text("spec", "cluster", "name"),
                name -> plan.targets().stream().anyMatch(target -> target.name().equals(name)));
        return new Changes(
                plan.state(),
                children.toApply(existing),
                children.toDelete(existing),
                children.observe(existing).keptNames());
    }

    private static List<KubeObject> ofKind(List<KubeObject> objects, SdsKinds kind) {
        return objects.stream()
                .filter(object -> object.kind().equals(kind.name()))
                .toList();
    }

    private static List<KubeObject> ready(Changes plan) {
        return plan.toApply().stream()
                .map(object -> object.patched(Map.of(
                                "metadata",
                                Map.of("annotations", Map.of(ManagedObjectLabels.APPLIED, Digest.of(object)))))
                        .patched(Fixtures.object("status: {conditions: [{type: Ready, status: 'True'}]}")))
                .toList();
    }

    private static KubeObject cluster(String name) {
        return Fixtures.object("{metadata: {name: %s}, spec: {provider: ssh}}".formatted(name));
    }

    private static KubeObject bundle(String application) {
        return Fixtures.object("""
                {apiVersion: cma.sds.samsung.com/v1alpha1, kind: SDSAppBundle, metadata: {name: base, namespace: team, uid: u},
                 spec: {packagemanager: {name: pm, namespace: tools}, applications: [
                   {name: %s, packageManager: {name: pm}, chart: {chartName: probe, repository: {url: 'https://charts.invalid'}}}]}}""".formatted(application));
    }
}

package dev.drover.routing.live;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.crd.CustomCrdInstaller;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.sandbox.ControlPlane;
import dev.drover.testing.TestCluster;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Tests which CRDs of a folder are installed on a real API server, and which are left alone. */
class RouteCrdsIT {
    private final String group = TestCluster.uniqueName("folder") + ".example.com";
    private final RouteCrds crds = new RouteCrds(new CustomCrdInstaller(TestCluster.CLUSTER, /* mayInstall= */ true));

    @Test
    void anEditIsInstalledAndNeitherOlderRoutesNorARemovalUndoIt() throws Exception {
        crds.createMissing(folder(crd("size: {type: integer}")));
        assertThat(crds.install(folder(crd("size: {type: integer, minimum: 1}, zone: {type: string}"))))
                .isEmpty();
        KubeObject upgraded = stored().orElseThrow();
        assertThat(Json.text(upgraded.object("spec"))).contains("minimum", "zone");

        crds.createMissing(folder(crd("size: {type: integer}")));
        assertThat(crds.install(folder(""))).isEmpty();
        assertThat(stored()).contains(upgraded);

        assertThat(crds.install(folder(crd("size: {type: integer}")))).isEmpty();
        assertThat(Json.text(stored().orElseThrow().object("spec")))
                .contains("zone")
                .doesNotContain("minimum");
    }

    @Test
    void theCrdOfAKindThatNoRouteReconcilesIsNotInstalled() throws Exception {
        assertThat(crds.install(RouteSet.builtIn(List.of()).with(List.of(new SourceFile("crd.yaml", crd(""))))))
                .isEmpty();
        assertThat(stored()).isEmpty();
    }

    @Test
    void aCrdThatSomeoneElseInstalledIsChangedOnlyOnceItsFileAsksForThat() throws Exception {
        String original = crd("size: {type: integer, minimum: 0, nullable: false}");
        TestCluster.apply(original);
        TestCluster.ADMIN.kubectl("wait", "--for=condition=Established", "crd/widgets." + group);
        KubeObject before = stored().orElseThrow();
        String edited = crd("zone: {type: string}");

        assertThat(crds.install(folder(original))).isEmpty();
        assertThat(crds.install(folder(edited)))
                .singleElement()
                .asString()
                .contains("crd.yaml:2: warning:", "drover.dev/adopt");
        assertThat(stored()).contains(before);

        assertThat(crds.install(
                        folder(edited.replace("metadata: {", "metadata: {annotations: {drover.dev/adopt: 'true'}, "))))
                .isEmpty();
        assertThat(Json.text(stored().orElseThrow().object("spec"))).contains("size", "zone");
    }

    @Test
    void withoutPermissionsOnlyAMissingCrdKeepsTheRoutesFromStarting() throws Exception {
        RouteSet folder = folder(crd(""));
        try (KubernetesClient client =
                        TestCluster.PLANE.sessionFor(ControlPlane.GUEST).client();
                KubeCluster cluster = new KubeCluster(client, List.of())) {
            RouteCrds guest = new RouteCrds(new CustomCrdInstaller(cluster, /* mayInstall= */ true));
            assertThatThrownBy(() -> guest.install(folder)).hasMessageContainingAll("crd.yaml:2:", "drover rbac");

            assertThat(crds.install(folder)).isEmpty();
            eventually(() ->
                    assertThat(guest.install(folder)).singleElement().asString().contains("Apply it yourself"));
        }
    }

    @Test
    void aCrdThatCannotBeInstalledIsRefusedAtItsLine() throws Exception {
        RouteCrds off = new RouteCrds(new CustomCrdInstaller(TestCluster.CLUSTER, /* mayInstall= */ false));
        assertThatThrownBy(() -> off.install(folder(crd(""))))
                .hasMessageContainingAll("crd.yaml:2:", "drover.crds.install is false");
        assertThatThrownBy(() -> crds.install(folder(crd("size: {type: intger}"))))
                .hasMessageContainingAll("crd.yaml:2:", "intger");
        assertThat(stored()).isEmpty();

        assertThat(crds.install(folder(crd("")))).isEmpty();
        assertThat(off.install(folder(crd("zone: {type: string}"))))
                .singleElement()
                .asString()
                .contains("differs from this file");
        assertThatThrownBy(() -> crds.install(folder(crd("").replace("Namespaced", "Cluster"))))
                .hasMessageContainingAll("crd.yaml:2:", "spec.scope");
    }

    private Optional<KubeObject> stored() {
        return TestCluster.get(ResourceType.CRDS.name(), "", "widgets." + group);
    }

    private RouteSet folder(String crd) {
        String route = "- route: {id: widgets, from: {uri: 'reconcile:widgets.%s', steps: [log: a]}}".formatted(group);
        return RouteSet.builtIn(List.of())
                .with(List.of(new SourceFile("crd.yaml", crd), new SourceFile("widgets.camel.yaml", route)));
    }

    private String crd(String fields) {
        return """
                # The CRD starts at line 2.
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.%s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {%2$s}}}}
                """.formatted(group, fields);
    }
}

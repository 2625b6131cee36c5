package dev.drover.component.helm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests whose CRDs a release may change. The release is shop/web, and was installed at noon with the chart 2.0.0. */
class CrdChangeTest {

    private static final ManifestObject CRD = ManifestObject.parse("""
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: widgets.example.com}
            spec: {versions: [{name: v1, served: true}]}
            """).get(0);
    private static final String OWN = "drover.dev/release: shop/web";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # annotations                                                     | created | manager | chart | action
            drover.dev/release: shop/web                                      | 08:00   | kubectl | 3.0.0 | UPDATE
            drover.dev/release: shop/other                                    | 11:59   | helm    | 3.0.0 | LEAVE_FOREIGN
            meta.helm.sh/release-name: web, meta.helm.sh/release-namespace: b | 11:59   | helm    | 3.0.0 | LEAVE_FOREIGN
            ''                                                                | 11:59   | helm    | 3.0.0 | UPDATE
            ''                                                                | 11:59   | argocd  | 3.0.0 | LEAVE_FOREIGN
            ''                                                                | 11:50   | helm    | 3.0.0 | LEAVE_FOREIGN
            ''                                                                | 12:01   | helm    | 3.0.0 | LEAVE_FOREIGN
            ''                                                                | 11:59   | helm    | 1.0.0 | NONE
            drover.dev/release: shop/web                                      | 11:59   | helm    | 1.0.0 | NONE
            drover.dev/release: shop/web, drover.dev/chart-version: 4.0.0     | 11:59   | helm    | 3.0.0 | NONE
            """)
    void onlyTheReleasesOwnCrdIsChangedAndNeverToAnEarlierCopy(
            String annotations, String created, String manager, String chart, CrdChange.Action action) {
        assertThat(CrdChange.of(
                                CRD,
                                Optional.of(live(annotations, created, manager, "v1")),
                                occasion(chart, CrdPolicy.upgrade))
                        .action())
                .isEqualTo(action);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        # annotations                | versions of the CRD in the cluster                                    | action
        ''                           | {name: v1, schema: {openAPIV3Schema: {properties: {spec: {}}}}}       | LEAVE_FOREIGN
        ''                           | {name: v1}, {name: v2}                                                | LEAVE_FOREIGN
        drover.dev/release: shop/web | {name: v1, schema: {openAPIV3Schema: {properties: {spec: {}}}}}       | UPDATE
        """)
    void aCrdWithNoMarkOfItsOwnerIsNeverNarrowed(String annotations, String versions, CrdChange.Action action) {
        KubeObject wider = live(annotations, "11:59", "helm", "v1")
                .patched(Fixtures.object("spec: {versions: [" + versions + "]}"));

        assertThat(CrdChange.of(CRD, Optional.of(wider), occasion("3.0.0", CrdPolicy.upgrade))
                        .action())
                .isEqualTo(action);
    }

    @Test
    void aMissingCrdIsCreatedAndThenLeftAsItIs() {
        CrdChange.Occasion occasion = occasion("3.0.0", CrdPolicy.upgrade);
        CrdChange first = CrdChange.of(CRD, Optional.empty(), occasion);

        assertThat(first.action()).isEqualTo(CrdChange.Action.CREATE);
        assertThat(CrdChange.of(CRD, Optional.of(first.manifest(occasion)), occasion)
                        .action())
                .isEqualTo(CrdChange.Action.NONE);
    }

    @Test
    void thePolicyCreateChangesNoCrd() {
        assertThat(CrdChange.of(CRD, Optional.of(live(OWN, "11:59", "helm", "v1")), occasion("3.0.0", CrdPolicy.create))
                        .action())
                .isEqualTo(CrdChange.Action.NONE);
    }

    @Test
    void anApprovalCoversOnlyTheVersionsThatItWasGivenFor() {
        CrdChange.requireApproval(storedAs("v1"), Set.of());
        Set<String> approval = Set.of(Digest.shortHex(12, List.of("v1beta1 of widgets.example.com")));

        assertThatThrownBy(() -> CrdChange.requireApproval(storedAs("v1beta1, v1"), Set.of()))
                .hasMessageContaining(
                        "drover.dev/approve-change=" + approval.iterator().next())
                .hasMessageContaining("v1beta1 of widgets.example.com");
        CrdChange.requireApproval(storedAs("v1beta1, v1"), approval);
        assertThatThrownBy(() -> CrdChange.requireApproval(storedAs("v1alpha1, v1beta1"), approval))
                .isInstanceOf(ReleaseException.class);
    }

    private static List<CrdChange> storedAs(String versions) {
        return List.of(CrdChange.of(
                CRD, Optional.of(live(OWN, "11:59", "helm", versions)), occasion("3.0.0", CrdPolicy.upgrade)));
    }

    private static KubeObject live(String annotations, String created, String manager, String storedVersions) {
        return Fixtures.object("""
                metadata:
                  annotations: {%s}
                  creationTimestamp: "2030-01-01T%s:00Z"
                  managedFields: [{manager: %s, fieldsV1: {"f:spec": {"f:versions": {}}}}]
                spec: {versions: [{name: v1, served: false}]}
                status: {storedVersions: [%s]}
                """.formatted(annotations, created, manager, storedVersions));
    }

    private static CrdChange.Occasion occasion(String chartVersion, CrdPolicy policy) {
        Revision.Content deployed = new Revision.Content(
                new ChartVersion("web", "2.0.0"),
                /* appVersion= */ "",
                Values.EMPTY,
                /* description= */ "",
                /* serverSide= */ true,
                Optional.of(Instant.parse("2030-01-01T12:00:00Z")),
                List.of());
        return new CrdChange.Occasion(new ReleaseId("shop", "web"), chartVersion, policy, Optional.of(deployed));
    }
}

package dev.drover.capability.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.helm.model.Values;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests how the route variables {@code desired} and {@code values} are parsed. */
class ReleaseFunctionsTest {
    private static final KubeObject RESOURCE =
            Fixtures.object("{kind: Website, metadata: {name: front, namespace: shop}}");
    private static final ReleaseFunctions RELEASES = new ReleaseFunctions();

    @Test
    void theResourceGivesTheDefaultsAndValuesFromAMapAreNotParsedAgain() {
        DesiredRelease desired = RELEASES.read(
                RESOURCE,
                "\uFEFFchart: {archive: a.tgz}\r\nvalues: {size: 1, text: none}\r\n",
                Map.of("text", "CORP\\nick: \"x\""));

        assertThat(desired.release()).hasToString("shop/front");
        assertThat(desired.values()).isEqualTo(Map.of("size", 1.0, "text", "CORP\\nick: \"x\""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {chart: {archive: a.tgz}, wiat: true}                                              | has no field wiat. Use: chart,
            {values: {}}                                                                       | chart is missing
            {chart: a.tgz}                                                                     | wrong type, at chart
            {chart: {archive: ../a.tgz}}                                                       | is not a plain file name
            {chart: {repository: 'oci://registry', name: a, version: new}}                     | nor a range
            {chart: {archive: a.tgz}, namespace: kube-system}                                  | and not in kube-system
            {chart: {archive: a.tgz, secretRef: {name: a, namespace: other}}}                  | and not in other
            {chart: {archive: a.tgz}, valuesFrom: [{kind: Secret, name: a, namespace: other}]} | and not in other
            """)
    void aMistakeInDesiredIsNamedInTheError(String desired, String message) {
        assertThatThrownBy(() -> RELEASES.read(RESOURCE, desired, null)).hasMessageContaining(message);
    }

    @Test
    void aReleaseActsAsItsAccountAndKeepsTheNullsInItsValues() {
        KubeObject release = Fixtures.object("""
                metadata:
                  name: front
                  namespace: shop
                  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"values":{"a":{"b":null}}}}'}
                spec:
                  serviceAccountName: ""
                  chart: {repository: "oci://registry", name: a, version: 1.x}
                  values: {a: {}}
                  drift: {ignore: [{paths: [/spec]}]}
                """);

        DesiredRelease desired = RELEASES.read(release, new TenantReleaseFunctions("5m").desired(release), "{}");

        assertThat(desired.serviceAccount()).isEqualTo("default");
        assertThat(desired.options().drift().mode()).hasToString("correct");
        assertThat(desired.values()).isEqualTo(Values.parse("a: {b: null}"));
    }

    @Test
    void aMistakeInTheChartDoesNotHoldUpADeletion() {
        KubeObject deleted = RESOURCE.patched(Fixtures.object("metadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}"));

        DesiredRelease desired = RELEASES.read(deleted, "{releaseName: web, chart: {version: new}}", "[not, values]");

        assertThat(desired.uninstall()).isTrue();
        assertThat(desired.release()).hasToString("shop/web");
    }
}

package dev.drover.capability.addons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.capability.releases.DesiredRelease;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.ObjectRef;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how {@code common} and an override are merged, and how their fields are validated. */
class OverrideMergeTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {m: {a: 1, b: 1}} | {m: {b: 2, c: 2}} | {m: {a: 1, b: 2, c: 2}}
            {a: 1, b: 1}      | {a: null}         | {a: 1, b: 1}
            {a: null}         | {b: null}         | {a: null}
            {}                | {m: {a: null}}    | {m: {a: null}}
            {l: [1, 2]}       | {l: [3]}          | {l: [3]}
            {a: {b: 1}}       | {a: text}         | {a: text}
            {a: text}         | {a: {b: 1}}       | {a: {b: 1}}
            {a: 1}            | ''                | {a: 1}
            """)
    void envIsMergedAsKubeCubeMergesIt(String common, String override, String merged) {
        assertThat(InlineValues.of(withEnv(common), Optional.of(withEnv(override)), "pivot")
                        .tree())
                .isEqualTo(Values.parse(merged).tree());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {{.cluster}}-{{ .cluster }}       | pivot-pivot
            a  {{- .cluster -}}  b            | apivotb
            a{{/* note */}}b                  | ab
            {{`{{ $labels.pod }}`}}           | {{ $labels.pod }}
            {{ "{{" }} .Release.Name }}       | {{ .Release.Name }}
            """)
    void templatesRenderAsInGo(String template, String text) {
        assertThat(InlineValuesTemplate.render(template, "pivot")).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{.Cluster}}",
                "{{.cluster",
                "{{.clustr}}",
                "{{.cluster | upper}}",
                "{{ cluster }}",
                "{{.clusterName}}",
                "{{.cluster-}}"
            })
    void aMistypedClusterIsReportedWithItsLine(String action) {
        assertThatThrownBy(() -> InlineValuesTemplate.render("a: 1\nb: " + action, "pivot"))
                .hasMessageStartingWith("line 2: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{{ $labels.cluster }}",
                "{{ .Values.clusterName }}",
                "{{- include \"name\" . -}}",
                "{{ \"a\" | quote }}",
                "{{}}",
                "{{{",
                "{a: {{"
            })
    void anyOtherTemplateIsLeftForTheChart(String action) {
        assertThat(InlineValuesTemplate.render(action + " {{.cluster}}", "pivot"))
                .isEqualTo(action + " pivot");
    }

    @Test
    void theLastOfAnOverridesEntriesWinsAndEmptyFieldsChangeNothing() {
        Addon addon = HotplugFixture.plan(
                        HotplugFixture.hotplug(
                                "common", "{name: a, namespace: one, status: disabled, pkgName: one.tgz}"),
                        HotplugFixture.hotplug(
                                "pivot",
                                "{name: a, pkgName: two.tgz}, {name: a, namespace: two, status: enabled, pkgName: '', env: null}"))
                .addons()
                .get(0);

        assertThat(addon.release()).isEqualTo(new ReleaseId("two", "a"));
        assertThat(addon.query().chart()).isEqualTo(ChartSource.ofArchive("one.tgz"));
    }

    @Test
    void anOverrideCanPinAVersionOrSwitchTheSourceButNotBorrowCredentials() {
        String remote = "chart: {repository: 'https://one', name: c, version: 1.0.0, secretRef: {name: login}}";

        DesiredRelease pinned =
                ((DesiredAddon.Enabled) HotplugFixture.desired(remote, "{name: a, chart: {version: 2.0.0}}")).release();
        assertThat(pinned.chart().identity()).isEqualTo("https://one/c:2.0.0");
        assertThat(pinned.references()).contains(new ObjectRef("secrets", "default", "login"));
        assertThat(((DesiredAddon.Enabled)
                                HotplugFixture.desired(remote, "{name: a, chart: {repository: 'https://two'}}"))
                        .release()
                        .references())
                .isEmpty();
        assertThat(((DesiredAddon.Enabled) HotplugFixture.desired(remote, "{name: a, pkgName: c.tgz}"))
                        .release()
                        .chart()
                        .identity())
                .isEqualTo("c.tgz");
        assertThat(((DesiredAddon.Enabled) HotplugFixture.desired("pkgName: c.tgz", "{name: a, " + remote + "}"))
                        .release()
                        .chart()
                        .identity())
                .isEqualTo("https://one/c:1.0.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pkgName: ''                                                       | set either pkgName or chart
            pkgName: a.tgz, chart: {name: c}                                  | set either pkgName or chart
            pkgName: /etc/passwd                                              | not a plain file name
            pkgName: ..                                                       | not a plain file name
            pkgName: 'https://host/a.tgz'                                     | not a plain file name
            pkgName: a.tgz, timeout: '5'                                      | not a duration
            pkgName: a.tgz, timeout: 0s                                       | not a duration
            pkgName: a.tgz, valuesFrom: [{kind: secret, name: s}]             | neither Secret nor ConfigMap
            pkgName: a.tgz, valuesFrom: [{kind: Secret, name: ../s}]          | not the name of an object
            pkgName: a.tgz, valuesFrom: [{kind: Secret, name: s, targetPath: 'a[0]'}] | not a row of keys
            chart: {repository: 'https://u:canary@h', name: c, version: 1.0.0} | no credentials
            chart: {repository: 'file:///charts', name: c, version: 1.0.0}    | must be an https://
            chart: {repository: 'https://h', name: --help, version: 1.0.0}    | not a chart's name
            chart: {repository: 'https://h', name: c, version: new}           | nor a range
            """)
    void anInvalidFieldIsNamedInTheError(String fields, String error) {
        assertThat(((DesiredAddon.Invalid) HotplugFixture.desired(fields, "")).error())
                .contains(error)
                .doesNotContain("canary");
    }

    @Test
    void aDisabledComponentNeedsNeitherChartNorValidEnv() {
        assertThat(HotplugFixture.desired("env: '['", "{name: a, status: disabled}"))
                .isInstanceOf(DesiredAddon.Disabled.class);
    }

    private static HotplugSpec.Component withEnv(String env) {
        return Json.convert(Map.of("env", env), HotplugSpec.Component.class);
    }
}

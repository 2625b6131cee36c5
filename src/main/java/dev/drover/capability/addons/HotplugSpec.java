package dev.drover.capability.addons;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.capability.releases.DesiredRelease;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.ValuesSource;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LastApplied;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This record holds the spec of a Hotplug as the user wrote it. A text field that is not set is "". */
record HotplugSpec(List<Component> component) {

    /**
     * This record holds one add-on.
     *
     * @param options the entry's fields of {@link ReleaseOptions}
     */
    record Component(
            String name,
            String namespace,
            String status,
            String pkgName,
            String env,
            @Nullable Map<String, Object> values,
            @Nullable Chart chart,
            List<ValuesSource.Ref> valuesFrom,
            List<String> dependsOn,
            @JsonProperty("wait") @Nullable Boolean waitReady,
            String timeout,
            Map<String, Object> options) {

        /**
         * Applies the entry from the Hotplug that is named after this cluster. Each field that this override sets is
         * replaced, except {@code env} and {@code values}, which {@link InlineValues} merges.
         */
        Component overriddenBy(Component override) {
            // An override that sets pkgName removes the inherited chart, and an override that sets chart removes
            // pkgName.
            Chart remote = override.chart == null
                    ? (override.pkgName.isEmpty() ? chart : null)
                    : (chart == null ? override.chart : chart.overriddenBy(override.chart));
            return new Component(
                    name,
                    firstNonEmpty(override.namespace, namespace),
                    firstNonEmpty(override.status, status),
                    override.chart == null ? firstNonEmpty(override.pkgName, pkgName) : override.pkgName,
                    env,
                    values,
                    remote,
                    override.valuesFrom.isEmpty() ? valuesFrom : override.valuesFrom,
                    override.dependsOn.isEmpty() ? dependsOn : override.dependsOn,
                    override.waitReady == null ? waitReady : override.waitReady,
                    firstNonEmpty(override.timeout, timeout),
                    MergePatch.apply(options, override.options));
        }

        @Override
        public String toString() {
            return "Component[" + name + "]";
        }
    }

    record Chart(
            String repository,
            String name,
            String version,
            DesiredRelease.@Nullable SecretRef secretRef,
            @Nullable Boolean plainHTTP) {

        ChartSource source() {
            return new ChartSource("", repository, name, version, Boolean.TRUE.equals(plainHTTP));
        }

        Chart overriddenBy(Chart override) {
            // If the override names another repository, it does not inherit the credentials or plainHTTP.
            Chart accessSettingsSource =
                    override.repository.isEmpty() || override.repository.equals(repository) ? this : override;
            return new Chart(
                    firstNonEmpty(override.repository, repository),
                    firstNonEmpty(override.name, name),
                    firstNonEmpty(override.version, version),
                    override.secretRef == null ? accessSettingsSource.secretRef : override.secretRef,
                    override.plainHTTP == null ? accessSettingsSource.plainHTTP : override.plainHTTP);
        }
    }

    static HotplugSpec of(KubeObject hotplug) {
        return new HotplugSpec(Json.array(LastApplied.specWithNulls(hotplug).get("component")).stream()
                .map(Json::object)
                .map(entry -> Json.convert(
                        MergePatch.overlay(entry, Map.of("options", ReleaseOptions.fieldsOf(entry))), Component.class))
                .toList());
    }

    static String firstNonEmpty(String preferred, String otherwise) {
        return preferred.isEmpty() ? otherwise : preferred;
    }
}

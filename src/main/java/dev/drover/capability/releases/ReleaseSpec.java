package dev.drover.capability.releases;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.Values;
import dev.drover.component.helm.model.ValuesSource;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the variable {@code desired} of {@code direct:release-converge}, apart from the fields of {@link
 * ReleaseOptions}. The fields are those of a Release's spec. A text field that is not set is "".
 */
public record ReleaseSpec(
        @DataField("The release's name. The default is the resource's name.")
        String releaseName,

        @DataField("The release's namespace. A namespaced resource can name only its own namespace.")
        String namespace,

        @DataField("The ServiceAccount to act as, in the release's namespace. The default is Drover's own account.")
        String serviceAccountName,

        @DataField("The chart. It is required, except for an uninstall.") @Nullable
        ChartSpec chart,

        @DataField("The values. They take precedence over the values from valuesFrom.") @Nullable
        Map<String, Object> values,

        @DataField("The Secrets, ConfigMaps and stack outputs that hold values. Later entries win.")
        List<ValuesSource.Ref> valuesFrom,

        @DataField(
                "Whether an operation succeeds only once the release's objects are ready. In YAML, this field is named wait.")
        @JsonProperty("wait")
        boolean waitReady,

        @DataField("How long Helm waits for each hook and for the objects. The default is 5m.")
        String timeout,

        @DataField("Whether the release should be uninstalled. It is also uninstalled when its resource is deleted.")
        boolean uninstall) {

    /** This record names a chart, and the Secret with the credentials for its repository. */
    public record ChartSpec(
            @DataField("The file name of a packaged chart in drover.addons.charts. Set this or the other fields.")
            String archive,

            @DataField("The URL of a Helm repository or an OCI registry.")
            String repository,

            @DataField("The chart's name in that repository.")
            String name,

            @DataField("A version or a range.") String version,
            @DataField("Whether the registry has no TLS.") boolean plainHTTP,
            @DataField("The Secret with the credentials.") DesiredRelease.@Nullable SecretRef secretRef) {}

    /**
     * Reads the release that a resource asks for.
     *
     * @param moreValues takes precedence over the field {@code values}
     * @throws DroverException with a message that names the field, if the spec is not valid
     */
    static DesiredRelease read(KubeObject resource, Map<String, Object> given, Values moreValues) {
        Map<String, Object> fields = new HashMap<>(given);
        fields.keySet().removeAll(ReleaseOptions.FIELDS);
        if (resource.deleting()) {
            // A mistake in the chart or the values must not hold up the deletion.
            fields.keySet().retainAll(Set.of("releaseName", "namespace", "serviceAccountName", "wait", "timeout"));
            fields.put("uninstall", true);
        }
        ReleaseSpec spec = Json.convertStrictly(fields, ReleaseSpec.class, "The spec of the release");
        ReleaseId release = ReleaseId.of(spec.namespace, spec.releaseName, resource);
        if (spec.serviceAccountName.contains("/")) {
            throw new DroverException("serviceAccountName must name a ServiceAccount in the release's own namespace");
        }
        DesiredRelease desired = spec.uninstall
                ? DesiredRelease.removal(
                        release,
                        spec.serviceAccountName,
                        spec.waitReady,
                        spec.timeout,
                        ReleaseOptions.forRemoval(given))
                : spec.toInstall(release, moreValues, ReleaseOptions.of(given));
        refuseOtherNamespaces(resource, desired);
        return desired;
    }

    private DesiredRelease toInstall(ReleaseId release, Values moreValues, ReleaseOptions options) {
        if (chart == null) {
            throw new DroverException("chart is missing");
        }
        if (!serviceAccountName.isEmpty() && !chart.archive.isEmpty()) {
            throw new DroverException(
                    "chart.archive is one of Drover's files, which a release with a serviceAccountName may not use");
        }
        return new DesiredRelease(
                release,
                serviceAccountName,
                new ChartSource(chart.archive, chart.repository, chart.name, chart.version, chart.plainHTTP),
                chart.secretRef,
                Values.of(Json.object(values)).overlaidWith(moreValues),
                valuesFrom,
                waitReady,
                timeout,
                options);
    }

    private static void refuseOtherNamespaces(KubeObject resource, DesiredRelease desired) {
        Stream.concat(
                        Stream.of(desired.release().namespace()),
                        desired.references().stream().map(ObjectRef::namespace))
                .filter(namespace -> !resource.namespace().isEmpty() && !namespace.equals(resource.namespace()))
                .findFirst()
                .ifPresent(other -> {
                    throw new DroverException(
                            "The release of %s, and all that it refers to, must be in that namespace and not in %s."
                                    .formatted(resource, other));
                });
    }

    @Override
    public String toString() {
        return "ReleaseSpec[" + releaseName + "]";
    }
}

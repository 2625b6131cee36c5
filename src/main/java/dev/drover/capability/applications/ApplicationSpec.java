package dev.drover.capability.applications;

import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.HelmText;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.Values;
import dev.drover.component.helm.model.ValuesSource;
import dev.drover.component.helm.model.VersionRange;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LastApplied;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.component.model.object.ObjectRef;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * This record holds the validated spec of an SDSApplication. Validation ensures that Helm cannot mistake any value for
 * a flag. A text that is not set is "" and not null, because it goes into the Job's environment variables and into
 * digests.
 *
 * @param packageManager the name of the SDSPackageManager, which describes the ServiceAccount that Helm runs as
 * @param payload a packaged chart in base64; "" for a chart from a repository
 */
record ApplicationSpec(
        String cluster,
        String packageManager,
        String namespace,
        String release,
        String repository,
        String chart,
        String version,
        boolean plainHttp,
        String payload,
        Optional<ObjectRef> credentials,
        List<ValuesSource> sources,
        Values values,
        Optional<Duration> timeout,
        ReleaseOptions options) {

    private static final int MAX_RELEASE_NAME_LENGTH = 53;

    /** Throws a {@link DroverException} for a spec that is not valid. */
    static ApplicationSpec of(KubeObject resource) {
        KubeObject spec = KubeObject.of(LastApplied.specWithNulls(resource));
        KubeObject chart = KubeObject.of(spec.object("chart"));
        String payload = chart.text("chartPayload").replaceAll("\\s", "");
        boolean packaged = !payload.isEmpty();
        if (packaged) {
            checkPayload(payload);
        } else {
            checkRepository(chart);
        }
        String secret = chart.text("repository", "secretRef", "name");
        String timeout = spec.text("timeout");
        return new ApplicationSpec(
                SdsKinds.requireName("cluster.name", spec.text("cluster", "name")),
                SdsKinds.requireName("packageManager.name", spec.text("packageManager", "name")),
                SdsKinds.requireNamespace("spec.namespace", SdsKinds.firstNonEmpty(spec.text("namespace"), "default")),
                ObjectNames.fit(
                        SdsKinds.requireName("spec.name", SdsKinds.firstNonEmpty(spec.text("name"), resource.name())),
                        "",
                        MAX_RELEASE_NAME_LENGTH),
                packaged ? "" : chart.text("repository", "url").replaceFirst("/+$", ""),
                packaged ? "" : chart.text("chartName"),
                packaged ? "" : chart.text("version"),
                Boolean.TRUE.equals(chart.at("repository", "plainHTTP")),
                payload,
                packaged || secret.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new ObjectRef(
                                "secrets",
                                resource.namespace(),
                                SdsKinds.requireName("chart.repository.secretRef.name", secret))),
                Json.array(spec.get("valuesFrom")).stream()
                        .map(entry -> source(Json.convert(entry, ValuesSource.Ref.class), resource))
                        .toList(),
                valuesOf(spec),
                timeout.isEmpty() ? Optional.empty() : Optional.of(HelmText.timeout(timeout)),
                ReleaseOptions.of(spec));
    }

    /** Returns the chart, unless it is a payload. A missing version stands for the newest. */
    Optional<ChartSource> chartSource() {
        return payload.isEmpty()
                ? Optional.of(new ChartSource(
                        /* archive= */ "", repository, chart, version.isEmpty() ? "*" : version, plainHttp))
                : Optional.empty();
    }

    /** Returns the chart if Drover follows its range. Without a version, only a Job looks for the newest. */
    Optional<ChartSource> followedRange() {
        return chartSource().filter(source -> !version.isEmpty() && source.hasRange());
    }

    /**
     * Lists the SDSPackageManagers that the spec may mean. The name NAME-CLUSTER comes first, because cma-operator,
     * which Drover replaces, names them that way. The plain NAME comes second.
     */
    List<ObjectRef> packageManagers(KubeObject resource) {
        return packageManagerNames(packageManager, cluster)
                .map(name -> SdsKinds.SDSPackageManager.refInNamespaceOf(resource, name))
                .toList();
    }

    static Stream<String> packageManagerNames(String packageManager, String cluster) {
        return Stream.of(
                ObjectNames.fit(packageManager + "-" + cluster, "", ObjectNames.MAX_SUBDOMAIN), packageManager);
    }

    private static void checkPayload(String payload) {
        try {
            byte[] archive = Base64.getDecoder().decode(payload);
            // Every gzip file starts with these two bytes.
            if (archive.length > 2 && archive[0] == 0x1f && archive[1] == (byte) 0x8b) {
                return;
            }
        } catch (IllegalArgumentException e) {
            throw new DroverException("chart.chartPayload is not base64", e);
        }
        throw new DroverException("chart.chartPayload is not a chart's .tgz, as helm package makes it");
    }

    private static void checkRepository(KubeObject chart) {
        // The message does not quote the URL, since the mistake may be a password in it. A dollar sign is refused
        // because Kubernetes would expand $(NAME) in the Job's environment variable.
        String url = chart.text("repository", "url");
        if (!ChartSource.REPOSITORY.matcher(url).matches() || url.contains("$")) {
            throw new DroverException(
                    "set chart.chartPayload, or chart.repository.url to an https://, http:// or oci:// URL with no query and no credentials; those go in its secretRef");
        }
        if (!ChartSource.NAME.matcher(chart.text("chartName")).matches()) {
            throw new DroverException(
                    "chart.chartName \"%s\" is not a chart's name".formatted(chart.text("chartName")));
        }
        if (!chart.text("version").isEmpty()) {
            // This throws for a text that is neither a version nor a range.
            var unused = new VersionRange(chart.text("version"));
        }
    }

    private static ValuesSource source(ValuesSource.Ref ref, KubeObject resource) {
        ValuesSource source = ValuesSource.of(ref, resource.namespace());
        if (!source.object().namespace().equals(resource.namespace())) {
            throw new DroverException("valuesFrom may name only objects in this namespace");
        }
        return source;
    }

    /** Merges the field {@code valuesObject} over the text in the field {@code values}. */
    static Values valuesOf(KubeObject spec) {
        try {
            return Values.parse(spec.text("values")).overlaidWith(Values.of(spec.object("valuesObject")));
        } catch (DroverException e) {
            throw new DroverException("spec.values: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "ApplicationSpec[" + release + "]";
    }
}

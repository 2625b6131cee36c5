package dev.drover.capability.releases;

import static java.util.Objects.requireNonNull;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartCredentials;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.HelmText;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.ReleaseQuery;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Values;
import dev.drover.component.helm.model.ValuesSource;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record describes the release that a resource wants in Drover's own cluster. The constructor throws a {@link
 * DroverException} for a field that is not well-formed. {@link #toString} shows only the name, since values may be
 * secret.
 *
 * @param serviceAccount the ServiceAccount to act as, or "" for Drover's own account
 * @param chart null if the release should be uninstalled
 * @param values the values that take precedence over those from {@code valuesFrom}
 * @param timeout Helm's timeout, or "" for the default
 */
public record DesiredRelease(
        ReleaseId release,
        String serviceAccount,
        @Nullable ChartSource chart,
        @Nullable SecretRef secretRef,
        Values values,
        List<ValuesSource.Ref> valuesFrom,
        boolean waitReady,
        String timeout,
        ReleaseOptions options) {

    /** Names a Secret. */
    public record SecretRef(
            @DataField("The Secret's name.") String name,

            @DataField("The Secret's namespace. The default is the release's namespace.")
            String namespace) {}

    public DesiredRelease {
        var unusedAccess = ReleaseAccess.of(release, serviceAccount);
        if (!timeout.isEmpty()) {
            var unusedTimeout = HelmText.timeout(timeout);
        }
    }

    public static DesiredRelease removal(
            ReleaseId release, String serviceAccount, boolean waitReady, String timeout, ReleaseOptions options) {
        return new DesiredRelease(
                release,
                serviceAccount,
                /* chart= */ null,
                /* secretRef= */ null,
                Values.EMPTY,
                List.of(),
                waitReady,
                timeout,
                options);
    }

    public boolean uninstall() {
        return chart == null;
    }

    /** Returns the query for {@code helm:status}, for a resource that has no other release. */
    public ReleaseQuery query() {
        return new ReleaseQuery(
                release.name(),
                release.namespace(),
                serviceAccount,
                chart,
                List.of(),
                /* withRelatedRevisions= */ false);
    }

    /**
     * Returns the objects that the release's values and credentials come from.
     *
     * @throws DroverException if a reference is not well-formed
     */
    public List<ObjectRef> references() {
        return Stream.concat(sources().stream().map(ValuesSource::object), credentialsRef().stream())
                .distinct()
                .toList();
    }

    /** Returns the resources whose outputs are among the values. */
    Stream<ObjectRef> outputSources() {
        return sources().stream().filter(ValuesSource::isOutput).map(ValuesSource::object);
    }

    /** Returns the query for {@code helm:resolve}, or null if the version is exact or the credentials are not to be had. */
    public @Nullable VersionQuery versionQuery(FoundObjects found) {
        try {
            return chart == null || !chart.hasRange()
                    ? null
                    : new VersionQuery(chart, credentials(found), options.interval(), !serviceAccount.isEmpty());
        } catch (DroverException reportedByResolve) {
            return null;
        }
    }

    /** Returns the same release with one version of its chart in place of a range. */
    DesiredRelease withVersion(String exact) {
        return new DesiredRelease(
                release,
                serviceAccount,
                requireNonNull(chart).withVersion(exact),
                secretRef,
                values,
                valuesFrom,
                waitReady,
                timeout,
                options);
    }

    /**
     * Builds the request for Helm, by merging the values and reading the credentials from the objects that were found.
     *
     * @param owner the value for the label {@code drover.dev/owner}; "" for the default, which identifies the resource
     * @throws DroverException if a referenced object is missing or cannot be read
     */
    public ReleaseRequest resolve(FoundObjects found, ReleaseStatus releaseStatus, String owner) {
        ValuesSource.Merged merged = ValuesSource.merge(sources(), values, found);
        return new ReleaseRequest(
                release.name(),
                release.namespace(),
                serviceAccount,
                chart,
                merged.values(),
                credentials(found),
                merged.secrets().texts(),
                waitReady,
                timeout,
                options,
                owner,
                chart == null ? "" : ReleaseRequest.digestOf(chart, releaseStatus.chart(), merged.values(), options),
                releaseStatus.token());
    }

    /**
     * Returns a digest of everything that the user could change to fix a failed install or upgrade, so that any such
     * change resets the count of failures. It reveals nothing of the credentials.
     */
    String attemptKey(AcceptedReleaseRequest request, FoundObjects found) {
        return withAccount(options.extendAttemptKey(Digest.of(
                request.digest(),
                request.status().chart() instanceof ChartMetadata.Known known ? known.archiveDigest() : "",
                waitReady,
                request.timeout().toSeconds(),
                credentialsRef()
                        .flatMap(found::get)
                        .map(KubeObject::resourceVersion)
                        .orElse(""))));
    }

    /** Works like {@link #attemptKey}, for an uninstall. */
    String removalKey(AcceptedReleaseRequest request) {
        return withAccount(Digest.of("uninstall", waitReady, request.timeout().toSeconds()));
    }

    private String withAccount(String key) {
        return serviceAccount.isEmpty() ? key : Digest.of(key, serviceAccount);
    }

    private @Nullable ChartCredentials credentials(FoundObjects found) {
        return credentialsRef()
                .map(ref -> ChartCredentials.of("chart.secretRef", ref, found))
                .orElse(null);
    }

    private List<ValuesSource> sources() {
        return valuesFrom.stream()
                .map(ref -> ValuesSource.of(ref, release.namespace()))
                .toList();
    }

    private Optional<ObjectRef> credentialsRef() {
        return Optional.ofNullable(secretRef)
                .map(ref -> new ObjectRef(
                        "secrets", ref.namespace().isEmpty() ? release.namespace() : ref.namespace(), ref.name()))
                .map(ref -> ValuesSource.checked("chart.secretRef", ref));
    }

    @Override
    public String toString() {
        return "DesiredRelease[" + release.name() + "]";
    }
}

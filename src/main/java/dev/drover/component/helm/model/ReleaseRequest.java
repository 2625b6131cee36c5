package dev.drover.component.helm.model;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.Amendable;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.SecretRedactor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record is the input of every {@code helm:} operation that changes a release. Its {@code toString} shows only
 * the name, since the values may hold secrets. A text field that is not set is "".
 */
public record ReleaseRequest(
        @DataField("The release's name. The default is the resource's name.")
        String name,

        @DataField("The release's namespace. The default is the resource's namespace.")
        String namespace,

        @DataField(
                "The ServiceAccount to act as: NAME in the release's namespace, or NAMESPACE/NAME. The default is Drover's own account.")
        String serviceAccount,

        @DataField("The chart, which an install and an upgrade need.") @Nullable
        ChartSource chart,

        @DataField("The values.") Map<String, Object> values,

        @DataField("The credentials for the chart's repository.") @Nullable
        ChartCredentials credentials,

        @DataField("Texts to mask in Helm's errors. Values under a key such as password are always masked.")
        List<String> secrets,

        @DataField("Whether success means that the release's objects are ready.")
        boolean waitReady,

        @DataField("How long Helm waits for each hook and for the objects, such as 90s or 1h30m. The default is 5m.")
        String timeout,

        @DataField("The CRD policy, the patches and the drift rules.")
        ReleaseOptions options,

        @DataField(
                "The label drover.dev/owner. Only its owner may change a release. The default is a digest of the resource's kind, namespace and name.")
        String owner,

        @DataField("The label drover.dev/digest. The default is a digest of the chart and the values.")
        String digest,

        @DataField("The token from helm:status. If the release has changed since, the request is dropped.")
        String basedOn)
        implements Amendable {

    private static final Pattern LABEL_VALUE = Pattern.compile("[-.\\w]{0,63}");

    public ReleaseRequest {
        values = Values.of(Json.object(values));
        options = requireNonNullElse(options, ReleaseOptions.DEFAULT);
        timeout = timeout.isEmpty() ? "5m" : timeout;
        // Parse the timeout now, so that an invalid one is refused when the request is made.
        var unused = HelmText.timeout(timeout);
        // The owner and the digest go into Helm's --labels, where a comma would start another label.
        if (!LABEL_VALUE.matcher(owner).matches()
                || !LABEL_VALUE.matcher(digest).matches()) {
            throw new DroverException("owner and digest must each be the value of a label");
        }
    }

    /** Returns the digest of a chart, its values and its patches, which is stored as a label on each revision. */
    public static String digestOf(ChartSource chart, ChartMetadata metadata, Values values, ReleaseOptions options) {
        String version = metadata instanceof ChartMetadata.Known known
                ? (chart.remote() ? new ChartVersion(chart.name(), chart.version()) : known.version()).toString()
                : "";
        String digest = Digest.of(chart.identity(), version, values.tree());
        return options.patches().isEmpty() ? digest : Digest.of(digest, options.patchesDigest());
    }

    public ReleaseQuery query() {
        return new ReleaseQuery(
                name, namespace, serviceAccount, chart, /* related= */ List.of(), /* withRelatedRevisions= */ false);
    }

    public Values helmValues() {
        return Values.of(values);
    }

    public Duration timeLimit() {
        return HelmText.timeout(timeout);
    }

    public SecretRedactor knownSecrets() {
        return SecretRedactor.NONE
                .and(secrets.stream())
                .and(helmValues().textsUnder(SecretRedactor::sensitive))
                .and(Stream.ofNullable(credentials).map(ChartCredentials::password));
    }

    @Override
    public Map<String, Object> amendableParts() {
        return Map.of("values", values);
    }

    /**
     * Returns the request with the values that a hook (a custom route) has changed through {@code reconcile:amend}. The
     * digest stays the same, so the changed values do not cause a second operation. Each text that the hook added is
     * masked as a secret, since Drover cannot know where it came from.
     */
    @Override
    public ReleaseRequest withParts(Map<String, Object> parts) {
        Values amended = Values.of(Json.object(parts.get("values")));
        ValuesSize.check(amended.tree());
        return with(amended, amended.textsNotIn(helmValues()));
    }

    /** Returns the request with each of its values that holds one of the routes' secrets among the texts to mask. */
    public ReleaseRequest masking(SecretRedactor routeSecrets) {
        return routeSecrets.texts().isEmpty()
                ? this
                : with(helmValues(), helmValues().textsUnder(key -> true).filter(routeSecrets::revealedBy));
    }

    private ReleaseRequest with(Values newValues, Stream<String> moreSecrets) {
        return new ReleaseRequest(
                name,
                namespace,
                serviceAccount,
                chart,
                newValues,
                credentials,
                Stream.concat(secrets.stream(), moreSecrets).toList(),
                waitReady,
                timeout,
                options,
                owner,
                digest,
                basedOn);
    }

    @Override
    public String toString() {
        return "ReleaseRequest[" + name + "]";
    }
}

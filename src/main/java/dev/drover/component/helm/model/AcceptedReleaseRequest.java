package dev.drover.component.helm.model;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.JsonDiff;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.OwnerLabels;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * This record holds a route's request as the {@code helm:} endpoint has accepted it: with its defaults filled in, and
 * together with the release's status at that moment.
 *
 * @param owner the value for the label {@code drover.dev/owner}
 * @param uid the UID of the resource that makes the request
 * @param digest the digest of the request's chart and values; "" for an uninstall
 * @param policy how the route wants Helm to run
 * @param approvals the values in the resource's annotation {@code drover.dev/approve-change}
 */
public record AcceptedReleaseRequest(
        ReleaseStatus status,
        ReleaseRequest request,
        String owner,
        String uid,
        String digest,
        HelmPolicy policy,
        Set<String> approvals) {
    public static final String APPROVAL = "drover.dev/approve-change";

    public AcceptedReleaseRequest(
            ReleaseStatus status, ReleaseRequest request, String owner, String uid, String digest) {
        this(status, request, owner, uid, digest, HelmPolicy.DEFAULT, Set.of());
    }

    /** Accepts a request, and fills in the default owner and digest. */
    public static AcceptedReleaseRequest of(ReleaseRequest request, ReleaseStatus status, KubeObject resource) {
        ChartSource chart = request.chart();
        return new AcceptedReleaseRequest(
                status,
                request,
                request.owner().isEmpty() ? OwnerLabels.digestOf(resource) : request.owner(),
                resource.uid(),
                chart != null && request.digest().isEmpty()
                        ? ReleaseRequest.digestOf(chart, status.chart(), request.helmValues(), request.options())
                        : request.digest(),
                HelmPolicy.DEFAULT,
                approvalsOn(resource));
    }

    /** Reads the approvals on a resource. A Hotplug may need several at once, so commas separate them. */
    public static Set<String> approvalsOn(KubeObject resource) {
        return Stream.of(resource.annotation(APPROVAL).split(",", -1))
                .map(String::strip)
                .filter(approval -> !approval.isEmpty())
                .collect(Collectors.toSet());
    }

    public AcceptedReleaseRequest withPolicy(HelmPolicy chosen) {
        return new AcceptedReleaseRequest(status, request, owner, uid, digest, chosen, approvals);
    }

    public ReleaseId release() {
        return status.release();
    }

    public ReleaseAccess access() {
        return ReleaseAccess.of(release(), request.serviceAccount());
    }

    /** Whether the release has changed since the route decided on the request. */
    public boolean stale() {
        return !request.basedOn().isEmpty() && !request.basedOn().equals(status.token());
    }

    /** Returns the chart, or throws a {@link DroverException} if the request names none. */
    public ChartSource chart() {
        return Optional.ofNullable(request.chart()).orElseThrow(() -> new DroverException("no chart is named"));
    }

    public Duration timeout() {
        return request.timeLimit();
    }

    /** Whether a revision was made from this request, or has the same chart, values and patches. */
    public boolean matches(Revision revision) {
        return request.chart() != null
                && !archiveReplacedSince(revision.label(ReleaseLabel.CONTENT).orElse(ReleaseLabel.NONE))
                && (revision.madeFrom(digest)
                        || (sameChart(revision) && sameValues(revision) && samePatches(revision)));
    }

    /** Whether the chart is an archive whose files no longer have the given digest. */
    public boolean archiveReplacedSince(String earlierDigest) {
        return !contentDigest().isEmpty()
                && !List.of("", ReleaseLabel.NONE, contentDigest()).contains(earlierDigest);
    }

    /** Returns the digest of the files in the chart's archive, or "" for a chart from a repository. */
    public String contentDigest() {
        return status.chart() instanceof ChartMetadata.Known known ? known.contentDigest() : "";
    }

    public boolean sameValues(Revision revision) {
        return revision.content()
                .filter(content -> content.values().equals(request.values()))
                .isPresent();
    }

    /**
     * Returns a redactor for the request's secrets. It also masks each value that an earlier revision has and the
     * request does not, since Drover no longer knows whether such a value came from a Secret.
     */
    public SecretRedactor secrets() {
        return request.knownSecrets()
                .and(status.history().stream()
                        .flatMap(revision -> revision.content().stream())
                        .flatMap(content -> content.values().textsNotIn(request.helmValues())));
    }

    /** Describes how the request differs from the current revision, with secrets masked. */
    public String changes() {
        Revision.Content now = status.current().flatMap(Revision::content).orElse(null);
        if (request.chart() == null || now == null) {
            return "";
        }
        String chart = status.chart() instanceof ChartMetadata.Known known
                        && !known.version().sameAs(now.chart())
                ? "chart %s -> %s".formatted(now.chart(), known.version())
                : "";
        String values =
                JsonDiff.between(now.values().tree(), request.helmValues().tree(), request.knownSecrets()::revealedBy);
        return Stream.of(chart, values).filter(part -> !part.isEmpty()).collect(joining(", "));
    }

    /** Returns the labels for a revision that is made from this request. */
    public Map<String, String> labels(int revision) {
        return Map.ofEntries(
                Map.entry(ReleaseLabel.OWNER.key(), owner),
                Map.entry(ReleaseLabel.UID.key(), uid),
                Map.entry(ReleaseLabel.REVISION.key(), Integer.toString(revision)),
                Map.entry(ReleaseLabel.DIGEST.key(), digest),
                Map.entry(ReleaseLabel.CHART.key(), Digest.of(chart().identity())),
                Map.entry(ReleaseLabel.CONTENT.key(), orNone(contentDigest())),
                Map.entry(ReleaseLabel.PATCHES.key(), orNone(request.options().patchesDigest())),
                Map.entry(
                        ReleaseLabel.REPLACES.key(),
                        status.lastDeployed().map(Revision::number).orElse(0).toString()),
                Map.entry(ReleaseLabel.TIMEOUT.key(), Long.toString(timeout().toSeconds())));
    }

    private static String orNone(String digest) {
        return digest.isEmpty() ? ReleaseLabel.NONE : digest;
    }

    /** An upgrade by hand copies the label but applies no patches, whereas a rollback restores the patched objects. */
    private boolean samePatches(Revision revision) {
        String applied = revision.madeByDrover() || revision.isRollback()
                ? revision.label(ReleaseLabel.PATCHES).orElse(ReleaseLabel.NONE)
                : ReleaseLabel.NONE;
        return applied.equals(orNone(request.options().patchesDigest()));
    }

    private boolean sameChart(Revision revision) {
        Optional<String> label = revision.label(ReleaseLabel.CHART);
        if (label.filter(stored -> !stored.equals(Digest.of(chart().identity())))
                        .isPresent()
                || revision.content().isEmpty()) {
            return false;
        }
        ChartVersion releasedChart = revision.content().get().chart();
        if (chart().remote()) {
            // A registry may offer a chart under another name, so the name counts only if no label gives the source.
            return releasedChart.sameAs(
                    new ChartVersion(label.isPresent() ? releasedChart.name() : chart().name(), chart().version()));
        }
        if (status.chart() instanceof ChartMetadata.Known known) {
            return known.version().sameAs(releasedChart);
        }
        // The archive may have been deleted since the install. Then the revision's label must match, or else the
        // archive must have the name that helm package gives it.
        return label.isPresent() || chart().identity().equals(releasedChart + ".tgz");
    }
}

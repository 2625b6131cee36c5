package dev.drover.capability.applications;

import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.component.model.ownership.ResourceIdentity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * This record wraps the Secret of one revision of a Helm release in a target cluster, which is a cluster where Drover
 * installs applications. The Secret's labels say who installed the revision, and from which chart and values.
 *
 * @param ownerSecret the Secret whose labels say who owns the revision; see {@link ReleaseHistory#ownerRevision}
 */
record TargetRelease(KubeObject secret, KubeObject ownerSecret) {
    private static final Pattern EXACT_VERSION = Pattern.compile("v?\\d+\\.\\d+\\.\\d+([-+][-+.\\w]+)?");

    /** Returns the newest revision; empty if there is no release, or only the history of an uninstalled release. */
    static Optional<TargetRelease> latestOf(ReleaseHistory history, List<KubeObject> secrets) {
        return history.current()
                .flatMap(current -> history.ownerRevision()
                        .map(owner -> new TargetRelease(secretOf(current, secrets), secretOf(owner, secrets))));
    }

    static KubeObject secretOf(Revision revision, List<KubeObject> secrets) {
        return secrets.stream()
                .filter(secret -> secret.name()
                        .equals(ReleaseSecret.ref(revision.release(), revision.number())
                                .name()))
                .findFirst()
                .orElseThrow();
    }

    static Optional<TargetRelease> lastDeployedOf(ReleaseHistory history, List<KubeObject> secrets) {
        return history.lastDeployed()
                .map(revision -> secretOf(revision, secrets))
                .map(secret -> new TargetRelease(secret, secret));
    }

    /**
     * Returns the {@link OwnerLabels} and the labels of the next revision, in the form that Helm's {@code --labels} takes. If the
     * application is deleted and created again, the new resource recognizes the revision by these labels.
     */
    static String labelsFor(ResourceIdentity identity, HelmJobInput input, ReleaseHistory history) {
        Map<String, String> labels = new TreeMap<>(identity.labels().asLabels());
        labels.put(ReleaseLabel.DIGEST.key(), input.content());
        labels.put(ReleaseLabel.REVISION.key(), Integer.toString(history.nextNumber()));
        labels.put(
                ReleaseLabel.REPLACES.key(),
                history.lastDeployed().map(Revision::number).orElse(0).toString());
        return labels.entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(Collectors.joining(","));
    }

    int number() {
        return ReleaseSecret.header(secret).orElseThrow().number();
    }

    /** Tells whether this is a failed revision from a Job that was given the content with this digest. */
    boolean failedOn(String content) {
        return status() == Revision.Status.FAILED
                && secret.label(ReleaseLabel.DIGEST.key()).equals(content);
    }

    Revision.Status status() {
        return Revision.Status.of(secret.label("status"));
    }

    /** Returns the UID of the application whose Job last changed the release. */
    String owner() {
        return ownerSecret.label(ReleaseLabel.OWNER.key());
    }

    OwnerLabels ownerLabels() {
        return OwnerLabels.read(ownerSecret::label);
    }

    /**
     * Determines who owns the revision. Any application may ask for any release name, so the name proves nothing. A
     * revision without {@link OwnerLabels} therefore belongs to the application only if {@link #owner} is a UID that
     * the application has had.
     */
    ResourceIdentity.Claim claim(ResourceIdentity identity) {
        if (identity.hadUid(owner())) {
            return ResourceIdentity.Claim.OWN;
        }
        return hasOwnerLabels() ? identity.claim(ownerLabels()) : ResourceIdentity.Claim.FOREIGN;
    }

    /** Tells whether the revision was installed for an earlier resource of the same kind, namespace and name. */
    boolean madeByPredecessor(ResourceIdentity identity) {
        return claim(identity) == ResourceIdentity.Claim.OWN
                && !owner().equals(identity.labels().uid());
    }

    /** Tells whether the revision is the application's, although its own labels do not have the application's UID. */
    boolean hasOutdatedLabels(ResourceIdentity identity) {
        return claim(identity) == ResourceIdentity.Claim.OWN
                && !secret.label(ReleaseLabel.OWNER.key())
                        .equals(identity.labels().uid());
    }

    /** Tells whether the revision was installed from the chart and the values of the given input. */
    boolean madeFrom(HelmJobInput input, ApplicationMemory memory) {
        String digest = input.contentFor(owner());
        if (hasOwnerLabels()) {
            return digest.equals(secret.label(ReleaseLabel.DIGEST.key()));
        }
        return memory.releaseRef() == null ? contentMatches(input) : digest.equals(memory.applied());
    }

    /**
     * Tells whether the revision has valid ownership labels. Helm copies labels to each later revision, even if another
     * application installs that revision. So the labels count only if their UID is that of {@link #owner}.
     */
    private boolean hasOwnerLabels() {
        return !ownerLabels().resource().isEmpty() && ownerLabels().uid().equals(owner());
    }

    /** Compares a revision that has no digest label by its chart's name and version, and by its values. */
    private boolean contentMatches(HelmJobInput input) {
        ApplicationSpec spec = input.spec().orElseThrow();
        return ReleaseSecret.revision(secret)
                .flatMap(Revision::content)
                .filter(content -> content.values().equals(input.values()) && isChartOf(spec, content.chart()))
                .isPresent();
    }

    private static boolean isChartOf(ApplicationSpec spec, ChartVersion deployed) {
        if (!spec.payload().isEmpty()) {
            return PackagedChart.versionOf(spec.payload())
                    .filter(deployed::sameAs)
                    .isPresent();
        }
        // Only a Job resolves a version range, so the version that the last Job chose counts as a match.
        String version = EXACT_VERSION.matcher(spec.version()).matches() ? spec.version() : deployed.version();
        return deployed.sameAs(new ChartVersion(spec.chart(), version));
    }
}

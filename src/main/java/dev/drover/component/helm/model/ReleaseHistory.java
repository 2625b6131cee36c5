package dev.drover.component.helm.model;

import dev.drover.component.model.object.KubeObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Answers questions about the revisions of one release, whether they were read in Drover's cluster or in another. */
public record ReleaseHistory(List<Revision> revisions) {

    /** Reads the revisions in Helm's Secrets. Only the revisions that are not superseded are decoded. */
    public static ReleaseHistory of(List<KubeObject> secrets) {
        return new ReleaseHistory(secrets.stream()
                .flatMap(secret -> ReleaseSecret.revision(secret).stream())
                .sorted(Comparator.comparingInt(Revision::number))
                .toList());
    }

    public Optional<Revision> latest() {
        return newest(revision -> true);
    }

    /** Returns the latest revision, unless the release was uninstalled and only its history was kept. */
    public Optional<Revision> current() {
        return latest().filter(revision -> revision.status() != Revision.Status.UNINSTALLED);
    }

    public Optional<Revision> lastDeployed() {
        return newest(revision -> revision.status() == Revision.Status.DEPLOYED);
    }

    /** Returns the revision of Drover's last install or upgrade. */
    public Optional<Revision> lastMadeByDrover() {
        return newest(Revision::madeByDrover);
    }

    /** Returns the superseded revision that was deployed when Drover began the latest revision. */
    public Optional<Revision> replacedByLatest() {
        Optional<String> number =
                latest().filter(Revision::madeByDrover).flatMap(latest -> latest.label(ReleaseLabel.REPLACES));
        return newest(revision -> revision.status() == Revision.Status.SUPERSEDED
                && number.equals(Optional.of(Integer.toString(revision.number()))));
    }

    /**
     * Returns the revision that must count as deployed again if the latest revision stays pending. An upgrade or a
     * rollback ends with two writes: Helm marks the deployed revision as superseded, and then its own as deployed. If
     * the second write is lost, a release that runs has no deployed revision, and so nothing to roll back to.
     */
    public Optional<Revision> supersededTooEarly() {
        return latest().filter(latest -> lastDeployed().isEmpty()).flatMap(latest -> switch (latest.labels()
                .getOrDefault("status", "")) {
            case "pending-upgrade" -> replacedByLatest();
            case "pending-rollback" ->
                newest(revision -> revision.status() == Revision.Status.SUPERSEDED
                        && latest.description().equals("Rollback to " + revision.number()));
            default -> Optional.empty();
        });
    }

    public int nextNumber() {
        return latest().map(Revision::number).orElse(0) + 1;
    }

    /**
     * Whether the release exists only as a failed install. It must then be installed again, because an upgrade would
     * skip the chart's install hooks.
     */
    public boolean neverInstalled() {
        Predicate<Revision> failed = revision -> revision.status() == Revision.Status.FAILED;
        // After an uninstall that kept the history, the revisions before a failed install are not failed.
        Predicate<Revision> replacedNothing = revision ->
                revision.madeByDrover() && revision.label(ReleaseLabel.REPLACES).equals(Optional.of("0"));
        // A failed rollback also leaves no revision deployed, but it is not Drover's, and the release did run before
        // it.
        int lastNotFailed = newest(failed.negate()).map(Revision::number).orElse(0);
        return current().filter(failed).isPresent()
                && (lastNotFailed == 0
                        || (lastDeployed().isEmpty()
                                && revisions.stream()
                                        .filter(revision -> revision.number() > lastNotFailed)
                                        .allMatch(replacedNothing)));
    }

    /**
     * Returns the revision whose labels say who owns the release, which is normally the current revision. A rollback
     * copies the labels of its target, so a rollback to a revision from before an adoption has no owner, and the last
     * revision with an owner counts in its place. Otherwise older revisions do not count, since they may belong to a
     * release that was uninstalled with its history kept.
     */
    public Optional<Revision> ownerRevision() {
        Predicate<Revision> hasOwner =
                revision -> revision.label(ReleaseLabel.OWNER).isPresent();
        return current().map(current -> current.isRollback() ? newest(hasOwner).orElse(current) : current);
    }

    /**
     * Returns the earlier revisions whose objects may still exist, although the latest revision does not have them.
     * Helm compares an upgrade only with the last deployed revision, and a rollback or an uninstall only with the
     * latest. So these are the failed revisions just before the latest, and the revision that was deployed before them.
     */
    public List<Revision> withPossibleLeftovers() {
        int deployed = lastDeployed().map(Revision::number).orElse(Integer.MAX_VALUE);
        List<Revision> found = new ArrayList<>();
        for (int i = revisions.size() - 2; i >= 0; i--) {
            Revision revision = revisions.get(i);
            // A failed rollback marks the failed upgrade before it as superseded, so the status alone is not enough.
            if (revision.number() < deployed && !isUnfinished(revision) && !isUnfinished(revisions.get(i + 1))) {
                break;
            }
            found.add(revision);
        }
        return found;
    }

    private static boolean isUnfinished(Revision revision) {
        return revision.status() == Revision.Status.FAILED || revision.status() == Revision.Status.PENDING;
    }

    private Optional<Revision> newest(Predicate<Revision> matches) {
        return revisions.stream().filter(matches).reduce((older, newer) -> newer);
    }
}

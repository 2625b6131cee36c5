package dev.drover.capability.releases;

import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import java.util.Optional;

/**
 * This record describes an install or upgrade that failed before its resource was deleted and created again. The count
 * of failures was lost with the status of the earlier resource (the predecessor), so the release's history is the only
 * evidence that is left.
 *
 * @param attempt the revision that the earlier resource asked for
 * @param error Helm's description of the failure, which may quote secret values
 */
record PredecessorFailure(Revision attempt, String error) {

    /**
     * Finds the failure, if the last revision that Drover asked for has failed and is labelled with another UID. An
     * operation that was only interrupted is not such a failure, since the release may be healthy.
     *
     * @param uid the UID of the resource that exists now
     */
    static Optional<PredecessorFailure> find(ReleaseStatus status, String uid) {
        Revision current = status.current().orElse(null);
        Revision attempt = status.revisions().lastMadeByDrover().orElse(null);
        if (current == null
                || attempt == null
                || attempt.label(ReleaseLabel.UID).orElse(uid).equals(uid)) {
            return Optional.empty();
        }
        if (current.status() == Revision.Status.DEPLOYED && attempt.status() == Revision.Status.FAILED) {
            return Optional.of(new PredecessorFailure(attempt, "the upgrade was rolled back"));
        }
        // After a rollback that has failed too, the current revision is the rollback's and the attempt is superseded.
        if (current.status() != Revision.Status.FAILED || attempt.status() == Revision.Status.DEPLOYED) {
            return Optional.empty();
        }
        String error = current.description();
        return FailureCause.of(error, status.release().namespace()) == FailureCause.Interruption
                ? Optional.empty()
                : Optional.of(new PredecessorFailure(attempt, error));
    }
}

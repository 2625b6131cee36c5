package dev.drover.capability.releases;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmFailure;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.retry.FailureRecord;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Counts the failures of one request for a release in Drover's own cluster, each exactly once.
 *
 * @param key identifies the request and everything else that the user could change to fix a failure
 */
record FailureCounter(AcceptedReleaseRequest request, String key) {

    /** This record holds the progress with one more failure, and the message of that failure. */
    record Counted(ReleaseProgress progress, String message) {}

    /** Drops the stored failures of any other request, and a failure whose approval has been given since. */
    ReleaseProgress withoutObsoleteFailures(ReleaseProgress progress) {
        FailureRecord failures = FailureRecord.ofRequest(progress.failures(), key);
        return progress.withFailures(ReleaseFailures.unlessApproved(failures, request.approvals()));
    }

    /** Counts a failure that has not been counted yet, if there is one. */
    Optional<Counted> countNew(ReleaseProgress progress) {
        Optional<HelmFailure> processFailure = status().failure()
                .filter(failure -> failure.digest().equals(request.digest())
                        && !failure.at().equals(progress.failedAt()));
        if (processFailure.isPresent()) {
            return processFailure.map(failure -> count(progress, failure.verb(), failure.message(), failure.cause()));
        }
        // If the process's own result is unknown, as after a restart of Drover, its failed revision is the evidence.
        return failedUpgrade()
                .or(() -> failedRollback()
                        .filter(failed ->
                                progress.failures() != null && causeOf(failed).isExternal()))
                .filter(failed -> !Objects.equals(progress.failedRevision(), failed.number()))
                .map(failed -> count(
                        progress,
                        failed.madeByDrover() ? HelmVerb.UPGRADE : HelmVerb.ROLLBACK,
                        DroverException.oneLine(request.secrets().mask(failed.description())),
                        causeOf(failed)));
    }

    /**
     * Counts the failure of an earlier resource of the same name as permanent, since creating a resource again must
     * change nothing. The failure is counted once and is not announced. Only {@code drover.dev/retry} or a change of
     * the request clears the failure.
     */
    ReleaseProgress withInheritedFailure(ReleaseProgress stored) {
        PredecessorFailure failure = PredecessorFailure.find(status(), request.uid())
                .filter(found -> found.attempt().madeFrom(request.digest()))
                .orElse(null);
        if (failure == null) {
            return stored;
        }
        Revision attempt = failure.attempt();
        ReleaseProgress progress = stored;
        boolean counted =
                stored.failures() != null || requireNonNullElse(stored.failedRevision(), 0) >= attempt.number();
        if (!counted) {
            progress = progress.withFailuresMarkedCounted(status())
                    .withRevision(status().lastDeployed().map(Revision::number).orElse(0));
            if (attempt.timeout().equals(Optional.of(request.timeout()))) {
                String error = DroverException.oneLine(request.secrets().mask(failure.error()))
                        + " (before the resource was created again)";
                progress = progress.withFailures(FailureRecord.count(
                                null,
                                key,
                                FailureCause.Release.name(),
                                message(status(), HelmVerb.UPGRADE, error),
                                status().seenAt())
                        .asPermanent());
            }
        }
        // After a rollback the current revision is deployed, so nothing else marks the attempt as counted.
        return progress.failedRevision() == null ? progress.withFailedRevision(attempt.number()) : progress;
    }

    /**
     * Whether an upgrade to the request has failed and can be rolled back. A rollback that has failed is tried again only
     * if the cause was outside the release. A permanent failure is left as it is.
     */
    boolean canRollBack(@Nullable FailureRecord failures) {
        if (failures == null || failures.permanent() || status().lastDeployed().isEmpty()) {
            return false;
        }
        if (failedRollback().isPresent()) {
            return failures.cause().equals(FailureCause.Environment.name());
        }
        // A rollback may also fail before it writes a revision.
        return failedUpgrade().isPresent()
                && status().failure()
                        .filter(failure -> failure.verb() == HelmVerb.ROLLBACK
                                && !failure.cause().isExternal())
                        .isEmpty();
    }

    /** Words a failure as KubeCube did. To the user, an upgrade of a release that was never deployed is an install. */
    static String message(ReleaseStatus status, HelmVerb verb, String error) {
        HelmVerb shown = verb == HelmVerb.UPGRADE && status.lastDeployed().isEmpty() ? HelmVerb.INSTALL : verb;
        return "helm %s fail, %s".formatted(shown.command(), error);
    }

    private Counted count(ReleaseProgress progress, HelmVerb verb, String error, FailureCause cause) {
        String message = message(status(), verb, error);
        FailureRecord failures =
                ReleaseFailures.count(progress.failures(), key, verb, cause, message, status().seenAt());
        return new Counted(progress.withFailuresMarkedCounted(status()).withFailures(failures), message);
    }

    private Optional<Revision> failedUpgrade() {
        return failedRevision().filter(failed -> failed.madeFrom(request.digest()));
    }

    /**
     * Returns the current revision if it is a failed rollback of an upgrade to the request. A rollback's revision has the
     * labels of the revision that it restores, so the request's digest is on an earlier revision.
     */
    private Optional<Revision> failedRollback() {
        int deployed = status().lastDeployed().map(Revision::number).orElse(Integer.MAX_VALUE);
        boolean followsUpgrade = status().revisions()
                .lastMadeByDrover()
                .filter(upgrade -> upgrade.number() > deployed && upgrade.madeFrom(request.digest()))
                .isPresent();
        return failedRevision().filter(failed -> followsUpgrade && !failed.madeByDrover());
    }

    private Optional<Revision> failedRevision() {
        return status().current().filter(current -> current.status() == Revision.Status.FAILED);
    }

    private FailureCause causeOf(Revision failed) {
        return FailureCause.of(failed.description(), request.release().namespace());
    }

    private ReleaseStatus status() {
        return request.status();
    }
}

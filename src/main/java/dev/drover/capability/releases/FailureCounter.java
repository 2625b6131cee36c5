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

    /** Drops the stored failures of any other request, and a failure whose approval has been given since. */
    ReleaseProgress withoutObsoleteFailures(ReleaseProgress progress) {
        FailureRecord failures = FailureRecord.ofRequest(progress.failures(), key);
        return progress.withFailures(ReleaseFailures.unlessApproved(failures, request.approvals()));
    }

    /** Returns the progress with one more failure, or empty if every failure has been counted. */
    Optional<ReleaseProgress> countNew(ReleaseProgress progress) {
        Optional<HelmFailure> processFailure = status().failure()
                .filter(failure -> failure.digest().equals(request.digest())
                        && !failure.at().equals(progress.failedAt()));
        if (processFailure.isPresent()) {
            return processFailure.map(failure -> count(progress, failure.verb(), failure.message(), failure.cause()));
        }
        // If the process's own result is unknown, as after a restart of Drover, its failed revision is the evidence.
        return failedRevision()
                .filter(failed -> !Objects.equals(progress.failedRevision(), failed.number()))
                .map(failed -> count(
                        progress,
                        HelmVerb.UPGRADE,
                        DroverException.oneLine(request.secrets().mask(failed.description())),
                        FailureCause.of(failed.description(), request.release().namespace())));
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
     * Whether the current revision is a failed upgrade that can be rolled back. A rollback's revision has the labels of
     * the revision that it restores. So a failed rollback does not carry the request's digest, and is not rolled back
     * in turn. A permanent failure is left as it is.
     */
    boolean canRollBack(@Nullable FailureRecord failures) {
        return failedRevision().isPresent()
                && failures != null
                && !failures.permanent()
                && status().lastDeployed().isPresent()
                && status().failure()
                        .filter(failure ->
                                failure.verb() == HelmVerb.ROLLBACK && failure.cause() != FailureCause.Environment)
                        .isEmpty();
    }

    /** Words a failure as KubeCube did. To the user, an upgrade of a release that was never deployed is an install. */
    static String message(ReleaseStatus status, HelmVerb verb, String error) {
        HelmVerb shown = verb == HelmVerb.UPGRADE && status.lastDeployed().isEmpty() ? HelmVerb.INSTALL : verb;
        return "helm %s fail, %s".formatted(shown.command(), error);
    }

    private ReleaseProgress count(ReleaseProgress progress, HelmVerb verb, String error, FailureCause cause) {
        return progress.withFailuresMarkedCounted(status())
                .withFailures(ReleaseFailures.count(
                        progress.failures(), key, cause, message(status(), verb, error), status().seenAt()));
    }

    private Optional<Revision> failedRevision() {
        return status().current()
                .filter(current -> current.status() == Revision.Status.FAILED && current.madeFrom(request.digest()));
    }

    private ReleaseStatus status() {
        return request.status();
    }
}

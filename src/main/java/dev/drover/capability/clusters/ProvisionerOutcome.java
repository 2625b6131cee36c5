package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * Determines the outcome of a cluster's last {@link JobAttempt}. The callback, which is the HTTP request in which the
 * Job reports its result, decides. Without a callback, the Job's status decides.
 */
final class ProvisionerOutcome {
    /**
     * A Job that has called back is about to end by itself. Drover waits this long before it stops such a Job, since
     * stopping the Job would lose its log.
     */
    private static final Duration GRACE_AFTER_CALLBACK = Duration.ofSeconds(30);

    private ProvisionerOutcome() {}

    /** Returns the attempt's state; empty if the attempt's end is already stored, or if its Job was never created. */
    static Optional<ClusterObservation> of(ObservedCluster seen, JobAttempt attempt, Duration defaultTimeout) {
        if (!attempt.inProgress()) {
            // A success that arrives late overrides a failure that Drover had inferred without a callback, such as a
            // timeout.
            return attempt.stage() == JobAttempt.Stage.Failed && attempt.number() > 0 && succeeded(seen, attempt)
                    ? Optional.of(success(seen, seen.memory, attempt))
                    : Optional.empty();
        }
        if (attempt.stage() == JobAttempt.Stage.Planned
                && seen.job.job().isEmpty()
                && seen.lastCallback().isEmpty()) {
            return Optional.empty();
        }
        Duration timeout = attempt.spec().timeout().orElse(defaultTimeout);
        // The stored deadline applies even if the timeout setting has changed since.
        Instant deadline =
                requireNonNullElse(attempt.deadline(), seen.job.within(timeout).retryAt());
        JobStatus job = new JobStatus(seen.job.job(), seen.job.pods(), seen.job.refusal(), seen.observedAt, deadline);
        JobAttempt started = attempt.started(deadline);
        if (succeeded(seen, attempt)) {
            return Optional.of(success(seen, seen.memory.withAttempt(started), started));
        }
        if (seen.lastCallback().isPresent()) {
            String message = seen.lastCallback().get().message();
            return failure(
                    ClusterState.Failed,
                    seen,
                    started,
                    "reported a failure" + (message.isEmpty() ? "" : ": " + message));
        }
        return switch (job.state()) {
            case Pending, Running -> Optional.of(inProgress(seen, started).withRetryAt(deadline));
            case Absent -> failure(ClusterState.Interrupted, seen, started, "was deleted before it ended");
            case Interrupted -> failure(ClusterState.Interrupted, seen, started, job.detail());
            case Failed -> failure(ClusterState.Failed, seen, started, job.detail());
            case Succeeded -> failure(ClusterState.Failed, seen, started, "ended without delivering a kubeconfig");
            case DeadlineExceeded ->
                failure(
                        ClusterState.Failed,
                        seen,
                        started,
                        job.withDetails("running timeout(>%ds)".formatted(timeout.toSeconds())));
        };
    }

    private static boolean succeeded(ObservedCluster seen, JobAttempt attempt) {
        // Drover may have crashed after it stored the kubeconfig and before it stored the callback. So a create without
        // a callback has succeeded if its Job has succeeded and delivered the kubeconfig.
        boolean delivered = attempt.operation() != ClusterOperation.Create
                || seen.ownSecret(seen.cluster.kubeconfigName())
                        .filter(secret -> ProvisionerCallback.deliveredBy(attempt, secret))
                        .isPresent();
        return seen.lastCallback()
                .map(StoredCallback::success)
                .orElse(seen.job.state() == JobStatus.State.Succeeded && delivered);
    }

    private static ClusterObservation inProgress(ObservedCluster seen, JobAttempt attempt) {
        String detail =
                seen.job.withDetails("Job %s is %s".formatted(attempt.job(), attempt.operation().requestedAnnotation));
        return ClusterObservation.of(
                        ClusterState.InProgress,
                        detail,
                        seen.status(attempt.operation().phase, /* reason= */ "", seen.memory.withAttempt(attempt)))
                .withOperation(attempt.operation());
    }

    private static ClusterObservation success(ObservedCluster seen, ClusterMemory memory, JobAttempt attempt) {
        ClusterOperation operation = attempt.operation();
        ClusterMemory next = memory.afterSuccess(attempt.ended(JobAttempt.Stage.Succeeded, stopAt(seen)));
        // An edit that both adds and removes nodes takes two Jobs. Between them, the cluster is still scaling.
        boolean anotherStepFollows = operation == ClusterOperation.Delete
                || (operation != ClusterOperation.Create
                        && !NodeSets.same(attempt.spec().nodeList(), seen.cluster.spec.nodeList()));
        return ClusterObservation.of(
                        ClusterState.Succeeded,
                        "Job %s has succeeded".formatted(attempt.job()),
                        seen.status(anotherStepFollows ? operation.phase : ClusterStatus.RUNNING, "", next))
                .withOperation(operation)
                .withAnnotations(Map.of(
                        ClusterOperation.ANNOTATION,
                        operation.finishedAnnotation,
                        ClusterSpec.ANNOTATION,
                        attempt.spec().annotation()));
    }

    private static Optional<ClusterObservation> failure(
            ClusterState state, ObservedCluster seen, JobAttempt attempt, String what) {
        String cause = "the [%s] job %s".formatted(attempt.operation().requestedAnnotation, what);
        ClusterMemory memory = seen.memory.withAttempt(attempt);
        boolean neverRan = seen.lastCallback().isEmpty() && !seen.job.pods().isEmpty() && !seen.job.started();
        String failureKey =
                attempt.operation() == ClusterOperation.Delete ? seen.cluster.editProofDigest() : attempt.digest();
        FailureRecord failures =
                FailureRecord.count(memory.failures(), failureKey, state.name(), cause, seen.observedAt);
        ClusterMemory next = (neverRan ? memory : memory.afterPartialWork(attempt))
                .afterFailure(attempt.ended(JobAttempt.Stage.Failed, stopAt(seen)), failures);
        return Optional.of(ClusterObservation.of(
                        state, failures.message(), seen.status(ClusterStatus.FAILED, failures.message(), next))
                .withOperation(attempt.operation())
                .withAnnotations(Map.of(ClusterOperation.ANNOTATION, attempt.operation().failedAnnotation)));
    }

    private static Instant stopAt(ObservedCluster seen) {
        return seen.lastCallback().isPresent() && seen.job.pods().stream().anyMatch(JobStatus.Pod::scheduled)
                ? seen.observedAt.plus(GRACE_AFTER_CALLBACK)
                : seen.observedAt;
    }
}

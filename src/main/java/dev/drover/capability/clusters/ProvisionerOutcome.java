package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.DroverException;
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

    private static final int MAX_HOSTS_LENGTH = 80;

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
        Optional<String> missingProgram = missingProgram(seen, attempt);
        if (missingProgram.isPresent()) {
            return failure(
                    ClusterState.Failed,
                    seen,
                    started,
                    "was refused, because the provisioner image does not know this operation: it has no program "
                            + missingProgram.get());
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

    /** Returns the operation's program, if the container runtime has refused the Job's container for lack of it. */
    private static Optional<String> missingProgram(ObservedCluster seen, JobAttempt attempt) {
        return attempt.operation()
                .program()
                .filter(program -> !seen.job.started()
                        && seen.job
                                .details()
                                .filter(cause -> cause.contains(program) && cause.contains("not found"))
                                .isPresent());
    }

    private static boolean succeeded(ObservedCluster seen, JobAttempt attempt) {
        // Drover may have crashed after it stored the kubeconfig and before it stored the callback. So a create or a
        // renewal without
        // a callback has succeeded if its Job has succeeded and delivered the kubeconfig.
        boolean delivered = !attempt.operation().deliversKubeconfig()
                || seen.ownSecret(seen.cluster.kubeconfigName())
                        .filter(secret -> ProvisionerCallback.deliveredBy(attempt, secret))
                        .isPresent();
        return seen.lastCallback()
                .map(StoredCallback::success)
                .orElse(seen.job.state() == JobStatus.State.Succeeded && delivered);
    }

    private static ClusterObservation inProgress(ObservedCluster seen, JobAttempt attempt) {
        String detail = seen.job.withDetails(
                "Job %s is %s%s".formatted(attempt.job(), attempt.operation().requestedAnnotation, hostsOf(attempt)));
        return ClusterObservation.of(
                        ClusterState.InProgress,
                        detail,
                        seen.status(attempt.operation().phase, /* reason= */ "", seen.memory.withAttempt(attempt)))
                .withOperation(attempt.operation(), attempt.nodes());
    }

    private static ClusterObservation success(ObservedCluster seen, ClusterMemory memory, JobAttempt attempt) {
        ClusterOperation operation = attempt.operation();
        ClusterMemory next =
                AttemptEffects.afterSuccess(memory, attempt.ended(JobAttempt.Stage.Succeeded, stopAt(seen)));
        if (operation.deliversKubeconfig()) {
            next = next.withRenewal(renewal(seen, operation, /* failure= */ ""));
        }
        // One edit can take many Jobs. Between them, the cluster keeps the operation's phase.
        boolean anotherStepFollows = operation == ClusterOperation.Delete
                || (!operation.deliversKubeconfig()
                        && ClusterDifferences.of(next, seen.cluster.spec)
                                .filter(ClusterDifferences::any)
                                .isPresent());
        return ClusterObservation.of(
                        ClusterState.Succeeded,
                        "Job %s has succeeded".formatted(attempt.job()),
                        seen.status(anotherStepFollows ? operation.phase : ClusterStatus.RUNNING, "", next))
                .withOperation(operation, attempt.nodes())
                .withAnnotations(Map.of(
                        ClusterOperation.ANNOTATION,
                        operation.finishedAnnotation,
                        ClusterSpec.ANNOTATION,
                        requireNonNullElse(next.built(), attempt.spec()).annotation()));
    }

    private static Optional<ClusterObservation> failure(
            ClusterState state, ObservedCluster seen, JobAttempt attempt, String what) {
        String cause = "the [%s] job%s %s".formatted(attempt.operation().requestedAnnotation, hostsOf(attempt), what);
        if (attempt.operation() == ClusterOperation.Renew) {
            return Optional.of(renewalFailure(seen, attempt, cause));
        }
        ClusterMemory memory = seen.memory.withAttempt(attempt);
        boolean neverRan = seen.lastCallback().isEmpty() && !seen.job.pods().isEmpty() && !seen.job.started();
        String failureKey =
                attempt.operation() == ClusterOperation.Delete ? seen.cluster.editProofDigest() : attempt.digest();
        FailureRecord failures =
                FailureRecord.count(memory.failures(), failureKey, state.name(), cause, seen.observedAt);
        ClusterMemory next = (neverRan ? memory : AttemptEffects.afterPartialWork(memory, attempt))
                .afterFailure(attempt.ended(JobAttempt.Stage.Failed, stopAt(seen)), failures);
        return Optional.of(ClusterObservation.of(
                        state, failures.message(), seen.status(ClusterStatus.FAILED, failures.message(), next))
                .withOperation(attempt.operation(), attempt.nodes())
                .withAnnotations(Map.of(ClusterOperation.ANNOTATION, attempt.operation().failedAnnotation)));
    }

    private static ClusterObservation renewalFailure(ObservedCluster seen, JobAttempt attempt, String cause) {
        ClusterMemory next = seen.memory
                .withAttempt(attempt.ended(JobAttempt.Stage.Failed, stopAt(seen)))
                .withRenewal(renewal(seen, attempt.operation(), cause));
        return ClusterObservation.of(
                        ClusterState.RenewalFailed, cause, seen.status(ClusterStatus.RUNNING, /* reason= */ "", next))
                .withOperation(attempt.operation(), attempt.nodes())
                .withAnnotations(Map.of(ClusterOperation.ANNOTATION, attempt.operation().failedAnnotation));
    }

    /** A create issues new certificates too, so it meets a request for a renewal that the resource came with. */
    private static RenewalRecord renewal(ObservedCluster seen, ClusterOperation operation, String failure) {
        return new RenewalRecord(
                seen.cluster.resource.annotation(RenewalRecord.ANNOTATION),
                operation == ClusterOperation.Renew ? seen.observedAt : null,
                failure);
    }

    /** Names the hosts of an upgrade or of a master's change, because a Job that is killed cannot name them itself. */
    private static String hostsOf(JobAttempt attempt) {
        return attempt.operation().program().isEmpty() || attempt.nodes().isEmpty()
                ? ""
                : " for " + DroverException.shorten(NodeSets.joined(attempt.nodes()), MAX_HOSTS_LENGTH);
    }

    private static Instant stopAt(ObservedCluster seen) {
        return seen.lastCallback().isPresent() && seen.job.pods().stream().anyMatch(JobStatus.Pod::scheduled)
                ? seen.observedAt.plus(GRACE_AFTER_CALLBACK)
                : seen.observedAt;
    }
}

package dev.drover.capability.applications;

import dev.drover.capability.releases.ObservedRelease;
import dev.drover.capability.releases.ReleaseFailures;
import dev.drover.capability.releases.ReleaseState;
import dev.drover.component.helm.model.CrdOutcome;
import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmText;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.PackedCrds;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.Values;
import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Determines the outcome of an application's open attempt, which is the run of Helm whose end is not stored yet, from
 * the state of its Job.
 */
final class HelmJobOutcome {
    /** Matches Helm's error for a chart repository that answers with HTTP 429, 502, 503 or 504. */
    private static final Pattern REPOSITORY_DOWN =
            Pattern.compile("(?i)(failed to fetch|status code).*\\b(429|50[234])\\b");

    /** The Job's script prints this line once the revision is deployed, before it runs the chart's tests. */
    private static final String TESTS_BEGIN = "Running the chart's tests.";

    private static final int MAX_CAUSE_LENGTH = 600;

    private final DesiredApplication desired;
    private final ApplicationMemory.Attempt attempt;
    private final JobStatus job;
    private final ReleaseHistory history;

    /**
     * Prepares to look at the attempt's Job.
     *
     * @param history the release's revisions, which have been read only if the Job is no longer active
     */
    HelmJobOutcome(DesiredApplication desired, JobStatus job, ReleaseHistory history) {
        this.desired = desired;
        this.attempt = desired.memory.openAttempt().orElseThrow();
        this.job =
                job.started() ? job : job.within(HelmJob.startDeadline(Duration.ofSeconds(attempt.timeoutSeconds())));
        this.history = history;
    }

    ApplicationObservation observe() {
        String verb = attempt.verb().command();
        return switch (job.state()) {
            case Pending, Running ->
                inProgress(job.withDetails("Job %s is running helm %s".formatted(attempt.job(), verb)));
            // The next reconcile sets the phase Implemented, since only that reconcile checks whether the spec has
            // changed meanwhile.
            case Succeeded -> succeeded();
            case Absent, Interrupted ->
                outOfMemory()
                        ? failedWithoutLog()
                        : failure(FailureCause.Interruption, "Job %s was cut short".formatted(attempt.job()));
            case Failed, DeadlineExceeded ->
                obstacle().isEmpty()
                        ? failedWithoutLog()
                        : failure(
                                FailureCause.Environment,
                                "Job %s could not start: %s".formatted(attempt.job(), obstacle()));
        };
    }

    /**
     * Records the Job as failed, with Helm's error from the log.
     *
     * @param jobSecret the Job's Secret, which is needed to mask the log if a hook has changed the values
     */
    ApplicationObservation failed(String log, @Nullable KubeObject jobSecret) {
        Optional<PackedCrds> crds = PackedCrds.find(log);
        if (crds.isPresent()) {
            return crdsReported(crds.get());
        }
        String masked = secrets(jobSecret).map(secrets -> secrets.maskLog(log)).orElse("");
        Optional<String> helmError = HelmText.errorMessage(log);
        String message = HelmText.errorMessage(masked)
                .or(() -> helmError.flatMap(error -> storedValues().map(secrets -> secrets.maskLog(error))))
                .map(error -> "helm %s failed: %s"
                        .formatted(
                                log.contains(TESTS_BEGIN)
                                        ? HelmVerb.TEST.command()
                                        : attempt.verb().command(),
                                DroverException.shorten(DroverException.oneLine(error), MAX_CAUSE_LENGTH)))
                .orElse("Job %s %s".formatted(attempt.job(), outOfMemory() ? "ran out of memory" : job.detail()));
        if (helmError
                .filter(error -> FailureCause.of(error, /* namespace= */ "") == FailureCause.Spec)
                .isPresent()) {
            return failure(FailureCause.Spec, message);
        }
        if (helmError.filter(this::isOutage).isPresent()) {
            return failure(FailureCause.Environment, message);
        }
        ApplicationObservation observation = failure(FailureCause.Release, message);
        observation.status().put("log", masked.isBlank() ? null : JobStatus.tail(masked));
        return observation;
    }

    /** Records that the reported CRDs have been applied, or why they could not be. */
    ApplicationObservation afterCrds(PackedCrds crds, CrdOutcome outcome) {
        if (!outcome.error().isEmpty()) {
            return failure(outcome.cause(), outcome.error());
        }
        ApplicationMemory next = desired.memory.afterUnknownOutcome(attempt);
        String key = HelmJob.crdsKey(desired.input.orElseThrow(), crds.digest());
        return observe(
                ReleaseState.InProgress,
                "the chart's CRDs are applied",
                next.withKnown(next.known().withContent(key)));
    }

    /** Records that Drover has deleted the Job, which counts as no failure. */
    ApplicationObservation stopped() {
        return observe(
                ReleaseState.InProgress,
                "Job %s is being stopped".formatted(attempt.job()),
                desired.memory.afterUnknownOutcome(attempt));
    }

    /** The CRDs of a chart that is no longer wanted are dropped, and the next Job reports its own. */
    private ApplicationObservation crdsReported(PackedCrds crds) {
        return isStillWanted() ? stopped().withCrds(crds) : stopped();
    }

    private boolean isStillWanted() {
        return desired.input
                .filter(input -> input.content().equals(attempt.content()))
                .isPresent();
    }

    private ApplicationObservation inProgress(String detail) {
        ApplicationMemory next = desired.memory.withAttempt(attempt.startedWithObstacle(obstacle()));
        Instant retryAt = job.retryAt();
        List<ObservedRelease.Trait> traits = new ArrayList<>();
        if (job.started() && attempt.verb().takesChart()) {
            retryAt = ObservedRelease.nextLookAt(job.createdAt(), job.seenAt());
            if (ObservedRelease.isLongWait(job.createdAt(), job.seenAt())) {
                traits.add(ObservedRelease.Trait.WAITS_LONG);
            }
            if (!isStillWanted()) {
                traits.add(ObservedRelease.Trait.UNWANTED_OPERATION);
            }
        }
        return new ApplicationObservation(
                ApplicationState.Managed,
                desired.release(
                        ReleaseState.InProgress, detail, retryAt, next, traits.toArray(ObservedRelease.Trait[]::new)),
                desired.statusOf(HelmJob.phase(attempt.verb()), next),
                next);
    }

    private ApplicationObservation succeeded() {
        ApplicationMemory next = desired.memory.afterSuccess(attempt).withDeployed(history.lastDeployed());
        DeployedChart deployed = next.known().deployed();
        FailureRecord failures = next.failures();
        if (deployed != null && failures != null) {
            FailureRecord explained = ReleaseFailures.afterRollback(failures, deployed);
            return observe(successState(), explained.message(), next.withFailures(explained));
        }
        String running = deployed == null ? "" : "; %s runs".formatted(deployed.describe());
        return observe(
                successState(),
                "helm %s has succeeded%s".formatted(attempt.verb().command(), running),
                next);
    }

    /**
     * Returns a redactor for every value of the release's stored revisions. A rollback and an uninstall work only with
     * those values, so this makes their errors safe to show.
     */
    private Optional<SecretRedactor> storedValues() {
        List<Values> stored = history.revisions().stream()
                .flatMap(revision -> revision.content().stream())
                .map(Revision.Content::values)
                .toList();
        return attempt.verb().takesChart() || stored.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        SecretRedactor.NONE.and(stored.stream().flatMap(values -> values.textsUnder(key -> true))));
    }

    /**
     * Returns a redactor for the secrets that the Job was given. The result is empty if the secrets are not all known,
     * as when the values have changed since the Job began.
     */
    private Optional<SecretRedactor> secrets(@Nullable KubeObject jobSecret) {
        if (attempt.verb() == HelmVerb.ROLLBACK
                || (attempt.verb() == HelmVerb.UNINSTALL && attempt.valuesChangedByHook())) {
            return Optional.empty();
        }
        Optional<HelmJobInput> unchangedInput =
                desired.input.filter(input -> input.content().equals(attempt.content()));
        if (!attempt.valuesChangedByHook()) {
            return unchangedInput.flatMap(HelmJobInput::secrets);
        }
        return unchangedInput.flatMap(input -> Optional.ofNullable(jobSecret)
                .map(secret -> Values.parse(secret.secretText(HelmJobInput.VALUES_FILE)))
                .flatMap(valuesAfterHooks ->
                        input.secrets().map(known -> known.and(valuesAfterHooks.textsNotIn(input.values())))));
    }

    private ApplicationObservation failedWithoutLog() {
        return failed(/* log= */ "", /* jobSecret= */ null);
    }

    private ReleaseState successState() {
        return switch (attempt.verb()) {
            case INSTALL -> ReleaseState.Installed;
            case UPGRADE, TEST -> ReleaseState.Upgraded;
            case ROLLBACK -> ReleaseState.RolledBack;
            case UNINSTALL -> ReleaseState.Uninstalled;
        };
    }

    /**
     * Tells whether Helm ran out of memory. A chart can cause that every time, so such a Job counts against the limited
     * retries of a failed release, and not as an interruption.
     */
    private boolean outOfMemory() {
        return job.state() == JobStatus.State.Interrupted && job.detail().contains("OOMKilled");
    }

    /**
     * Tells whether Helm's error shows an outage. A missing permission is not an outage: the SDSPackageManager's spec
     * grants the permissions, and editing that spec causes a retry.
     */
    private boolean isOutage(String error) {
        String namespace = Optional.ofNullable(desired.memory.releaseRef())
                .map(ApplicationMemory.ReleaseRef::namespace)
                .orElse("");
        return REPOSITORY_DOWN.matcher(error).find()
                || (FailureCause.of(error, namespace) == FailureCause.Environment
                        && !error.contains("is forbidden: User "));
    }

    /**
     * Says what keeps the Pod from starting, or "" if nothing does. Kubernetes deletes the Pod at the Job's deadline,
     * so the last known obstacle is read from the stored attempt.
     */
    private String obstacle() {
        if (job.pods().isEmpty()) {
            return attempt.obstacle();
        }
        return job.started()
                ? ""
                : DroverException.shorten(DroverException.oneLine(job.details().orElse("")), MAX_CAUSE_LENGTH);
    }

    private ApplicationObservation failure(FailureCause cause, String message) {
        FailureRecord earlier = desired.memory.failures();
        ApplicationMemory next = desired.memory.afterUnknownOutcome(attempt);
        if (ReleaseFailures.isUnfinishedRollback(earlier, attempt.verb(), cause)) {
            next = next.withRollbackTo(desired.memory.rollbackTo());
        }
        FailureRecord failures =
                ReleaseFailures.count(earlier, attempt.request(), attempt.verb(), cause, message, job.seenAt());
        return observe(ReleaseState.Failed, message, next.withFailures(failures));
    }

    private ApplicationObservation observe(ReleaseState state, String detail, ApplicationMemory next) {
        return new ApplicationObservation(
                ApplicationState.Managed,
                desired.release(state, detail, state == ReleaseState.InProgress ? job.seenAt() : null, next),
                desired.statusOf(HelmJob.phase(attempt.verb()), next),
                next);
    }
}

package dev.drover.capability.applications;

import dev.drover.capability.releases.ReleaseState;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Determines the state of an application and of its release. A Job in progress takes precedence over anything that the
 * user has asked for since the Job began. Until the target cluster, where the release is installed, has been read, the
 * state follows from {@link ApplicationMemory} alone.
 */
final class ApplicationObserver {

    private static final Duration LOCK_POLL = Duration.ofSeconds(15);

    private final DesiredApplication desired;
    private final Optional<JobStatus> job;
    private final Optional<List<KubeObject>> revisions;
    private final ReleaseHistory history;
    private final Optional<TargetRelease> latest;
    private final boolean jobImageConfigured;

    /**
     * Creates an observer. The Job and the release's Secrets are present only if this reconcile has read them.
     *
     * @param jobImageConfigured whether an image for the Jobs is set
     */
    ApplicationObserver(
            DesiredApplication desired,
            Optional<JobStatus> job,
            Optional<List<KubeObject>> revisions,
            boolean jobImageConfigured) {
        this.desired = desired;
        this.job = job;
        this.revisions = revisions;
        this.history = ReleaseHistory.of(revisions.orElse(List.of()));
        this.latest = revisions.flatMap(secrets -> TargetRelease.latestOf(history, secrets));
        this.jobImageConfigured = jobImageConfigured;
    }

    ApplicationObservation observe() {
        return findState()
                .withHistory(
                        history,
                        latest.filter(release -> release.hasOutdatedLabels(desired.intent.identity()))
                                .isPresent());
    }

    private ApplicationObservation findState() {
        if (desired.inherited) {
            return inApplicationState(ApplicationState.Inherited, ReleaseState.Foreign, "", Map.of(), desired.memory);
        }
        if (job.filter(desired::hasStarted).isPresent()) {
            return new HelmJobOutcome(desired, job.get(), history).observe();
        }
        // An attempt that never got its Job is dropped.
        ApplicationMemory memory = desired.jobDue()
                ? desired.memory
                : desired.memory
                        .openAttempt()
                        .map(desired.memory::afterUnknownOutcome)
                        .orElse(desired.memory);
        if (job.filter(JobStatus::active).isPresent() && (memory.needsLockCheck() || desired.jobDue())) {
            String detail = "waiting for the Pod of Job %s to end".formatted(desired.job());
            return inApplicationState(
                    ApplicationState.Draining, ReleaseState.InProgress, detail, desired.status(), desired.memory);
        }
        Optional<TargetRelease> changeableRelease = latest.filter(this::mayChange);
        if (changeableRelease
                .filter(release -> release.status() == Revision.Status.PENDING)
                .isPresent()) {
            return observeLock(memory, job.orElseThrow().seenAt());
        }
        if (changeableRelease.isPresent() && testsDidNotPass(memory)) {
            return observeFailedTests();
        }
        ApplicationMemory checked = revisions.isPresent()
                ? memory.afterLockCheck(changeableRelease.isPresent(), rollbackTarget(memory))
                        .withDeployed(changeableRelease.flatMap(own -> history.lastDeployed()))
                : memory;
        return desired.intent.deleting() ? observeDeletion(checked) : observeInstall(checked);
    }

    /** Tells whether the last Job deployed its revision, and then failed or was cut short in the chart's tests. */
    private boolean testsDidNotPass(ApplicationMemory memory) {
        return memory.needsLockCheck()
                && desired.options.test()
                && history.current()
                        .filter(revision -> revision.status() == Revision.Status.DEPLOYED
                                && revision.madeByDrover()
                                && revision.hasTestToPass())
                        .flatMap(revision ->
                                memory.lastAttempt().filter(attempt -> attempt.revision() == revision.number()))
                        .isPresent();
    }

    private ApplicationObservation observeFailedTests() {
        return inApplicationState(
                        ApplicationState.TestsFailed,
                        ReleaseState.Broken,
                        "marking the revision as failed",
                        desired.status(),
                        desired.memory)
                .withEdits(editsToFailLatest(history.replacedByLatest(), "its tests did not pass"));
    }

    /** The revision before is restored first, so a crash between the two edits only causes them to be made again. */
    private List<KubeObject> editsToFailLatest(Optional<Revision> toRestore, String description) {
        List<KubeObject> secrets = revisions.orElseThrow();
        return Stream.concat(
                        toRestore
                                .map(earlier -> ReleaseSecret.markedDeployed(TargetRelease.secretOf(earlier, secrets)))
                                .stream(),
                        Stream.of(
                                ReleaseSecret.markedFailed(latest.orElseThrow().secret(), description)))
                .toList();
    }

    /**
     * Handles a pending revision. Such a revision locks the release. Unless one of Drover's Jobs left the revision,
     * another Helm process may still be working on it. That process gets as much time as one of Drover's own
     * would before the lock counts as stale.
     */
    private ApplicationObservation observeLock(ApplicationMemory memory, Instant now) {
        if (!memory.needsLockCheck()
                && now.isBefore(history.current()
                        .orElseThrow()
                        .overdueAt(desired.input.orElseThrow().timeout()))) {
            String detail = "another Helm process may be at work on the release";
            return new ApplicationObservation(
                    ApplicationState.Managed,
                    desired.release(ReleaseState.Locked, detail, now.plus(LOCK_POLL), memory),
                    desired.status(),
                    desired.memory);
        }
        return new ApplicationObservation(
                        ApplicationState.Managed,
                        desired.release(ReleaseState.StaleLock, "unlocking the release", null, memory),
                        desired.status(),
                        desired.memory)
                .withEdits(editsToFailLatest(history.supersededTooEarly(), "its Job was cut short"));
    }

    /**
     * Returns the revision to roll back to if the last Job was an upgrade that left a failed revision, and otherwise 0.
     * A rollback restores the labels of the old revision. So a revision of another owner is never chosen, since the
     * release would pass to that owner.
     */
    private int rollbackTarget(ApplicationMemory memory) {
        Optional<ApplicationMemory.Attempt> last = memory.lastAttempt();
        if (last.filter(attempt -> attempt.verb() == HelmVerb.ROLLBACK).isPresent()) {
            return memory.rollbackTo();
        }
        boolean upgradeFailed = last.filter(attempt ->
                        attempt.verb() == HelmVerb.UPGRADE && attempt.stage() == ApplicationMemory.Stage.Ended)
                .flatMap(upgrade -> latest.filter(release -> release.failedOn(upgrade.content())))
                .isPresent();
        if (!upgradeFailed) {
            return 0;
        }
        return revisions
                .flatMap(secrets -> TargetRelease.lastDeployedOf(history, secrets))
                .filter(target -> target.claim(desired.intent.identity()) == ResourceIdentity.Claim.OWN)
                .map(TargetRelease::number)
                .orElse(0);
    }

    private ApplicationObservation observeDeletion(ApplicationMemory memory) {
        return memory.releaseRef() == null || desired.input.isEmpty()
                ? managed(ReleaseState.NotInstalled, "", null, memory)
                : needingJob(ReleaseState.Unwanted, memory);
    }

    private ApplicationObservation observeInstall(ApplicationMemory memory) {
        if (desired.unresolved.isPresent()) {
            HelmJobInput.Unresolved why = desired.unresolved.get();
            SdsKinds.Phase phase = why.state == ApplicationState.Invalid ? SdsKinds.Phase.Failed : desired.idlePhase();
            return inApplicationState(
                    why.state,
                    ReleaseState.MissingInput,
                    DroverException.describe(why),
                    desired.statusOf(phase, memory),
                    memory);
        }
        ApplicationMemory.ReleaseRef releaseRef = desired.input.orElseThrow().releaseRef();
        String release = releaseRef.namespace() + "/" + releaseRef.release();
        if (!desired.jobDue()) {
            return managed(
                    ReleaseState.Deployed,
                    "release %s is deployed".formatted(release),
                    SdsKinds.Phase.Implemented,
                    memory);
        }
        if (desired.awaitsLookup) {
            return managed(ReleaseState.Resolving, "looking up the versions of the chart", desired.idlePhase(), memory);
        }
        if (latest.filter(found -> !mayChange(found)).isPresent()) {
            return managed(
                    ReleaseState.Foreign, foreignReleaseMessage(latest.get(), release), SdsKinds.Phase.Failed, memory);
        }
        ReleaseState state = !memory.installed()
                ? ReleaseState.Absent
                : memory.failures() == null ? ReleaseState.Outdated : ReleaseState.Broken;
        return latest.filter(this::ofPredecessor)
                .flatMap(found -> recovered(found, memory))
                .map(next -> inApplicationState(
                        ApplicationState.Recovered,
                        state,
                        release,
                        desired.statusOf(SdsKinds.Phase.Pending, next),
                        next))
                .orElseGet(() -> needingJob(state, memory));
    }

    private String foreignReleaseMessage(TargetRelease found, String release) {
        if (found.claim(desired.intent.identity()) != ResourceIdentity.Claim.UNPROVEN) {
            return "release %s is not this application's, and is left alone. Set drover.dev/adopt to \"true\" to take it over."
                    .formatted(release);
        }
        return "release %s was made for an application of this name in another management cluster, and is left alone. %s"
                .formatted(release, ResourceIdentity.howToConfirm(found.ownerLabels()));
    }

    /**
     * Returns the state to store for a release that an earlier resource of this name installed; empty if there is
     * nothing new to store.
     */
    private Optional<ApplicationMemory> recovered(TargetRelease release, ApplicationMemory memory) {
        HelmJobInput input = desired.input.orElseThrow();
        boolean releaseRecorded = memory.releaseRef() != null;
        boolean unchanged = release.madeFrom(input, memory);
        if (unchanged && release.status() == Revision.Status.DEPLOYED && !(releaseRecorded && desired.intent.retry())) {
            return Optional.of(memory.afterRecovery(input, input.content()));
        }
        if (releaseRecorded) {
            return Optional.empty();
        }
        FailureRecord earlier = ApplicationMemory.permanentFailure(
                input.request(), "Helm failed on this chart and these values before the resource was created again");
        return Optional.of(memory.afterRecovery(input, "").withFailures(unchanged ? earlier : null));
    }

    /**
     * Reports a release that needs a Job. While failures are recorded, {@code status.phase} keeps the value that the
     * last Job gave it, until a route finds that no retries are left.
     */
    private ApplicationObservation needingJob(ReleaseState state, ApplicationMemory memory) {
        return new ApplicationObservation(
                jobImageConfigured || revisions.isEmpty() ? ApplicationState.Managed : ApplicationState.Unconfigured,
                desired.release(state, "", null, memory),
                desired.statusOf(memory.failures() == null ? desired.idlePhase() : null, memory),
                memory);
    }

    private ApplicationObservation managed(
            ReleaseState state, String detail, SdsKinds.@Nullable Phase phase, ApplicationMemory memory) {
        return new ApplicationObservation(
                ApplicationState.Managed,
                desired.release(state, detail, null, memory),
                desired.statusOf(phase, memory),
                memory);
    }

    private ApplicationObservation inApplicationState(
            ApplicationState applicationState,
            ReleaseState state,
            String detail,
            Map<String, @Nullable Object> status,
            ApplicationMemory memory) {
        return new ApplicationObservation(
                applicationState, desired.release(state, detail, null, desired.memory), status, memory);
    }

    private boolean ofPredecessor(TargetRelease release) {
        return release.madeByPredecessor(desired.intent.identity());
    }

    /**
     * Tells whether the application may change the release. The annotation {@code drover.dev/adopt} counts only for an
     * install or upgrade: Drover never uninstalls a release that none of its Jobs has labelled.
     */
    private boolean mayChange(TargetRelease release) {
        return release.claim(desired.intent.identity()) == ResourceIdentity.Claim.OWN
                || (desired.adopts() && !desired.intent.deleting());
    }
}

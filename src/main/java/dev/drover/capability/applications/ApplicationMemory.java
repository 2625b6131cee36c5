package dev.drover.capability.applications;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.capability.releases.KnownRelease;
import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.StateCodec;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This record is an application's stored state: what Drover keeps in {@code status.memory} between reconciles. The
 * component names are the JSON keys, except where an annotation gives another key.
 *
 * @param releaseRef the cluster, namespace and name under which the application's release may exist; null if there is
 *     no release
 * @param applied the digest of the deployed chart and values; "" from the start of a Job until the Job succeeds
 * @param installed whether a Job has ever succeeded for that release
 * @param attempt the current or last attempt to run a Helm Job
 * @param needsLockCheck whether a Job has ended without success, and Drover has yet to check whether that Job left a
 *     pending revision, which locks the release
 * @param rollbackTo the revision to which a failed upgrade can roll back; 0 if there is none
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record ApplicationMemory(
        @JsonProperty("place") @Nullable ReleaseRef releaseRef,
        String applied,
        boolean installed,
        @Nullable Attempt attempt,
        @JsonProperty("unchecked") boolean needsLockCheck,
        @Nullable FailureRecord failures,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int rollbackTo,

        @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = KnownRelease.NothingFilter.class)
        KnownRelease known) {

    private static final Instant UNKNOWN_TIME = Instant.EPOCH;

    static final ApplicationMemory EMPTY =
            new ApplicationMemory(null, "", false, null, false, null, 0, KnownRelease.NOTHING);

    private static final StateCodec<ApplicationMemory> CODEC = new StateCodec<>("memory", ApplicationMemory.class, 1);

    ApplicationMemory {
        known = requireNonNullElse(known, KnownRelease.NOTHING);
        // Without a release there is no lock to check, and no place to look for one.
        needsLockCheck = needsLockCheck && releaseRef != null;
    }

    /**
     * This record identifies a release. {@code cluster} names the SDSCluster, which stands for the cluster that has the
     * release. {@code clusterId} changes if that cluster is rebuilt while the SDSCluster stays.
     */
    record ReleaseRef(String cluster, String clusterId, String namespace, String release) {}

    /** This record names the namespace in which a Job runs and the ServiceAccount that it runs as. */
    record JobAccount(String namespace, String account) {}

    enum Stage {
        Planned,
        Started,
        Ended
    }

    /**
     * This record holds one attempt to run Helm. It is stored before the attempt's Job is created.
     *
     * @param content the digest of the chart and values that the Job installs; "" for an uninstall or a rollback
     * @param request the digest of everything that the Job was given
     * @param obstacle what kept the Job's Pod from starting when it was last observed; "" if nothing did
     * @param valuesChangedByHook whether a hook has changed the values of this Job or of an earlier Job
     * @param revision the number of the revision that the Job is to write; 0 if that is not known
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Attempt(
            int number,
            HelmVerb verb,
            String job,
            @JsonProperty("runner") JobAccount jobAccount,
            String content,
            String request,
            long timeoutSeconds,
            Stage stage,
            String obstacle,

            @JsonProperty("amended") @JsonInclude(JsonInclude.Include.NON_DEFAULT)
            boolean valuesChangedByHook,

            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int revision) {

        /** Returns an attempt that is about to be stored, and has no Job yet. */
        static Attempt planned(
                int number,
                HelmVerb verb,
                String job,
                HelmJobInput input,
                String content,
                boolean valuesChangedByHook,
                int revision) {
            return new Attempt(
                    number,
                    verb,
                    job,
                    input.jobAccount(),
                    content,
                    input.request(),
                    input.timeout().toSeconds(),
                    Stage.Planned,
                    "",
                    valuesChangedByHook,
                    revision);
        }

        /** Returns attempt 0, which stands for the Jobs of an earlier resource of the same name. */
        static Attempt ofPredecessor(HelmJobInput input, String deployedDigest) {
            return planned(
                            0,
                            HelmVerb.INSTALL,
                            "",
                            input,
                            deployedDigest,
                            /* valuesChangedByHook= */ false,
                            /* revision= */ 0)
                    .withStage(Stage.Ended);
        }

        Attempt withStage(Stage next) {
            return withStage(next, /* cause= */ "");
        }

        Attempt startedWithObstacle(String cause) {
            return withStage(Stage.Started, cause);
        }

        private Attempt withStage(Stage next, String cause) {
            return new Attempt(
                    number,
                    verb,
                    job,
                    jobAccount,
                    content,
                    request,
                    timeoutSeconds,
                    next,
                    cause,
                    valuesChangedByHook,
                    revision);
        }
    }

    /**
     * Reads the stored state. Earlier versions of Drover (stored format 1) kept a failure under {@code halt} and never
     * retried it, so such a failure is read as permanent.
     */
    static Optional<ApplicationMemory> of(KubeObject resource) {
        KubeObject halt = KubeObject.of(resource.object("status", "memory", "halt"));
        return CODEC.read(resource)
                .map(memory -> halt.isEmpty()
                        ? memory
                        : memory.withFailures(permanentFailure(halt.text("request"), halt.text("cause"))));
    }

    /** Returns a failure that is not retried until the user asks. */
    static FailureRecord permanentFailure(String request, String message) {
        return FailureRecord.count(null, request, FailureCause.Release.name(), message, UNKNOWN_TIME)
                .asPermanent();
    }

    Optional<Attempt> lastAttempt() {
        return Optional.ofNullable(attempt);
    }

    Optional<Attempt> openAttempt() {
        return lastAttempt().filter(last -> last.stage != Stage.Ended);
    }

    ApplicationMemory afterLaunch(ReleaseRef target, Attempt next) {
        return cleared()
                .withRelease(target, installed && target.equals(releaseRef))
                .withAttempt(next)
                .withFailures(failures)
                .withRollbackTo(next.verb == HelmVerb.ROLLBACK ? rollbackTo : 0);
    }

    ApplicationMemory withKnown(KnownRelease learnt) {
        return new ApplicationMemory(
                releaseRef, applied, installed, attempt, needsLockCheck, failures, rollbackTo, learnt);
    }

    /** Notes which revision is deployed, if any. */
    ApplicationMemory withDeployed(Optional<Revision> deployed) {
        return withKnown(known.withDeployed(deployed.map(DeployedChart::of).orElse(null)));
    }

    /** Returns a state that has only what is known about the release, which outlasts each attempt. */
    private ApplicationMemory cleared() {
        return EMPTY.withKnown(known);
    }

    ApplicationMemory withAttempt(Attempt current) {
        return new ApplicationMemory(
                releaseRef, applied, installed, current, needsLockCheck, failures, rollbackTo, known);
    }

    ApplicationMemory withFailures(@Nullable FailureRecord counted) {
        return new ApplicationMemory(
                releaseRef, applied, installed, attempt, needsLockCheck, counted, rollbackTo, known);
    }

    private ApplicationMemory withRelease(@Nullable ReleaseRef ref, boolean everInstalled) {
        return new ApplicationMemory(ref, applied, everInstalled, attempt, needsLockCheck, failures, rollbackTo, known);
    }

    ApplicationMemory withApplied(String digest) {
        return new ApplicationMemory(
                releaseRef, digest, installed, attempt, needsLockCheck, failures, rollbackTo, known);
    }

    private ApplicationMemory withNeedsLockCheck(boolean mayBeLocked) {
        return new ApplicationMemory(releaseRef, applied, installed, attempt, mayBeLocked, failures, rollbackTo, known);
    }

    ApplicationMemory withRollbackTo(int revision) {
        return new ApplicationMemory(
                releaseRef, applied, installed, attempt, needsLockCheck, failures, revision, known);
    }

    /** Records a Job that succeeded. A rollback keeps the failures, because the requested upgrade has still failed. */
    ApplicationMemory afterSuccess(Attempt ended) {
        boolean gone = ended.verb == HelmVerb.UNINSTALL;
        return cleared()
                .withRelease(gone ? null : releaseRef, !gone)
                .withApplied(ended.content)
                .withAttempt(ended.withStage(Stage.Ended))
                .withFailures(ended.verb == HelmVerb.ROLLBACK ? failures : null);
    }

    /** Records that the attempt is over and that nothing is known about what it did. */
    ApplicationMemory afterUnknownOutcome(Attempt ended) {
        return cleared()
                .withRelease(releaseRef, installed)
                .withAttempt(ended.withStage(Stage.Ended))
                .withNeedsLockCheck(true)
                .withFailures(failures);
    }

    /** Records that the release of an earlier resource of the same name belongs to this resource. */
    ApplicationMemory afterRecovery(HelmJobInput input, String deployedDigest) {
        return cleared()
                .withRelease(input.releaseRef(), /* everInstalled= */ true)
                .withApplied(deployedDigest)
                .withAttempt(lastAttempt().orElseGet(() -> Attempt.ofPredecessor(input, deployedDigest)));
    }

    /**
     * Records that the release is not locked. If a failed install has left no release, {@code releaseRef} is cleared,
     * so the spec may name another cluster, namespace or release.
     */
    ApplicationMemory afterLockCheck(boolean exists, int rollbackTarget) {
        return withRelease(exists ? releaseRef : null, installed && exists)
                .withNeedsLockCheck(false)
                .withRollbackTo(rollbackTarget);
    }
}

package dev.drover.capability.applications;

import dev.drover.capability.releases.DriftRecord;
import dev.drover.capability.releases.ObservedRelease;
import dev.drover.capability.releases.ReleaseFailures;
import dev.drover.capability.releases.ReleaseProgress;
import dev.drover.capability.releases.ReleaseState;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds what an application asks for, as far as that is known before Drover reads the target cluster, where the release
 * is installed. Routes know this class as the variable {@code desired}, and read its public methods.
 */
public final class DesiredApplication {
    final KubeObject resource;
    final UserIntent intent;

    /** The stored state, which is kept in {@code status.memory} between reconciles. */
    final ApplicationMemory memory;

    final Optional<HelmJobInput> input;

    /** This error says why there is no input for a Job. It is never set for an application that is being deleted. */
    final Optional<HelmJobInput.Unresolved> unresolved;

    /**
     * This is true if cma-operator, which Drover replaces, installed the application and the user has not asked Drover
     * to adopt it.
     */
    final boolean inherited;

    final ReleaseOptions options;

    /** This is true if a Job is due, and must wait for the first lookup of the chart's version range. */
    final boolean awaitsLookup;

    /**
     * Works out what the application asks for.
     *
     * @param newest the result of {@code helm:resolve}, once the route has asked for it
     */
    DesiredApplication(
            ApplicationResource application,
            FoundObjects found,
            UserIntent intent,
            @Nullable VersionMatch newest,
            Duration defaultTimeout) {
        this.resource = application.resource;
        this.intent = intent;
        this.options = application
                .spec
                .filter(valid -> !intent.deleting())
                .map(ApplicationSpec::options)
                .orElseGet(() -> ReleaseOptions.forRemoval(resource.object("spec")));
        this.inherited = application.memory.isEmpty() && SdsKinds.Phase.Implemented.isOf(resource) && !adopts();
        ApplicationMemory stored = application.memory.orElse(ApplicationMemory.EMPTY);
        HelmJobInput resolved = null;
        HelmJobInput.Unresolved why = null;
        try {
            resolved = intent.deleting()
                    ? Optional.ofNullable(stored.releaseRef())
                            // Deleting a suspended application leaves its release as it is.
                            .filter(releaseRef -> !options.suspend())
                            .map(releaseRef -> HelmJobInput.uninstall(
                                    application,
                                    releaseRef,
                                    stored.lastAttempt().orElseThrow(),
                                    found))
                            .orElse(null)
                    : HelmJobInput.install(application, found, defaultTimeout);
        } catch (HelmJobInput.Unresolved e) {
            why = e;
        }
        this.input = Optional.ofNullable(resolved);
        this.unresolved = Optional.ofNullable(why);
        FailureRecord currentFailures =
                resolved == null ? stored.failures() : FailureRecord.ofRequest(stored.failures(), resolved.request());
        ApplicationMemory current = intent.retry()
                ? stored.withFailures(null).withKnown(stored.known().retried())
                : stored.withFailures(
                        ReleaseFailures.unlessApproved(currentFailures, AcceptedReleaseRequest.approvalsOn(resource)));
        ChartSource range =
                followedRange().filter(chart -> stored.openAttempt().isEmpty()).orElse(null);
        boolean firstJobForRange = range != null
                && stored.known().newestOf(range).isEmpty()
                && !input.orElseThrow().content().equals(stored.applied());
        this.awaitsLookup = firstJobForRange && newest != null && newest.pending();
        this.memory = range == null || newest == null || awaitsLookup
                ? current
                : following(range, newest, firstJobForRange, current);
    }

    /**
     * Takes in the newest version of a range, and makes a Job due if that has changed. The first answer for a release
     * that is deployed only sets the version to compare with, so that an upgrade of Drover upgrades no application. If
     * Drover cannot reach the repository, the Job looks up the range itself.
     */
    private static ApplicationMemory following(
            ChartSource range, VersionMatch newest, boolean jobDue, ApplicationMemory memory) {
        Optional<String> earlier = memory.known().newestOf(range);
        if (earlier.equals(Optional.of(newest.version())) || (newest.version().isEmpty() && !jobDue)) {
            return memory;
        }
        ApplicationMemory noted = memory.withKnown(memory.known().withNewest(range, newest.version()));
        DeployedChart deployed = memory.known().deployed();
        boolean runsAlready =
                deployed != null && deployed.chartVersion().equals(newest.version()) && memory.failures() == null;
        return earlier.isEmpty() || runsAlready ? noted : noted.withApplied("").withFailures(null);
    }

    /** Returns the query for {@code helm:resolve}, or null if there is no range to follow. */
    public @Nullable VersionQuery versionQuery() {
        return followedRange()
                .map(chart -> new VersionQuery(
                        chart, input.orElseThrow().credentials(), options.interval(), /* tenant= */ true))
                .orElse(null);
    }

    /** Returns the packaged chart in base64, or "" if the chart is in a repository. */
    public String chartPayload() {
        return input.flatMap(HelmJobInput::spec).map(ApplicationSpec::payload).orElse("");
    }

    /** Returns the version for the Job to pull: the newest in the range if that is known, and otherwise the spec's. */
    String version() {
        return followedRange()
                .flatMap(memory.known()::newestOf)
                .filter(version -> !version.isEmpty())
                .orElse(input.flatMap(HelmJobInput::spec)
                        .map(ApplicationSpec::version)
                        .orElse(""));
    }

    /** Returns the chart with the version that the Job is to pull, unless the chart is a payload. */
    Optional<ChartSource> chart() {
        return input.flatMap(HelmJobInput::spec)
                .flatMap(ApplicationSpec::chartSource)
                .map(chart -> version().isEmpty() ? chart : chart.withVersion(version()));
    }

    boolean adopts() {
        return intent.adopt() || options.adopt();
    }

    private Optional<ChartSource> followedRange() {
        return input.filter(unused -> !inherited).flatMap(HelmJobInput::spec).flatMap(ApplicationSpec::followedRange);
    }

    /**
     * Tells whether the target cluster must be read to determine the state. An idle application reads that cluster only
     * to look for drift, and stays Ready while the cluster is down.
     */
    public boolean needsTarget() {
        return !inherited && (attemptOpen() || memory.needsLockCheck() || (intent.deleting() && input.isPresent()));
    }

    /**
     * Returns the name of the last Job. If there has been no Job, the name is "", which the Camel component
     * {@code job:} accepts.
     */
    public String job() {
        return memory.lastAttempt().map(ApplicationMemory.Attempt::job).orElse("");
    }

    public String jobNamespace() {
        return memory.lastAttempt().map(last -> last.jobAccount().namespace()).orElse("");
    }

    /** Returns how long the last Job may take. */
    public Duration jobTimeout() {
        return HelmJob.deadline(Duration.ofSeconds(memory.lastAttempt()
                .map(ApplicationMemory.Attempt::timeoutSeconds)
                .orElse(0L)));
    }

    /**
     * Returns the last Job's Secret with only its name and namespace, for reading or deleting it; empty if there has
     * been no Job.
     */
    public List<KubeObject> jobSecret() {
        return job().isEmpty()
                ? List.of()
                : List.of(HelmJob.secretOf(resource, memory.lastAttempt().orElseThrow()));
    }

    /** Tells whether there is an attempt to run a Helm Job whose end has not been stored yet. */
    public boolean attemptOpen() {
        return memory.openAttempt().isPresent();
    }

    /** Tells whether the open attempt's Job was created. Drover may have crashed before it could store that fact. */
    boolean hasStarted(JobStatus job) {
        return memory.openAttempt()
                .filter(open -> open.stage() == ApplicationMemory.Stage.Started
                        || job.job().isPresent())
                .isPresent();
    }

    boolean needsRelease(JobStatus job) {
        return !job.active() && (hasStarted(job) || memory.needsLockCheck() || jobDue());
    }

    public String releaseNamespace() {
        return releaseRef().namespace();
    }

    /** Returns the label selector for the Secrets in which Helm stores the release. */
    public String releaseSelector() {
        return ReleaseSecret.SELECTOR + ",name=" + releaseRef().release();
    }

    /** Returns the status to show for as long as the target cluster cannot be reached. */
    public Map<String, @Nullable Object> status() {
        return statusOf(
                SdsKinds.Phase.Failed.isOf(resource)
                                || resource.text("status", "phase").isEmpty()
                        ? idlePhase()
                        : null,
                memory);
    }

    /**
     * Tells whether a Job must run: for a deletion, for a changed chart or changed values, or for a requested retry.
     * If objects have drifted, a retry corrects them instead.
     */
    boolean jobDue() {
        DriftRecord drift = memory.known().drift();
        boolean rerun = intent.retry() && (drift == null || !drift.drifted() || drift.releaseChanged());
        return input.filter(next -> intent.deleting() || !next.content().equals(memory.applied()) || rerun)
                .isPresent();
    }

    /** Returns the phase of an application that has no running Job and is not known to match its spec. */
    SdsKinds.Phase idlePhase() {
        if (memory.failures() != null && SdsKinds.Phase.Failed.isOf(resource)) {
            return SdsKinds.Phase.Failed;
        }
        return memory.applied().isEmpty() ? SdsKinds.Phase.Pending : SdsKinds.Phase.Implemented;
    }

    /** Describes the release for the shared routes in {@code routes/helm/}. */
    ObservedRelease release(
            ReleaseState state,
            String detail,
            @Nullable Instant retryAt,
            ApplicationMemory next,
            ObservedRelease.Trait... traits) {
        ReleaseId id = input.map(HelmJobInput::releaseRef)
                .or(() -> Optional.ofNullable(memory.releaseRef()))
                .map(ref -> new ReleaseId(ref.namespace(), ref.release()))
                .orElse(new ReleaseId("", ""));
        Set<ObservedRelease.Trait> all = new HashSet<>(List.of(traits));
        if (next.rollbackTo() > 0 && next.failures() != null) {
            all.add(ObservedRelease.Trait.CAN_ROLL_BACK);
        }
        // Each Job makes the last report on the release's drift obsolete.
        String basedOn = Digest.of(resource.uid(), job());
        return new ObservedRelease(
                id,
                state,
                detail,
                retryAt,
                all,
                options,
                input.map(given -> given.asRequest(chart().orElse(null), options, basedOn))
                        .orElse(null),
                /* drift= */ null,
                ReleaseProgress.NONE.withFailures(next.failures()).withKnown(next.known()));
    }

    /**
     * Builds the status fields to store. A null phase leaves the stored phase unchanged. {@code status.log} is kept for
     * as long as failures are recorded.
     */
    Map<String, @Nullable Object> statusOf(SdsKinds.@Nullable Phase phase, ApplicationMemory next) {
        Map<String, @Nullable Object> status = phase == null ? new HashMap<>() : phase.status();
        status.put("memory", next);
        status.putAll(DeployedChart.statusFields(next.known().deployed()));
        if (next.failures() == null) {
            status.put("log", null);
        }
        return status;
    }

    private ApplicationMemory.ReleaseRef releaseRef() {
        return Optional.ofNullable(memory.releaseRef())
                .orElseGet(() -> input.orElseThrow().releaseRef());
    }

    @Override
    public String toString() {
        return resource.toString();
    }
}

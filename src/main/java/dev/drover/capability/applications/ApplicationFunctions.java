package dev.drover.capability.applications;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.capability.releases.DriftRecord;
import dev.drover.capability.releases.ObservedRelease;
import dev.drover.capability.releases.ReleaseState;
import dev.drover.component.helm.model.CrdOutcome;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.component.model.ownership.UserIntent;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds the pure functions that the routes call while they reconcile an SDSApplication, which is a Helm release in
 * another cluster, the target cluster. Routes know this class as the bean {@code applications}.
 */
public final class ApplicationFunctions {
    public static final String JOB_TEMPLATE = "application-job.template.yaml";

    private final String image;
    private final Duration timeout;
    private final int maxRevisions;
    private final Supplier<ObjectTemplate> template;

    /**
     * Creates the bean from the settings.
     *
     * @param image the image of the Helm Jobs; "" if the setting is not given
     * @param timeout how long Helm waits, for an application that sets no timeout
     * @param maxRevisions how many revisions of a release are kept
     * @param template supplies the active Job template, which changes only between reconciles
     */
    public ApplicationFunctions(String image, Duration timeout, int maxRevisions, Supplier<ObjectTemplate> template) {
        this.image = image;
        this.timeout = timeout;
        this.maxRevisions = maxRevisions;
        this.template = template;
    }

    public ApplicationResource read(KubeObject resource) {
        return new ApplicationResource(resource);
    }

    public List<String> dependencies(ApplicationResource application, FoundObjects found) {
        return application.dependencies(found);
    }

    public DesiredApplication plan(ApplicationResource application, FoundObjects found, UserIntent intent) {
        return new DesiredApplication(application, found, intent, /* newest= */ null, timeout);
    }

    /** Plans again, with the result of looking up the chart's version range. */
    public DesiredApplication planWithNewest(
            ApplicationResource application, FoundObjects found, UserIntent intent, VersionMatch newest) {
        return new DesiredApplication(application, found, intent, newest, timeout);
    }

    /** Tells whether the route must read the release's Secrets from the target cluster before it can decide. */
    public boolean needsRelease(DesiredApplication desired, JobStatus job) {
        return desired.needsRelease(job);
    }

    /**
     * Determines the application's state, for the route variable {@code step}. The Job and the revisions are each null
     * if this reconcile has not read them.
     */
    public ApplicationObservation step(
            DesiredApplication desired, @Nullable JobStatus job, @Nullable List<KubeObject> revisions) {
        return new ApplicationObserver(
                        desired, Optional.ofNullable(job), Optional.ofNullable(revisions), !image.isEmpty())
                .observe();
    }

    /** Counts the Job as failed, with the cause that its log shows. */
    public ApplicationObservation failure(
            DesiredApplication desired,
            ApplicationObservation observation,
            JobStatus job,
            @Nullable String log,
            @Nullable KubeObject jobSecret) {
        return new HelmJobOutcome(desired, job, observation.history()).failed(requireNonNullElse(log, ""), jobSecret);
    }

    /** Records the result of applying the CRDs that a Job has reported. */
    public ApplicationObservation afterCrds(
            DesiredApplication desired, ApplicationObservation observation, JobStatus job, CrdOutcome outcome) {
        return new HelmJobOutcome(desired, job, observation.history())
                .afterCrds(requireNonNull(observation.crds()), outcome);
    }

    /** Records that the route has deleted the running Job. */
    public ApplicationObservation stopped(
            DesiredApplication desired, ApplicationObservation observation, JobStatus job) {
        return new HelmJobOutcome(desired, job, observation.history()).stopped();
    }

    /** Forgets that the release has the desired chart and values, so that the next reconcile runs a Job. */
    public ApplicationObservation outdated(DesiredApplication desired, ApplicationObservation observation) {
        ApplicationMemory next = observation.memory().withApplied("");
        return new ApplicationObservation(
                observation.state(), observation.release(), desired.statusOf(SdsKinds.Phase.Pending, next), next);
    }

    /** Returns the status to store, with what the shared routes have found out about a deployed release. */
    public Map<String, @Nullable Object> status(
            DesiredApplication desired, ApplicationObservation observation, ObservedRelease release) {
        if (observation.release().state() != ReleaseState.Deployed) {
            return observation.status();
        }
        DriftRecord drift = release.progress().known().drift();
        boolean stalled = release.state() == ReleaseState.Contested || (drift != null && drift.missing());
        Map<String, @Nullable Object> status = new HashMap<>(observation.status());
        status.putAll(desired.statusOf(
                stalled ? SdsKinds.Phase.Failed : null,
                observation.memory().withKnown(release.progress().known())));
        return status;
    }

    /** Returns the Job for an action: {@code install}, {@code upgrade}, {@code rollback} or {@code uninstall}. */
    public HelmJob job(
            DesiredApplication desired, ApplicationObservation observation, String action, ReleaseRequest request) {
        return new HelmJob(
                desired,
                observation,
                HelmVerb.valueOf(action.toUpperCase(Locale.ROOT)),
                request.helmValues(),
                template.get(),
                image,
                maxRevisions);
    }
}

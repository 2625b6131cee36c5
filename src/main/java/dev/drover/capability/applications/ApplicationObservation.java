package dev.drover.capability.applications;

import dev.drover.capability.releases.ObservedRelease;
import dev.drover.capability.releases.ReleaseState;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.PackedCrds;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.retry.FailureRecord;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This record holds an application's state with the data that the state's branch of the route needs. Routes know it as
 * the variable {@code step}.
 *
 * @param status the status fields to store once the branch has run
 * @param memory the value of {@code status.memory} once {@code status} is stored. It includes what this reconcile has
 *     learnt about the release, such as the revision to roll back to. If {@code status} is empty, the value is
 *     unchanged.
 * @param edits the Secrets of revisions with a changed status, for a route to apply; set only for {@code StaleLock}
 *     and {@code TestsFailed}
 * @param crds the CRDs that the Job has reported in place of running Helm, if it has
 * @param history the release's revisions, if this reconcile has read them
 * @param labelsAreOutdated whether the release is this application's although its labels do not have this resource's
 *     UID, as after the resource was created again
 */
public record ApplicationObservation(
        ApplicationState state,
        ObservedRelease release,
        Map<String, @Nullable Object> status,
        ApplicationMemory memory,
        List<KubeObject> edits,
        @Nullable PackedCrds crds,
        ReleaseHistory history,
        boolean labelsAreOutdated)
        implements Observation {

    ApplicationObservation(
            ApplicationState state,
            ObservedRelease release,
            Map<String, @Nullable Object> status,
            ApplicationMemory memory) {
        this(
                state,
                release,
                status,
                memory,
                List.of(),
                /* crds= */ null,
                new ReleaseHistory(List.of()),
                /* labelsAreOutdated= */ false);
    }

    ApplicationObservation withEdits(List<KubeObject> secrets) {
        return new ApplicationObservation(state, release, status, memory, secrets, crds, history, labelsAreOutdated);
    }

    ApplicationObservation withCrds(PackedCrds reported) {
        return new ApplicationObservation(state, release, status, memory, edits, reported, history, labelsAreOutdated);
    }

    ApplicationObservation withHistory(ReleaseHistory revisions, boolean outdatedLabels) {
        return new ApplicationObservation(state, release, status, memory, edits, crds, revisions, outdatedLabels);
    }

    /** Tells whether the attempt's Job is still to be followed. */
    public boolean jobRuns() {
        return release.state() == ReleaseState.InProgress
                && memory.openAttempt().isPresent();
    }

    /** Tells whether a failed revision may have left objects behind that Helm has lost track of. */
    public boolean mayHaveLeftovers() {
        return !history.withPossibleLeftovers().isEmpty();
    }

    @Override
    public String detail() {
        return release.detail();
    }

    /** Tells whether a Job has failed without being interrupted or blocked, so that its log may show the cause. */
    public boolean needsLog() {
        FailureRecord failures = release.failures();
        return release.state() == ReleaseState.Failed
                && failures != null
                && failures.cause().equals(FailureCause.Release.name());
    }
}

package dev.drover.routing.verify;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Simulates the Job controller and the kubelet. A test case ({@link RouteCase}) cannot know the name of a Job, so a
 * case always describes the newest Job.
 */
final class SimulatedJobs {
    /**
     * This record says what becomes of the newest Job.
     *
     * @param reason why the container waits or has failed, such as ImagePullBackOff or OOMKilled
     * @param message the message that goes with the reason
     * @param release the status of the Helm revision that a Job running Helm leaves behind if the Job does not succeed
     */
    record Job(@Nullable State state, String reason, String message, String log, String release) {}

    /** Lists the states of a Job by the names that a case uses. */
    enum State {
        Pending,
        Running,
        Succeeded,
        Failed,
        Evicted,
        DeadlineExceeded,
        Suspended,
        Deleted
    }

    private final List<SimulatedCluster> clusters;
    private final InstantSource clock;
    // The Jobs are kept oldest first. Their timestamps would not give the order, because the clock stands still between
    // most steps.
    private final List<SimulatedJob> created = new ArrayList<>();
    private Set<String> uidsBeforeStep = Set.of();

    SimulatedJobs(List<SimulatedCluster> clusters, InstantSource clock) {
        this.clusters = clusters;
        this.clock = clock;
    }

    /**
     * Begins a step of the case. A Job that Drover has deleted still counts as the newest, because its Pod may remain.
     */
    void update(GivenState observed) {
        noteNewJobs();
        uidsBeforeStep = created.stream().map(job -> job.manifest().uid()).collect(Collectors.toSet());
        Job change = observed.job();
        if (change != null) {
            newest().orElseThrow(() -> new DroverException("observed.job needs a Job, and none has been created."))
                    .moveTo(requireNonNullElse(change.state(), State.Running), change, clock.instant());
        }
    }

    /**
     * Returns the newest Job if it still exists, with three more fields: {@code env} holds its environment variables,
     * {@code new} says whether this step created it, and {@code count} is the number of existing Jobs.
     */
    Optional<KubeObject> describeNewest() {
        noteNewJobs();
        long count = created.stream().filter(job -> job.stored().isPresent()).count();
        return newest().flatMap(job -> job.stored()
                .map(stored -> stored.patched(Map.of(
                        "env", job.environment(), "new", !uidsBeforeStep.contains(stored.uid()), "count", count))));
    }

    private Optional<SimulatedJob> newest() {
        return created.isEmpty() ? Optional.empty() : Optional.of(created.get(created.size() - 1));
    }

    private void noteNewJobs() {
        for (SimulatedCluster cluster : clusters) {
            for (KubeObject job :
                    cluster.inMemoryCluster().list(ResourceType.JOBS, /* namespace= */ "", /* selector= */ "")) {
                if (created.stream().noneMatch(known -> known.manifest().uid().equals(job.uid()))) {
                    created.add(new SimulatedJob(cluster, job));
                }
            }
        }
    }
}

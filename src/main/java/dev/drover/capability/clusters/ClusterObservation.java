package dev.drover.capability.clusters;

import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.OneOf;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * This record holds a cluster's state with the data that the state's branch of the route needs. Routes know it as the
 * variable {@code step}.
 *
 * @param status the status to store once the branch has run
 * @param annotations the patch for the operation and spec annotations, which Drover keeps up for clients of the
 *     replaced gosoon/kubernetes-operator; empty if the annotations do not change
 * @param operation the operation that the state concerns, if any
 * @param hosts the addresses of the hosts that the operation adds, removes or upgrades
 */
public record ClusterObservation(
        ClusterState state,
        String detail,
        ClusterStatus status,
        Map<String, Object> annotations,
        @Nullable ClusterOperation operation,
        List<String> hosts,
        @Nullable Instant retryAt)
        implements Observation {

    static ClusterObservation of(ClusterState state, String detail, ClusterStatus status) {
        return new ClusterObservation(state, detail, status, Map.of(), null, List.of(), null);
    }

    /** Returns the failures of the current request for the retry policy, including a failure just observed. */
    public @Nullable FailureRecord failures() {
        FailureRecord stored = status.memory() instanceof ClusterMemory memory ? memory.failures() : null;
        return stored == null
                ? null
                : stored.withKnownCauses(Set.of(ClusterState.Failed.name(), ClusterState.Interrupted.name()));
    }

    /**
     * Returns the name of the operation. The name is "" if there is no operation, since routes compare the name as
     * text.
     */
    @OneOf(ClusterOperation.class)
    public String does() {
        return operation == null ? "" : operation.name();
    }

    ClusterObservation withOperation(ClusterOperation concerned, List<ClusterNode> targets) {
        return new ClusterObservation(
                state, detail, status, annotations, concerned, NodeSets.addresses(targets), retryAt);
    }

    ClusterObservation withLog(String log) {
        return new ClusterObservation(state, detail, status.withLog(log), annotations, operation, hosts, retryAt);
    }

    ClusterObservation withRetryAt(Instant time) {
        return new ClusterObservation(state, detail, status, annotations, operation, hosts, time);
    }

    ClusterObservation withAnnotations(Map<String, String> values) {
        return new ClusterObservation(
                state, detail, status, Map.of("metadata", Map.of("annotations", values)), operation, hosts, retryAt);
    }
}

package dev.drover.capability.clusters;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * This record holds one attempt at an operation. It is stored in the status before the attempt's Job is created.
 *
 * @param number counts from 1; 0 stands for a Job of the replaced gosoon/kubernetes-operator, or of an earlier resource
 *     of this name
 * @param job the name of the Job; "" if attempt 0 has no known Job
 * @param spec the cluster as it will be once the Job has succeeded
 * @param nodes the hosts that the Job adds, removes or upgrades
 * @param digest the digest of what the user had asked for when the attempt was planned
 * @param token the digest of the Job's bearer token; "" for attempt 0
 * @param deadline when the attempt times out; null until a reconcile has observed the Job
 * @param stopAt when to stop the Job if it is still running after the attempt has ended
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record JobAttempt(
        int number,
        ClusterOperation operation,
        String job,
        ClusterSpec spec,
        List<ClusterNode> nodes,
        String digest,
        String token,
        Stage stage,
        @Nullable Instant deadline,
        @Nullable Instant stopAt) {

    enum Stage {
        Planned,
        Started,
        Succeeded,
        Failed
    }

    /** Returns attempt 0, which stands for a Job that this resource did not start. */
    static JobAttempt notStartedByThisResource(ClusterOperation operation, String job, ClusterResource cluster) {
        return new JobAttempt(
                0,
                operation,
                job,
                cluster.spec,
                List.of(),
                cluster.requestDigest(),
                /* token= */ "",
                Stage.Failed,
                /* deadline= */ null,
                /* stopAt= */ null);
    }

    boolean inProgress() {
        return stage == Stage.Planned || stage == Stage.Started;
    }

    JobAttempt started(@Nullable Instant until) {
        return new JobAttempt(
                number, operation, job, spec, nodes, digest, token, Stage.Started, until, /* stopAt= */ null);
    }

    JobAttempt ended(Stage outcome, Instant stopJobAt) {
        return new JobAttempt(number, operation, job, spec, nodes, digest, token, outcome, deadline, stopJobAt);
    }
}

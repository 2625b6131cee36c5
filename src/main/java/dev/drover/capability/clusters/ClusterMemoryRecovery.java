package dev.drover.capability.clusters;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Rebuilds the stored state ({@link ClusterMemory}) of a resource that was created again, from the Secrets that its
 * predecessor left. The predecessor is the earlier resource of the same namespace and name. A recovery never starts a
 * Job.
 */
final class ClusterMemoryRecovery {
    private ClusterMemoryRecovery() {}

    /**
     * Returns the state {@code Recovered}. The result is empty if the resource has run a Job itself, or if its
     * predecessor left no cluster with the same masters.
     */
    static Optional<ClusterObservation> of(ObservedCluster seen) {
        if (seen.memory.lastAttempt().isPresent()) {
            return Optional.empty();
        }
        return predecessorHosts(seen)
                .filter(record -> record.cluster()
                        .filter(cluster -> NodeSets.same(cluster.masterList(), seen.cluster.spec.masterList()))
                        .isPresent())
                .map(record -> recover(seen, record));
    }

    /** Returns what the predecessor's Secrets record about its hosts. */
    static Optional<HostRecord> predecessorHosts(ObservedCluster seen) {
        return predecessorSecret(seen, seen.cluster.jobSecretName())
                .flatMap(HostRecord::readFrom)
                .or(() -> fromAnnotations(seen));
    }

    /**
     * Builds the record from the resource's annotations. Earlier versions of Drover (stored format 1) kept no
     * {@link HostRecord}, but an exported resource carries the last applied spec in an annotation.
     */
    private static Optional<HostRecord> fromAnnotations(ObservedCluster seen) {
        KubeObject resource = seen.cluster.resource;
        String operation = resource.annotation(ClusterOperation.ANNOTATION);
        String unfinished =
                operation.isEmpty() || operation.endsWith("-finished") ? "" : "its last operation had not succeeded";
        return predecessorSecret(seen, seen.cluster.kubeconfigName())
                .map(kubeconfig ->
                        predecessorSecret(seen, seen.cluster.jobSecretName()).orElse(kubeconfig))
                .flatMap(secret -> ClusterSpec.ofAnnotation(resource)
                        .map(built -> new HostRecord(
                                secret.label(ManagedObjectLabels.OWNER),
                                built,
                                /* tried= */ null,
                                List.of(),
                                List.of(),
                                unfinished,
                                /* changes= */ null)));
    }

    private static Optional<KubeObject> predecessorSecret(ObservedCluster seen, String name) {
        return seen.found
                .get(seen.cluster.secret(name))
                .filter(secret -> !secret.label(ManagedObjectLabels.OWNER).isEmpty()
                        && !ManagedObjectLabels.madeFor(seen.cluster.resource, secret));
    }

    private static ClusterObservation recover(ObservedCluster seen, HostRecord record) {
        List<String> jobs = record.jobs();
        JobAttempt last = JobAttempt.notStartedByThisResource(
                ClusterOperation.Create, jobs.isEmpty() ? "" : jobs.get(jobs.size() - 1), seen.cluster);
        ClusterMemory memory = new ClusterMemory(
                        record.hostsUid(),
                        record.built(),
                        record.tried(),
                        record.unknownNodes(),
                        last,
                        jobs,
                        /* failures= */ null,
                        record.changes(),
                        /* renewal= */ null)
                .asFoundIn(seen.cluster.resource);
        ClusterStatus status = reasonToStall(seen, record)
                .map(cause -> seen.status(ClusterStatus.FAILED, cause, memory.withPermanentFailure(seen, cause)))
                .orElseGet(() -> seen.status(ClusterStatus.RUNNING, /* reason= */ "", memory));
        return ClusterObservation.of(ClusterState.Recovered, /* detail= */ "", status)
                .withAnnotations(Map.of(
                        ClusterSpec.ANNOTATION,
                        Optional.ofNullable(record.built())
                                .map(ClusterSpec::annotation)
                                .orElse("")));
    }

    /**
     * Says why the cluster must stall until the user asks for a retry; empty if it need not. The manifest may be older
     * than the last scaling, and applying such a manifest would reset nodes that are in use.
     */
    private static Optional<String> reasonToStall(ObservedCluster seen, HostRecord record) {
        if (seen.intent.deleting()) {
            return Optional.of("it was deleted before Drover had found the cluster of an earlier resource of its name");
        }
        ClusterSpec built = record.built();
        if (built == null || !record.unfinished().isEmpty()) {
            return Optional.of("the earlier resource of this name left an operation unfinished"
                    + (record.unfinished().isEmpty() ? "" : ": " + record.unfinished()));
        }
        return NodeSets.same(built.nodeList(), seen.cluster.spec.nodeList())
                ? Optional.empty()
                : Optional.of("when it was created again, nodeList differed from the applied [%s]"
                        .formatted(NodeSets.joined(built.nodeList())));
    }
}

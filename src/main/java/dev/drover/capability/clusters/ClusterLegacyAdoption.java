package dev.drover.capability.clusters;

import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Takes over a cluster that exists although its resource has no stored state ({@link ClusterMemory}). Either
 * gosoon/kubernetes-operator, which Drover replaces, built the cluster, or the resource was restored from a backup
 * without its status. A takeover never starts a Job.
 */
final class ClusterLegacyAdoption {
    private ClusterLegacyAdoption() {}

    /**
     * Returns the state {@code Inherited}. The result is empty if Drover already has stored state for the cluster, or
     * if nothing has run on its hosts.
     */
    static Optional<ClusterObservation> of(ObservedCluster seen) {
        KubeObject resource = seen.cluster.resource;
        String phase = resource.text("status", "phase");
        boolean running = phase.equals(ClusterStatus.RUNNING);
        // A manifest that was copied from another cluster carries that cluster's spec annotation, but has no kubeconfig
        // under its own name. So without a phase, the annotation counts only if a kubeconfig exists.
        boolean hasKubeconfig = kubeconfig(seen).isPresent();
        Optional<ClusterSpec> annotated =
                phase.isEmpty() && !hasKubeconfig ? Optional.empty() : ClusterSpec.ofAnnotation(resource);
        Optional<ClusterSpec> built = annotated.isEmpty() && running ? Optional.of(seen.cluster.spec) : annotated;
        if (seen.cluster.memory.isPresent()
                || (built.isEmpty() && seen.cluster.job().isEmpty() && !phase.equals(ClusterStatus.FAILED))) {
            return Optional.empty();
        }

        ClusterOperation operation = ClusterOperation.ofAnnotation(resource.annotation(ClusterOperation.ANNOTATION))
                .orElse(ClusterOperation.Create);
        JobAttempt last = JobAttempt.notStartedByThisResource(operation, seen.cluster.job(), seen.cluster);
        ClusterMemory memory = ClusterMemory.EMPTY
                .withHostsUid(resource.uid())
                .withBuilt(built.orElse(null))
                .withTried(built.isEmpty() && !last.job().isEmpty() ? seen.cluster.spec : null)
                .withAttempt(last)
                .asFoundIn(resource);
        ClusterStatus status = reasonToStall(seen, built, phase)
                .map(cause -> seen.status(ClusterStatus.FAILED, cause, memory.withPermanentFailure(seen, cause)))
                .orElseGet(() -> seen.status(ClusterStatus.RUNNING, /* reason= */ "", memory));
        // gosoon/kubernetes-operator copied the private key into the annotation. Rewriting the annotation removes the
        // key.
        return Optional.of(ClusterObservation.of(ClusterState.Inherited, /* detail= */ "", status)
                .withAnnotations(Map.of(
                        ClusterSpec.ANNOTATION,
                        built.map(ClusterSpec::annotation).orElse(""))));
    }

    /**
     * Returns the kubeconfig that came with the cluster, from a restored Secret or else from the ConfigMap that
     * gosoon/kubernetes-operator wrote.
     */
    static Optional<String> kubeconfig(ObservedCluster seen) {
        return seen.found
                .get(seen.cluster.secret(seen.cluster.kubeconfigName()))
                .map(secret -> secret.secretText(ClusterResource.KUBECONFIG))
                .or(() -> seen.found
                        .get(seen.cluster.configMap())
                        .map(map -> map.text("data", ClusterResource.KUBECONFIG)))
                .filter(text -> !text.isBlank());
    }

    /** Says why the hosts may not match the spec; empty if the cluster can be taken over as Running. */
    private static Optional<String> reasonToStall(ObservedCluster seen, Optional<ClusterSpec> built, String phase) {
        if (seen.intent.deleting()
                && !phase.equals(ClusterOperation.Delete.phase)
                && !phase.equals(ClusterStatus.FAILED)) {
            // gosoon/kubernetes-operator ignored a plain kubectl delete, so the user may have forgotten the deletion
            // and may still use the cluster.
            return Optional.of("it was deleted before Drover took it over, and its hosts have not been reset");
        }
        if (built.isEmpty() || !List.of("", ClusterStatus.RUNNING).contains(phase)) {
            String reason = seen.cluster.resource.text("status", "reason");
            return Optional.of("it was %s when Drover took it over%s"
                    .formatted(phase, reason.isEmpty() ? "" : " (" + reason + ")"));
        }
        return NodeSets.same(built.get().nodeList(), seen.cluster.spec.nodeList())
                ? Optional.empty()
                : Optional.of("when Drover took it over, nodeList differed from the applied [%s]"
                        .formatted(NodeSets.joined(built.get().nodeList())));
    }
}

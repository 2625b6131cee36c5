package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Works out what a Job has done to a cluster's hosts, and records it in the stored state ({@link ClusterMemory}). */
final class AttemptEffects {

    private AttemptEffects() {}

    static ClusterMemory afterSuccess(ClusterMemory memory, JobAttempt ended) {
        ClusterMemory next = memory.withAttempt(ended).withTried(null).withoutFailures();
        return switch (ended.operation()) {
            case Delete -> next.withBuilt(null).withUnknownNodes(List.of()).withChanges(UnfinishedChanges.NONE);
            case Create, ScaleUp, ScaleDown ->
                next.withBuilt(ended.spec())
                        .withUnknownNodes(NodeSets.minus(unknownNodesAfter(memory, ended), ended.nodes()));
            case CheckUpgrade ->
                next.withChanges(
                        next.unfinished().withCheckedVersion(ended.spec().kubeVersion()));
            case UpgradeMaster, UpgradeNodes -> finished(withUpgradeBegun(next, ended), ended);
            case AddMaster, RemoveMaster -> finished(next.withBuilt(ended.spec()), ended);
            case Renew -> next;
        };
    }

    /** Records that the attempt did an unknown part of its work, so the state of its hosts is unknown. */
    static ClusterMemory afterPartialWork(ClusterMemory memory, JobAttempt ended) {
        return switch (ended.operation()) {
            case Create -> memory.withTried(ended.spec()).withUnknownNodes(unknownNodesAfter(memory, ended));
            case ScaleUp, ScaleDown -> memory.withUnknownNodes(NodeSets.plus(memory.unknownNodes(), ended.nodes()));
            case UpgradeMaster, UpgradeNodes -> withUpgradeBegun(memory, ended);
            case AddMaster, RemoveMaster ->
                memory.withChanges(memory.unfinished()
                        .withUnknownMasters(NodeSets.plus(memory.unfinished().unknownMasters(), ended.nodes())));
            case Delete, CheckUpgrade, Renew -> memory;
        };
    }

    private static ClusterMemory finished(ClusterMemory memory, JobAttempt ended) {
        return memory.withChanges(memory.unfinished().without(ended.nodes()));
    }

    /**
     * Once a Job has worked on the first master there is no way back. So the new version becomes the cluster's, and every
     * host counts as outdated until its own Job has succeeded.
     */
    private static ClusterMemory withUpgradeBegun(ClusterMemory memory, JobAttempt ended) {
        ClusterSpec built = requireNonNull(memory.built());
        String version = ended.spec().kubeVersion();
        return KubeVersion.parse(version).equals(KubeVersion.parse(built.kubeVersion()))
                ? memory
                : memory.withBuilt(built.withVersion(version))
                        .withChanges(memory.unfinished()
                                .withCheckedVersion("")
                                .withOutdatedHosts(NodeSets.plus(built.hosts(), memory.unknownNodes())));
    }

    /**
     * Returns the unknown nodes after an attempt. After a create, they include each host that an earlier failed create
     * listed and this create does not.
     */
    private static List<ClusterNode> unknownNodesAfter(ClusterMemory memory, JobAttempt ended) {
        ClusterSpec tried = memory.tried();
        return tried == null || ended.operation() != ClusterOperation.Create
                ? memory.unknownNodes()
                : NodeSets.minus(
                        NodeSets.plus(memory.unknownNodes(), tried.hosts()),
                        ended.spec().hosts());
    }
}

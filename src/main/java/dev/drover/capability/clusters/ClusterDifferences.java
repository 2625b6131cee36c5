package dev.drover.capability.clusters;

import dev.drover.component.model.connection.IpRange;
import java.util.List;
import java.util.Optional;

/**
 * Compares a cluster that has been built with its spec, and lists the work that can be done now.
 *
 * @param built the cluster as its Jobs have left it
 * @param correctsInheritedSpec whether the built spec is invalid, which it can be only if Drover took the cluster over.
 *     An edit of such a spec corrects the description, and changes neither the version nor the masters.
 */
record ClusterDifferences(ClusterMemory memory, ClusterSpec built, ClusterSpec spec, boolean correctsInheritedSpec) {

    ClusterDifferences(ClusterMemory memory, ClusterSpec built, ClusterSpec spec) {
        this(memory, built, spec, ClusterSpecValidator.errors(built).isPresent());
    }

    /** Returns the comparison; empty if no create has succeeded. */
    static Optional<ClusterDifferences> of(ClusterMemory memory, ClusterSpec spec) {
        return Optional.ofNullable(memory.built()).map(built -> new ClusterDifferences(memory, built, spec));
    }

    /** Tells whether the spec asks for a version to which no upgrade has begun. */
    boolean versionDiffers() {
        return KubeVersion.parse(spec.kubeVersion())
                        .filter(desired -> KubeVersion.parse(built.kubeVersion())
                                .filter(desired::isMetBy)
                                .isEmpty())
                        .isPresent()
                && !correctsInheritedSpec();
    }

    boolean mastersDiffer() {
        return !joiningMasters().isEmpty() || !leavingMasters().isEmpty();
    }

    boolean nodesDiffer() {
        return !joiningNodes().isEmpty() || !leavingNodes().isEmpty();
    }

    boolean any() {
        return versionDiffers() || mastersDiffer() || nodesDiffer() || upgradeUnderWay();
    }

    boolean upgradeUnderWay() {
        return !outdatedMasters().isEmpty() || !outdatedNodes().isEmpty();
    }

    /** Returns the masters that still need the spec's version. */
    List<ClusterNode> outdatedMasters() {
        return versionDiffers()
                ? built.masterList()
                : NodeSets.common(built.masterList(), memory.unfinished().outdatedHosts());
    }

    /** Returns the other hosts that still need the spec's version. */
    List<ClusterNode> outdatedNodes() {
        List<ClusterNode> workers = NodeSets.minus(built.nodeList(), built.masterList());
        return versionDiffers()
                ? workers
                : NodeSets.common(workers, memory.unfinished().outdatedHosts());
    }

    /** Returns the masters that can be added now. A master cannot join while the others differ in their version. */
    List<ClusterNode> mastersToAdd() {
        return outdatedMasters().isEmpty() ? joiningMasters() : List.of();
    }

    /** Returns the masters that can be removed now, which leaves out the only master that is known to work. */
    List<ClusterNode> mastersToRemove() {
        return knownMasters().size() > 1 ? leavingMasters() : NodeSets.minus(leavingMasters(), knownMasters());
    }

    /** Returns the masters that the spec no longer lists. Those on which a Job has failed come first. */
    List<ClusterNode> leavingMasters() {
        return correctsInheritedSpec()
                ? List.of()
                : NodeSets.minus(NodeSets.plus(unknownMasters(), built.masterList()), spec.masterList());
    }

    /** Returns the spec's masters that are not known to be in the cluster. Those on which a Job has failed come first. */
    List<ClusterNode> joiningMasters() {
        return correctsInheritedSpec()
                ? List.of()
                : NodeSets.plus(
                        NodeSets.common(unknownMasters(), spec.masterList()),
                        NodeSets.minus(spec.masterList(), knownMasters()));
    }

    /** Returns the nodes of the spec that are not known to be in the cluster. */
    List<ClusterNode> joiningNodes() {
        return NodeSets.minus(spec.nodeList(), NodeSets.minus(built.nodeList(), memory.unknownNodes()));
    }

    List<ClusterNode> leavingNodes() {
        return NodeSets.minus(built.nodeList(), spec.nodeList()).stream()
                .filter(node -> IpRange.parse(node.ip()).isPresent())
                .toList();
    }

    List<ClusterNode> unknownMasters() {
        return memory.unfinished().unknownMasters();
    }

    private List<ClusterNode> knownMasters() {
        return NodeSets.minus(built.masterList(), unknownMasters());
    }
}

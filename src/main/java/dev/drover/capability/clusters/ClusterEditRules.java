package dev.drover.capability.clusters;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Decides whether Jobs can turn a cluster that has been built into the cluster that its spec describes. */
final class ClusterEditRules {

    private static final Map<String, Function<ClusterSpec, String>> FIXED_FIELDS = new TreeMap<>(Map.of(
            "clusterType", ClusterSpec::type,
            "podCIDR", ClusterSpec::podCIDR,
            "serviceCIDR", ClusterSpec::serviceCIDR,
            "externalLoadBalancer", ClusterSpec::externalLoadBalancer));

    private final ClusterDifferences differences;
    private final ClusterSpec built;
    private final ClusterSpec desired;

    private ClusterEditRules(ClusterDifferences differences) {
        this.differences = differences;
        this.built = differences.built();
        this.desired = differences.spec();
    }

    /**
     * Says why the edit is refused, and what to do; empty if Jobs can apply it.
     *
     * @param runningVersion the version that the cluster's API server last reported; "" if it has never answered
     */
    static Optional<String> refusal(ClusterDifferences differences, String runningVersion) {
        ClusterEditRules rules = new ClusterEditRules(differences);
        return differences.correctsInheritedSpec()
                ? rules.changedRole()
                : rules.changedFixedFields()
                        .or(rules::unsupportedMasters)
                        .or(rules::changedRole)
                        .or(rules::interruptedUpgrade)
                        .or(() -> rules.unsupportedVersion(runningVersion))
                        .or(rules::unconfirmedEdit);
    }

    private Optional<String> changedFixedFields() {
        List<String> changed = new ArrayList<>();
        FIXED_FIELDS.forEach((field, value) -> {
            if (!value.apply(built).equals(value.apply(desired))) {
                changed.add("%s to \"%s\"".formatted(field, value.apply(built)));
            }
        });
        if (!built.etcdRunsOnMasters() && !NodeSets.same(built.etcdList(), desired.etcdList())) {
            changed.add("etcdList to [%s]".formatted(NodeSets.joined(built.etcdList())));
        }
        return refuseIf(
                !changed.isEmpty(),
                "of a cluster that exists, only the version, the masters and the nodes can change. Restore "
                        + String.join(", ", changed));
    }

    private Optional<String> unsupportedMasters() {
        String restore = "Restore masterList to [%s]".formatted(NodeSets.joined(built.masterList()));
        return refuseIf(
                        differences.mastersDiffer()
                                && built.externalLoadBalancer().isEmpty(),
                        "the masters cannot change, because the cluster has no externalLoadBalancer, and its nodes know only a master's own address. "
                                + restore)
                .or(() -> refuseIf(
                        built.etcdRunsOnMasters() && !desired.etcdRunsOnMasters(),
                        "etcd runs on the masters. Set etcdList to [%s]"
                                .formatted(NodeSets.joined(desired.masterList()))))
                .or(() -> refuseIf(
                        differences.mastersDiffer() && differences.versionDiffers(),
                        "the version and the masters cannot change at once. Restore kubeVersion to \"%s\" until the masters have changed"
                                .formatted(built.kubeVersion())));
    }

    /** A host is reset when it leaves a list, so it must leave all lists, and can come back in another role later. */
    private Optional<String> changedRole() {
        List<ClusterNode> keptNodes =
                NodeSets.common(NodeSets.minus(built.nodeList(), desired.nodeList()), desired.hosts());
        List<ClusterNode> promoted = NodeSets.common(
                NodeSets.minus(differences.joiningMasters(), built.masterList()),
                NodeSets.plus(built.nodeList(), differences.memory().unknownNodes()));
        List<ClusterNode> changing =
                NodeSets.plus(promoted, NodeSets.common(differences.leavingMasters(), desired.hosts()));
        return refuseIf(
                        !changing.isEmpty(),
                        "%s cannot change its role in one edit. Remove it from every list first, and add it again once it has been reset"
                                .formatted(NodeSets.joined(changing)))
                .or(() -> refuseIf(
                        !keptNodes.isEmpty(),
                        "removing the node %s would reset a master or an etcd host. Put it back in nodeList"
                                .formatted(NodeSets.joined(keptNodes))));
    }

    /** An upgrade that has begun may move on to a later patch, which may be what fixes it, but to nothing else. */
    private Optional<String> interruptedUpgrade() {
        boolean begun = !NodeSets.common(
                        built.hosts(), differences.memory().unfinished().outdatedHosts())
                .isEmpty();
        Optional<KubeVersion> target = KubeVersion.parse(built.kubeVersion()).filter(version -> begun);
        return target.filter(version -> KubeVersion.parse(desired.kubeVersion())
                        .filter(next -> next.hasPatch()
                                && next.minorRelease().equals(version.minorRelease())
                                && !next.isBefore(version))
                        .isEmpty())
                .map(version -> "the upgrade to %s has begun, and must end first. Restore kubeVersion to \"%s\""
                        .formatted(version, built.kubeVersion()));
    }

    /** Applies the rules of version skew that need no host. The provisioner's precheck applies the others. */
    private Optional<String> unsupportedVersion(String runningVersion) {
        if (!differences.versionDiffers()) {
            return Optional.empty();
        }
        KubeVersion target = KubeVersion.parse(desired.kubeVersion()).orElseThrow();
        // The cluster is ahead of the built spec if someone has upgraded it by hand.
        return Stream.of(built.kubeVersion(), runningVersion)
                .flatMap(text -> KubeVersion.parse(text).stream())
                .max(KubeVersion.BY_NUMBERS)
                .flatMap(current -> refuseIf(
                                target.isBefore(current),
                                "Kubernetes cannot be downgraded from %s to %s. Set kubeVersion to \"%s\""
                                        .formatted(current, target, current))
                        .or(() -> refuseIf(
                                current.nextMinorRelease().isBefore(target),
                                "an upgrade from %s to %s would skip a minor version. Go to a release of %s first"
                                        .formatted(current, target, current.nextMinorRelease()))))
                .or(() -> refuseIf(
                        !target.hasPatch(),
                        "an upgrade needs the whole version. Add the patch number to kubeVersion, as in \"%s.0\""
                                .formatted(target.minorRelease())));
    }

    private Optional<String> unconfirmedEdit() {
        return refuseIf(
                !differences.memory().unfinished().unconfirmedEdit().isEmpty(),
                "when Drover found the cluster, the spec already differed from the applied kubeVersion \"%s\" and masterList [%s]. Restore them, or set drover.dev/retry to apply the spec"
                        .formatted(built.kubeVersion(), NodeSets.joined(built.masterList())));
    }

    private static Optional<String> refuseIf(boolean refused, String message) {
        return refused ? Optional.of(message) : Optional.empty();
    }
}

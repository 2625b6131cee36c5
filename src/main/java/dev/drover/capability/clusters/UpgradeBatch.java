package dev.drover.capability.clusters;

import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This record holds the hosts of an upgrade's next Job. A route chooses the order and the size. That the masters come
 * first, and one at a time, is not a choice: a kubelet may not be newer than an API server, and etcd needs its quorum.
 */
record UpgradeBatch(ClusterOperation operation, List<ClusterNode> hosts) {

    private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,3})(%?)");

    /**
     * Takes the next batch.
     *
     * @param order addresses; the hosts that it leaves out come last
     * @param size a number of nodes, or a percentage of all nodes
     */
    static UpgradeBatch next(ClusterDifferences differences, List<String> order, String size) {
        int nodes = nodesInBatch(size, differences.built().nodeList().size());
        return differences.outdatedMasters().isEmpty()
                ? new UpgradeBatch(ClusterOperation.UpgradeNodes, first(nodes, differences.outdatedNodes(), order))
                : new UpgradeBatch(ClusterOperation.UpgradeMaster, first(1, differences.outdatedMasters(), order));
    }

    private static List<ClusterNode> first(int count, List<ClusterNode> outdated, List<String> order) {
        return NodeSets.plus(NodeSets.common(NodeSets.of(order), outdated), outdated).stream()
                .limit(count)
                .toList();
    }

    private static int nodesInBatch(String size, int allNodes) {
        Matcher parts = SIZE.matcher(size.strip());
        if (!parts.matches()) {
            throw new DroverException(
                    "cluster-upgrade-policy set batchSize to \"%s\". It must be a number of nodes or a percentage, such as 2 or 10%%."
                            .formatted(size));
        }
        int number = Integer.parseInt(parts.group(1));
        return parts.group(2).isEmpty() ? number : Math.max(1, allNodes * number / 100);
    }
}

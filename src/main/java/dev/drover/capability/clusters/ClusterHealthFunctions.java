package dev.drover.capability.clusters;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the pure functions that say how a built cluster is doing, from its own API server and its kubeconfig. Routes know
 * it as the bean {@code clusterHealth}.
 */
public final class ClusterHealthFunctions {

    /** This record holds the status fields that count the cluster's nodes. A null value removes its field. */
    public record NodeCounts(
            @Nullable Integer nodes, @Nullable Integer readyNodes) {}

    /**
     * This record lists the changes of masters that can be made now, by address.
     *
     * @param toRemoveAndDown those of {@code toRemove} whose Node is not Ready, or on which a Job has failed
     */
    public record MasterChanges(List<String> toAdd, List<String> toRemove, List<String> toRemoveAndDown) {}

    /** Returns the cluster's kubeconfig, and fails if Drover will not connect with it. */
    public Kubeconfig kubeconfig(ObservedCluster seen) {
        try {
            return Kubeconfig.parseUsable(seen.kubeconfigText());
        } catch (DroverException e) {
            throw new DroverException(
                    "The kubeconfig in the Secret %s %s.".formatted(seen.cluster.kubeconfigName(), e.getMessage()));
        }
    }

    /** Counts the Nodes, which are null if the cluster has not answered. */
    public NodeCounts countNodes(@Nullable List<KubeObject> nodes) {
        return nodes == null
                ? new NodeCounts(null, null)
                : new NodeCounts(nodes.size(), (int)
                        nodes.stream().filter(ClusterHealthFunctions::isReady).count());
    }

    public ClusterCertificates certificates(ObservedCluster seen) {
        return ClusterCertificates.of(seen);
    }

    /** Lists the changes of masters, given the Nodes, which are null if the cluster has not answered. */
    public MasterChanges masterChanges(ObservedCluster seen, @Nullable List<KubeObject> nodes) {
        ClusterDifferences differences = seen.differences().orElseThrow();
        List<ClusterNode> leaving = differences.mastersToRemove();
        List<ClusterNode> notReady = nodes == null ? List.of() : NodeSets.minus(leaving, readyHosts(nodes));
        List<ClusterNode> down = NodeSets.common(leaving, NodeSets.plus(differences.unknownMasters(), notReady));
        return new MasterChanges(
                NodeSets.addresses(differences.mastersToAdd()),
                NodeSets.addresses(NodeSets.plus(down, leaving)),
                NodeSets.addresses(down));
    }

    private static List<ClusterNode> readyHosts(List<KubeObject> nodes) {
        return NodeSets.of(nodes.stream()
                .filter(ClusterHealthFunctions::isReady)
                .flatMap(node -> Json.array(node.at("status", "addresses")).stream())
                .map(address -> KubeObject.of(Json.object(address)).text("address"))
                .toList());
    }

    private static boolean isReady(KubeObject node) {
        return node.condition("Ready").text("status").equals("True");
    }
}

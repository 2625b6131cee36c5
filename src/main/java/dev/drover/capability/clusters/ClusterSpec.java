package dev.drover.capability.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * This record holds {@code spec.cluster} without its credentials, so that a copy can be stored anywhere. A text field
 * that is not set is "".
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record ClusterSpec(
        String clusterType,
        String deployMode,
        @JsonProperty("timeout_mins") String timeoutMins,
        String podCIDR,
        String serviceCIDR,
        String externalLoadBalancer,
        String region,
        String kubeVersion,
        String imagesRegistry,
        List<ClusterNode> masterList,
        List<ClusterNode> nodeList,
        List<ClusterNode> etcdList) {

    static final String ANNOTATION = "app.kubernetes.io/spec";

    ClusterSpec {
        masterList = NodeSets.distinct(masterList.stream().filter(Objects::nonNull));
        nodeList = NodeSets.distinct(nodeList.stream().filter(Objects::nonNull));
        etcdList = NodeSets.distinct(etcdList.stream().filter(Objects::nonNull));
    }

    static ClusterSpec of(KubeObject resource) {
        return Json.convert(resource.object("spec", "cluster"), ClusterSpec.class);
    }

    /** Reads the last applied spec from the annotation; empty if the annotation is missing or cannot be read. */
    static Optional<ClusterSpec> ofAnnotation(KubeObject resource) {
        try {
            Object spec = Json.parse(resource.annotation(ANNOTATION).getBytes(UTF_8), Object.class);
            return Optional.of(of(KubeObject.of(Map.of("spec", Json.object(spec)))))
                    .filter(applied -> !applied.masterList.isEmpty());
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    String annotation() {
        return Json.text(Map.of("cluster", this, "addons", Map.of()));
    }

    String type() {
        return clusterType.isEmpty() ? "kubernetes" : clusterType;
    }

    String regionOrDefault() {
        return region.isEmpty() ? "default" : region;
    }

    /** Returns {@code timeout_mins}; empty if it is not set, or is not a positive number of minutes under a week. */
    Optional<Duration> timeout() {
        return Optional.of(timeoutMins)
                // Accept whole or decimal minutes, such as 10 or 0.5.
                .filter(text -> text.matches("\\d{1,5}(\\.\\d{1,3})?"))
                .map(text -> Duration.ofSeconds(Math.round(Double.parseDouble(text) * 60)))
                .filter(timeout -> !timeout.isZero() && timeout.toDays() < 7);
    }

    List<ClusterNode> hosts() {
        return NodeSets.plus(NodeSets.plus(masterList, etcdList), nodeList);
    }

    ClusterSpec withTimeoutOf(ClusterSpec other) {
        return new ClusterSpec(
                clusterType,
                deployMode,
                other.timeoutMins,
                podCIDR,
                serviceCIDR,
                externalLoadBalancer,
                region,
                kubeVersion,
                imagesRegistry,
                masterList,
                nodeList,
                etcdList);
    }

    /** Tells whether {@code etcdList} names exactly the masters. */
    boolean etcdRunsOnMasters() {
        return NodeSets.same(etcdList, masterList);
    }

    ClusterSpec withNodes(List<ClusterNode> nodes) {
        return with(kubeVersion, masterList, nodes, etcdList);
    }

    ClusterSpec withVersion(String version) {
        return with(version, masterList, nodeList, etcdList);
    }

    /** Replaces the masters. If etcd runs on them it follows, and a master that leaves is no longer a node either. */
    ClusterSpec withMasters(List<ClusterNode> masters) {
        return with(
                kubeVersion,
                masters,
                NodeSets.minus(nodeList, NodeSets.minus(masterList, masters)),
                etcdRunsOnMasters() ? masters : etcdList);
    }

    ClusterSpec withHostsAndVersionOf(ClusterSpec other) {
        return with(other.kubeVersion, other.masterList, other.nodeList, other.etcdList);
    }

    private ClusterSpec with(
            String version, List<ClusterNode> masters, List<ClusterNode> nodes, List<ClusterNode> etcds) {
        return new ClusterSpec(
                clusterType,
                deployMode,
                timeoutMins,
                podCIDR,
                serviceCIDR,
                externalLoadBalancer,
                region,
                version,
                imagesRegistry,
                masters,
                nodes,
                etcds);
    }
}

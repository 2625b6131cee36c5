package dev.drover.capability.clusters;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Provides set operations on lists of hosts, and keeps the order of the lists. An address counts once, whatever its
 * spelling and its role.
 */
final class NodeSets {
    private NodeSets() {}

    static List<ClusterNode> distinct(Stream<ClusterNode> nodes) {
        Set<Object> seen = new HashSet<>();
        return nodes.filter(node -> seen.add(node.identity())).toList();
    }

    static List<ClusterNode> plus(List<ClusterNode> some, List<ClusterNode> more) {
        return distinct(Stream.concat(some.stream(), more.stream()));
    }

    static List<ClusterNode> minus(List<ClusterNode> some, List<ClusterNode> others) {
        Set<Object> gone = others.stream().map(ClusterNode::identity).collect(Collectors.toSet());
        return some.stream().filter(node -> !gone.contains(node.identity())).toList();
    }

    static List<ClusterNode> common(List<ClusterNode> some, List<ClusterNode> others) {
        return minus(some, minus(some, others));
    }

    static boolean same(List<ClusterNode> some, List<ClusterNode> others) {
        return minus(some, others).isEmpty() && minus(others, some).isEmpty();
    }

    static String joined(List<ClusterNode> nodes) {
        return nodes.stream().map(ClusterNode::ip).collect(joining(","));
    }

    static List<ClusterNode> of(List<String> addresses) {
        return distinct(addresses.stream().map(address -> new ClusterNode(address, /* role= */ "")));
    }

    static List<String> addresses(List<ClusterNode> nodes) {
        return nodes.stream().map(ClusterNode::ip).toList();
    }
}

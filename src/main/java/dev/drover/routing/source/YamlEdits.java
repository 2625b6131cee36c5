package dev.drover.routing.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Makes changed copies of YAML trees. A copy keeps the file and line of each node, and a new node takes those of the
 * node that it stands for, so that errors point to what the author wrote.
 */
final class YamlEdits {

    private YamlEdits() {}

    /** Returns a field with a text, at the location of another node. */
    static YamlNode text(String key, String value, YamlNode at) {
        Optional<Mark> mark = markOf(at);
        return new YamlNode(
                key, new ScalarNode(Tag.STR, true, value, ScalarStyle.DOUBLE_QUOTED, mark, mark), at.location());
    }

    static YamlNode mapping(String key, List<YamlNode> fields, YamlNode at) {
        return withFields(new YamlNode(key, text(key, "", at).node(), at.location()), fields);
    }

    static YamlNode list(String key, List<YamlNode> items, YamlNode at) {
        return withItems(new YamlNode(key, at.node(), at.location()), items);
    }

    static YamlNode renamed(YamlNode field, String key) {
        return new YamlNode(key, field.node(), field.location());
    }

    static YamlNode withText(YamlNode scalar, String value) {
        Node old = scalar.node();
        return new YamlNode(
                scalar.key(),
                new ScalarNode(Tag.STR, true, value, ScalarStyle.DOUBLE_QUOTED, old.getStartMark(), old.getEndMark()),
                scalar.location());
    }

    static YamlNode withFields(YamlNode mapping, List<YamlNode> fields) {
        List<NodeTuple> tuples = fields.stream()
                .map(field -> new NodeTuple(text("", field.key(), field).node(), field.node()))
                .collect(Collectors.toCollection(ArrayList::new));
        Node old = mapping.node();
        return new YamlNode(
                mapping.key(),
                new MappingNode(Tag.MAP, true, tuples, FlowStyle.AUTO, old.getStartMark(), old.getEndMark()),
                mapping.location());
    }

    static YamlNode withItems(YamlNode list, List<YamlNode> items) {
        List<Node> nodes = items.stream().map(YamlNode::node).toList();
        Node old = list.node();
        return new YamlNode(
                list.key(),
                new SequenceNode(Tag.SEQ, true, nodes, FlowStyle.AUTO, old.getStartMark(), old.getEndMark()),
                list.location());
    }

    /** Adds a field to a mapping, or replaces the field with the same key. */
    static YamlNode with(YamlNode mapping, YamlNode field) {
        return withFields(
                mapping,
                mapping.get(field.key()).isPresent()
                        ? mapping.fields().stream()
                                .map(old -> old.key().equals(field.key()) ? field : old)
                                .toList()
                        : Stream.concat(Stream.of(field), mapping.fields().stream())
                                .toList());
    }

    static YamlNode without(YamlNode mapping, String... keys) {
        return withFields(
                mapping,
                mapping.fields().stream()
                        .filter(field -> !List.of(keys).contains(field.key()))
                        .toList());
    }

    /** Gives a step that names an endpoint another URI, and drops its {@code parameters}. */
    static YamlNode withUri(YamlNode step, String uri) {
        return step.isScalar()
                ? withText(step, uri)
                : with(without(step, "parameters"), withText(step.get("uri").orElseThrow(), uri));
    }

    /** Applies a change to each field or item of a node. Returns the node itself if nothing changes. */
    static YamlNode mapChildren(YamlNode node, UnaryOperator<YamlNode> change) {
        List<YamlNode> before = node.isList() ? node.items() : node.fields();
        List<YamlNode> after = before.stream().map(change).toList();
        if (after.equals(before)) {
            return node;
        }
        return node.isList() ? withItems(node, after) : withFields(node, after);
    }

    /** Applies a change to each step of a tree that names an endpoint, from the innermost step outwards. */
    static YamlNode mapEndpoints(YamlNode tree, BiFunction<YamlNode, EndpointUri, YamlNode> change) {
        if (EndpointUri.DATA_KEYS.contains(tree.key())) {
            return tree;
        }
        YamlNode changed = mapChildren(tree, child -> mapEndpoints(child, change));
        return EndpointUri.of(changed).map(uri -> change.apply(changed, uri)).orElse(changed);
    }

    private static Optional<Mark> markOf(YamlNode node) {
        SourceLocation location = node.location();
        return Optional.of(new Mark(location.file(), 0, location.line() - 1, 0, new int[0], 0));
    }
}

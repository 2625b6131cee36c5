package dev.drover.capability.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * This record holds a CloudFormation template's text and the parameters that it declares. CloudFormation rejects a
 * request with a parameter that is not declared.
 *
 * @param url the URL of the template's copy in S3, or "" to send the text inline
 */
record StackTemplate(String text, Map<String, ParameterConstraints> declared, String url) {
    static final int MAX_INLINE_BYTES = 51_200;

    /** The template of a kind whose resources each name their own. */
    static final StackTemplate NONE = new StackTemplate("", Map.of(), "");

    /**
     * Parses a template in YAML or JSON. Only the node tree is read, so that short forms such as {@code !Ref} need not
     * be understood.
     */
    static StackTemplate parse(String text) {
        try {
            Map<String, Node> sections = fields(compose(text));
            if (!sections.containsKey("Resources")) {
                throw new DroverException("the template has no Resources");
            }
            Map<String, ParameterConstraints> declared = new HashMap<>();
            fields(sections.get("Parameters"))
                    .forEach((name, parameter) -> declared.put(name, constraints(fields(parameter))));
            return new StackTemplate(text, Map.copyOf(declared), "");
        } catch (YAMLException e) {
            String place = e instanceof MarkedYAMLException marked
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw new DroverException("the template is neither YAML nor JSON" + place);
        }
    }

    Set<String> parameters() {
        return declared.keySet();
    }

    boolean fitsInline() {
        return text.getBytes(UTF_8).length <= MAX_INLINE_BYTES;
    }

    boolean sameText(StackTemplate other) {
        return text.strip().equals(other.text.strip());
    }

    /** Returns the default of a parameter, or "" if the parameter has no default or is not declared. */
    String defaultOf(String parameter) {
        return Optional.ofNullable(declared.get(parameter))
                .map(ParameterConstraints::defaultValue)
                .orElse("");
    }

    /** Whether the template sets a property, which is given as {@code LOGICAL_ID.PROPERTY[.PROPERTY]}. */
    boolean sets(String property) {
        String[] path = property.split("\\.", -1);
        Node node = fields(fields(compose(text)).get("Resources")).get(path[0]);
        path[0] = "Properties";
        for (String key : path) {
            node = fields(node).get(key);
        }
        return path.length > 1 && node != null;
    }

    /** Whether the template has resources of the type, and all of them are retained when the stack is deleted. */
    boolean retains(String type) {
        List<MappingNode> resources = resources(compose(text), type);
        return !resources.isEmpty() && resources.stream().allMatch(StackTemplate::retained);
    }

    /**
     * Returns this template with {@code DeletionPolicy: Retain} on all resources of the type; empty if that would
     * change nothing.
     */
    Optional<StackTemplate> retaining(String type) {
        Node root = compose(text);
        List<MappingNode> unretained = resources(root, type).stream()
                .filter(resource -> !retained(resource))
                .toList();
        for (MappingNode resource : unretained) {
            resource.getValue().removeIf(field -> scalar(field.getKeyNode()).equals("DeletionPolicy"));
            resource.getValue().add(new NodeTuple(scalarNode("DeletionPolicy"), scalarNode("Retain")));
        }
        return unretained.isEmpty() ? Optional.empty() : Optional.of(rewritten(root));
    }

    /** Returns this template without the resources of the type; empty if it has no such resource. */
    Optional<StackTemplate> without(String type) {
        Node root = compose(text);
        return fields(root).get("Resources") instanceof MappingNode all
                        && all.getValue().removeIf(resource -> isOfType(resource.getValueNode(), type))
                ? Optional.of(rewritten(root))
                : Optional.empty();
    }

    /** Returns the names of the NoEcho parameters. Every parameter that comes from a Secret is among them. */
    List<String> hiddenParameters() {
        return declared.entrySet().stream()
                .filter(parameter -> parameter.getValue().noEcho())
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** Whether the template calls a macro, at its top or anywhere inside. */
    boolean hasTransform() {
        Node root = compose(text);
        return fields(root).containsKey("Transform")
                || callsTransform(root, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    /** Each node is visited once, since aliases can make a short text refer to a node very often. */
    private static boolean callsTransform(Node node, Set<Node> visited) {
        if (!visited.add(node)) {
            return false;
        }
        Stream<Node> children = node instanceof MappingNode mapping
                ? mapping.getValue().stream().flatMap(field -> Stream.of(field.getKeyNode(), field.getValueNode()))
                : node instanceof SequenceNode list ? list.getValue().stream() : Stream.empty();
        return node.getTag().getValue().equals("!Transform")
                || scalar(node).equals("Fn::Transform")
                || children.anyMatch(child -> callsTransform(child, visited));
    }

    /** Returns this template with items added to a list, which is given as {@code LOGICAL_ID.PROPERTY[.PROPERTY]}. */
    StackTemplate withItems(String property, List<?> items) {
        Node root = compose(text);
        String[] path = property.split("\\.", -1);
        Node parent = fields(fields(root).get("Resources")).get(path[0]);
        path[0] = "Properties";
        for (int i = 0; i < path.length && parent instanceof MappingNode mapping; i++) {
            if (!fields(mapping).containsKey(path[i])) {
                mapping.getValue()
                        .add(new NodeTuple(scalarNode(path[i]), nodeOf(i < path.length - 1 ? Map.of() : List.of())));
            }
            parent = fields(mapping).get(path[i]);
        }
        addItems(parent, items, property);
        return rewritten(root);
    }

    /** Adds the items to a list, or to both lists between which an Fn::If chooses. */
    private static void addItems(@Nullable Node node, List<?> items, String property) {
        Node choice = node != null && node.getTag().getValue().equals("!If")
                ? node
                : fields(node).get("Fn::If");
        if (choice instanceof SequenceNode branches) {
            branches.getValue().stream().skip(1).forEach(branch -> addItems(branch, items, property));
        } else if (node instanceof SequenceNode list && list.getTag().equals(Tag.SEQ)) {
            items.forEach(item -> list.getValue().add(nodeOf(item)));
        } else {
            throw new DroverException("the template has no place for " + property);
        }
    }

    /** Returns CloudFormation's type of a resource, or "" if the template has no such resource. */
    String typeOf(String resource) {
        return scalar(fields(fields(fields(compose(text)).get("Resources")).get(resource))
                .get("Type"));
    }

    /**
     * Returns a template that has this template's parameters and conditions, and one of its resources with only the
     * given properties. That resource is retained, and the parameters and resources of {@code base} are added.
     */
    StackTemplate reducedTo(String resource, List<String> properties, StackTemplate base) {
        Node root = compose(text);
        keepOnly(root, List.of("Parameters", "Conditions", "Resources"));
        Node resources = fields(root).get("Resources");
        keepOnly(resources, List.of(resource));
        Node kept = fields(resources).get(resource);
        keepOnly(kept, List.of("Type", "Properties"));
        keepOnly(fields(kept).get("Properties"), properties);
        addFields(kept, nodeOf(Map.of("DeletionPolicy", "Retain", "UpdateReplacePolicy", "Retain")));
        fields(compose(base.text))
                .forEach((section, entries) -> addFields(fields(root).get(section), entries));
        return rewritten(root);
    }

    private static void keepOnly(@Nullable Node node, List<String> keys) {
        if (node instanceof MappingNode mapping) {
            mapping.getValue().removeIf(field -> !keys.contains(scalar(field.getKeyNode())));
        }
    }

    private static void addFields(@Nullable Node node, Node more) {
        if (node instanceof MappingNode mapping && more instanceof MappingNode added) {
            mapping.getValue().addAll(added.getValue());
        }
    }

    /** Going through JSON quotes every text, so that CloudFormation cannot read a text as a number or a date. */
    private static Node nodeOf(Object tree) {
        return new Yaml().compose(new StringReader(Json.text(tree)));
    }

    private StackTemplate rewritten(Node root) {
        // The output is YAML, so it must not start with a brace, or CloudFormation would parse it as JSON.
        ((MappingNode) root).setFlowStyle(DumperOptions.FlowStyle.BLOCK);
        StringWriter written = new StringWriter();
        new Yaml().serialize(root, written);
        return new StackTemplate(written.toString(), declared, "");
    }

    private static Node compose(String text) {
        // JSON may be indented with tabs, which the YAML parser rejects.
        return new Yaml()
                .compose(new StringReader(text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text));
    }

    private static List<MappingNode> resources(Node root, String type) {
        return fields(fields(root).get("Resources")).values().stream()
                .filter(resource -> isOfType(resource, type))
                .map(MappingNode.class::cast)
                .toList();
    }

    private static boolean isOfType(Node resource, String type) {
        return resource instanceof MappingNode
                && scalar(fields(resource).get("Type")).equals(type);
    }

    private static boolean retained(Node resource) {
        return scalar(fields(resource).get("DeletionPolicy")).startsWith("Retain");
    }

    private static Node scalarNode(String text) {
        return new ScalarNode(Tag.STR, text, null, null, DumperOptions.ScalarStyle.PLAIN);
    }

    private static ParameterConstraints constraints(Map<String, Node> parameter) {
        List<String> allowed = scalar(parameter.get("Type")).equals("String")
                        && parameter.get("AllowedValues") instanceof SequenceNode values
                ? values.getValue().stream().map(StackTemplate::scalar).toList()
                : List.of();
        return new ParameterConstraints(
                allowed,
                scalar(parameter.get("MinValue")),
                scalar(parameter.get("MaxValue")),
                scalar(parameter.get("Default")),
                !parameter.containsKey("Default"),
                scalar(parameter.get("NoEcho")).equalsIgnoreCase("true"));
    }

    private static String scalar(@Nullable Node node) {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    private static Map<String, Node> fields(@Nullable Node node) {
        Map<String, Node> fields = new HashMap<>();
        if (node instanceof MappingNode mapping) {
            mapping.getValue().forEach(field -> fields.put(scalar(field.getKeyNode()), field.getValueNode()));
        }
        return fields;
    }
}

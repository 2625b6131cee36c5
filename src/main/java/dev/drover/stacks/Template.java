package dev.drover.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.Problem;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A template's text, and the parameters that it declares. CloudFormation refuses any other.
 *
 * @param url where a copy is in S3; empty to send the text itself
 */
record Template(String text, Map<String, Bounds> declared, String url) {
    static final int MAX_INLINE_BYTES = 51_200;

    /** Reads only the structure, so that short forms such as {@code !Ref} need no meaning. */
    static Template parse(String text) {
        try {
            // JSON may be indented with tabs, which YAML may not.
            Map<String, Node> sections = fields(new Yaml()
                    .compose(new StringReader(text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text)));
            if (!sections.containsKey("Resources")) {
                throw new Problem("the template has no Resources");
            }
            Map<String, Bounds> declared = new HashMap<>();
            fields(sections.get("Parameters"))
                    .forEach((name, parameter) -> declared.put(name, bounds(fields(parameter))));
            return new Template(text, Map.copyOf(declared), "");
        } catch (YAMLException e) {
            String place = e instanceof MarkedYAMLException marked
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw new Problem("the template is neither YAML nor JSON" + place);
        }
    }

    Set<String> parameters() {
        return declared.keySet();
    }

    boolean fitsInline() {
        return text.getBytes(UTF_8).length <= MAX_INLINE_BYTES;
    }

    private static Bounds bounds(Map<String, Node> parameter) {
        List<String> allowed = scalar(parameter.get("Type")).equals("String")
                        && parameter.get("AllowedValues") instanceof SequenceNode values
                ? values.getValue().stream().map(Template::scalar).toList()
                : List.of();
        return new Bounds(allowed, scalar(parameter.get("MinValue")), scalar(parameter.get("MaxValue")));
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

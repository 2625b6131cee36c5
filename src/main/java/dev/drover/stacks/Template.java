package dev.drover.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.Problem;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;

/**
 * A template's text, and the parameters that it declares. CloudFormation refuses any other.
 *
 * @param url where a copy is in S3; empty to send the text itself
 */
record Template(String text, Set<String> parameters, String url) {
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
            return new Template(
                    text, Set.copyOf(fields(sections.get("Parameters")).keySet()), "");
        } catch (YAMLException e) {
            String place = e instanceof MarkedYAMLException marked
                    ? " at line " + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw new Problem("the template is neither YAML nor JSON" + place);
        }
    }

    boolean fitsInline() {
        return text.getBytes(UTF_8).length <= MAX_INLINE_BYTES;
    }

    private static Map<String, Node> fields(@Nullable Node node) {
        Map<String, Node> fields = new HashMap<>();
        if (node instanceof MappingNode mapping) {
            mapping.getValue()
                    .forEach(field -> fields.put(
                            field.getKeyNode() instanceof ScalarNode key ? key.getValue() : "", field.getValueNode()));
        }
        return fields;
    }
}

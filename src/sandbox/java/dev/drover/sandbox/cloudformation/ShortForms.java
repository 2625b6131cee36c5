package dev.drover.sandbox.cloudformation;

import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.constructor.AbstractConstruct;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Reads YAML in which intrinsic functions may have their short forms, such as {@code !Ref}, as the long forms. */
final class ShortForms extends SafeConstructor {
    ShortForms() {
        super(new LoaderOptions());
        yamlConstructors.put(null, new AbstractConstruct() {
            @Override
            public Object construct(Node node) {
                String name = node.getTag().getValue().substring(1);
                Object argument = node instanceof ScalarNode scalar
                        ? scalar.getValue()
                        : node instanceof SequenceNode list
                                ? constructSequence(list)
                                : constructMapping((MappingNode) node);
                return Map.of(List.of("Ref", "Condition").contains(name) ? name : "Fn::" + name, argument);
            }
        });
    }
}

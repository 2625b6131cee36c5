package dev.drover.component.model.object;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;

/** This class holds a manifest with named placeholders, which a {@link DataTemplate} fills in. */
public final class ObjectTemplate {
    private final String file;
    private final Map<String, Object> tree;

    /**
     * Parses the manifest and checks its placeholders.
     *
     * @param names the names of all values that {@link #fill} will be given
     */
    public ObjectTemplate(String file, String yaml, Set<String> names) {
        this.file = file;
        try {
            this.tree = Json.object(new Yaml().load(yaml));
        } catch (YAMLException e) {
            throw new DroverException("%s is not YAML: %s".formatted(file, DroverException.describe(e)), e);
        }
        if (!tree.containsKey("kind")) {
            throw new DroverException("%s is not a manifest: it has no kind.".formatted(file));
        }
        // A trial fill throws if the manifest has an unknown placeholder.
        fill(names.stream().collect(Collectors.toMap(name -> name, name -> "")));
    }

    /** Fills in each placeholder with the value that its function takes from the subject. */
    public <T> KubeObject fill(Map<String, Function<T, Object>> placeholders, T subject) {
        return fill(placeholders.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().apply(subject))));
    }

    public boolean uses(String placeholder) {
        return Json.text(tree).contains("${" + placeholder + "}");
    }

    public KubeObject fill(Map<String, Object> values) {
        return KubeObject.of(Json.object(new DataTemplate(name -> Optional.of(required(name, values))).fill(tree)));
    }

    private Object required(String name, Map<String, Object> values) {
        Object value = values.get(name);
        if (value == null) {
            throw new DroverException("%s has ${%s}, which is not one of: %s."
                    .formatted(file, name, String.join(", ", new TreeSet<>(values.keySet()))));
        }
        return value;
    }
}

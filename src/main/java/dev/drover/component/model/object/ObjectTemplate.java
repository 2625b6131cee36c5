package dev.drover.component.model.object;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * This class holds a manifest with placeholders of the form {@code ${name}} in its values. The manifest is parsed
 * before it is filled in, so no value can change the manifest's structure. A placeholder that is the whole of a YAML
 * value keeps the type of what is filled in, and {@code $${x}} stands for a literal {@code ${x}}.
 */
public final class ObjectTemplate {
    // Group 1 is the second $ of an escaped placeholder, and group 2 is the name.
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\$?)\\{([^}]*)}");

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
        return KubeObject.of(Json.object(filled(tree, values)));
    }

    private @Nullable Object filled(@Nullable Object node, Map<String, Object> values) {
        if (node instanceof Map) {
            Map<String, Object> copy = new LinkedHashMap<>();
            Json.object(node).forEach((key, value) -> copy.put(key, filled(value, values)));
            return copy;
        }
        if (node instanceof List<?> items) {
            return items.stream().map(item -> filled(item, values)).toList();
        }
        if (!(node instanceof String text)) {
            return node;
        }
        Matcher placeholder = PLACEHOLDER.matcher(text);
        return placeholder.matches()
                ? value(placeholder, values)
                : placeholder.replaceAll(
                        match -> Matcher.quoteReplacement(value(match, values).toString()));
    }

    private Object value(MatchResult placeholder, Map<String, Object> values) {
        Object value = placeholder.group(1).isEmpty()
                ? values.get(placeholder.group(2))
                : placeholder.group().substring(1);
        if (value == null) {
            throw new DroverException("%s has %s, which is not one of: %s."
                    .formatted(file, placeholder.group(), String.join(", ", new TreeSet<>(values.keySet()))));
        }
        return value;
    }
}

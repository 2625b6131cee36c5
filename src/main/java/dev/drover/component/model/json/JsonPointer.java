package dev.drover.component.model.json;

import dev.drover.component.model.DroverException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This record addresses one node of a JSON tree, as RFC 6901 does. A list's item is addressed by its index. */
public record JsonPointer(List<String> steps) {
    public static final JsonPointer ROOT = new JsonPointer(List.of());

    /**
     * Parses a pointer.
     *
     * @param field names the text in an error message
     */
    public static JsonPointer parse(String field, @Nullable String text) {
        // The pattern finds a tilde that does not begin one of the escapes ~0 and ~1.
        if (text == null || !(text.isEmpty() || text.startsWith("/")) || text.matches("(?s).*~(?![01]).*")) {
            throw new DroverException(
                    "%s has \"%s\", which is not a JSON pointer such as /spec/replicas. Write a slash inside a key as ~1"
                            .formatted(field, text));
        }
        return new JsonPointer(Stream.of(text.split("/", -1))
                .skip(1)
                .map(step -> step.replace("~1", "/").replace("~0", "~"))
                .toList());
    }

    public JsonPointer child(Object step) {
        return new JsonPointer(
                Stream.concat(steps.stream(), Stream.of(step.toString())).toList());
    }

    /** Whether the other pointer addresses this node, or a node inside it. */
    public boolean covers(JsonPointer other) {
        return other.steps.size() >= steps.size()
                && other.steps.subList(0, steps.size()).equals(steps);
    }

    /** Returns the node, or null if the tree has none here. */
    public @Nullable Object readFrom(Object tree) {
        Object node = tree;
        for (String step : steps) {
            node = node instanceof List<?> items
                    ? IntStream.range(0, items.size())
                            .filter(index -> step.equals(Integer.toString(index)))
                            .mapToObj(items::get)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(null)
                    : Json.object(node).get(step);
        }
        return node;
    }

    /**
     * Returns a copy of a tree in which the node is replaced, or removed if the replacement is null. A tree that has no
     * node here stays as it is.
     */
    public @Nullable Object replaceIn(@Nullable Object tree, @Nullable Object replacement) {
        if (steps.isEmpty()) {
            return replacement;
        }
        JsonPointer rest = new JsonPointer(steps.subList(1, steps.size()));
        if (tree instanceof List<?> items) {
            return IntStream.range(0, items.size())
                    .mapToObj(index -> steps.get(0).equals(Integer.toString(index))
                            ? rest.replaceIn(items.get(index), replacement)
                            : items.get(index))
                    .filter(Objects::nonNull)
                    .toList();
        }
        if (!(tree instanceof Map)) {
            return tree;
        }
        Map<String, Object> copy = new LinkedHashMap<>(Json.object(tree));
        copy.computeIfPresent(steps.get(0), (key, child) -> rest.replaceIn(child, replacement));
        return copy;
    }
}

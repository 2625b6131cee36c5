package dev.drover.component.model.object;

import dev.drover.component.model.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills in placeholders of the form {@code ${name}} in data that has already been parsed, so that no value can change
 * the data's structure. A placeholder that is the whole of a value keeps the type of what is filled in, and
 * {@code $${x}} stands for a literal {@code ${x}}.
 */
public final class DataTemplate {
    // Group 1 is the second $ of an escaped placeholder, and group 2 is the name.
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\$?)\\{([^}]*)}");

    private final Function<String, Optional<Object>> values;

    /**
     * Takes the function that gives each placeholder its value. If a placeholder has no value, a field or a list item
     * that consists of the placeholder alone is left out, and any other text gets an empty string.
     */
    public DataTemplate(Function<String, Optional<Object>> values) {
        this.values = values;
    }

    /** Returns the names of the placeholders in a text. */
    public static List<String> placeholdersIn(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .filter(match -> match.group(1).isEmpty())
                .map(match -> match.group(2))
                .toList();
    }

    /** Returns a copy of a tree of maps, lists and scalars, with the placeholders filled in. */
    public @Nullable Object fill(@Nullable Object node) {
        if (node instanceof Map<?, ?> fields) {
            Map<String, Object> copy = new LinkedHashMap<>();
            fields.forEach((key, value) -> fillInto(value, filled -> copy.put(fillText(String.valueOf(key)), filled)));
            return copy;
        }
        if (node instanceof List<?> items) {
            List<Object> copy = new ArrayList<>();
            items.forEach(item -> fillInto(item, copy::add));
            return copy;
        }
        if (!(node instanceof String text)) {
            return node;
        }
        Matcher placeholder = PLACEHOLDER.matcher(text);
        return placeholder.matches() ? valueOf(placeholder).orElse(null) : fillText(text);
    }

    /** Passes the filled node on, unless it is a placeholder without a value. A null that is written as such stays. */
    private void fillInto(@Nullable Object node, java.util.function.Consumer<@Nullable Object> target) {
        Object filled = fill(node);
        if (filled != null || node == null) {
            target.accept(filled);
        }
    }

    private String fillText(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(valueOf(match)
                        .map(value ->
                                value instanceof Map || value instanceof List ? Json.text(value) : value.toString())
                        .orElse("")));
    }

    private Optional<Object> valueOf(MatchResult placeholder) {
        return placeholder.group(1).isEmpty()
                ? values.apply(placeholder.group(2))
                : Optional.of(placeholder.group().substring(1));
    }
}

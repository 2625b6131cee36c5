package dev.drover.component.helm.model;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.json.SecretRedactor;
import java.math.BigDecimal;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This class holds a release's values as Helm does: a JSON tree in which every number is a double. Two instances are
 * equal if Helm would not tell them apart. The values are never printed, since they may hold secrets.
 */
public final class Values extends AbstractMap<String, Object> {
    public static final Values EMPTY = new Values(Map.of());

    // Characters that JSON allows raw but Helm's YAML parser refuses, or takes for a line break.
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\x{7f}-\\x{9f}\\x{2028}\\x{2029}\\x{feff}\\x{fffe}\\x{ffff}]");

    private final Map<String, Object> tree;

    private Values(Map<String, Object> tree) {
        this.tree = tree;
    }

    public static Values of(Map<String, Object> tree) {
        return tree instanceof Values normal ? normal : new Values(Json.object(normalize(tree)));
    }

    /**
     * Parses YAML text as {@code helm install -f} does.
     *
     * @throws dev.drover.component.model.DroverException for invalid text. The message gives the line but no text,
     *     which may be secret.
     */
    public static Values parse(String yaml) {
        return ValuesYaml.documents(yaml).stream().map(Values::of).reduce(EMPTY, Values::overlaidWith);
    }

    /**
     * Merges as a later {@code -f} does: maps are merged, and any other value, even null, replaces the earlier value.
     */
    public Values overlaidWith(Values later) {
        return of(MergePatch.overlay(tree, later.tree));
    }

    public Map<String, Object> tree() {
        return tree;
    }

    /** Returns a values file that Helm reads as exactly these values. */
    public String toFile() {
        // JSON is valid YAML, once each unprintable character is written as a Unicode escape.
        return UNPRINTABLE
                        .matcher(Json.text(tree))
                        .replaceAll(match ->
                                "\\\\u%04x".formatted((int) match.group().charAt(0)))
                + "\n";
    }

    /** Returns the text of each scalar whose own key, or any key above it, matches the predicate. */
    public Stream<String> textsUnder(Predicate<String> key) {
        return texts(tree, key, /* underMatchingKey= */ false);
    }

    /** Returns the text of each scalar that the other values do not have anywhere. */
    public Stream<String> textsNotIn(Values other) {
        Set<String> known = other.textsUnder(key -> true).collect(Collectors.toSet());
        return textsUnder(key -> true).filter(text -> !known.contains(text));
    }

    /**
     * Returns the texts that may be secrets, although the later values no longer say so: those whose field is gone from
     * the later values, or now holds a secret.
     */
    public Stream<String> possibleSecretsBefore(Values later, SecretRedactor laterSecrets) {
        Set<String> kept = later.textsUnder(key -> true).collect(Collectors.toSet());
        return possibleSecrets(tree, later.tree, laterSecrets).filter(text -> !kept.contains(text));
    }

    private static Stream<String> possibleSecrets(
            @Nullable Object before, @Nullable Object after, SecretRedactor secrets) {
        if (before instanceof Map) {
            return Json.object(before).entrySet().stream()
                    .flatMap(field -> possibleSecrets(
                            field.getValue(),
                            SecretRedactor.sensitive(field.getKey())
                                    ? null
                                    : Json.object(after).get(field.getKey()),
                            secrets));
        }
        boolean nowPlain = after != null
                && !(before instanceof List)
                && texts(after, key -> true, /* underMatchingKey= */ true).noneMatch(secrets::revealedBy);
        return nowPlain ? Stream.empty() : texts(before, key -> true, /* underMatchingKey= */ true);
    }

    private static Stream<String> texts(@Nullable Object node, Predicate<String> key, boolean underMatchingKey) {
        if (node instanceof Map) {
            return Json.object(node).entrySet().stream()
                    .flatMap(field -> texts(field.getValue(), key, underMatchingKey || key.test(field.getKey())));
        }
        if (node instanceof List<?> items) {
            return items.stream().flatMap(item -> texts(item, key, underMatchingKey));
        }
        if (underMatchingKey && node instanceof Double number) {
            return Stream.of(BigDecimal.valueOf(number).stripTrailingZeros().toPlainString());
        }
        return underMatchingKey && node instanceof String text ? Stream.of(text) : Stream.empty();
    }

    private static @Nullable Object normalize(@Nullable Object node) {
        if (node instanceof Map) {
            Map<String, Object> sorted = new TreeMap<>();
            Json.object(node).forEach((key, value) -> sorted.put(key, normalize(value)));
            return Collections.unmodifiableMap(sorted);
        }
        if (node instanceof List<?> items) {
            return items.stream().map(Values::normalize).toList();
        }
        // Adding zero turns -0.0 into 0.0, as Helm's own round trip through JSON may.
        return node instanceof Number number ? (Object) (number.doubleValue() + 0.0) : node;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return tree.entrySet();
    }

    @Override
    public String toString() {
        return "Values[hidden]";
    }
}

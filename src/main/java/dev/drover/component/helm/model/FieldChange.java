package dev.drover.component.helm.model;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.JsonPointer;
import dev.drover.component.model.json.SecretRedactor;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record describes one field that differs between an object as it should be and the object in the cluster.
 *
 * @param path the field for a reader, such as {@code spec.containers[name=web].image}
 * @param pointer where the field is in the object as it should be
 * @param expected the value that the field should have; null if it should be absent
 * @param actual the value in the cluster; null if the field is absent
 * @param managers the field managers that set the value in the cluster
 */
public record FieldChange(
        String path,
        JsonPointer pointer,
        @Nullable Object expected,
        @Nullable Object actual,
        List<FieldOwner> managers) {
    private static final int MAX_VALUE_LENGTH = 80;
    private static final Pattern SETTING = Pattern.compile("(?<![\\w-])([\\w-]++)[\"']?\\s*+[:=]");
    private static final Pattern PATH_PUNCTUATION = Pattern.compile("[.=\\[\\]]");

    /**
     * This record names a field manager.
     *
     * @param subresource the subresource through which it wrote, such as {@code scale}; "" for the object itself
     */
    public record FieldOwner(String name, String subresource) {
        /** Whether the manager is a tool that people use, and not a controller. */
        public boolean isInteractive() {
            return name.startsWith("kubectl") || name.equals("k9s");
        }
    }

    /** Whether the two values may be shown whole. They may not if either has a setting such as {@code password=...}. */
    public boolean mayShowValues(String kind, SecretRedactor secrets) {
        return mayShowLines(kind, secrets) && Stream.of(expected, actual).noneMatch(FieldChange::setsSecret);
    }

    /**
     * Whether the harmless lines of the two values may be shown. They may not if the values are a Secret's, if the field
     * has a name such as "password", or if either value contains a known secret.
     */
    boolean mayShowLines(String kind, SecretRedactor secrets) {
        return !kind.equals("Secret")
                && PATH_PUNCTUATION.splitAsStream(path).noneMatch(SecretRedactor::sensitive)
                && Stream.of(expected, actual).noneMatch(value -> revealsSecret(value, secrets));
    }

    /** Says how the field has drifted, as in {@code spec.replicas is 5 and should be 2 (set by kubectl-edit)}. */
    public String describeDrift(String kind, SecretRedactor secrets) {
        String author = managers.isEmpty()
                ? ""
                : managers.stream().map(FieldOwner::name).distinct().collect(joining(", ", " (set by ", ")"));
        return mayShowValues(kind, secrets)
                ? "%s is %s and should be %s%s".formatted(path, shorten(actual), shorten(expected), author)
                : path + (actual == null ? " was removed" : " was changed") + author;
    }

    /** Whether a value is or contains a text, such as a file or a flag, that sets something with a sensitive name. */
    static boolean setsSecret(@Nullable Object value) {
        if (value instanceof String text) {
            return SETTING.matcher(text).results().anyMatch(setting -> SecretRedactor.sensitive(setting.group(1)));
        }
        return Stream.concat(Json.array(value).stream(), Json.object(value).values().stream())
                .anyMatch(FieldChange::setsSecret);
    }

    private static boolean revealsSecret(@Nullable Object value, SecretRedactor secrets) {
        if (value instanceof List<?> items) {
            return items.stream().anyMatch(item -> revealsSecret(item, secrets));
        }
        if (value instanceof Map) {
            // An environment variable has its sensitive word in the value of the key "name".
            return Json.object(value).entrySet().stream()
                    .anyMatch(field -> SecretRedactor.sensitive(
                                    field.getKey().equals("name") ? String.valueOf(field.getValue()) : field.getKey())
                            || revealsSecret(field.getValue(), secrets));
        }
        return value != null && secrets.revealedBy(value.toString());
    }

    private static String shorten(@Nullable Object value) {
        return value == null ? "unset" : DroverException.shorten(Json.text(value), MAX_VALUE_LENGTH);
    }

    @Override
    public String toString() {
        return "FieldChange[" + path + "]";
    }
}

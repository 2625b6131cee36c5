package dev.drover.component.model.json;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in one line how two JSON trees differ, as in {@code replicas 2 -> 3}. */
public final class JsonDiff {

    private static final int MAX_FIELDS = 8;
    private static final int MAX_VALUE_LENGTH = 60;

    private final Predicate<String> secret;
    private final List<String> lines = new ArrayList<>();

    private JsonDiff(Predicate<String> secret) {
        this.secret = secret;
    }

    /**
     * Describes the differences. A field that is removed, is a list, or has a name such as "password" is named without
     * its values.
     *
     * @param secret returns whether a value reveals a secret, in which case the field is also named without its
     *     values
     */
    public static String between(Map<String, Object> before, Map<String, Object> after, Predicate<String> secret) {
        JsonDiff difference = new JsonDiff(secret);
        difference.compare("", before, after);
        int more = difference.lines.size() - MAX_FIELDS;
        return difference.lines.stream().limit(MAX_FIELDS).collect(joining(", "))
                + (more > 0 ? ", and %d more".formatted(more) : "");
    }

    private void compare(String path, @Nullable Object before, @Nullable Object after) {
        if (Objects.equals(before, after)) {
            return;
        }
        if (after == null) {
            lines.add(path + " removed");
        } else if (after instanceof Map) {
            Set<String> keys = new TreeSet<>(Json.object(before).keySet());
            keys.addAll(Json.object(after).keySet());
            keys.forEach(key -> compare(
                    path.isEmpty() ? key : path + "." + key,
                    Json.object(before).get(key),
                    Json.object(after).get(key)));
        } else if (after instanceof List
                || before instanceof Map
                || before instanceof List
                || Stream.of(path.split("\\.")).anyMatch(SecretRedactor::sensitive)
                || secret.test(text(after))
                || (before != null && secret.test(text(before)))) {
            lines.add(path + (before == null ? " set" : " changed"));
        } else {
            lines.add("%s %s -> %s".formatted(path, before == null ? "unset" : abbreviate(before), abbreviate(after)));
        }
    }

    private static String abbreviate(Object scalar) {
        return scalar.equals("")
                ? "\"\""
                : DroverException.shorten(DroverException.oneLine(text(scalar)), MAX_VALUE_LENGTH);
    }

    private static String text(Object scalar) {
        // Print a whole number without its fraction or an exponent: 3.0 becomes 3.
        return scalar instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : scalar.toString();
    }
}

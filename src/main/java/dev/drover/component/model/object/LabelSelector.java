package dev.drover.component.model.object;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches a label selector, in kubectl's syntax, against objects in memory. An empty selector matches everything. */
public final class LabelSelector {
    private static final String KEY = "([\\w./-]+)";
    private static final String LABEL_NAME = "[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?";
    private static final Pattern EXISTS = Pattern.compile("(!?)\\s*" + KEY);
    private static final Pattern COMPARISON = Pattern.compile(KEY + "\\s*(==?|!=)\\s*([\\w.-]*)");
    private static final Pattern ORDER = Pattern.compile(KEY + "\\s*([<>])\\s*(\\d{1,18})");
    private static final Pattern SET = Pattern.compile(KEY + "\\s+(in|notin)\\s*\\(([\\w.,\\s-]*)\\)");
    private static final Pattern COMMA_OUTSIDE_A_SET = Pattern.compile(",(?![^(]*\\))");

    private record Requirement(String key, Predicate<@Nullable String> value) {}

    private final List<Requirement> requirements;

    private LabelSelector(List<Requirement> requirements) {
        this.requirements = requirements;
    }

    /**
     * Parses a selector.
     *
     * @throws DroverException if the text is not a valid selector
     */
    public LabelSelector(String text) {
        this.requirements = text.isBlank()
                ? List.of()
                : Stream.of(COMMA_OUTSIDE_A_SET.split(text, -1))
                        .map(term -> parse(term.strip(), text))
                        .toList();
    }

    /**
     * Reads a selector in the form that a manifest has, with {@code matchLabels} and {@code matchExpressions}.
     *
     * @throws DroverException with the given name of the field, if the selector is not valid
     */
    public static LabelSelector of(String field, Map<String, Object> selector) {
        List<Requirement> requirements = new ArrayList<>();
        Json.object(selector.get("matchLabels")).forEach((key, value) -> {
            requireLabel(field + ".matchLabels", key, List.of(String.valueOf(value)));
            requirements.add(new Requirement(key, String.valueOf(value)::equals));
        });
        for (Object listed : Json.array(selector.get("matchExpressions"))) {
            KubeObject expression = KubeObject.of(Json.object(listed));
            List<String> values = Json.array(expression.get("values")).stream()
                    .map(String::valueOf)
                    .toList();
            String operator = expression.text("operator");
            if (expression.text("key").isEmpty()
                    || !operator.matches(values.isEmpty() ? "Exists|DoesNotExist" : "In|NotIn")) {
                throw new DroverException(
                        field
                                + ".matchExpressions needs a key, and either In or NotIn with values, or Exists or DoesNotExist without");
            }
            requireLabel(field + ".matchExpressions", expression.text("key"), values);
            boolean positive = operator.matches("In|Exists");
            requirements.add(new Requirement(
                    expression.text("key"),
                    value -> (value != null && (values.isEmpty() || values.contains(value))) == positive));
        }
        return new LabelSelector(requirements);
    }

    /** No object can have an invalid label, so such a requirement would silently match nothing or, if negated, everything. */
    private static void requireLabel(String field, String key, List<String> values) {
        if (!key.matches("([-.a-z0-9]{1,253}/)?" + LABEL_NAME)) {
            throw new DroverException("%s has \"%s\", which is not the key of a label".formatted(field, key));
        }
        for (String value : values) {
            if (!value.isEmpty() && !value.matches(LABEL_NAME)) {
                throw new DroverException("%s has \"%s\", which is not the value of a label".formatted(field, value));
            }
        }
    }

    public boolean matches(Map<String, ?> labels) {
        return requirements.stream().allMatch(requirement -> {
            Object value = labels.get(requirement.key());
            return requirement.value().test(value == null ? null : value.toString());
        });
    }

    private static Requirement parse(String term, String selector) {
        Matcher exists = EXISTS.matcher(term);
        if (exists.matches()) {
            boolean positive = exists.group(1).isEmpty();
            return new Requirement(exists.group(2), value -> (value != null) == positive);
        }
        Matcher order = ORDER.matcher(term);
        if (order.matches()) {
            int sign = order.group(2).equals(">") ? 1 : -1;
            long bound = Long.parseLong(order.group(3));
            return new Requirement(
                    order.group(1),
                    value -> value != null
                            && value.matches("\\d{1,18}")
                            && Long.compare(Long.parseLong(value), bound) * sign > 0);
        }
        Matcher among = Stream.of(COMPARISON.matcher(term), SET.matcher(term))
                .filter(Matcher::matches)
                .findFirst()
                .orElseThrow(() -> new DroverException(
                        "The label selector \"%s\" cannot be read at \"%s\". Write it as for kubectl --selector."
                                .formatted(selector, term)));
        boolean positive = !List.of("!=", "notin").contains(among.group(2));
        Set<String> values =
                Stream.of(among.group(3).split(",", -1)).map(String::strip).collect(Collectors.toSet());
        return new Requirement(among.group(1), value -> (value != null && values.contains(value)) == positive);
    }
}

package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.StackId;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in the placeholders, such as {@code {region}}, in the texts of a {@code KIND.kind.yaml}. */
final class KindFilePlaceholders {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    private final Map<String, String> values;

    KindFilePlaceholders(StackId stack, Map<String, String> more) {
        this.values = new HashMap<>(more);
        values.put("region", stack.region());
        values.put("account", stack.account());
        values.put("partition", stack.partition());
        values.put("domain", AwsTarget.domainOf(stack.region()));
    }

    Map<String, String> expandAll(@Nullable Map<String, String> texts) {
        Map<String, String> expanded = new HashMap<>(requireNonNullElse(texts, Map.of()));
        expanded.replaceAll((key, text) -> expand(text));
        return expanded;
    }

    /** The result is "" if any placeholder of the text has no value. */
    String expand(String text) {
        boolean complete = PLACEHOLDER
                .matcher(text)
                .results()
                .noneMatch(match -> values.getOrDefault(match.group(1), "").isEmpty());
        return complete
                ? PLACEHOLDER
                        .matcher(text)
                        .replaceAll(match -> Matcher.quoteReplacement(values.getOrDefault(match.group(1), "")))
                : "";
    }
}

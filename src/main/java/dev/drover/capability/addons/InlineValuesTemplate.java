package dev.drover.capability.addons;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Renders the subset of Go templates that an add-on's inline values (the field {@code env}) may use:
 * {@code {{.cluster}}}, comments, and quoted text, which passes braces on to the chart. Any other action, which is Go's
 * word for text in double braces, is left for the chart, as in a chart's own values file. Only an action that looks
 * like a mistyped {@code {{.cluster}}} is an error.
 */
final class InlineValuesTemplate {
    /**
     * Matches one supported action: .cluster, a `raw` or "quoted" string, or a comment. A dash next to the braces trims
     * the white space on that side.
     */
    private static final Pattern ACTION = Pattern.compile(
            "\\{\\{(?<trimLeft>-\\s)?\\s*+(?:(?<cluster>\\$?\\.cluster)|`(?<raw>[^`]*)`|\"(?<quoted>(?:[^\"\\\\\\n]|\\\\[\"\\\\])*+)\"|/\\*.*?\\*/)"
                    + "(?:\\s*+|\\s++(?<trimRight>-))}}",
            Pattern.DOTALL);

    /** Matches the start of an action, up to the end of its first word. A word after a second dot does not count. */
    private static final Pattern FIRST_WORD = Pattern.compile("\\{\\{-?\\s*+\\$?\\.?(\\w++)");

    private static final String CLUSTER = "cluster";
    private static final int MAX_TYPING_ERRORS = 2;

    private InlineValuesTemplate() {}

    /**
     * Returns the text with its actions replaced.
     *
     * @throws DroverException for a mistyped action. The message gives the line but no text, which may be secret.
     */
    static String render(String template, String cluster) {
        StringBuilder text = new StringBuilder();
        Matcher action = ACTION.matcher(template);
        int position = 0;
        for (int open = template.indexOf("{{"); open >= 0; open = template.indexOf("{{", position)) {
            if (!action.region(open, template.length()).lookingAt()) {
                if (!isNearMiss(template, open)) {
                    text.append(template, position, open + 1);
                    position = open + 1;
                    continue;
                }
                long line = 1
                        + template.substring(0, open)
                                .chars()
                                .filter(c -> c == '\n')
                                .count();
                throw new DroverException(
                        "line %d: this looks like a mistyped {{.cluster}}; if it is meant for the chart, write its opening braces as {{`{{`}}"
                                .formatted(line));
            }
            String before = template.substring(position, open);
            text.append(action.group("trimLeft") == null ? before : before.stripTrailing())
                    .append(value(action, cluster));
            position = action.end();
            if (action.group("trimRight") != null) {
                position = template.length()
                        - template.substring(position).stripLeading().length();
            }
        }
        return text.append(template, position, template.length()).toString();
    }

    private static boolean isNearMiss(String template, int open) {
        Matcher action = FIRST_WORD.matcher(template).region(open, template.length());
        String word = action.lookingAt() ? action.group(1).toLowerCase(Locale.ROOT) : "";
        return word.startsWith(CLUSTER) || new LevenshteinDistance(MAX_TYPING_ERRORS).apply(word, CLUSTER) >= 0;
    }

    private static String value(Matcher action, String cluster) {
        if (action.group("quoted") != null) {
            // Remove the escaping backslashes: \" becomes ", and \\ becomes \.
            return action.group("quoted").replaceAll("\\\\(.)", "$1");
        }
        return action.group("cluster") != null ? cluster : requireNonNullElse(action.group("raw"), "");
    }
}

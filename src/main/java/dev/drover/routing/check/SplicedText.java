package dev.drover.routing.check;

import dev.drover.routing.source.SourceLocation;
import java.util.regex.Pattern;

/**
 * This record marks text that Simple has put together from fixed text and values.
 *
 * @param location the line of the expression
 * @param looksLikeJson whether the text begins as a JSON object or list does
 */
record SplicedText(SourceLocation location, boolean looksLikeJson) {
    // {"key, {${...}, ["item, [{, or a list of nothing but values. Prose such as "[${...}] has failed" does not match.
    private static final Pattern JSON_START =
            Pattern.compile("\\s*(\\{\\s*[\"$]|\\[\\s*[\"{]|\\[[\\s,]*(\\$\\{[^}]*}[\\s,]*)+]\\s*$)");

    static SplicedText of(String expression, SourceLocation location) {
        return new SplicedText(location, JSON_START.matcher(expression).lookingAt());
    }
}

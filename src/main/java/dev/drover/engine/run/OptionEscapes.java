package dev.drover.engine.run;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries the text of an option through a Camel URI unchanged. Camel decodes a URI several times, and so turns a plus
 * sign into a space, splits at an ampersand even if it is percent-encoded, and joins lines. The route loader therefore
 * writes such a character as its code in white square brackets, and {@link DeclaredEndpoint} restores it.
 */
public final class OptionEscapes {

    private static final Pattern FRAGILE =
            Pattern.compile("[+%&#⟦\\p{Cc}]|[\\p{Z}&&[^ ]]|^ | \\z|^R(?=AW[({])|\\$(?=simple\\{)");
    private static final Pattern ESCAPE = Pattern.compile("⟦(\\p{XDigit}{1,4})⟧");

    private OptionEscapes() {}

    public static String escape(String text) {
        return FRAGILE.matcher(text)
                .replaceAll(match -> "⟦%X⟧".formatted((int) match.group().charAt(0)));
    }

    static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
    }
}

package dev.drover.routing.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.engine.run.OptionEscapes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes the options of Drover's endpoints arrive as they are typed; see {@link OptionEscapes}. */
public final class OptionText {

    private static final Pattern PERCENT_ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");
    // Matches the start of a comment that was probably not meant as one, because no space follows the #.
    private static final Pattern LIKE_TEXT = Pattern.compile(" #\\w");
    // Matches a placeholder, which may have other placeholders inside it.
    private static final String PLACEHOLDER = "\\{\\{(?:[^{}]|\\{\\{[^{}]*}})*+}}";
    private static final Pattern FILLED_IN_TO = Pattern.compile(PLACEHOLDER);
    // In a dynamic step such as toD, Camel also evaluates the Simple expressions before the endpoint sees the URI.
    private static final Pattern FILLED_IN_TO_D = Pattern.compile(PLACEHOLDER + "|\\$\\{(?:[^{}]|\\{[^{}]*})*+}");

    private OptionText() {}

    /** Returns the tree to give to Camel's parser. */
    public static YamlNode escapedIn(YamlNode tree) {
        return YamlEdits.mapEndpoints(tree, (step, uri) -> uri.hasDroverOptions() ? escaped(step, uri) : step);
    }

    /** Warns where YAML takes the end of an option's text, such as {@code #12}, for a comment. */
    static List<Diagnostic> cutByComment(SourceFile file, YamlNode document) {
        if (!LIKE_TEXT.matcher(file.text()).find()) {
            return List.of();
        }
        List<String> lines = file.text().lines().toList();
        return EndpointUri.in(document).stream()
                .filter(EndpointUri::hasDroverOptions)
                .flatMap(uri -> uri.parameters().stream())
                .filter(option -> Pattern.compile("^[^\"'#]*" + Pattern.quote(option.value()) + LIKE_TEXT)
                        .matcher(lines.get(option.location().line() - 1))
                        .find())
                .map(option -> option.location()
                        .warning(
                                "YAML takes the rest of the option %s, from # on, for a comment. Put the text in quotes.",
                                option.name()))
                .toList();
    }

    /** Decodes percent-encoded characters, such as {@code %26}. Any other percent sign stays as it is. */
    static String percentDecoded(String value) {
        return PERCENT_ESCAPES.matcher(value).replaceAll(match -> {
            try {
                byte[] bytes = HexFormat.of().parseHex(match.group().replace("%", ""));
                return Matcher.quoteReplacement(
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
            } catch (CharacterCodingException notAnEscape) {
                return match.group();
            }
        });
    }

    private static YamlNode escaped(YamlNode step, EndpointUri uri) {
        String[] written =
                (step.isScalar() ? step.text() : step.text("uri")).strip().split("\\?", 2);
        Pattern filledIn = uri.step().matches("from|to") ? FILLED_IN_TO : FILLED_IN_TO_D;
        boolean arrivesAsTyped = uri.parameters().stream()
                        .allMatch(option -> escaped(option.value(), filledIn).equals(option.value()))
                && !(written.length == 2 && written[1].contains("%"));
        boolean onlyText = step.get("parameters").stream()
                .flatMap(parameters -> parameters.fields().stream())
                .allMatch(YamlNode::isScalar);
        if (arrivesAsTyped || !onlyText) {
            return step;
        }
        return YamlEdits.withUri(
                step,
                uri.parameters().stream()
                        // A placeholder without a value stands for whole options.
                        .map(option -> option.value().isEmpty() && option.name().contains("{")
                                ? option.name()
                                : option.name() + "=" + escaped(option.value(), filledIn))
                        .collect(Collectors.joining("&", written[0] + "?", "")));
    }

    /** Escapes the text around the parts that Camel fills in, and protects what it fills in with Camel's RAW(). */
    private static String escaped(String value, Pattern filledIn) {
        StringBuilder text = new StringBuilder();
        int end = 0;
        for (Matcher part = filledIn.matcher(value); part.find(); end = part.end()) {
            text.append(OptionEscapes.escape(value.substring(end, part.start())))
                    .append(part.group());
        }
        text.append(OptionEscapes.escape(value.substring(end)));
        // Camel drops an option whose optional placeholder has no value, and must be able to see that placeholder.
        return end == 0 || value.contains("{{?") ? text.toString() : "RAW(" + text + ")";
    }
}

package dev.drover.routing.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * Finds characters that look like YAML's own spaces, dashes and colons but are not, as in text that was pasted from a
 * web page. The parser would report them a line later, or take them for a part of a key.
 */
public final class MisleadingCharacters {

    private static final String INVISIBLE = "[\\p{Z}\\p{Cf}&&[^ ]]";
    // Group 1 of each pattern is the character. They match it in the indentation or in a key, after a key, as a dash,
    // and as a colon.
    private static final String START = "^(?: |- )*+";
    private static final List<String> PLACES = List.of(
            START + "[-\\w]*+ *+(%s)",
            START + "[-\\w]++: *+(%s)",
            START + "([\\p{Pd}\\u2212\\u2022&&[^-]])[ \\u00a0]",
            START + "[-\\w]++([\\uFF1A\\uFE55\\u2236\\uA789])");
    private static final List<Pattern> ALWAYS = patterns(INVISIBLE);
    private static final List<Pattern> WITH_TABS = patterns("\\t|" + INVISIBLE);
    private static final Pattern STARTS_BLOCK_TEXT = Pattern.compile("[-:] +[|>][-+\\d]* *(#.*)?$");

    private MisleadingCharacters() {}

    /** Names a character, as in {@code U+00A0 (no-break space)}. */
    public static String name(int character) {
        String name = character == '\t' ? "tab" : Objects.toString(Character.getName(character), "unassigned");
        return "U+%04X (%s)".formatted(character, name.toLowerCase(Locale.ROOT));
    }

    /** Returns a sentence that names the first character of a name that is not ASCII, or "" if there is none. */
    public static String noteOn(String name) {
        return name.codePoints()
                .filter(character -> character > '~')
                .mapToObj(character -> " What you wrote has the character %s.".formatted(name(character)))
                .findFirst()
                .orElse("");
    }

    /** Returns the likely cause of a syntax error: the last misleading character up to the error's line. */
    static Optional<Diagnostic> causeOfError(SourceFile file, int line) {
        return find(file, WITH_TABS).stream()
                .filter(found -> found.location().line() <= line)
                .reduce((earlier, later) -> later);
    }

    /** Returns the misleading characters of a file that is valid YAML. Those in quoted text are meant. */
    static List<Diagnostic> in(SourceFile file, List<YamlNode> documents) {
        return find(file, ALWAYS).stream()
                .filter(found -> documents.stream()
                        .flatMap(YamlNode::all)
                        .noneMatch(node ->
                                continuesQuotedText(node, found.location().line())))
                .toList();
    }

    private static boolean continuesQuotedText(YamlNode node, int line) {
        return node.node() instanceof ScalarNode text
                && !text.isPlain()
                && text.getScalarStyle() != ScalarStyle.LITERAL
                && text.getScalarStyle() != ScalarStyle.FOLDED
                && text.getStartMark().orElseThrow().getLine() + 1 < line
                && line <= text.getEndMark().orElseThrow().getLine() + 1;
    }

    private static List<Diagnostic> find(SourceFile file, List<Pattern> patterns) {
        if (file.text().chars().allMatch(character -> character <= '~' && character != '\t')) {
            return List.of();
        }
        List<Diagnostic> found = new ArrayList<>();
        List<String> lines = file.text().lines().toList();
        // Lines that are indented further than this belong to a block of text.
        int blockIndent = Integer.MAX_VALUE;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.isBlank() || line.length() - line.replaceFirst("^ +", "").length() > blockIndent) {
                continue;
            }
            blockIndent = STARTS_BLOCK_TEXT.matcher(line).find()
                    ? line.length()
                            - line.replaceFirst("^(?: |- (?! *[|>]))*+", "").length()
                    : Integer.MAX_VALUE;
            SourceLocation location = new SourceLocation(file.path(), index + 1);
            patterns.stream()
                    .flatMap(pattern -> pattern.matcher(line).results())
                    .min(Comparator.comparingInt(match -> match.start(1)))
                    .ifPresent(match -> found.add(location.error(
                            "Column %d has the character %s, which YAML does not take for a plain space, dash or colon. Type it again.",
                            match.start(1) + 1, name(match.group(1).codePointAt(0)))));
        }
        return found;
    }

    private static List<Pattern> patterns(String spaces) {
        return PLACES.stream()
                .map(place -> Pattern.compile(place.replace("%s", spaces)))
                .toList();
    }
}

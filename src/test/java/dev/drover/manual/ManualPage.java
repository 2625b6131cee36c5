package dev.drover.manual;

import static java.util.Objects.requireNonNullElse;

import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.sandbox.docs.GeneratedPages;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** This record holds one Markdown page of the manual, with its code blocks, links and headings. */
public record ManualPage(Path path, String text) {
    private static final Pattern CODE_BLOCK =
            Pattern.compile("(?ms)(?:^<!-- ([^\\n]*) -->\\n)?^```(\\w*)\\n(.*?)^```$");
    private static final Set<Path> GENERATED =
            Set.of(GeneratedPages.ROUTES, GeneratedPages.COMMANDS, GeneratedPages.SETTINGS, GeneratedPages.FIELDS);

    /** This record holds a fenced block. Its marker is the text of an HTML comment on the line above it, or is empty. */
    record CodeBlock(String marker, String language, String code) {}

    /** Returns the README and every page under {@code docs/}. */
    static List<ManualPage> all() {
        Stream<Path> docs = FileUtils.listFiles(Tools.project("docs").toFile(), new String[] {"md"}, true).stream()
                .map(file -> file.toPath())
                .sorted();
        return Stream.concat(Stream.of(Tools.project("README.md")), docs)
                .map(ManualPage::read)
                .toList();
    }

    static List<ManualPage> handWritten() {
        return all().stream().filter(page -> !GENERATED.contains(page.path())).toList();
    }

    public static ManualPage read(Path path) {
        return new ManualPage(path, Workspace.io(() -> Files.readString(path)));
    }

    /** Returns the page's path from the project's root. */
    String name() {
        return Tools.project("").relativize(path).toString();
    }

    List<CodeBlock> codeBlocks() {
        return CODE_BLOCK
                .matcher(text)
                .results()
                .map(block -> new CodeBlock(requireNonNullElse(block.group(1), ""), block.group(2), block.group(3)))
                .toList();
    }

    /** Returns the code of each YAML block that starts with the given text. */
    List<String> yamlStartingWith(String start) {
        return codeBlocks().stream()
                .filter(block -> block.language().equals("yaml") && block.code().startsWith(start))
                .map(CodeBlock::code)
                .toList();
    }

    /** Returns each text in backticks, outside the code blocks. */
    List<String> inlineCode() {
        return inProse("`([^`\\n]+)`");
    }

    /** Returns the targets of the links that stay within the project. */
    List<String> relativeLinks() {
        return inProse("]\\((?!\\w+:)([^)\\s]+)\\)");
    }

    /** Returns the anchors that GitHub makes from the headings. */
    List<String> anchors() {
        return inProse("(?m)^#+ (.*)").stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private List<String> inProse(String regex) {
        return Pattern.compile(regex)
                .matcher(CODE_BLOCK.matcher(text).replaceAll(""))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** Returns the sh blocks between a heading and the next heading, as one script. */
    public String commandsUnder(String heading) {
        String section = Stream.of(text.split("(?m)^##+ "))
                .filter(part -> part.startsWith(heading + "\n"))
                .findFirst()
                .orElse("");
        return new ManualPage(path, section)
                .codeBlocks().stream()
                        .filter(block -> block.language().equals("sh"))
                        .map(CodeBlock::code)
                        .collect(Collectors.joining());
    }
}

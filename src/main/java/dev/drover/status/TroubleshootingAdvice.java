package dev.drover.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Says what to do about a reason, in the words of the manual's page Troubleshoot, of which the jar has a copy. In that
 * page, a comment {@code <!-- kinds: … -->} says to which kinds or API groups the tables of a section apply.
 */
public final class TroubleshootingAdvice {
    private static final String PAGE = "/docs/guides/troubleshoot.md";
    private static final Pattern SCOPE = Pattern.compile("<!-- kinds: (.*) -->");
    private static final Pattern CODE = Pattern.compile("`([^`]*)`");
    private static final String ANY_KIND = "*";

    /** This record holds one row of a table. Its advice is Markdown with no markup other than code in backticks. */
    private record Entry(Set<String> scope, String reason, String advice) {}

    private static final List<Entry> ENTRIES = read();

    private TroubleshootingAdvice() {}

    /** Returns what to do about a row, or "" if the row needs no attention. */
    public static String about(StatusRow row) {
        if (row.health() == ResourceHealth.Ready) {
            return "";
        }
        String group = row.type().replaceFirst("^[^.]*\\.?", "");
        // The advice for the kind itself wins over the advice for its group, and that over the general advice.
        return Stream.of(row.kind(), group, ANY_KIND)
                .flatMap(scope -> ENTRIES.stream()
                        .filter(entry -> entry.reason.equals(row.reason()) && entry.scope.contains(scope)))
                .map(Entry::advice)
                .findFirst()
                .orElse("This reason comes from a custom route. Read the message, and the step that has reported it.");
    }

    private static List<Entry> read() {
        List<Entry> entries = new ArrayList<>();
        Set<String> scope = Set.of();
        for (String line : text().lines().toList()) {
            Matcher comment = SCOPE.matcher(line);
            if (line.startsWith("## ")) {
                scope = Set.of();
            } else if (comment.matches()) {
                scope = Set.of(comment.group(1).split(" ", -1));
            } else if (line.startsWith("| `")) {
                // The cells are the reasons, their meaning and the advice. A bar inside a cell is escaped.
                String[] cells = line.split("(?<!\\\\)\\|", -1);
                // Keep only the text of each link.
                String advice = cells[cells.length - 2]
                        .strip()
                        .replaceAll("\\[([^]]*)]\\([^)]*\\)", "$1")
                        .replace("\\|", "|");
                for (MatchResult reason : CODE.matcher(cells[1]).results().toList()) {
                    entries.add(new Entry(scope, reason.group(1), advice));
                }
            }
        }
        return List.copyOf(entries);
    }

    private static String text() {
        try (InputStream page = requireNonNull(TroubleshootingAdvice.class.getResourceAsStream(PAGE), PAGE)) {
            return new String(page.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

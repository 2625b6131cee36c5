package dev.drover.routing.manual;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Formats rows as columns of plain text. */
public final class TextTable {
    private TextTable() {}

    public static String of(List<String> headers, List<List<String>> rows) {
        List<List<String>> all =
                Stream.concat(Stream.of(headers), rows.stream()).toList();
        // Build a format such as "%-12s  %-8s", which pads each column to its widest cell.
        String format = IntStream.range(0, headers.size())
                .mapToObj(column -> "%-"
                        + all.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s")
                .collect(joining("  "));
        return all.stream()
                .map(row -> String.format(format, row.toArray()).strip())
                .collect(joining("\n"));
    }
}

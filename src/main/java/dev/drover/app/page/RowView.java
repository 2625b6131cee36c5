package dev.drover.app.page;

import dev.drover.status.StatusRow;
import dev.drover.status.TroubleshootingAdvice;
import java.util.List;
import java.util.stream.IntStream;

/** This record holds a {@link StatusRow} as the pages show it. */
record RowView(StatusRow row, String href, String since, List<AdvicePart> advice) {
    /** This record holds a piece of the advice, which is either plain text or code. */
    record AdvicePart(String text, boolean code) {}

    static RowView of(StatusRow row) {
        // Every second piece is between backticks.
        String[] pieces = TroubleshootingAdvice.about(row).split("`", -1);
        return new RowView(
                row,
                PageLink.addressOf(row, /* route= */ ""),
                readableTime(row.since()),
                IntStream.range(0, pieces.length)
                        .filter(index -> !pieces[index].isEmpty())
                        .mapToObj(index -> new AdvicePart(pieces[index], index % 2 == 1))
                        .toList());
    }

    /** Turns a time in RFC 3339 into a form such as {@code 2030-01-02 03:04:05 UTC}. */
    static String readableTime(Object time) {
        return time.toString().replace('T', ' ').replaceFirst("(\\.\\d+)?Z$", " UTC");
    }
}

package dev.drover.routing.source;

import dev.drover.component.model.DroverException;
import java.util.Comparator;

/** This record identifies a line of a file, and creates diagnostics for that line. Lines are counted from 1. */
public record SourceLocation(String file, int line) implements Comparable<SourceLocation> {

    /** Reads the form {@code FILE:LINE}. Any other text gives a location that is in no file. */
    public static SourceLocation parse(String text) {
        int colon = text.lastIndexOf(':');
        return text.matches("(?s).*:\\d{1,9}")
                ? new SourceLocation(text.substring(0, colon), Integer.parseInt(text.substring(colon + 1)))
                : new SourceLocation(/* file= */ "", 0);
    }

    public Diagnostic error(String format, Object... arguments) {
        return new Diagnostic(this, sentence(format, arguments), /* warning= */ false);
    }

    public Diagnostic warning(String format, Object... arguments) {
        return new Diagnostic(this, sentence(format, arguments), /* warning= */ true);
    }

    private static String sentence(String format, Object[] arguments) {
        return DroverException.oneLine(format.formatted(arguments));
    }

    @Override
    public int compareTo(SourceLocation other) {
        return Comparator.comparing(SourceLocation::file)
                .thenComparingInt(SourceLocation::line)
                .compare(this, other);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}

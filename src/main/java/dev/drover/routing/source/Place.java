package dev.drover.routing.source;

import dev.drover.component.model.Problem;
import java.util.Comparator;

/** A line of a file. The first is 1. */
public record Place(String file, int line) implements Comparable<Place> {

    public Fault fault(String format, Object... arguments) {
        return new Fault(this, sentence(format, arguments), false);
    }

    public Fault warning(String format, Object... arguments) {
        return new Fault(this, sentence(format, arguments), true);
    }

    private static String sentence(String format, Object[] arguments) {
        return Problem.oneLine(format.formatted(arguments));
    }

    @Override
    public int compareTo(Place other) {
        return Comparator.comparing(Place::file).thenComparingInt(Place::line).compare(this, other);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}

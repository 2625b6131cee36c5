package dev.drover.component.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that was probably meant by a misspelt name. */
public final class SimilarNames {

    private static final int MAX_LISTED = 30;

    private SimilarNames() {}

    /** Returns the most similar name, if the difference is small enough to be a typing mistake. */
    public static Optional<String> nearest(String wrong, Collection<String> names) {
        return names.contains(wrong)
                ? Optional.of(wrong)
                : closest(wrong, names).filter(name -> distance(wrong, name) <= Math.max(2, wrong.length() / 3));
    }

    /**
     * Returns a sentence that suggests the most similar name. If no name is similar and there are only a few names, the
     * sentence lists them all.
     */
    public static String hint(String wrong, Collection<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        if (nearest(wrong, names).isEmpty() && names.size() <= MAX_LISTED) {
            return "There are: %s.".formatted(String.join(", ", new TreeSet<>(names)));
        }
        return (nearest(wrong, names).isPresent() ? "Did you mean %s?" : "The nearest is %s.")
                .formatted(closest(wrong, names).orElseThrow());
    }

    private static Optional<String> closest(String wrong, Collection<String> names) {
        return names.stream().sorted().min(Comparator.comparingInt(name -> distance(wrong, name)));
    }

    private static int distance(String one, String other) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }
}

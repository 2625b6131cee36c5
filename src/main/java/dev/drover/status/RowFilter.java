package dev.drover.status;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * This record selects rows of the overview. An empty text selects everything.
 *
 * @param words words that must all occur in the row's kind, path, reason or message, in any case
 */
public record RowFilter(String kind, String namespace, Optional<ResourceHealth> health, String words) {
    public static final RowFilter ALL = new RowFilter("", "", Optional.empty(), "");

    /** Returns whether the kind and the health alone decide, so that no row has to be read. */
    boolean needsNoScan() {
        return namespace.isEmpty() && words.isBlank();
    }

    Predicate<StatusRow> scan() {
        List<String> wanted = List.of(words.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        return row -> (namespace.isEmpty() || namespace.equals(row.namespace()))
                && (words.isBlank()
                        || wanted.stream()
                                .allMatch(String.join(" ", row.kind(), row.path(), row.reason(), row.message())
                                        .toLowerCase(Locale.ROOT)::contains));
    }
}

package dev.drover.routing.source;

import dev.drover.component.model.SimilarNames;
import java.util.Collection;
import java.util.Optional;

/** Suggests the name that was probably meant by a misspelt name. */
public final class SpellingSuggestions {

    private SpellingSuggestions() {}

    /** Returns the most similar name, if the difference is small enough to be a typing mistake. */
    public static Optional<String> nearest(String wrong, Collection<String> names) {
        return SimilarNames.nearest(wrong, names);
    }

    /** Works like {@link SimilarNames#hint}, and also points out characters of a file that cannot be seen. */
    public static String hint(String wrong, Collection<String> names) {
        return names.isEmpty() ? "" : SimilarNames.hint(wrong, names) + MisleadingCharacters.noteOn(wrong);
    }
}

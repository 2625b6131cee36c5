package dev.drover.component.kube.cache;

import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares Kubernetes quantities. The API server stores a quantity as text in a canonical form, so {@code 5} becomes
 * {@code "5"}, {@code 0.5} becomes {@code "500m"} and {@code 1024Mi} becomes {@code "1Gi"}.
 */
final class Quantities {
    // Quantities are recognised by their place, because any other text, such as the version "1.10", must match exactly.
    private static final Set<String> MAPS = Set.of(
            "requests",
            "limits",
            "hard",
            "capacity",
            "overhead",
            "podFixed",
            "min",
            "max",
            "default",
            "defaultRequest",
            "maxLimitRequestRatio");
    private static final Set<String> FIELDS =
            Set.of("emptyDir.sizeLimit", "resourceFieldRef.divisor", "target.value", "target.averageValue");
    private static final Pattern QUANTITY =
            Pattern.compile("\\d{0,20}\\.?\\d{1,20}([numkMGTPE]|[KMGTPE]i|[eE][+-]?\\d{1,2})?");

    private Quantities() {}

    /** Returns whether the built-in kinds have a quantity in this field of a map that has the given name. */
    static boolean isQuantityField(String map, String field) {
        return MAPS.contains(map) || FIELDS.contains(map + "." + field);
    }

    static boolean sameAmount(@Nullable Object stored, @Nullable Object desired) {
        String desiredText = String.valueOf(desired);
        return stored instanceof String storedText
                && QUANTITY.matcher(storedText).matches()
                && QUANTITY.matcher(desiredText).matches()
                && new Quantity(storedText).compareTo(new Quantity(desiredText)) == 0;
    }
}

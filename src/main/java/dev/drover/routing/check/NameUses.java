package dev.drover.routing.check;

import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.SourceLocation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Collects what each path through the routes says about each use of a name. A step may be reached on many paths and
 * for many kinds, and may read what only some of them have. So a use is an error only if it is wrong on all of them.
 */
final class NameUses {
    /**
     * This record identifies one use of a name in a route file.
     *
     * @param name tells the uses on one line apart
     */
    record Use(SourceLocation location, Object name) {}

    /**
     * This record says why a use is wrong on one path.
     *
     * @param type the PLURAL.GROUP whose CRD forbids the use, or "" if no CRD is concerned
     * @param misspelt whether a similar name would be right
     */
    record Mistake(Diagnostic diagnostic, String type, boolean misspelt) {}

    private final Set<Use> accepted = new HashSet<>();
    private final Map<Use, Map<String, Mistake>> mistakesByType = new LinkedHashMap<>();
    private final Map<Use, Set<String>> openKinds = new HashMap<>();

    void accept(Use use) {
        accepted.add(use);
    }

    /** Notes that a kind allows the use only because its CRD allows anything there, or is not known. */
    void tolerate(Use use, String kind) {
        openKinds.computeIfAbsent(use, unused -> new TreeSet<>()).add(kind);
    }

    void refuse(Use use, String type, Supplier<Mistake> mistake) {
        if (!accepted.contains(use)) {
            mistakesByType
                    .computeIfAbsent(use, unused -> new LinkedHashMap<>())
                    .computeIfAbsent(type, unused -> mistake.get());
        }
    }

    /** Accepts or refuses a use that has nothing to do with a CRD. */
    void record(Use use, boolean valid, Supplier<Diagnostic> error) {
        if (valid) {
            accept(use);
        } else {
            refuse(use, /* type= */ "", () -> new Mistake(error.get(), /* type= */ "", /* misspelt= */ false));
        }
    }

    List<Diagnostic> diagnostics() {
        return mistakesByType.entrySet().stream()
                .filter(entry -> !accepted.contains(entry.getKey()))
                .flatMap(entry ->
                        verdict(entry.getKey(), List.copyOf(entry.getValue().values())).stream())
                .toList();
    }

    private Optional<Diagnostic> verdict(Use use, List<Mistake> mistakes) {
        Mistake best = mistakes.stream().filter(Mistake::misspelt).findFirst().orElse(mistakes.get(0));
        String message = best.diagnostic().message();
        Set<String> open = openKinds.getOrDefault(use, Set.of());
        if (!open.isEmpty()) {
            // The name may be meant for the open kind. But that kind must not hide what looks like a typing mistake.
            return best.misspelt()
                    ? Optional.of(use.location()
                            .warning(
                                    "%s It passes only because %s may have anything there.",
                                    message, String.join(", ", open)))
                    : Optional.empty();
        }
        return Optional.of(new Diagnostic(
                use.location(),
                mistakes.stream().filter(mistake -> !mistake.type().isEmpty()).count() > 1
                        ? message + " It fits no other kind that reaches this step either."
                        : message,
                mistakes.stream().anyMatch(mistake -> mistake.diagnostic().warning())));
    }
}

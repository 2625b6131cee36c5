package dev.drover.component.helm.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Matches chart versions against a range in the syntax of Helm and Flux, such as {@code >=1.4.0 <2.0.0}, {@code ~1.4},
 * {@code ^1} or {@code 1.x || 2.x}. Libraries for npm's syntax differ from it in commas, in {@code !=} and in how they
 * treat pre-releases.
 */
public final class VersionRange {
    private static final int MAX_LENGTH = 200;
    private static final String PART = "(\\d{1,18}|[xX*])";

    /** Matches an operator and a version, whose numbers may be missing or wildcards. Group 5 is the pre-release. */
    private static final Pattern COMPARISON = Pattern.compile("(!=|>=|=>|<=|=<|~>|[=<>~^]?)\\s*v?" + PART + "(?:\\."
            + PART + ")?(?:\\." + PART + ")?(-[-.0-9A-Za-z]+)?(?:\\+[-.0-9A-Za-z]+)?(?:\\s*,\\s*|\\s+|$)");

    private final List<Predicate<SemanticVersion>> alternatives = new ArrayList<>();

    /**
     * Parses a range.
     *
     * @throws DroverException if the text is not a range. The message names the field {@code chart.version}.
     */
    public VersionRange(String text) {
        if (text.length() > MAX_LENGTH) {
            throw invalid(DroverException.shorten(text, 40));
        }
        for (String alternative : text.split("\\|\\|", -1)) {
            // "A - B" is short for ">=A <=B".
            String comparisons = alternative.strip().replaceAll("([^\\s,]+)\\s+-\\s+", ">=$1 <=");
            alternatives.add(parseComparisons(comparisons).orElseThrow(() -> invalid(text)));
        }
    }

    public boolean contains(String version) {
        return SemanticVersion.parse(version)
                .filter(parsed -> alternatives.stream().anyMatch(alternative -> alternative.test(parsed)))
                .isPresent();
    }

    /** Returns the newest of the versions that are in the range. */
    public Optional<String> newestOf(List<String> versions) {
        return versions.stream()
                .filter(this::contains)
                .max(Comparator.comparing(
                        version -> SemanticVersion.parse(version).orElseThrow()));
    }

    /** Parses comparisons that must all hold. They match a pre-release only if one of them names a pre-release. */
    private static Optional<Predicate<SemanticVersion>> parseComparisons(String text) {
        Predicate<SemanticVersion> all = version -> true;
        boolean namesPreRelease = false;
        Matcher comparison = COMPARISON.matcher(text);
        int position = 0;
        do {
            if (!comparison.region(position, text.length()).lookingAt()) {
                return Optional.empty();
            }
            all = all.and(toPredicate(comparison));
            namesPreRelease |= comparison.group(5) != null;
            position = comparison.end();
        } while (position < text.length());
        return Optional.of(
                namesPreRelease ? all : all.and(version -> version.preRelease().isEmpty()));
    }

    private static Predicate<SemanticVersion> toPredicate(Matcher comparison) {
        // These are the numbers before the first wildcard or missing number.
        List<Long> given = Stream.of(comparison.group(2), comparison.group(3), comparison.group(4))
                .takeWhile(part -> part != null && Character.isDigit(part.charAt(0)))
                .map(Long::valueOf)
                .toList();
        String numbers = Stream.concat(given.stream(), Stream.of(0L, 0L, 0L))
                .limit(3)
                .map(String::valueOf)
                .collect(joining("."));
        SemanticVersion lowest = SemanticVersion.parse(numbers + requireNonNullElse(comparison.group(5), ""))
                .orElseThrow();
        Predicate<SemanticVersion> atLeast = version -> version.compareTo(lowest) >= 0;
        Predicate<SemanticVersion> named =
                given.size() == 3 ? version -> version.compareTo(lowest) == 0 : startsWith(given, given.size());
        return switch (comparison.group(1)) {
            case ">=", "=>" -> atLeast;
            case ">" -> atLeast.and(named.negate());
            case "<" -> atLeast.negate();
            case "<=", "=<" -> atLeast.negate().or(named);
            case "!=" -> named.negate();
            case "~", "~>" -> atLeast.and(startsWith(given, Math.min(given.size(), 2)));
            // A caret keeps every number up to the first that is not zero.
            case "^" ->
                atLeast.and(startsWith(
                        given, given.stream().takeWhile(number -> number == 0).count() + 1));
            default -> atLeast.and(named);
        };
    }

    private static Predicate<SemanticVersion> startsWith(List<Long> numbers, long count) {
        List<Long> prefix = numbers.stream().limit(count).toList();
        return version -> List.of(version.major(), version.minor(), version.patch())
                .subList(0, prefix.size())
                .equals(prefix);
    }

    private static DroverException invalid(String text) {
        return new DroverException(
                "chart.version \"%s\" is neither a version, such as 1.2.3, nor a range, such as >=1.2.0 <2.0.0"
                        .formatted(text));
    }
}

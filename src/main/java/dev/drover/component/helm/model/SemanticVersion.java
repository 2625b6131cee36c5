package dev.drover.component.helm.model;

import static java.util.Objects.requireNonNullElse;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This record holds a chart's version, ordered as Semantic Versioning 2 orders it. Like Helm, it accepts a leading "v"
 * and a missing minor or patch number. Build metadata plays no part in the order, and is not kept.
 *
 * @param preRelease the identifiers after the dash; empty for a final version
 */
public record SemanticVersion(long major, long minor, long patch, List<String> preRelease)
        implements Comparable<SemanticVersion> {
    private static final Pattern FORM = Pattern.compile(
            "v?(\\d{1,18})(?:\\.(\\d{1,18}))?(?:\\.(\\d{1,18}))?(?:-([-.0-9A-Za-z]+))?(?:\\+[-.0-9A-Za-z]+)?");
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    /** Parses a version. The result is empty for any other text. */
    public static Optional<SemanticVersion> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(new SemanticVersion(
                Long.parseLong(parts.group(1)),
                Long.parseLong(requireNonNullElse(parts.group(2), "0")),
                Long.parseLong(requireNonNullElse(parts.group(3), "0")),
                parts.group(4) == null ? List.of() : List.of(parts.group(4).split("\\.", -1))));
    }

    /** Whether both texts are versions, and the first is the earlier one. */
    public static boolean isEarlier(String one, String other) {
        return parse(one)
                .flatMap(first -> parse(other).filter(second -> first.compareTo(second) < 0))
                .isPresent();
    }

    @Override
    public int compareTo(SemanticVersion other) {
        return Comparator.comparingLong(SemanticVersion::major)
                .thenComparingLong(SemanticVersion::minor)
                .thenComparingLong(SemanticVersion::patch)
                .thenComparing(version -> version.preRelease.isEmpty())
                .thenComparing(
                        version -> version.preRelease.toArray(String[]::new),
                        (some, others) -> Arrays.compare(some, others, SemanticVersion::compareIdentifiers))
                .compare(this, other);
    }

    /** Numbers are compared by value, and come before words. */
    private static int compareIdentifiers(String one, String other) {
        boolean oneIsNumber = NUMBER.matcher(one).matches();
        if (oneIsNumber != NUMBER.matcher(other).matches()) {
            return oneIsNumber ? -1 : 1;
        }
        return oneIsNumber ? new BigInteger(one).compareTo(new BigInteger(other)) : one.compareTo(other);
    }
}

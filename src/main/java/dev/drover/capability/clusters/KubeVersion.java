package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This record is a version of Kubernetes, such as {@code v1.34.3}, {@code 1.34} or {@code v1.34.3+k3s1}.
 *
 * @param patch the third number, or {@link #ANY_PATCH} if the version has only two
 * @param suffix what follows the numbers, with its {@code -} or {@code +}
 */
record KubeVersion(int major, int minor, int patch, String suffix) {

    static final Pattern PATTERN = Pattern.compile("v?(\\d{1,4})\\.(\\d{1,4})(?:\\.(\\d{1,4}))?([-+][-+.A-Za-z0-9]+)?");

    /** Orders versions by their numbers. A suffix has no order. */
    static final Comparator<KubeVersion> BY_NUMBERS = Comparator.comparingInt(KubeVersion::major)
            .thenComparingInt(KubeVersion::minor)
            .thenComparingInt(KubeVersion::patch);

    private static final int ANY_PATCH = -1;

    static Optional<KubeVersion> parse(String text) {
        Matcher parts = PATTERN.matcher(text);
        return parts.matches()
                ? Optional.of(new KubeVersion(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(2)),
                        parts.group(3) == null ? ANY_PATCH : Integer.parseInt(parts.group(3)),
                        requireNonNullElse(parts.group(4), "")))
                : Optional.empty();
    }

    boolean hasPatch() {
        return patch != ANY_PATCH;
    }

    /** Returns the version without its patch number, such as {@code v1.34}. */
    KubeVersion minorRelease() {
        return new KubeVersion(major, minor, ANY_PATCH, /* suffix= */ "");
    }

    KubeVersion nextMinorRelease() {
        return new KubeVersion(major, minor + 1, ANY_PATCH, /* suffix= */ "");
    }

    /** Tells whether a cluster of the other version is what this version asks for. */
    boolean isMetBy(KubeVersion other) {
        return equals(hasPatch() ? other : other.minorRelease()) || equals(other);
    }

    boolean isBefore(KubeVersion other) {
        return BY_NUMBERS.compare(this, hasPatch() ? other : other.minorRelease()) < 0;
    }

    @Override
    public String toString() {
        return "v" + major + "." + minor + (hasPatch() ? "." + patch : "") + suffix;
    }
}

package dev.drover.capability.etcd;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This record is a version of etcd. It is parsed from an image tag without the leading {@code v}. The tag may have a
 * suffix, as in {@code 3.5.9-arm64}, which is ignored.
 */
record EtcdVersion(int major, int minor, int patch) implements Comparable<EtcdVersion> {
    private static final Pattern PATTERN = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})\\.(\\d{1,4})(-[-.\\w]{1,100})?");
    private static final Comparator<EtcdVersion> ORDER = Comparator.comparingInt(EtcdVersion::major)
            .thenComparingInt(EtcdVersion::minor)
            .thenComparingInt(EtcdVersion::patch);

    /** The oldest release from which a member may be upgraded to 3.6. */
    private static final EtcdVersion MIN_BEFORE_3_6 = new EtcdVersion(3, 5, 26);

    /** The oldest release from which a member may be upgraded to 3.7. */
    private static final EtcdVersion MIN_BEFORE_3_7 = new EtcdVersion(3, 6, 11);

    /** In the earlier releases of 3.5, a crash during a defragmentation can leave a member with wrong data. */
    static final EtcdVersion FIRST_3_5_WITH_SAFE_DEFRAGMENTATION = new EtcdVersion(3, 5, 6);

    private static final EtcdVersion FIRST_3_4_WITH_HEALTH_CHECKS = new EtcdVersion(3, 4, 29);
    private static final EtcdVersion FIRST_3_5_WITH_HEALTH_CHECKS = new EtcdVersion(3, 5, 11);
    private static final EtcdVersion FIRST_3_4_WITH_BUMP_REVISION = new EtcdVersion(3, 4, 27);
    private static final EtcdVersion FIRST_3_5_WITH_BUMP_REVISION = new EtcdVersion(3, 5, 10);

    static Optional<EtcdVersion> parse(String text) {
        Matcher parts = PATTERN.matcher(text);
        return parts.matches()
                ? Optional.of(new EtcdVersion(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    /** Returns whether the text is a version, and is {@code 3.MINOR.0} or later. */
    static boolean atLeastMinor(int minor, String text) {
        return parse(text)
                .filter(version -> version.compareTo(new EtcdVersion(3, minor, 0)) >= 0)
                .isPresent();
    }

    /** Returns whether this version's restore command has {@code --bump-revision} and {@code --mark-compacted}. */
    static boolean bumpsRevision(String text) {
        return atLeast(text, FIRST_3_4_WITH_BUMP_REVISION, FIRST_3_5_WITH_BUMP_REVISION);
    }

    /** Returns whether this version serves {@code /livez} and {@code /readyz}. */
    static boolean servesHealthChecks(String text) {
        return atLeast(text, FIRST_3_4_WITH_HEALTH_CHECKS, FIRST_3_5_WITH_HEALTH_CHECKS);
    }

    /** Returns whether a member of this version keeps its data intact if it crashes during a defragmentation. */
    static boolean defragmentsSafely(String text) {
        return parse(text)
                .filter(version -> version.minor == 5 && version.compareTo(FIRST_3_5_WITH_SAFE_DEFRAGMENTATION) < 0)
                .isEmpty();
    }

    private static boolean atLeast(String text, EtcdVersion firstOf34, EtcdVersion firstOf35) {
        return parse(text)
                .filter(version -> version.compareTo(version.minor == 4 ? firstOf34 : firstOf35) >= 0)
                .isPresent();
    }

    /**
     * Returns why a member that has run this version cannot go to the target version, or empty if it can.
     *
     * @param lowest the lowest version among the members. etcd keeps to that minor version's protocol and storage
     *     format until every member has left it, so a member can go back that far.
     */
    Optional<String> upgradeError(EtcdVersion target, EtcdVersion lowest) {
        if (target.major != major || target.minor > minor + 1) {
            return Optional.of("a member runs %s, and etcd cannot skip a minor version. Go to %d.%d first."
                    .formatted(this, major, minor + 1));
        }
        if (minor == 5 && target.minor == 6 && compareTo(MIN_BEFORE_3_6) < 0) {
            return Optional.of("a member runs %s, from which 3.6 may read a wrong member list. Go to %s or later first."
                    .formatted(this, MIN_BEFORE_3_6));
        }
        if (minor == 6 && target.minor == 7 && compareTo(MIN_BEFORE_3_7) < 0) {
            return Optional.of("a member runs %s, which cannot be upgraded to 3.7. Go to %s or later first."
                    .formatted(this, MIN_BEFORE_3_7));
        }
        return target.minor < lowest.minor
                ? Optional.of(
                        "every member runs %s or later, and etcd cannot go back a minor version. Set spec.version to a %d.%d again."
                                .formatted(lowest, lowest.major, lowest.minor))
                : Optional.empty();
    }

    @Override
    public int compareTo(EtcdVersion other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch;
    }
}

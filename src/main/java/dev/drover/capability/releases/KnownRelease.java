package dev.drover.capability.releases;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.model.json.Digest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This record holds what Drover has learnt about a release of any kind, and stores in the status.
 *
 * @param deployed the revision that was last seen deployed
 * @param newest the last answer for the chart's version range, which stands while the repository does not answer
 * @param content a digest that the release's labels do not have. For an add-on whose revision lacks the label {@code
 *     drover.dev/content}, it is that of the archive's files. For an application, it is that of the CRDs that Drover
 *     last applied.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record KnownRelease(
        @Nullable DeployedChart deployed,
        @Nullable RangeMatch newest,
        String content,
        @Nullable DriftRecord drift) {
    public static final KnownRelease NOTHING = new KnownRelease(null, null, "", null);

    /**
     * This record holds the newest version in a range.
     *
     * @param range the digest of the repository, the chart's name and the range
     * @param version "" if the lookup failed
     */
    public record RangeMatch(String range, String version) {}

    /** Keeps {@link #NOTHING} out of a status. Jackson leaves out each value that its filter claims to equal. */
    public static final class NothingFilter {
        @Override
        public boolean equals(@Nullable Object value) {
            return value instanceof NothingFilter || NOTHING.equals(value);
        }

        @Override
        public int hashCode() {
            return NOTHING.hashCode();
        }
    }

    /** Notes the deployed revision. A new revision begins with no drift and no contested object. */
    public KnownRelease withDeployed(@Nullable DeployedChart now) {
        KnownRelease noted = new KnownRelease(now, newest, content, drift);
        return drift == null || deployed == null || deployed.equals(now)
                ? noted
                : noted.withDrift(drift.forNextRevision());
    }

    /** Returns the stored answer if it is for this chart's range. */
    public Optional<String> newestOf(ChartSource chart) {
        return Optional.ofNullable(newest)
                .filter(match -> match.range().equals(Digest.of(chart.identity())))
                .map(RangeMatch::version);
    }

    public KnownRelease withNewest(ChartSource chart, String version) {
        return new KnownRelease(deployed, new RangeMatch(Digest.of(chart.identity()), version), content, drift);
    }

    public KnownRelease withContent(String digest) {
        return new KnownRelease(deployed, newest, digest, drift);
    }

    public KnownRelease withDrift(@Nullable DriftRecord record) {
        return new KnownRelease(deployed, newest, content, DriftRecord.NONE.equals(record) ? null : record);
    }

    /** Returns what is known after {@code drover.dev/retry}, which lets Drover correct contested objects again. */
    public KnownRelease retried() {
        return drift == null ? this : withDrift(drift.withoutCorrections());
    }
}

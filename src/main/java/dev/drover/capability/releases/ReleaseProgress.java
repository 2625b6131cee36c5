package dev.drover.capability.releases;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.helm.model.HelmFailure;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the stored state of a release in Drover's own cluster. With it, each outcome is announced (reported
 * by a route, as with an Event) once, and each failure is counted once. An application stores only the failures and
 * what is known.
 *
 * @param revision the last deployed revision that was announced; 0 for none
 * @param failures the failures of the current request
 * @param failedAt the end time of the last failed Helm process that was counted
 * @param failedRevision the last failed revision that was counted
 * @param streak the different requests that have gone to Helm in a row, by which {@link LoopPolicy} detects a loop
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ReleaseProgress(
        int revision,
        @Nullable FailureRecord failures,
        @Nullable Instant failedAt,
        @Nullable Integer failedRevision,
        @Nullable RequestStreak streak,

        @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = KnownRelease.NothingFilter.class)
        KnownRelease known) {
    public static final ReleaseProgress NONE = new ReleaseProgress(0, null, null, null, null, KnownRelease.NOTHING);

    public ReleaseProgress {
        known = requireNonNullElse(known, KnownRelease.NOTHING);
    }

    /** Returns the initial progress for a release that has none stored. All past operations count as announced. */
    public static ReleaseProgress startingFrom(ReleaseStatus releaseStatus, String uid) {
        ReleaseProgress progress = NONE.withFailuresMarkedCounted(releaseStatus)
                .withRevision(releaseStatus.lastDeployed().map(Revision::number).orElse(0));
        // A failure under an earlier resource of the same name stays uncounted here. FailureCounter counts it once the
        // request can be compared with the failed revision, and the request's inputs may not exist yet.
        return PredecessorFailure.find(releaseStatus, uid).isPresent() ? progress.withFailedRevision(null) : progress;
    }

    /** Returns the progress after {@code drover.dev/retry}, which clears every count. */
    public ReleaseProgress retried() {
        return withFailures(null).withStreak(null).withKnown(known.retried());
    }

    public ReleaseProgress withStreak(@Nullable RequestStreak requests) {
        return new ReleaseProgress(revision, failures, failedAt, failedRevision, requests, known);
    }

    public ReleaseProgress withFailures(@Nullable FailureRecord counted) {
        return new ReleaseProgress(revision, counted, failedAt, failedRevision, streak, known);
    }

    public ReleaseProgress withKnown(KnownRelease learnt) {
        return new ReleaseProgress(revision, failures, failedAt, failedRevision, streak, learnt);
    }

    ReleaseProgress withRevision(int announced) {
        return new ReleaseProgress(announced, failures, failedAt, failedRevision, streak, known);
    }

    ReleaseProgress withFailedRevision(@Nullable Integer counted) {
        return new ReleaseProgress(revision, failures, failedAt, counted, streak, known);
    }

    /** Marks the failed process and the failed revision that {@code helm:status} shows as counted. */
    ReleaseProgress withFailuresMarkedCounted(ReleaseStatus releaseStatus) {
        return new ReleaseProgress(
                revision,
                failures,
                releaseStatus.failure().map(HelmFailure::at).orElse(failedAt),
                releaseStatus
                        .current()
                        .filter(latest -> latest.status() == Revision.Status.FAILED)
                        .map(Revision::number)
                        .orElse(null),
                streak,
                known);
    }
}

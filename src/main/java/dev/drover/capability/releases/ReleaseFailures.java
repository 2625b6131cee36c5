package dev.drover.capability.releases;

import static java.util.Objects.requireNonNull;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds the rules for the stored failures of a release of any kind. */
public final class ReleaseFailures {
    private static final int MAX_ERROR_LENGTH = 550;

    private ReleaseFailures() {}

    /** Adds a failure. It is permanent if the same request can only fail in the same way again. */
    public static FailureRecord count(
            @Nullable FailureRecord earlier,
            String key,
            HelmVerb verb,
            FailureCause cause,
            String message,
            Instant at) {
        if (isUnfinishedRollback(earlier, verb, cause)) {
            // The status keeps showing the error of the upgrade. Unlike an upgrade that was interrupted, the release
            // is known to be broken, so an interruption counts as an outage.
            return FailureRecord.count(
                    earlier,
                    key,
                    FailureCause.Environment.name(),
                    requireNonNull(earlier).message(),
                    at);
        }
        FailureRecord failures = FailureRecord.count(earlier, key, cause.name(), message, at);
        return cause == FailureCause.Spec || cause == FailureCause.Approval ? failures.asPermanent() : failures;
    }

    /** Whether a failure is that of a rollback which must still be done. */
    public static boolean isUnfinishedRollback(@Nullable FailureRecord earlier, HelmVerb verb, FailureCause cause) {
        return earlier != null && verb == HelmVerb.ROLLBACK && cause.isExternal();
    }

    /** Returns null in place of a failure that asked for one of the given approvals. Its message quotes that approval. */
    public static @Nullable FailureRecord unlessApproved(@Nullable FailureRecord failures, Set<String> approvals) {
        boolean approved = failures != null
                && failures.cause().equals(FailureCause.Approval.name())
                && approvals.stream()
                        .anyMatch(approval -> List.of(failures.message().split(" ", -1))
                                .contains(AcceptedReleaseRequest.APPROVAL + "=" + approval));
        return approved ? null : failures;
    }

    /** Adds to the message of a failed upgrade that it was rolled back, and what runs now. */
    public static FailureRecord afterRollback(FailureRecord failures, DeployedChart running) {
        return failures.withMessage("%s; it was rolled back, and %s runs"
                .formatted(DroverException.shorten(failures.message(), MAX_ERROR_LENGTH), running.describe()));
    }
}

package dev.drover.addons;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.helm.model.Failure;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseView;
import dev.drover.component.helm.model.Revision;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Drover remembers of a release between runs. It is an entry of {@code status.releases}.
 *
 * @param revision the last deployed revision that was reported; 0 for none
 * @param dependsOn kept so that components that were dropped together go in the right order
 * @param failedAt when the last counted Helm process ended, so that it is counted once
 * @param failedRevision the last counted revision, likewise
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ReleaseRecord(
        String name,
        String namespace,
        int revision,
        List<String> dependsOn,
        @Nullable Takeover takeover,
        @Nullable Setback setback,
        @Nullable Instant failedAt,
        @Nullable Integer failedRevision) {

    /** Why a change to the release needs the user's word first. Stored by name. */
    public enum Takeover {
        /** The original operator had it enabled, so a release that is as the spec asks is taken over. */
        Inherited,
        /** The original operator had it off, or the cluster's name has changed. */
        Unconfirmed,
        /** The Hotplug is new, so a release of Drover's is an earlier one's, and the override may be yet to come. */
        Retained
    }

    /**
     * A row of failures.
     *
     * @param key the digest of what was asked for; a new one starts a new row
     * @param failures those that count against the budget, which an outage does not
     * @param tries all of them
     */
    public record Setback(String key, int failures, int tries, String message, Instant retryAt) {}

    static ReleaseRecord of(ReleaseId release) {
        return new ReleaseRecord(release.name(), release.namespace(), 0, List.of(), null, null, null, null);
    }

    ReleaseId release() {
        return new ReleaseId(namespace, name);
    }

    ReleaseRecord withRevision(int reported) {
        return new ReleaseRecord(name, namespace, reported, dependsOn, takeover, setback, failedAt, failedRevision);
    }

    ReleaseRecord withDependsOn(List<String> names) {
        return new ReleaseRecord(name, namespace, revision, names, takeover, setback, failedAt, failedRevision);
    }

    ReleaseRecord withTakeover(@Nullable Takeover doubt) {
        return new ReleaseRecord(name, namespace, revision, dependsOn, doubt, setback, failedAt, failedRevision);
    }

    ReleaseRecord withSetback(@Nullable Setback row) {
        return new ReleaseRecord(name, namespace, revision, dependsOn, takeover, row, failedAt, failedRevision);
    }

    ReleaseRecord withoutFailedRevision() {
        return new ReleaseRecord(name, namespace, revision, dependsOn, takeover, setback, failedAt, null);
    }

    /** Marks every failure that the view shows as dealt with. */
    ReleaseRecord havingSeen(ReleaseView view) {
        Instant process = view.failure().map(Failure::at).orElse(failedAt);
        Integer failed = view.current()
                .filter(latest -> latest.status() == Revision.Status.FAILED)
                .map(Revision::number)
                .orElse(null);
        return new ReleaseRecord(name, namespace, revision, dependsOn, takeover, setback, process, failed);
    }
}

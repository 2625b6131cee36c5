package dev.drover.component.reconcile;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code drover explain} prints.
 *
 * @param runs oldest first
 * @param watched what wakes the resource when it changes, besides the resource itself
 * @param next null if no run is planned, as for a resource that is gone
 * @param paused whether its entry route is stopped, so that no run comes
 */
public record Explanation(
        String resource,
        List<RunReport> runs,
        List<String> watched,
        @Nullable Next next,
        boolean paused) {

    /** The earliest of all times if it has had none. */
    public Instant lastRunAt() {
        return runs.isEmpty() ? Instant.MIN : runs.get(runs.size() - 1).startedAt();
    }

    /** When the next run is due, and why. */
    public record Next(Instant at, String cause) {}
}

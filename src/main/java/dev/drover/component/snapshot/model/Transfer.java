package dev.drover.component.snapshot.model;

import java.time.Instant;
import java.util.Optional;

/**
 * A resource's last save or verification since Drover started.
 *
 * @param id what the route called it; empty if there has been none
 * @param error empty unless it has ended in a failure
 * @param saved empty unless a save has ended well
 */
public record Transfer(String id, boolean working, String error, Optional<Saved> saved) {
    public static final Transfer NONE = new Transfer("", false, "", Optional.empty());

    /** A snapshot that is whole in its bucket. */
    public record Saved(String path, long revision, String version, Instant time) {}

    public boolean ended(String wanted) {
        return !working && id.equals(wanted);
    }
}

package dev.drover.engine.reconcile;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This record holds what {@code drover explain} prints about one resource. It is sent as JSON, so the names of its
 * components must not change.
 *
 * @param replica the identity of the replica that answers
 * @param leader the identity of the leader in that replica's shard, or "" if there is none
 * @param shard the shard (group of replicas) that the resource's shard label asks for
 * @param runs the resource's last reconciles, oldest first
 * @param events the last Events that this replica has recorded on the resource, oldest first
 * @param watched the other objects whose changes trigger a reconcile of the resource
 * @param next the next reconcile, or null if no reconcile is scheduled, as for a resource that is gone
 */
public record Explanation(
        String resource,
        String replica,
        Role role,
        String leader,
        String shard,
        List<ReconcileReport> runs,
        List<Event> events,
        List<String> watched,
        @Nullable Next next) {
    /** This enum says how the answering replica relates to the resource, from the most to the least responsible. */
    public enum Role {
        /** The replica is the leader that reconciles the resource. */
        OWNER,
        /** The replica is the owner, but the capability is paused or the kind's entry route is stopped. */
        PAUSED,
        STANDBY,
        OTHER_SHARD
    }

    /** Returns when the last reconcile started, or {@link Instant#MIN} if there has been none. */
    public Instant lastRunAt() {
        return lastRun().map(ReconcileReport::startedAt).orElse(Instant.MIN);
    }

    public Optional<ReconcileReport> lastRun() {
        return runs.stream().reduce((older, newer) -> newer);
    }

    /** This record holds a Kubernetes Event that a reconcile has recorded. */
    public record Event(Instant at, boolean warning, String reason, String message) {}

    /** This record says when the next reconcile is due, and why. */
    public record Next(Instant at, String cause) {}
}

package dev.drover.etcd;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code status.memory} of an EtcdCluster. Each run stores it before its first effect.
 *
 * @param serial the number of the next member
 * @param members empty until the cluster is founded, and never again after that
 * @param clusterId empty until a member has told it
 * @param tls as {@link EtcdSpec#tls} had it at that time
 * @param seed the first member of a new cluster or a restored one, until it is healthy
 * @param restored how the last restore ended
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record Memory(
        int version,
        int serial,
        List<Seat> members,
        String clusterId,
        String tls,
        @Nullable Seed seed,
        @Nullable Restored restored) {
    static final Memory BLANK = new Memory(1, 0, List.of(), "", "", null, null);

    /**
     * No client reaches a seed, so it can be dropped with no loss.
     *
     * @param restore the attempt of an EtcdRestore; empty for a cluster that starts with no data
     * @param failure why it is being dropped
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Seed(String name, String restore, String podDigest, Instant since, String failure) {}

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Restored(String attempt, String failure) {}

    static Optional<Memory> of(KubeObject cluster) {
        return Optional.ofNullable(cluster.at("status", "memory")).map(stored -> Json.convert(stored, Memory.class));
    }

    boolean founded() {
        return !members.isEmpty();
    }

    /** Empty unless that very attempt has ended. */
    Optional<Restored> outcomeOf(String attempt) {
        return Optional.ofNullable(restored).filter(last -> last.attempt().equals(attempt));
    }

    Memory sown(EtcdSpec spec, String restore, Instant now) {
        Seed next =
                new Seed(spec.memberName(serial), restore, spec.podDigest(), now.truncatedTo(ChronoUnit.SECONDS), "");
        return new Memory(version, serial + 1, members, clusterId, tls, next, restored);
    }

    Memory seedFailed(Seed failed, String failure) {
        return new Memory(
                version,
                serial,
                members,
                clusterId,
                tls,
                new Seed(failed.name(), failed.restore(), failed.podDigest(), failed.since(), failure),
                restored);
    }

    Memory seedEnded(Seed ended) {
        return new Memory(
                version,
                serial,
                members,
                clusterId,
                tls,
                null,
                ended.restore().isEmpty() ? restored : new Restored(ended.restore(), ended.failure()));
    }

    Memory identified(String id, EtcdSpec spec) {
        return new Memory(version, serial, members, id, spec.tls(), seed, restored);
    }

    /** A name is spent once it has been seen among the members. */
    Memory seating(List<Seat> seats, EtcdSpec spec) {
        boolean spent = seats.stream().map(Seat::name).anyMatch(spec.memberName(serial)::equals);
        return new Memory(version, spent ? serial + 1 : serial, seats, clusterId, tls, seed, restored);
    }
}

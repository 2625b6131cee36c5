package dev.drover.component.snapshot.model;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import java.time.Duration;
import java.util.List;

/** This record is the request that {@code snapshot:save} takes. */
public record SaveRequest(
        @DataField("The addresses of 1 to 16 members. The snapshot is taken from the member with the highest revision.")
        List<MemberAddress> sources,

        @DataField("The location to save the snapshot to. It is required.")
        SnapshotLocation to,

        @DataField(
                "The time between the snapshots of a series, in seconds or as a duration such as PT1H. Without an interval, a single snapshot is saved under the key itself.")
        Duration interval,

        @DataField(
                "How long the copy may take, in seconds or as a duration such as PT5M. The default is a minute, and a second more for each MiB of the database.")
        Duration timeout,

        @DataField(
                "A value that identifies a request for a new snapshot. An existing snapshot that was taken with another value is replaced, if it is an earlier state of the same cluster.")
        String request,

        @DataField(
                "The revision that was last saved under this key. It is used if the existing object has no metadata. The default is 0, which means unknown.")
        long savedRevision) {

    public SaveRequest {
        if (to == null || sources.isEmpty() || sources.size() > MemberAddress.MAX_COUNT) {
            throw new DroverException(
                    "it needs the field to, and from 1 to %d sources.".formatted(MemberAddress.MAX_COUNT));
        }
        sources = List.copyOf(sources);
        interval = requireNonNullElse(interval, Duration.ZERO);
        timeout = requireNonNullElse(timeout, Duration.ZERO);
        if (interval.isNegative() || timeout.isNegative()) {
            throw new DroverException("its interval and its timeout cannot be negative.");
        }
    }

    /** Returns whether the snapshot is part of a series, in which case its key gets a {@link SnapshotName} suffix. */
    public boolean series() {
        return !interval.isZero();
    }

    /** Returns how long the copy of a database of this size may take. */
    public Duration timeoutFor(long databaseBytes) {
        return timeout.isZero() ? Duration.ofMinutes(1).plusSeconds(databaseBytes >> 20) : timeout;
    }
}

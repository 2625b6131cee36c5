package dev.drover.capability.etcd;

import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.retry.FailureRecord;
import dev.drover.component.snapshot.model.SaveRequest;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the state of an EtcdBackup, together with the data that the route's branch for that state needs. A
 * transfer is one copy of a snapshot from etcd to S3, which runs in the background. A series is the snapshots of a
 * periodic backup.
 *
 * @param id the ID of the next transfer, or of the transfer that is in progress
 * @param status the status fields that the route stores after the branch has run
 * @param request what to pass to {@code snapshot:save}. It is null in states that do not need it, and while the spec
 *     cannot be used.
 * @param failures the failures of this spec since its last snapshot, from which the route's retry policy decides
 *     whether and when to try again
 * @param retryAt the time at which the next snapshot of a series is due
 * @param intervalSeconds the seconds between the snapshots of a series, or 0 for a single backup or while there is no request
 */
public record BackupObservation(
        State state,
        String detail,
        String id,
        Map<String, Object> status,
        @Nullable SaveRequest request,
        @Nullable FailureRecord failures,
        @Nullable Instant retryAt,
        long intervalSeconds)
        implements Observation {

    /** Routes compare with the names of these states, which docs/reference/kinds/etcd-backups.md describes. */
    public enum State {
        /** The resource is being deleted, so no more snapshots are taken. */
        Deleted,
        /** The spec is invalid. */
        Invalid,
        /** A transfer is running. */
        InProgress,
        /** The transfer has just succeeded. */
        Saved,
        /** The transfer has just failed, and this reconcile counts the failure. */
        Failed,
        /** A single backup has its snapshot. */
        InSync,

        /** A Secret that the spec names is missing or lacks a key. */
        MissingSecret,
        /** There is no snapshot yet, or the next snapshot of the series is due. */
        NotBackedUp,
        /** An earlier transfer failed, and the retry policy decides what happens next. */
        LastAttemptFailed,
        /** The series has not been pruned since its last snapshot, or since {@code maxBackups} changed. */
        Unpruned,
        /** The series is waiting for the time of its next snapshot. */
        Scheduled
    }

    BackupObservation withRequest(BackupSpec spec, FoundObjects found, Instant now) {
        return new BackupObservation(
                state,
                detail,
                id,
                status,
                spec.saveRequest(found, now),
                failures,
                retryAt,
                spec.periodAt(now).toSeconds());
    }

    BackupObservation withFailures(FailureRecord failureRecord) {
        return new BackupObservation(state, detail, id, status, request, failureRecord, retryAt, intervalSeconds);
    }

    BackupObservation withRetryAt(Instant time) {
        return new BackupObservation(state, detail, id, status, request, failures, time, intervalSeconds);
    }
}

package dev.drover.capability.etcd;

import dev.drover.capability.etcd.BackupObservation.State;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.retry.FailureRecord;
import dev.drover.component.snapshot.model.SaveRequest;
import dev.drover.component.snapshot.model.SnapshotLocation;
import dev.drover.component.snapshot.model.SnapshotName;
import dev.drover.component.snapshot.model.SnapshotOrigin;
import dev.drover.component.snapshot.model.SnapshotTransfer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * This class is the bean {@code etcdBackups}. It has the pure functions that the routes of an EtcdBackup call. A
 * transfer is one copy of a snapshot from etcd to S3, which runs in the background. A series is the snapshots of a
 * periodic backup.
 */
public final class EtcdBackupFunctions {
    private static final Map<String, Object> SUCCEEDED = Map.of("succeeded", true, "Reason", "");

    /** Returns the Secrets that the route must read before it calls {@link #step}. */
    public List<ObjectRef> references(KubeObject backup) {
        return NamedSecret.refs(new BackupSpec(backup).secrets());
    }

    /** Determines the state of the backup from its spec, its Secrets and its last transfer. */
    public BackupObservation step(
            KubeObject backup, UserIntent intent, FoundObjects found, SnapshotTransfer transfer, Instant now) {
        BackupSpec spec = new BackupSpec(backup);
        BackupMemory stored = BackupMemory.of(spec);
        return new BackupObserver(spec, intent.retry() ? stored.withSnapshotRequested() : stored, found, now)
                .observe(transfer);
    }

    /** Returns whether the backup is a series whose next snapshot is well past its time, for whatever reason. */
    public boolean overdue(KubeObject backup, BackupObservation step, Instant now) {
        return step.state() != State.Saved
                && new BackupSpec(backup).overdueAt().filter(now::isAfter).isPresent();
    }

    /** Returns the location of the last snapshot that the backup has added to its series. */
    public SnapshotLocation latest(KubeObject backup, SaveRequest saveRequest) {
        String path = backup.text("status", "path");
        return path.isEmpty() ? saveRequest.to() : saveRequest.to().withPath(path);
    }

    /**
     * Returns the snapshots that exceed {@code maxBackups}. Counting starts at the last break in the series, where the
     * cluster ID changed or the revision went back. Snapshots from before that break are never returned.
     *
     * @param keys the keys listed in the bucket, which may include objects that are not part of the series
     */
    public List<SnapshotLocation> surplus(
            KubeObject backup, SaveRequest saveRequest, List<String> keys, SnapshotOrigin latest) {
        Optional<SnapshotName> last = SnapshotName.parse(
                saveRequest.to().key(), latest(backup, saveRequest).key());
        if (last.isEmpty() || !latest.known()) {
            return List.of();
        }
        long maxBackups = new BackupSpec(backup).maxBackups();
        return keys.stream()
                .flatMap(key -> SnapshotName.parse(saveRequest.to().key(), key).stream())
                .filter(name -> name.time().compareTo(latest.since()) >= 0
                        && SnapshotName.NEWEST_FIRST.compare(last.get(), name) <= 0)
                .sorted(SnapshotName.NEWEST_FIRST)
                .skip(maxBackups == 0 ? Long.MAX_VALUE : maxBackups)
                .map(name -> saveRequest.to().withKey(name.key()))
                .toList();
    }

    /**
     * Returns whether an older snapshot of the series may be deleted, which is so if the latest snapshot holds a later
     * state of the same data.
     */
    public boolean supersedes(SnapshotOrigin latest, SnapshotOrigin older) {
        return latest.supersedes(older);
    }

    /**
     * Determines the state of one backup in one reconcile.
     *
     * @param memory the stored state, which is kept in {@code status.memory} between reconciles
     */
    private record BackupObserver(BackupSpec spec, BackupMemory memory, FoundObjects found, Instant now) {

        BackupObservation observe(SnapshotTransfer transfer) {
            if (spec.resource().deleting()) {
                return observe(State.Deleted, "", memory, Map.of());
            }
            Optional<String> error = spec.validationError().or(() -> spec.clusterCredentialsError(found));
            if (error.isPresent()) {
                return refusedState(State.Invalid, error.get());
            }
            if (transfer.state() == SnapshotTransfer.State.InProgress) {
                return savingState(State.InProgress);
            }
            if (!transfer.ended(transferId())) {
                return idleState();
            }
            SnapshotTransfer.Saved saved = transfer.saved();
            return saved == null
                    ? observe(
                            State.Failed,
                            transfer.detail(),
                            memory.withFailure(spec, transfer, now),
                            failureFields(transfer.detail()))
                    : savedState(saved);
        }

        private BackupObservation savedState(SnapshotTransfer.Saved saved) {
            String detail = saved.found()
                    ? "%s already holds a snapshot, which is kept. Set drover.dev/retry to a new value to take a new one."
                            .formatted(saved.path())
                    : "saved revision %d to %s".formatted(saved.revision(), saved.path());
            Map<String, Object> fields = new HashMap<>(SUCCEEDED);
            fields.put("etcdVersion", saved.version());
            fields.put("etcdRevision", saved.revision());
            fields.put("lastSuccessDate", saved.time().toString());
            fields.put("path", saved.path());
            return observe(State.Saved, detail, memory.withSuccess(spec), fields);
        }

        private BackupObservation idleState() {
            boolean hasSnapshot =
                    memory.savedLocationDigest().equals(spec.storage().digest());
            String summary = statusField("etcdRevision").equals("0")
                    ? "the last snapshot is from " + statusField("lastSuccessDate")
                    : "the last snapshot is of revision " + statusField("etcdRevision");
            if (hasSnapshot && !spec.periodic()) {
                return observe(State.InSync, summary, memory, SUCCEEDED);
            }
            FailureRecord failures = FailureRecord.ofRequest(memory.retry(), spec.digest());
            if (failures != null && failures.permanent()) {
                // No further attempt follows, so the backup needs neither its Secrets nor a request.
                return savingState(State.LastAttemptFailed).withFailures(failures);
            }
            Optional<String> missing = spec.secrets()
                    .flatMap(secret -> secret.validationError(found).stream())
                    .findFirst();
            if (missing.isPresent()) {
                return refusedState(State.MissingSecret, missing.get());
            }
            if (failures != null) {
                return savingState(State.LastAttemptFailed)
                        .withFailures(failures)
                        .withRequest(spec, found, now);
            }
            Instant nextAt = hasSnapshot && !statusField("lastSuccessDate").isEmpty()
                    ? spec.nextAfter(Instant.parse(statusField("lastSuccessDate")))
                    : now;
            // Pruning goes before the next snapshot. Otherwise a series whose snapshots take longer than its interval
            // would never be pruned.
            if (hasSnapshot && spec.maxBackups() > 0 && memory.prunedToCount() != spec.maxBackups()) {
                return observe(State.Unpruned, summary, memory.withPrunedToCount(spec.maxBackups()), Map.of())
                        .withRequest(spec, found, now)
                        .withRetryAt(nextAt);
            }
            return now.isBefore(nextAt)
                    ? observe(State.Scheduled, summary, memory, SUCCEEDED).withRetryAt(nextAt)
                    : savingState(State.NotBackedUp).withRequest(spec, found, now);
        }

        private BackupObservation savingState(State state) {
            return observe(state, "saving a snapshot to " + spec.storage().path(), memory, Map.of());
        }

        private BackupObservation refusedState(State state, String cause) {
            return observe(state, cause, memory, failureFields(cause));
        }

        private BackupObservation observe(State state, String detail, BackupMemory next, Map<String, Object> fields) {
            Map<String, Object> status = new HashMap<>(fields);
            status.put("memory", next);
            return new BackupObservation(
                    state, detail, transferId(), status, null, null, null, /* intervalSeconds= */ 0);
        }

        private static Map<String, Object> failureFields(String cause) {
            return Map.of("succeeded", false, "Reason", cause);
        }

        private String transferId() {
            return Digest.of(memory.attempts(), spec.digest());
        }

        private String statusField(String field) {
            return spec.resource().text("status", field);
        }
    }
}

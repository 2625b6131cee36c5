package dev.drover.capability.etcd;

import dev.drover.capability.etcd.RestoreObservation.State;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.snapshot.model.SnapshotLocation;
import dev.drover.component.snapshot.model.SnapshotName;
import dev.drover.component.snapshot.model.SnapshotTransfer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This class is the bean {@code etcdRestores}. It has the pure functions that the routes of an EtcdRestore call. */
public final class EtcdRestoreFunctions {

    /** Returns the Secrets and the EtcdCluster that the route must read before it calls {@link #step}. */
    public List<ObjectRef> references(KubeObject restore) {
        RestoreResource restoreResource = new RestoreResource(restore);
        return Stream.concat(
                        NamedSecret.refs(Stream.of(restoreResource.storage().secret(), urlSecret(restore))).stream(),
                        Stream.of(restoreResource.cluster()))
                .toList();
    }

    /** Determines the state of the restore from its spec, its cluster and the last verification of its snapshot. */
    public RestoreObservation step(KubeObject restore, FoundObjects found, SnapshotTransfer transfer) {
        return new RestoreObserver(new RestoreResource(restore), found).observe(transfer);
    }

    /**
     * Builds the Secret from which the seed member, which is the first member of the restored cluster, takes the signed
     * URL of the snapshot.
     */
    public KubeObject secret(KubeObject restore, String url) {
        return KubeObject.of(Map.of(
                        "apiVersion",
                        "v1",
                        "kind",
                        "Secret",
                        "metadata",
                        Map.of("name", RestoreResource.secretName(restore))))
                .patched(ManagedObjectLabels.secretPatch(restore, Map.of("url", url)));
    }

    /** Returns the newest snapshot of a series, or null if none of the keys belongs to the series. */
    public @Nullable SnapshotLocation newest(SnapshotLocation series, List<String> keys) {
        return keys.stream()
                .flatMap(key -> SnapshotName.parse(series.key(), key).stream())
                .min(SnapshotName.NEWEST_FIRST)
                .map(name -> series.withKey(name.key()))
                .orElse(null);
    }

    /** Returns the failure of a restore whose series has no snapshot. */
    public RestoreObservation withoutSnapshot(KubeObject restore) {
        RestoreResource restoreResource = new RestoreResource(restore);
        return new RestoreObserver(restoreResource, FoundObjects.NOTHING)
                .failure("the series %s has no snapshot, so the cluster is as it was"
                        .formatted(restoreResource.storage().path()));
    }

    private static NamedSecret urlSecret(KubeObject restore) {
        return NamedSecret.of(restore, RestoreResource.secretName(restore), List.of());
    }

    /** Determines the state of one restore in one reconcile. */
    private record RestoreObserver(RestoreResource restoreResource, FoundObjects found) {

        RestoreObservation observe(SnapshotTransfer transfer) {
            Optional<KubeObject> cluster = found.get(restoreResource.cluster()).filter(object -> !object.deleting());
            if (restoreResource.skipped()) {
                return alreadyRestored();
            }
            if (restoreResource.succeeded()) {
                return inactiveState(
                        State.InSync,
                        "the cluster has been restored. Another restore takes a new EtcdRestore.",
                        Map.of());
            }
            // Once the data has been replaced, no edit of the spec may hide that fact or start another attempt.
            Optional<EtcdClusterMemory.RestoreOutcome> outcome = restoreResource
                    .approvedAttempt()
                    .flatMap(attempt ->
                            cluster.flatMap(EtcdClusterMemory::of).flatMap(memory -> memory.outcomeOf(attempt)));
            if (outcome.filter(last -> last.failure().isEmpty()).isPresent()) {
                return cluster.orElseThrow().condition("Available").isEmpty()
                        ? activeState(State.Restoring, "the restored cluster is not open to clients yet", Map.of())
                        : activeState(
                                State.Restored,
                                "restored " + restoreResource.snapshotPath(),
                                statusFields(/* succeeded= */ true, "", RestoreMemory.noAttempt()));
            }
            Optional<CompletedRestore> earlierRestore =
                    cluster.flatMap(EtcdClusterMemory::of).flatMap(restoreResource::earlierRestore);
            if (earlierRestore.isPresent() && restoreResource.validationError().isEmpty()) {
                return earlierRestore.get().snapshotPathDigest().isEmpty()
                        ? waiting(
                                State.Unconfirmed,
                                "the cluster has been restored before, and there is no record of the snapshot that was used")
                        : alreadyRestored();
            }
            if (restoreResource
                            .approvedAttempt()
                            .filter(restoreResource.requestedAttempt()::equals)
                            .isPresent()
                    && cluster.isPresent()) {
                return outcome.map(last -> failure(
                                "the first member did not start, so the cluster is as it was: " + last.failure()))
                        .orElseGet(() -> activeState(
                                State.Restoring,
                                "the cluster is starting from " + restoreResource.snapshotPath(),
                                Map.of()));
            }
            if (restoreResource.failed()) {
                return failure(restoreResource.resource().text("status", "reason"));
            }
            return restoreResource
                    .validationError()
                    .map(error -> waiting(State.Invalid, error))
                    .or(() -> restoreResource
                            .storage()
                            .secret()
                            .validationError(found)
                            .map(error -> waiting(State.MissingSecret, error)))
                    .or(() -> reasonToAwaitCluster(cluster).map(reason -> waiting(State.AwaitingCluster, reason)))
                    .orElseGet(() -> verification(transfer, new EtcdSpec(cluster.orElseThrow())));
        }

        private RestoreObservation alreadyRestored() {
            return inactiveState(
                    State.AlreadyRestored,
                    "the cluster was restored from %s before, so its data is left as it is"
                            .formatted(restoreResource.storage().path()),
                    statusFields(
                            /* succeeded= */ true,
                            "",
                            RestoreMemory.of(restoreResource.requestedAttempt()).skip()));
        }

        private Optional<String> reasonToAwaitCluster(Optional<KubeObject> cluster) {
            String name = "EtcdCluster " + restoreResource.resource().name();
            if (cluster.isEmpty()) {
                return Optional.of(name + " does not exist. Apply it, and it starts from the snapshot.");
            }
            if (new EtcdSpec(cluster.get()).paused()) {
                return Optional.of(name + " is paused");
            }
            // The cluster's first reconcile reads its past restores from its volumes. Before that, nothing would show
            // that this restore is a repetition.
            return cluster.filter(EtcdClusterMemory.CODEC::current).isPresent()
                    ? Optional.empty()
                    : Optional.of(name + " has not been reconciled yet");
        }

        private RestoreObservation verification(SnapshotTransfer transfer, EtcdSpec cluster) {
            String path = restoreResource.storage().path();
            if (transfer.state() == SnapshotTransfer.State.InProgress) {
                return activeState(
                        State.Verifying,
                        "checking " + path,
                        statusFields(/* succeeded= */ false, "", RestoreMemory.noAttempt()));
            }
            SnapshotTransfer.Saved saved = transfer.saved();
            boolean ended = transfer.ended(restoreResource.requestedAttempt());
            if (ended && saved == null) {
                return failure("%s cannot be used, so the cluster is as it was: %s".formatted(path, transfer.detail()));
            }
            SnapshotLocation location = restoreResource.storage().location(found);
            boolean revisionsGoBack = !EtcdVersion.bumpsRevision(cluster.version());
            if (!ended || saved == null) {
                return new RestoreObservation(
                        restoreResource.latest() ? State.LatestUnverified : State.Unverified,
                        "checking " + path,
                        restoreResource.requestedAttempt(),
                        statusFields(/* succeeded= */ false, "", RestoreMemory.noAttempt()),
                        location,
                        /* obsoleteUrlSecret= */ null,
                        revisionsGoBack);
            }
            Map<String, Object> status = new HashMap<>(statusFields(
                    /* succeeded= */ false,
                    "",
                    RestoreMemory.of(restoreResource.requestedAttempt()).approve(saved.revision())));
            status.put("path", saved.path());
            return new RestoreObservation(
                    State.Verified,
                    "the cluster is starting from " + saved.path(),
                    restoreResource.requestedAttempt(),
                    status,
                    location.withPath(saved.path()),
                    /* obsoleteUrlSecret= */ null,
                    revisionsGoBack);
        }

        private RestoreObservation failure(String cause) {
            return inactiveState(
                    State.Failed,
                    cause,
                    statusFields(/* succeeded= */ false, cause, RestoreMemory.of(restoreResource.requestedAttempt())));
        }

        private RestoreObservation waiting(State state, String cause) {
            return inactiveState(state, cause, statusFields(/* succeeded= */ false, cause, RestoreMemory.noAttempt()));
        }

        /** Builds a state in which no attempt is under way, so that the Secret with the signed URL can be deleted. */
        private RestoreObservation inactiveState(State state, String detail, Map<String, Object> status) {
            KubeObject obsoleteUrlSecret = urlSecret(restoreResource.resource())
                    .usable(found)
                    .filter(secret -> ManagedObjectLabels.madeFor(restoreResource.resource(), secret))
                    .orElse(null);
            return new RestoreObservation(
                    state,
                    detail,
                    restoreResource.requestedAttempt(),
                    status,
                    /* snapshot= */ null,
                    obsoleteUrlSecret,
                    /* revisionsGoBack= */ false);
        }

        /** Builds a state in which an attempt is under way, so that the Secret with the signed URL is kept. */
        private RestoreObservation activeState(State state, String detail, Map<String, Object> status) {
            return new RestoreObservation(
                    state,
                    detail,
                    restoreResource.requestedAttempt(),
                    status,
                    /* snapshot= */ null,
                    /* obsoleteUrlSecret= */ null,
                    /* revisionsGoBack= */ false);
        }

        private static Map<String, Object> statusFields(boolean succeeded, String reason, RestoreMemory memory) {
            return Map.of("succeeded", succeeded, "reason", reason, "memory", memory);
        }
    }
}

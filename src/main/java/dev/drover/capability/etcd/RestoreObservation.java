package dev.drover.capability.etcd;

import dev.drover.component.model.data.Observation;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.snapshot.model.SnapshotLocation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the state of an EtcdRestore, together with the data that the route's branch for that state needs.
 *
 * @param id the ID of the attempt
 * @param status the status fields that the route stores after the branch has run
 * @param snapshot the location of the snapshot, or null in a state that does not need it
 * @param obsoleteUrlSecret the Secret with the snapshot's URL, if that Secret exists and is no longer needed
 * @param revisionsGoBack whether the cluster's version of etcd is too old to move the snapshot's revision ahead, so
 *     that clients see lower revisions after the restore than before it
 */
public record RestoreObservation(
        State state,
        String detail,
        String id,
        Map<String, Object> status,
        @Nullable SnapshotLocation snapshot,
        @Nullable KubeObject obsoleteUrlSecret,
        boolean revisionsGoBack)
        implements Observation {

    /** Routes compare with the names of these states, which docs/reference/kinds/etcd-backups.md describes. */
    public enum State {
        /** The restore succeeded in an earlier reconcile. */
        InSync,
        /** The cluster has been restored from this path before, so its data is left as it is. */
        AlreadyRestored,
        /** The cluster has been restored from an unknown snapshot before, so the user must confirm this restore. */
        Unconfirmed,
        /** The restored cluster has just become available to clients. */
        Restored,
        /** The attempt is approved, and the cluster is starting from the snapshot. */
        Restoring,
        /** The snapshot cannot be used, or the first member of the restored cluster did not start. */
        Failed,

        /** The spec is invalid. */
        Invalid,
        /** The Secret with the AWS credentials is missing or lacks a key. */
        MissingSecret,
        /** The EtcdCluster does not exist, is paused, or has not been reconciled yet. */
        AwaitingCluster,
        /** The snapshot is being downloaded and checked. */
        Verifying,
        /** The snapshot has not been checked for this attempt. */
        Unverified,
        /** The newest snapshot of the series has not been found and checked for this attempt. */
        LatestUnverified,
        /** The snapshot is intact, so the attempt can be approved. */
        Verified
    }
}

package dev.drover.capability.etcd;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.UserIntent;
import java.util.Optional;

/**
 * This record reads an EtcdRestore. The reconcile of the EtcdRestore verifies the snapshot and approves an attempt, and
 * the reconcile of the EtcdCluster then carries out that attempt.
 */
record RestoreResource(KubeObject resource) {

    /** Returns the name of the Secret from which the first member of the restored cluster takes the snapshot's URL. */
    static String secretName(KubeObject restoreOrCluster) {
        return restoreOrCluster.name() + "-restore";
    }

    SnapshotStorage storage() {
        return new SnapshotStorage(resource, "backupStorageType");
    }

    ObjectRef cluster() {
        return new ObjectRef("etcdclusters.etcd.database.coreos.com", resource.namespace(), resource.name());
    }

    /** Returns whether the spec's path names a series, of which the newest snapshot is to be restored. */
    boolean latest() {
        return resource.text("spec", "snapshot").equals("latest");
    }

    /** Returns the path of the snapshot that has been verified, or else the spec's path. */
    String snapshotPath() {
        String verified = resource.text("status", "path");
        return latest() && !verified.isEmpty() ? verified : storage().path();
    }

    Optional<String> validationError() {
        if (!latest() && !resource.text("spec", "snapshot").isEmpty()) {
            return Optional.of(
                    "spec.snapshot must be latest. To restore a certain snapshot, remove it and put the whole key in spec.s3.path.");
        }
        return resource.text("spec", "etcdCluster", "name").equals(resource.name())
                ? storage().validationError()
                : Optional.of("spec.etcdCluster.name must be this resource's own name, " + resource.name());
    }

    /** Returns the ID of the attempt that the user currently asks for. An edit or a retry gives a new ID. */
    String requestedAttempt() {
        return Digest.of(resource.uid(), resource.object("spec"), resource.annotation(UserIntent.RETRY));
    }

    /** Returns the ID of the attempt that may replace the cluster's data, if an attempt has been approved. */
    Optional<String> approvedAttempt() {
        return memory().filter(RestoreMemory::approved).map(RestoreMemory::attempt);
    }

    /**
     * Returns whether the restore has succeeded. A restore that was skipped as a repetition counts as succeeded only
     * until the next edit or retry.
     */
    boolean succeeded() {
        return Boolean.TRUE.equals(resource.at("status", "succeeded"))
                && memory().filter(
                                memory -> memory.skipped() && !memory.attempt().equals(requestedAttempt()))
                        .isEmpty();
    }

    boolean skipped() {
        return succeeded() && memory().filter(RestoreMemory::skipped).isPresent();
    }

    long snapshotRevision() {
        return memory().map(RestoreMemory::revision).orElse(0L);
    }

    /**
     * Returns what the etcd cluster with the given ID should record about this restore. That is the spec's path even for
     * the latest snapshot, or a resource that is created again would replace the data with each newer snapshot.
     */
    CompletedRestore toCompletedRestore(String clusterId) {
        String retry = resource.annotation(UserIntent.RETRY);
        return new CompletedRestore(Digest.of(storage().path()), retry.isEmpty() ? "" : Digest.of(retry), clusterId, 0);
    }

    /**
     * Returns an earlier restore of the cluster that this restore would repeat, or might repeat. The result is empty if
     * the user asks for the repetition, by giving the retry annotation a value that has not been used with this
     * snapshot. A used value does not count, because a resource that is created again from Git still has its old
     * annotation.
     */
    Optional<CompletedRestore> earlierRestore(EtcdClusterMemory cluster) {
        CompletedRestore own = toCompletedRestore("");
        return cluster.restores().stream()
                .filter(earlier -> earlier.snapshotPathDigest().isEmpty()
                        || earlier.snapshotPathDigest().equals(own.snapshotPathDigest()))
                .filter(earlier -> own.retryAnnotationDigest().isEmpty()
                        || own.retryAnnotationDigest().equals(earlier.retryAnnotationDigest()))
                .findFirst();
    }

    /**
     * Returns whether the current attempt has failed. A restore that failed in coreos/etcd-operator counts too, because
     * otherwise Drover would try it again on taking over, and replace data that has been written since.
     */
    boolean failed() {
        return memory().map(memory -> !memory.approved() && memory.attempt().equals(requestedAttempt()))
                .orElse(!resource.text("status", "reason").isEmpty());
    }

    private Optional<RestoreMemory> memory() {
        return RestoreMemory.CODEC.read(resource);
    }
}

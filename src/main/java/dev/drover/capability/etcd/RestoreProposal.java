package dev.drover.capability.etcd;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * This record holds the EtcdRestore that would bring back a cluster that has lost its quorum.
 *
 * @param id identifies this loss of the quorum. It is the manifest's retry annotation, without which a snapshot that
 *     has been restored before would be skipped.
 * @param takenAt when the snapshot was taken
 */
public record RestoreProposal(String id, String takenAt, KubeObject manifest) {
    private static final int ID_LENGTH = 10;

    static Optional<RestoreProposal> of(KubeObject cluster, List<KubeObject> backups) {
        EtcdClusterMemory memory = EtcdClusterMemory.of(cluster).orElse(EtcdClusterMemory.EMPTY);
        String id = Digest.shortHex(ID_LENGTH, memory.clusterId(), memory.restores());
        return backups.stream()
                .map(BackupSpec::new)
                .filter(backup ->
                        backup.copies(cluster) && backup.lastSnapshotPath().isPresent())
                .max(Comparator.comparing(backup -> backup.resource().text("status", "lastSuccessDate")))
                .map(backup -> new RestoreProposal(
                        id, backup.resource().text("status", "lastSuccessDate"), manifest(cluster, backup, id)));
    }

    /** Returns the manifest as one line of JSON, which {@code kubectl apply} accepts. */
    public String text() {
        return Json.text(manifest);
    }

    private static KubeObject manifest(KubeObject cluster, BackupSpec backup, String id) {
        KubeObject s3 = KubeObject.of(backup.resource().object("spec", "s3"))
                .patched(Map.of("path", backup.lastSnapshotPath().orElseThrow()));
        return KubeObject.of(Map.of(
                "apiVersion", cluster.apiVersion(),
                "kind", "EtcdRestore",
                "metadata",
                        Map.of(
                                "name",
                                cluster.name(),
                                "namespace",
                                cluster.namespace(),
                                "annotations",
                                Map.of(UserIntent.RETRY, id)),
                "spec", Map.of("etcdCluster", Map.of("name", cluster.name()), "backupStorageType", "S3", "s3", s3)));
    }
}

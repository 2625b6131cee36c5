package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Loopback;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests backups and restores of a real etcd, with moto as the S3 store. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class EtcdBackupsPodsIT extends EtcdTestBase {
    private final ManagedEtcd carts = etcd("carts");

    @BeforeEach
    void startCluster() {
        carts.create("size: 1, version: %s, %s".formatted(ManagedEtcd.VERSION, ManagedEtcd.VOLUMES))
                .awaitMembers(1);
        eventually(() -> carts.put("early", "yes"));
    }

    @Test
    void aRestoreTouchesNothingUntilItsSnapshotIsVerifiedAndThenReplacesTheData() {
        // The snapshot must be large enough for an upload of more than one part.
        IntStream.range(0, 7).forEach(i -> carts.put("large-" + i, "x".repeat(1 << 20)));
        createBackup("good", "etcdEndpoints: ['%s']".formatted(carts.endpoint()))
                .awaitReady();
        carts.put("late", "yes");
        byte[] damaged = download("good");
        damaged[damaged.length / 2] ^= 1;
        upload("damaged", damaged);
        upload("text", "not a snapshot, though it is long enough to be taken for one".getBytes(UTF_8));
        List<KubeObject> pods = carts.ownedObjects("pods");

        ManagedResource restore = createRestore("carts", s3Path("missing"));
        assertThat(restore.awaitReason("RestoreFailed")).contains("NoSuchKey", "the cluster is as it was");
        Map.of("damaged", "checksum does not match", "text", "not a snapshot of etcd")
                .forEach((key, cause) -> {
                    restore.patch(Fixtures.object("spec: {s3: {path: %s}}".formatted(s3Path(key))));
                    eventually(() -> assertThat(restore.statusField("reason")).contains(cause));
                });
        assertThat(restore.statusField("succeeded")).isEqualTo("false");
        assertThat(carts.ownedObjects("pods")).isEqualTo(pods);

        restore.patch(Fixtures.object("spec: {s3: {path: %s}}".formatted(s3Path("good"))));
        restore.awaitReady();

        assertThat(carts.awaitMembers(1)).doesNotContain(pods.get(0).name());
        assertThat(carts.ownedObjectNames("persistentvolumeclaims"))
                .containsExactlyInAnyOrder(
                        pods.get(0).name(), carts.readyMemberNames().get(0));
        assertThat(carts.etcdctl(carts.readyMemberNames().get(0), "get --from-key --keys-only a")
                        .split("\\s+"))
                .hasSize(8)
                .doesNotContain("late");
        assertThat(Json.text(carts.ownedObjects("pods"))).doesNotContain("dummy", "Signature");
    }

    @Test
    void aBackupThatCannotWorkSaysWhy() {
        ManagedResource dead = createBackup("dead", "etcdEndpoints: ['localhost:%d']".formatted(Loopback.freePort()));
        ManagedResource withoutBucket = createBackup("homeless", "etcdEndpoints: ['%s']".formatted(carts.endpoint()));
        withoutBucket.patch(Fixtures.object("spec: {s3: {path: no-bucket/key}}"));

        assertThat(dead.awaitReason("BackupFailed")).contains("no endpoint can give a snapshot", "it does not answer");
        eventually(() -> assertThat(withoutBucket.statusField("Reason")).contains("NoSuchBucket"));
    }
}

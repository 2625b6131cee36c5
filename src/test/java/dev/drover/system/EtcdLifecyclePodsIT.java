package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Scales, upgrades, disrupts and restores a cluster. A client writes until the backup is taken, and every acknowledged
 * write must be there at the end.
 */
class EtcdLifecyclePodsIT extends EtcdTestBase {
    private final ManagedEtcd carts = etcd("carts");

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void noAcknowledgedWriteIsLostThroughScalingRestartsAndARestore() {
        carts.create("size: 1, version: %s, %s"
                        .formatted(Fixtures.FULL ? "3.3.15" : ManagedEtcd.VERSION, ManagedEtcd.VOLUMES))
                .awaitMembers(1);
        List<String> acknowledged;
        try (EtcdWriter writer = new EtcdWriter(carts)) {
            List<Runnable> steps = Fixtures.FULL
                    ? List.of(
                            () -> carts.edit("size: 3").awaitMembers(3),
                            this::upgrades,
                            this::growsThroughACrash,
                            this::shrinks,
                            this::keepsAMemberWhosePodIsDeleted,
                            this::replacesAMemberWhoseVolumeIsDeleted,
                            this::comesBackWhenAllPodsStop)
                    : List.of(
                            () -> carts.edit("size: 2").awaitMembers(2),
                            this::comesBackWhenAllPodsStop,
                            () -> carts.edit("size: 1").awaitMembers(1));
            writer.awaitProgress();
            for (Runnable step : steps) {
                step.run();
                writer.awaitProgress();
            }
            acknowledged = writer.acknowledged();
        }
        Map<String, String> data = carts.readAllKeys();
        System.out.printf("etcd acknowledged %d writes.%n", acknowledged.size());
        assertThat(acknowledged).allMatch(key -> ("value of " + key).equals(data.get(key)));
        isBackedUpDestroyedAndRestored(data);
        assertThat(operator.log()).doesNotContain("ERROR", "dummy-secret", "Signature");
    }

    private void upgrades() {
        List<String> pods =
                carts.ownedObjects("pods").stream().map(KubeObject::uid).toList();

        carts.edit("version: v3.4.16").awaitAsserted(() -> {
            assertThat(carts.statusField("currentVersion") + carts.statusField("targetVersion"))
                    .isEqualTo("3.4.16");
        });

        carts.awaitMembers(3)
                .forEach(member ->
                        assertThat(carts.etcdctl(member, "endpoint status")).contains("3.4.16"));
        assertThat(carts.ownedObjects("pods")).extracting(KubeObject::uid).isEqualTo(pods);
        assertThat(carts.events())
                .filteredOn(event -> event.contains("Member Upgraded"))
                .hasSize(3);
    }

    /** Grows the cluster across a crash. A quota blocks the new member's Pod until Drover has been killed. */
    private void growsThroughACrash() {
        carts.kubectl("create", "quota", "pods", "--hard=pods=3");
        eventually(() -> assertThat(
                        carts.find("resourcequotas", "pods").orElseThrow().text("status", "used", "pods"))
                .isEqualTo("3"));
        String member = carts.readyMemberNames().get(0);
        carts.edit("size: 5")
                .awaitAsserted(
                        () -> assertThat(carts.etcdctl(member, "member list")).contains("unstarted"));
        Workspace.kill(operator.process().toHandle());
        assertThat(carts.ownedObjectNames("pods")).hasSize(3);
        carts.kubectl("delete", "quota", "pods");
        startOperator("--drover.etcd.patience=2m");

        assertThat(carts.awaitMembers(5))
                .containsExactlyInAnyOrderElementsOf(carts.ownedObjectNames("persistentvolumeclaims"));
        assertThat(carts.etcdctl(member, "member list").lines()).hasSize(5);
        assertThat(carts.events())
                .filteredOn(event -> event.contains("Member Promoted"))
                .hasSize(2);
        assertThat(carts.events()).noneMatch(event -> event.contains("Member Removed"));
        assertThat(carts.find("poddisruptionbudgets.policy", "carts")
                        .orElseThrow()
                        .text("spec", "minAvailable"))
                .isEqualTo("3");
    }

    private void shrinks() {
        String leader = carts.leaderName();
        List<String> left = carts.edit("size: 3").awaitMembers(3);
        assertThat(left).contains(leader);
        eventually(() ->
                assertThat(carts.ownedObjectNames("persistentvolumeclaims")).isEqualTo(left));
    }

    private void keepsAMemberWhosePodIsDeleted() {
        List<String> before = carts.readyMemberNames();
        carts.kubectl("delete", "pod", carts.leaderName());
        assertThat(carts.awaitMembers(3)).isEqualTo(before);
    }

    private void replacesAMemberWhoseVolumeIsDeleted() {
        String unlucky = carts.leaderName();
        carts.kubectl("delete", "persistentvolumeclaim,pod", unlucky);
        assertThat(carts.awaitMembers(3)).doesNotContain(unlucky);
        assertThat(carts.events())
                .anyMatch(event ->
                        event.contains("Replacing Dead Member") && event.contains(unlucky + ": its data is gone"));
    }

    private void comesBackWhenAllPodsStop() {
        List<String> before = carts.readyMemberNames();
        carts.kubectl("delete", "pods", "--all");
        assertThat(carts.awaitMembers(before.size())).isEqualTo(before);
    }

    private void isBackedUpDestroyedAndRestored(Map<String, String> data) {
        ManagedResource backup = createBackup(
                "once", "etcdEndpoints: ['localhost:%d', '%s']".formatted(Loopback.freePort(), carts.endpoint()));
        backup.awaitReady();
        assertThat(backup.statusField("succeeded") + " " + backup.statusField("etcdVersion"))
                .isEqualTo("true " + carts.statusField("currentVersion"));
        carts.annotate("deletion-policy", "delete");
        carts.kubectl("delete", "etcd", "carts");
        eventually(() -> assertThat(carts.kubectl("get", "pods,pvc,services,pdb", "--output=name"))
                .isEmpty());

        ManagedResource restore = createRestore("carts", backup.statusField("path"));
        restore.awaitReason("AwaitingCluster");
        int size = Fixtures.loadTestSize(1, 3);
        carts.create("size: %d, version: %s, %s".formatted(size, ManagedEtcd.VERSION, ManagedEtcd.VOLUMES))
                .awaitMembers(size);

        restore.awaitReady();
        assertThat(restore.statusField("succeeded")).isEqualTo("true");
        assertThat(carts.readAllKeys()).isEqualTo(data);
        eventually(() -> assertThat(carts.find("secrets", "carts-restore")).isEmpty());
    }
}

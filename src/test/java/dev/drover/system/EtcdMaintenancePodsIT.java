package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.SelfSignedCertificate;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests the maintenance, the rolls and the authentication of real etcd clusters. */
@Slow
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class EtcdMaintenancePodsIT extends EtcdTestBase {
    private static final String QUOTA = "etcdEnv: [{name: ETCD_QUOTA_BACKEND_BYTES, value: '16777216'}]";

    private final ManagedEtcd carts = etcd("carts");

    @Test
    void noAcknowledgedWriteIsLostThroughNoSpaceADefragmentationARollAndTheUpgradeTo35() {
        assumeTrue(Tools.etcd35().isPresent(), "this machine has no etcd 3.5");
        List<String> members = carts.create("size: 3, version: %s, pod: {%s}".formatted(Tools.ETCD_34, QUOTA))
                .awaitMembers(3);
        try (EtcdWriter writer = new EtcdWriter(carts)) {
            writer.writeThrough("NOSPACE", carts::exceedQuotaAndRecover);
            writer.writeThrough("the defragmentation", this::isDefragmented);
            writer.writeThrough("the roll", () -> carts.roll("pod: {labels: {team: shop}}"));
            writer.writeThrough("the upgrade that is taken back", this::goesBackFromTheMidstOfAnUpgrade);
            writer.writeThrough("the upgrade", () -> carts.roll("version: " + Tools.ETCD_35));
            writer.writeThrough("NOSPACE on 3.5", carts::exceedQuotaAndRecover);
            writer.assertNothingLost();
        }
        assertThat(carts.awaitMembers(3)).isEqualTo(members).allMatch(this::runs35);
        assertThat(Json.text(carts.ownedObjects("pods"))).contains("/readyz").doesNotContain("etcdctl");
        carts.edit("version: " + Tools.ETCD_34).awaitReason("VersionRefused");
    }

    @Test
    void aLargerVolumeRaisesTheQuotaAndAMistakeInThePodsSettingsCanBeCorrected() {
        carts.create("size: 1, version: %s, %s".formatted(ManagedEtcd.VERSION, ManagedEtcd.VOLUMES))
                .awaitMembers(1);
        eventually(() -> carts.put("kept", "yes"));
        assertThat(carts.statusField("database")).endsWith("/256Mi");

        carts.edit("pod: {persistentVolumeClaimSpec: {resources: {requests: {storage: 2Gi}}}}")
                .awaitReason("VolumesNotExpandable");
        allowExpansion(true);
        try {
            carts.awaitAsserted(() -> assertThat(carts.statusField("database")).endsWith("/768Mi"));
        } finally {
            allowExpansion(false);
        }
        carts.awaitMembers(1);

        carts.edit("pod: {nodeSelector: {disk: none}}")
                .awaitAsserted(
                        () -> assertThat(ResourceProgress.of(carts.stored()).message())
                                .contains("cannot be scheduled"));
        carts.roll("pod: {nodeSelector: null}");
        assertThat(carts.readAllKeys()).containsOnlyKeys("kept");
    }

    @Test
    void aMemberWithoutAVolumeIsRolledThroughASuccessor() {
        List<String> before = carts.create("size: 1, pod: {ephemeral: true}, version: " + ManagedEtcd.VERSION)
                .awaitMembers(1);
        try (EtcdWriter writer = new EtcdWriter(carts)) {
            writer.writeThrough("the roll through a successor", () -> carts.roll("pod: {ephemeral: null}"));
            writer.assertNothingLost();
        }
        assertThat(carts.ownedObjectNames("persistentvolumeclaims"))
                .isEqualTo(carts.readyMemberNames())
                .isNotEqualTo(before);
    }

    @Test
    void aClusterWithAPasswordIsScaledMaintainedBackedUpAndRestored() {
        String member = carts.create("size: 1, version: %s, pod: {%s}".formatted(ManagedEtcd.VERSION, QUOTA))
                .awaitMembers(1)
                .get(0);
        IntStream.range(0, 8).forEach(i -> eventually(() -> carts.put("large", ManagedEtcd.LARGE_VALUE)));
        carts.etcdctl(member, "user add root:canary-password");
        carts.etcdctl(member, "auth enable");
        String login = "--user=root:canary-password ";

        carts.edit("size: 3")
                .awaitAsserted(
                        () -> assertThat(ResourceProgress.of(carts.stored()).message())
                                .contains("spec.authSecret"));
        createSecret("root", Map.of("password", "canary-password"));
        carts.edit("authSecret: root").awaitMembers(3);
        compact(member, login);
        carts.awaitAsserted(() -> assertThat(carts.readyMemberNames())
                .hasSize(3)
                .allMatch(name -> carts.countEvents(name + " defragmented") > 0));

        ManagedResource backup = createBackup(
                "nightly",
                "authSecret: root, backupPolicy: {schedule: '0 2 * * *'}, etcdEndpoints: ['%s']"
                        .formatted(carts.endpoint()));
        backup.awaitReady();
        carts.etcdctl(member, login + "put late yes");
        carts.edit("size: 1").awaitMembers(1);
        ManagedResource restore = createRestore("carts", s3Path("missing"));
        restore.patch(Fixtures.object("spec: {snapshot: latest, s3: {path: %s}}".formatted(s3Path("nightly"))));
        carts.awaitAsserted(() -> assertThat(restore.statusField("succeeded")).isEqualTo("true"));

        assertThat(restore.statusField("path")).isEqualTo(backup.statusField("path"));
        assertThat(carts.etcdctl(carts.awaitMembers(1).get(0), login + "get --from-key --keys-only a"))
                .isEqualToIgnoringWhitespace("large");
        assertThat(operator.log() + Json.text(carts.stored()) + carts.events()).doesNotContain("canary-password");
    }

    @Test
    void aClusterWhoseRootUserHasACertificateIsScaledAndBackedUp() {
        String domain = "*.carts.%s.svc".formatted(namespace);
        SelfSignedCertificate certificate = SelfSignedCertificate.create(domain, "carts-client", "localhost");
        Stream.of("server", "etcd-client")
                .forEach(name -> createSecret(
                        name,
                        Map.of(
                                name + ".crt",
                                certificate.pem(),
                                name + ".key",
                                certificate.privateKeyPem(),
                                name + "-ca.crt",
                                certificate.pem())));
        String member = carts.create(
                        "size: 1, TLS: {static: {member: {serverSecret: server}, operatorSecret: etcd-client}}, version: "
                                + ManagedEtcd.VERSION)
                .awaitMembers(1)
                .get(0);
        String user = "drover-sandbox";
        Stream.of(
                        "user add root --no-password",
                        "user add %s --no-password".formatted(user),
                        "role add root",
                        "user grant-role root root",
                        "user grant-role %s root".formatted(user),
                        "auth enable")
                .forEach(command -> carts.etcdctl(member, "--endpoints=https://localhost:2379 " + command));

        carts.edit("size: 3").awaitMembers(3);

        createBackup("once", "clientTLSSecret: etcd-client, etcdEndpoints: ['https://carts-client']")
                .awaitReady();
        assertThat(carts.countEvents("Member Removed")).isZero();
    }

    @Test
    void aSeriesThatHasMissedASnapshotShowsInAConditionAndAMetric() {
        ManagedResource backup = createBackup("nightly", "backupPolicy: {schedule: '@daily'}, etcdEndpoints: [absent]");
        backup.awaitReason("BackupFailed");
        assertThat(operator.metric("drover_etcd_backups_overdue")).isZero();

        carts.kubectl(
                "patch",
                "etcdbackup",
                "nightly",
                "--subresource=status",
                "--type=merge",
                "--patch",
                Json.text(Map.of("status", Map.of("lastSuccessDate", "2020-01-01T00:00:00Z"))));

        eventually(
                () -> assertThat(operator.metric("drover_etcd_backups_overdue")).isOne());
        assertThat(backup.stored().condition("Overdue").text("status")).isEqualTo("True");
    }

    private void isDefragmented() {
        IntStream.range(0, 8).forEach(i -> eventually(() -> carts.put("large", ManagedEtcd.LARGE_VALUE)));
        assertThat(databaseMebibytes()).isGreaterThan(8);
        compact(carts.readyMemberNames().get(0), "");
        carts.awaitAsserted(() -> assertThat(databaseMebibytes()).isLessThan(4));
    }

    /** Returns the size of the largest database file, as etcd itself reports it. */
    private long databaseMebibytes() {
        return carts.readyMemberNames().stream()
                .mapToLong(member -> statusField(member, "", "DBSize") >> 20)
                .max()
                .orElseThrow();
    }

    /** Compacts as the cluster does every hour. etcd counts the freed pages only after some further writes. */
    private void compact(String member, String login) {
        carts.etcdctl(member, login + "compact --physical " + statusField(member, login, "Revision"));
        IntStream.range(0, 4).forEach(i -> eventually(() -> carts.etcdctl(member, login + "lease grant 1")));
    }

    private long statusField(String member, String login, String field) {
        return carts.etcdctl(member, login + "endpoint status --write-out=fields")
                .lines()
                .filter(line -> line.startsWith('"' + field + '"'))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }

    private void goesBackFromTheMidstOfAnUpgrade() {
        carts.edit("version: " + Tools.ETCD_35)
                .awaitAsserted(() -> assertThat(Json.text(carts.stored().object("status", "memory")))
                        .contains("\"ran\":\"" + Tools.ETCD_35));

        carts.edit("version: " + Tools.ETCD_34);

        assertThat(carts.awaitMembers(3)).noneMatch(this::runs35);
    }

    private boolean runs35(String member) {
        return carts.etcdctl(member, "--endpoints=localhost:2379 endpoint status")
                .contains(Tools.ETCD_35);
    }

    private static void allowExpansion(boolean allowed) {
        PodCluster.admin()
                .kubectl(
                        "patch",
                        "storageclass",
                        "sandbox",
                        "--patch",
                        Json.text(Map.of("allowVolumeExpansion", allowed)));
    }
}

package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.LocalEtcd;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Tools;
import dev.drover.testing.PodCluster;
import dev.drover.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests that ordinary mistakes lose neither data nor snapshots, and that a tenant can copy only its own etcd. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class EtcdSafetyPodsIT extends EtcdTestBase {

    private static final String SPEC = "size: 1, version: " + ManagedEtcd.VERSION;

    private final ManagedEtcd carts = etcd("carts");
    private final LocalEtcd local = new LocalEtcd(PodCluster.admin().workspace());

    @AfterEach
    void stopLocalEtcd() {
        local.close();
    }

    @Test
    void aNewClusterWaitsForADefaultStorageClassAndThenGetsAVolume() {
        setDefaultClass(false);
        try {
            assertThat(carts.create(SPEC).awaitReason("NoStorageClass"))
                    .contains("spec.pod.persistentVolumeClaimSpec", "spec.pod.ephemeral");
            assertThat(carts.kubectl("get", "pods,pvc", "--output=name")).isEmpty();
        } finally {
            setDefaultClass(true);
        }

        eventually(() -> assertThat(carts.ownedObjects("persistentvolumeclaims"))
                .singleElement()
                .matches(volume -> volume.text("status", "phase").equals("Bound")));
    }

    @Test
    void theVolumesOutliveADeletionAndServeTheNextClusterOfThatName() {
        List<String> members = carts.create(SPEC + ", " + ManagedEtcd.VOLUMES).awaitMembers(1);
        eventually(() -> carts.put("kept", "yes"));

        carts.kubectl("delete", "etcd", "carts", "--cascade=foreground");
        eventually(() -> assertThat(carts.ownedObjectNames("pods")).isEmpty());
        assertThat(carts.ownedObjects("persistentvolumeclaims")).singleElement().matches(volume -> !volume.deleting());

        assertThat(carts.create(SPEC).awaitMembers(1)).isEqualTo(members);
        assertThat(carts.readAllKeys()).containsOnlyKeys("kept");
    }

    @Test
    void noAcknowledgedWriteIsLostThroughNoSpaceAndARoll() {
        carts.create(SPEC + ", pod: {etcdEnv: [{name: ETCD_QUOTA_BACKEND_BYTES, value: '6291456'}]}")
                .awaitMembers(1);
        try (EtcdWriter writer = new EtcdWriter(carts)) {
            writer.writeThrough("NOSPACE", carts::exceedQuotaAndRecover);
            writer.writeThrough("the roll of one member", () -> carts.roll("pod: {etcdEnv: null}"));
            writer.assertNothingLost();
        }
        assertThat(carts.kubectl("get", "etcd", "carts"))
                .containsPattern("carts +1 +%s +\\d+Mi/3840Mi".formatted(ManagedEtcd.VERSION));
    }

    @Test
    void aRestoreKeepsTheReplacedDataAndIsNotRepeatedByRecreatedResources() {
        String replaced =
                carts.create(SPEC + ", " + ManagedEtcd.VOLUMES).awaitMembers(1).get(0);
        eventually(() -> carts.put("early", "yes"));
        createBackup("once", "etcdEndpoints: ['%s']".formatted(carts.address().replace(Loopback.HOST, "localhost")))
                .awaitReady();
        ManagedResource restore = createRestore("carts", s3Path("once"));
        carts.awaitAsserted(() -> assertThat(restore.statusField("succeeded")).isEqualTo("true"));
        carts.awaitMembers(1);
        eventually(() -> carts.put("late", "yes"));
        assertThat(carts.kubectl("get", "pvc", "--selector=drover.dev/replaced", "--output=name"))
                .isEqualToIgnoringNewLines("persistentvolumeclaim/" + replaced);
        boolean movedAhead = carts.etcdctl(carts.readyMemberNames().get(0), "endpoint status --write-out=json")
                .contains("\"revision\":10000000");
        assertThat(movedAhead).isEqualTo(Tools.etcd35().isPresent());
        assertThat(restore.events().stream().anyMatch(event -> event.startsWith("Warning RevisionsGoBack")))
                .isEqualTo(!movedAhead);
        String before = fingerprint();

        carts.kubectl("delete", "etcdrestore", "carts");
        carts.annotate("deletion-policy", "retain");
        createAgain(carts);
        createRestore("carts", s3Path("once")).awaitReason("AlreadyRestored");
        carts.awaitMembers(1);

        assertThat(fingerprint()).isEqualTo(before);
        assertThat(carts.readAllKeys()).containsOnlyKeys("early", "late");
        isCopiedOnlyFromItsOwnNamespace();

        carts.annotate("deletion-policy", "delete");
        carts.kubectl("delete", "etcd", "carts");
        eventually(() -> assertThat(carts.kubectl("get", "pods,pvc,services,pdb", "--output=name"))
                .isEmpty());
    }

    @Test
    void aSingleBackupOverwritesOnlyOnRequestAndOnlyAnEarlierStateOfTheSameCluster() {
        local.startEmpty("first").write(1);
        ManagedResource backup = createBackup("once", localEndpoint());
        backup.awaitReady();
        byte[] first = download("once");
        local.write(2);

        createAgain(backup);
        backup.awaitReady();
        assertThat(Digest.ofBytes(download("once"))).isEqualTo(Digest.ofBytes(first));

        backup.annotate("retry", "later");
        eventually(() -> assertThat(backup.statusField("etcdRevision")).isEqualTo("4"));
        byte[] good = download("once");

        local.startEmpty("first");
        backup.annotate("retry", "emptied");
        eventually(() -> assertThat(backup.stored().condition("Stalled").text("message"))
                .contains("is not overwritten", "holds revision 4", "has revision 1"));
        local.startEmpty("second").write(4);
        createAgain(backup);
        eventually(() -> assertThat(backup.stored().condition("Stalled").text("message"))
                .contains("is not overwritten", "has revision 5"));
        assertThat(Digest.ofBytes(download("once"))).isEqualTo(Digest.ofBytes(good));
    }

    @Test
    void aSeriesPrunesNoSnapshotFromBeforeItsClusterWasStartedEmpty() {
        upload("series_v1_2020-01-01-00:00:00", new byte[1]);
        local.startEmpty("first").write(1);
        createBackup("series", localEndpoint() + ", backupPolicy: {backupIntervalInSecond: 1, maxBackups: 1}")
                .awaitReady();

        local.startEmpty("first");
        eventually(() -> assertThat(s3Keys()).anyMatch(key -> key.startsWith("series_v1_") && !key.contains("_2020-")));
        local.write(2);

        // The cluster has the same ID as before, and its revision has now passed the revision of the good snapshot.
        eventually(() -> assertThat(s3Keys()).map(key -> key.split("_", -1)[1]).containsExactly("v1", "v2", "v3"));
        assertThat(s3Keys()).contains("series_v1_2020-01-01-00:00:00");
    }

    @Test
    void aSeriesThatIsCreatedAgainKeepsItsSnapshotsAndItsSchedule() {
        local.startEmpty("first");
        ManagedResource series = createBackup(
                "series", localEndpoint() + ", backupPolicy: {backupIntervalInSecond: 3600, maxBackups: 1}");
        series.awaitReady();
        List<String> before = s3Keys();
        local.write(1);

        createAgain(series);
        series.awaitReady();
        assertThat(s3Keys()).isEqualTo(before);

        series.annotate("retry", "now");
        eventually(() -> assertThat(s3Keys()).singleElement().matches(key -> key.startsWith("series_v2_")));
    }

    @Test
    void aBackupCopiesNothingOutsideItsNamespaceThatAnAdministratorHasNotAllowed() {
        local.startEmpty("first");

        ManagedResource backup =
                createBackup("theirs", "etcdEndpoints: ['%s:%d']".formatted(Loopback.HOST, local.port()));

        assertThat(backup.awaitReason("BackupFailed")).contains("drover.etcd.backup-endpoints does not allow");
        assertThat(s3Keys()).isEmpty();
    }

    /** Tries each name and address of the cluster, from its own namespace and from another namespace. */
    private void isCopiedOnlyFromItsOwnNamespace() {
        KubeObject pod = carts.ownedObjects("pods").get(0);
        List<String> hosts = List.of(
                "carts-client.%s.svc".formatted(namespace),
                "%s.carts.%s.svc.cluster.local".formatted(pod.name(), namespace),
                carts.find("services", "carts-client").orElseThrow().text("spec", "clusterIP"),
                pod.text("status", "podIP"));
        List<ManagedResource> own = hosts.stream()
                .map(host -> createBackup("own-" + hosts.indexOf(host), "etcdEndpoints: ['%s']".formatted(host)))
                .toList();
        own.forEach(ManagedResource::awaitReady);

        String other = TestCluster.uniqueName("tenant");
        api.ensureNamespace(other);
        new ManagedResource(api, "secrets", other, "aws")
                .create(Map.of(
                        "data", carts.find("secrets", "aws").orElseThrow().object("data")));
        new ManagedResource(api, "services", other, "alias")
                .create(Map.of("spec", Map.of("type", "ExternalName", "externalName", hosts.get(0))));
        ManagedResource theirs = new ManagedResource(api, own.get(0).type, other, "theirs");
        theirs.create(KubeObject.of(Map.of("spec", own.get(0).stored().object("spec")))
                .patched(Map.of(
                        "spec",
                        Map.of(
                                "etcdEndpoints",
                                Stream.concat(hosts.stream(), Stream.of("alias"))
                                        .toList(),
                                "s3",
                                Map.of("path", s3Path("theirs"))))));

        assertThat(theirs.awaitReason("BackupFailed")).contains("no endpoint can give a snapshot");
        assertThat(s3Keys()).doesNotContain("theirs");
        PodCluster.admin().kubectl("delete", "etcdbackup", "theirs", "--namespace", other);
    }

    /** Returns a text that changes if an object is created again or a container restarts. */
    private String fingerprint() {
        return carts.kubectl(
                "get",
                "pods,pvc,services,pdb",
                "--output=jsonpath={.items[*].metadata.uid} {..containerStatuses[*].containerID}");
    }

    private String localEndpoint() {
        return "etcdEndpoints: ['localhost:%d']".formatted(local.port());
    }

    private static void setDefaultClass(boolean isDefault) {
        PodCluster.admin()
                .kubectl(
                        "annotate",
                        "storageclass",
                        "sandbox",
                        "--overwrite",
                        "storageclass.kubernetes.io/is-default-class=" + isDefault);
    }
}

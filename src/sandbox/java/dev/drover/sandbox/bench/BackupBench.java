package dev.drover.sandbox.bench;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ImageLayout;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.LocalEtcd;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Measures the time and the memory of an EtcdBackup of a large database. The peer saves a snapshot with etcdctl, and
 * uploads the file with boto3, which has the transfer code of the AWS command line.
 */
final class BackupBench {
    private static final int ROUNDS = 3;
    private static final int DATABASE_MEGABYTES = 500;
    private static final double MAX_TIME_RATIO = 1.2;
    private static final long MAX_ADDED_MEGABYTES = 50;
    private static final String NAMESPACE = "default";
    private static final String BUCKET = "snapshots";
    private static final String UPLOAD = "import sys, boto3; boto3.client('s3').upload_file(*sys.argv[1:])";

    private final Workspace workspace;
    private final KubeCluster cluster;
    private final LocalEtcd etcd;
    private final String s3Url;
    private final S3Client s3;

    private BackupBench(Workspace workspace, KubeCluster cluster, LocalEtcd etcd, String s3Url, S3Client s3) {
        this.workspace = workspace;
        this.cluster = cluster;
        this.etcd = etcd;
        this.s3Url = s3Url;
        this.s3 = s3;
    }

    /** Returns whether both targets were met. */
    static boolean run(ControlPlane sandbox, KubeCluster cluster) {
        ClusterSession admin = sandbox.sessionFor(ControlPlane.ADMIN);
        Workspace workspace = admin.workspace();
        admin.kubectl(
                "create",
                "secret",
                "generic",
                "aws",
                "--namespace",
                NAMESPACE,
                "--from-literal=credentials=[default]\naws_access_key_id=dummy\naws_secret_access_key=dummy");
        String s3Url = LocalAws.startMoto(workspace);
        try (S3Client s3 = LocalAws.client(S3Client.builder().forcePathStyle(true), s3Url);
                LocalEtcd etcd = new LocalEtcd(workspace).startEmpty("bench");
                OperatorProcess operator = ImageLayout.start(
                                sandbox.sessionFor(ControlPlane.OPERATOR),
                                Map.of("AWS_EC2_METADATA_DISABLED", "true"),
                                List.of("--drover.capabilities=etcd", "--drover.etcd.backup-endpoints=*=localhost"))
                        .awaitReady()) {
            s3.createBucket(request -> request.bucket(BUCKET));
            return new BackupBench(workspace, cluster, etcd, s3Url, s3).compare(operator.process());
        }
    }

    private boolean compare(Process operator) {
        // A backup of the empty database loads the classes of gRPC and of the AWS SDK.
        backUp("empty");
        etcd.fill(DATABASE_MEGABYTES);
        long before = Bench.resetPeakMegabytes(operator);
        List<Double> drover = new ArrayList<>();
        List<Double> peer = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            String key = "round-" + round;
            peer.add(timed(key, () -> saveAndUpload(key)));
            drover.add(timed(key, () -> backUp(key)));
        }
        long added = Bench.peakMegabytes(operator) - before;
        Bench.printBarChart(
                "A snapshot of %d MB from etcd %s, until it is in S3"
                        .formatted(DATABASE_MEGABYTES, Tools.etcdVersion()),
                "s",
                List.of(new Bench.Bar("Drover", drover), new Bench.Bar("etcdctl snapshot save, and an upload", peer)));
        boolean fast = Bench.checkRatio(Bench.median(drover) / Bench.median(peer), MAX_TIME_RATIO);
        System.out.printf(
                "Resident memory: %d MB before, and a peak of %d MB more, target at most %d MB more: %s%n",
                before, added, MAX_ADDED_MEGABYTES, Bench.verdict(added <= MAX_ADDED_MEGABYTES));
        return fast && added <= MAX_ADDED_MEGABYTES;
    }

    /** Times a copy, checks that the whole snapshot has arrived, and deletes it, so that each copy finds the same store. */
    private double timed(String key, Runnable copy) {
        double seconds = Bench.seconds(copy);
        long bytes = s3.headObject(request -> request.bucket(BUCKET).key(key)).contentLength();
        if (bytes < DATABASE_MEGABYTES * 1_000_000L) {
            throw new IllegalStateException("The snapshot %s has only %d bytes.".formatted(key, bytes));
        }
        s3.deleteObject(request -> request.bucket(BUCKET).key(key));
        return seconds;
    }

    private void saveAndUpload(String key) {
        Path file = workspace.folder().resolve(key + ".db");
        etcd.etcdctl("snapshot", "save", file.toString());
        workspace.run(
                LocalAws.variables(s3Url),
                List.of(Tools.aws("python").toString(), "-c", UPLOAD, file.toString(), BUCKET, key));
    }

    private void backUp(String name) {
        ResourceApi backups = cluster.api(cluster.type("etcdbackups.etcd.database.coreos.com"));
        KubeObject backup = backups.create(KubeObject.of(Map.of(
                "apiVersion",
                "etcd.database.coreos.com/v1beta2",
                "kind",
                "EtcdBackup",
                "metadata",
                Map.of("name", name, "namespace", NAMESPACE),
                "spec",
                Map.of(
                        "etcdEndpoints", List.of("localhost:" + etcd.port()),
                        "storageType", "S3",
                        "s3",
                                Map.of(
                                        "path",
                                        BUCKET + "/" + name,
                                        "awsSecret",
                                        "aws",
                                        "endpoint",
                                        s3Url,
                                        "forcePathStyle",
                                        true)))));
        Await.until(
                "the backup",
                Duration.ofMinutes(5),
                Duration.ofMillis(100),
                () -> backups.get(backups.type().ref(backup))
                        .map(ResourceProgress::of)
                        .filter(ResourceProgress::ready)
                        .isPresent());
    }
}

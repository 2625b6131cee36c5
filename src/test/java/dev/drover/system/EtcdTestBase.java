package dev.drover.system;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.TestCluster;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * This base class runs real etcd Pods on the real node, moto for S3, and an operator that reaches both from outside.
 */
abstract class EtcdTestBase {
    static final String BUCKET = "snapshots";

    static KubeCluster api;
    static S3Client s3;
    static OperatorProcess operator;
    private static String s3Url;

    final String namespace = TestCluster.uniqueName("etcd");

    @BeforeAll
    static void startNode() {
        PodCluster.startOrSkipTest();
        TestCluster.stopOperator();
        if (api == null) {
            api = new KubeCluster(PodCluster.admin().client(), List.of());
            PodCluster.node().addEtcd("3.3.15", Tools.etcd33());
            String moto = LocalAws.startMoto(PodCluster.admin().workspace());
            s3 = LocalAws.client(S3Client.builder().forcePathStyle(true), moto);
            s3.createBucket(request -> request.bucket(BUCKET));
            PodCluster.node().expose(URI.create(moto).getPort());
            s3Url = moto.replace(Loopback.HOST, PodNode.NAME);
        }
        startOperator();
    }

    static void startOperator(String... settings) {
        Map<String, String> variables = new HashMap<>(PodCluster.node().nameResolutionVariables());
        variables.put("AWS_EC2_METADATA_DISABLED", "true");
        operator = OperatorProcess.start(
                PodCluster.plane().sessionFor(ControlPlane.OPERATOR),
                variables,
                Stream.concat(
                                Stream.of(
                                        "--drover.capabilities=etcd",
                                        "--drover.etcd.patience=40s",
                                        "--drover.etcd.backup-endpoints=*=localhost",
                                        "--drover.egress.allow=" + Loopback.HOST + "," + PodNode.NAME,
                                        "--drover.etcd.probe-interval=5s"),
                                Stream.of(settings))
                        .toArray(String[]::new));
    }

    @AfterAll
    static void stopOperator() {
        Optional.ofNullable(operator).ifPresent(OperatorProcess::close);
    }

    @BeforeEach
    void makeNamespace() {
        api.ensureNamespace(namespace);
        createSecret(
                "aws",
                Map.of("credentials", "[default]\naws_access_key_id = dummy\naws_secret_access_key = dummy-secret\n"));
    }

    @AfterEach
    void removeNamespace() {
        PodCluster.admin()
                .kubectl(
                        "annotate",
                        "etcdclusters",
                        "--all",
                        "--overwrite",
                        "drover.dev/deletion-policy=delete",
                        "--namespace",
                        namespace);
        PodCluster.admin()
                .kubectl(
                        "delete",
                        "etcdbackups,etcdrestores,etcdclusters",
                        "--all",
                        "--namespace",
                        namespace,
                        "--timeout=1m");
    }

    ManagedEtcd etcd(String name) {
        return new ManagedEtcd(api, namespace, name);
    }

    void createSecret(String name, Map<String, String> data) {
        new ManagedResource(api, "secrets", namespace, name).create(Map.of("stringData", data));
    }

    /** Returns the {@code spec.s3.path} of a key under this test's own prefix. */
    String s3Path(String key) {
        return "%s/%s/%s".formatted(BUCKET, namespace, key);
    }

    ManagedResource createBackup(String name, String fields) {
        return withStorage("etcdbackups", name, "storageType: S3, " + fields, s3Path(name));
    }

    byte[] download(String key) {
        return s3.getObjectAsBytes(request -> request.bucket(BUCKET).key(namespace + "/" + key))
                .asByteArray();
    }

    void upload(String key, byte[] content) {
        s3.putObject(request -> request.bucket(BUCKET).key(namespace + "/" + key), RequestBody.fromBytes(content));
    }

    /** Deletes a resource and creates it again as Git does, with a new UID and no status. */
    static void createAgain(ManagedResource resource) {
        KubeObject before = resource.stored();
        resource.api(resource.type).delete(resource.api(resource.type).type().ref(before), before.uid());
        resource.awaitGone();
        resource.create(Map.of(
                "metadata",
                Map.of("annotations", before.object("metadata", "annotations")),
                "spec",
                before.object("spec")));
    }

    ManagedResource createRestore(String name, String path) {
        return withStorage(
                "etcdrestores", name, "backupStorageType: S3, etcdCluster: {name: %s}".formatted(name), path);
    }

    List<String> s3Keys() {
        return s3.listObjectsV2(request -> request.bucket(BUCKET).prefix(namespace + "/")).contents().stream()
                .map(object -> object.key().substring(namespace.length() + 1))
                .toList();
    }

    private ManagedResource withStorage(String plural, String name, String fields, String path) {
        ManagedResource resource = new ManagedResource(api, plural + ".etcd.database.coreos.com", namespace, name);
        resource.create(
                Fixtures.object("spec: {%s, s3: {path: '%s', awsSecret: aws, endpoint: '%s', forcePathStyle: true}}"
                        .formatted(fields, path, s3Url)));
        return resource;
    }
}

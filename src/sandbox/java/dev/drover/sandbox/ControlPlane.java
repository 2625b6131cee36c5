package dev.drover.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.component.model.json.Json;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Runs a real etcd, kube-apiserver and controller-manager on free loopback ports, with RBAC and an audit log. The
 * cluster has no node unless a {@link PodNode} joins it.
 */
public final class ControlPlane {
    /** The user who has every permission. */
    public static final String ADMIN = "admin";
    /** The user that Drover runs as. It has the chart's permissions, and those that the sample charts need. */
    public static final String OPERATOR = "operator";
    /** The user who has no permissions until a test grants some. */
    public static final String GUEST = "guest";

    /** The user of Kubernetes's own components. The audit log omits its requests. */
    static final String CONTROLLERS = "controllers";

    // The sandbox has less CPU than memory to spare, so Go collects garbage rarely. The memory limit is for the
    // benchmark that stores a gigabyte.
    private static final Map<String, String> INFREQUENT_GC = Map.of("GOGC", "300", "GOMEMLIMIT", "6GiB");

    private static final String AUDIT_POLICY = """
            apiVersion: audit.k8s.io/v1
            kind: Policy
            omitStages: [RequestReceived]
            rules:
              - {level: None, users: [controllers, "system:apiserver"]}
              - {level: None, users: [operator], resources: [group: coordination.k8s.io]}
              - {level: Metadata}
            """;

    private final Workspace workspace;
    private final SelfSignedCertificate certificate = SelfSignedCertificate.create("kubernetes");
    private final int port = Loopback.freePort();
    private final String etcdUrl = "http://" + Loopback.HOST + ":" + Loopback.freePort();
    private @Nullable Process etcd;
    private @Nullable Process apiServer;

    public ControlPlane(Workspace workspace) {
        this.workspace = workspace;
    }

    public void start() {
        writeCredentials();
        workspace.write("audit.yaml", AUDIT_POLICY);
        startEtcd("etcd");
        startApiServer();
        Process controllers = workspace.start(
                "controller-manager",
                INFREQUENT_GC,
                List.of(
                        Tools.program("kube-controller-manager").toString(),
                        "--kubeconfig=" + kubeconfig(CONTROLLERS),
                        "--leader-elect=false",
                        "--secure-port=0",
                        "--root-ca-file=tls.crt",
                        "--service-account-private-key-file=tls.key",
                        "--flex-volume-plugin-dir=flex",
                        "--kube-api-qps=200",
                        "--kube-api-burst=400"));
        awaitPath("controller-manager", controllers, "/api/v1/namespaces/default/serviceaccounts/default");
        String roles = sessionFor(ADMIN)
                .helm(
                        "template",
                        // The name drover stays free, so that a user can install the chart in the sandbox.
                        "drover-sandbox",
                        Tools.project("deploy/chart"),
                        "--show-only=templates/rbac.yaml",
                        "--values",
                        Tools.project("src/sandbox/values.yaml"));
        sessionFor(ADMIN).kubectl("apply", "-f", workspace.write("rbac.yaml", roles));
    }

    public void startApiServer() {
        apiServer = workspace.start(
                "apiserver",
                INFREQUENT_GC,
                List.of(
                        Tools.program("kube-apiserver").toString(),
                        "--bind-address=" + Loopback.HOST,
                        "--advertise-address=" + Loopback.HOST,
                        "--secure-port=" + port,
                        // The Endpoints of the "kubernetes" Service may not hold a loopback address.
                        "--endpoint-reconciler-type=none",
                        "--etcd-servers=" + etcdUrl,
                        // The WatchList feature needs an etcd newer than 3.4.
                        "--feature-gates=WatchList=false",
                        "--service-cluster-ip-range=10.96.0.0/24",
                        "--tls-cert-file=tls.crt",
                        "--tls-private-key-file=tls.key",
                        "--kubelet-client-certificate=tls.crt",
                        "--kubelet-client-key=tls.key",
                        "--client-ca-file=tls.crt",
                        "--token-auth-file=tokens.csv",
                        "--authorization-mode=RBAC",
                        "--service-account-issuer=https://kubernetes.default.svc",
                        "--service-account-key-file=tls.pub",
                        "--service-account-signing-key-file=tls.key",
                        "--audit-policy-file=audit.yaml",
                        // By default the log rotates at 100 MB, and AuditLog reads only one file.
                        "--audit-log-maxsize=10000",
                        "--audit-log-path=" + workspace.log("audit")));
        awaitPath("apiserver", apiServer, "/readyz");
    }

    public void killApiServer() {
        Workspace.kill(requireNonNull(apiServer).toHandle());
    }

    /** Takes a snapshot of the cluster's state, for {@link #restoreEtcd}. */
    public void saveEtcd() {
        sessionFor(ADMIN).run(Tools.program("etcdctl"), "--endpoints=" + etcdUrl, "snapshot", "save", "etcd.snapshot");
    }

    /**
     * Restores the snapshot that {@link #saveEtcd} took, including its resource versions. The controller-manager does
     * not notice the restore, and its watches miss the changes that follow.
     */
    public void restoreEtcd() {
        killApiServer();
        Workspace.kill(requireNonNull(etcd).toHandle());
        sessionFor(ADMIN)
                .run(Tools.program("etcdctl"), "snapshot", "restore", "etcd.snapshot", "--data-dir=etcd-restored");
        startEtcd("etcd-restored");
        startApiServer();
    }

    private void startEtcd(String folder) {
        // etcd 3.4 refuses to start on Arm without this variable.
        etcd = workspace.start(
                "etcd",
                Map.of("ETCD_UNSUPPORTED_ARCH", "arm64"),
                List.of(
                        Tools.program("etcd").toString(),
                        "--data-dir=" + folder,
                        // kubeadm sets the same interval. Without it, a watch on a kind that does not change gets no
                        // bookmarks.
                        "--experimental-watch-progress-notify-interval=5s",
                        "--listen-client-urls=" + etcdUrl,
                        "--advertise-client-urls=" + etcdUrl,
                        "--listen-peer-urls=http://" + Loopback.HOST + ":" + Loopback.freePort()));
    }

    /** Returns a session for {@link #ADMIN}, {@link #OPERATOR} or {@link #GUEST}. */
    public ClusterSession sessionFor(String user) {
        return new ClusterSession(workspace, kubeconfig(user));
    }

    public int port() {
        return port;
    }

    SelfSignedCertificate certificate() {
        return certificate;
    }

    /** Returns a reader of the requests that the API server answers from now on. */
    public AuditLog audit() {
        return new AuditLog(workspace.log("audit"));
    }

    private Path kubeconfig(String user) {
        return workspace.folder().resolve(user + ".kubeconfig");
    }

    private void writeCredentials() {

        workspace.write("tls.crt", certificate.pem());
        workspace.write("tls.key", certificate.privateKeyPem());
        workspace.write("tls.pub", certificate.publicKeyPem());
        Map<String, Object> cluster = Map.of(
                "server",
                "https://" + Loopback.HOST + ":" + port,
                "certificate-authority-data",
                Base64.getEncoder().encodeToString(certificate.pem().getBytes(UTF_8)));
        StringBuilder tokens = new StringBuilder();
        Map.of(ADMIN, "system:masters", CONTROLLERS, "system:masters", OPERATOR, "users", GUEST, "users")
                .forEach((user, group) -> {
                    String token = UUID.randomUUID().toString();
                    tokens.append(String.join(",", token, user, user, group)).append('\n');
                    workspace.write(
                            user + ".kubeconfig",
                            Json.text(Map.of(
                                    "apiVersion",
                                    "v1",
                                    "kind",
                                    "Config",
                                    "clusters",
                                    List.of(Map.of("name", "sandbox", "cluster", cluster)),
                                    "users",
                                    List.of(Map.of("name", user, "user", Map.of("token", token))),
                                    "contexts",
                                    List.of(Map.of(
                                            "name", "sandbox", "context", Map.of("cluster", "sandbox", "user", user))),
                                    "current-context",
                                    "sandbox")));
                });
        workspace.write("tokens.csv", tokens.toString());
    }

    private void awaitPath(String name, Process process, String path) {
        try (KubernetesClient client = sessionFor(ADMIN).client()) {
            Await.untilServerReady(name, process, workspace.log(name), () -> {
                try {
                    return client.raw(path) != null;
                } catch (KubernetesClientException notReady) {
                    return false;
                }
            });
        }
    }
}

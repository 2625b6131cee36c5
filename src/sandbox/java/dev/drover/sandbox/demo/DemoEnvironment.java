package dev.drover.sandbox.demo;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.capability.Capability;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.RecordService;
import dev.drover.sandbox.Workspace;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Provides the cluster in which the demo runs. That is either the user's cluster or a new sandbox, which has a node if
 * this machine can run a node.
 */
final class DemoEnvironment implements AutoCloseable {
    private static final String PUBLIC_HELM = "docker.io/alpine/helm:3.19.0";

    /** The outside REST service of the guide to writing an operator. */
    private final RecordService records = new RecordService();

    private final Workspace workspace = Workspace.temporary();
    private final int port = Loopback.freePort();
    private final boolean usersCluster;
    private final ClusterSession user;
    private final ClusterSession operatorAccount;
    private final KubernetesClient client;
    private final KubeCluster cluster;
    private final Optional<PodNode> node;

    DemoEnvironment(Optional<Path> kubeconfig) {
        if (kubeconfig.filter(file -> !Files.isRegularFile(file)).isPresent()) {
            throw new DroverException("There is no file %s.".formatted(kubeconfig.get()));
        }
        ControlPlane sandbox = new ControlPlane(workspace);
        Optional<ClusterSession> given = kubeconfig.map(file -> new ClusterSession(workspace, file.toAbsolutePath()));
        if (given.isEmpty()) {
            System.out.println("Starting etcd, kube-apiserver and controller-manager on loopback.");
            sandbox.start();
        }
        this.usersCluster = given.isPresent();
        this.user = given.orElse(sandbox.sessionFor(ControlPlane.ADMIN));
        this.operatorAccount = given.orElse(sandbox.sessionFor(ControlPlane.OPERATOR));
        this.client = user.client();
        this.cluster = new KubeCluster(client, List.of());
        this.node = usersCluster ? Optional.empty() : startNode(sandbox);
        node.ifPresent(started -> {
            started.addProvisioner(kubeconfig());
            started.addHelm();
            started.addEtcd();
            started.addVolumes(20);
        });
        if (usersCluster) {
            refuseClusterInUse();
            System.out.println(
                    "Your cluster's Pods cannot reach this machine, so the demo fakes the provisioner's Job. A Helm Job runs "
                            + PUBLIC_HELM + ".");
        }
    }

    ClusterSession user() {
        return user;
    }

    /** Returns the session of the user that the operator runs as. */
    ClusterSession operatorAccount() {
        return operatorAccount;
    }

    KubeCluster cluster() {
        return cluster;
    }

    boolean usersCluster() {
        return usersCluster;
    }

    /** Returns whether the sandbox's own node runs the Jobs. */
    boolean hasNode() {
        return node.isPresent();
    }

    boolean runsPods() {
        return !client.nodes().list().getItems().isEmpty();
    }

    /** Returns a kubeconfig for this cluster that refers to no other file. */
    String kubeconfig() {
        return user.kubectl("config", "view", "--minify", "--flatten");
    }

    /** Returns the folder of custom routes that the operator watches. The folder is empty at first. */
    Path routes() {
        return Workspace.io(() -> Files.createDirectories(workspace.folder().resolve("routes")));
    }

    String[] settings() {
        return new String[] {
            "--server.port=" + port,
            "--drover.clusters.callback-url=http://"
                    + node.map(started -> started.expose(port)).orElse(Loopback.HOST + ":" + port),
            "--drover.applications.image=" + (usersCluster ? PUBLIC_HELM : PodNode.HELM),
            "--drover.egress.allow=" + Loopback.HOST + ","
                    + client.getMasterUrl().getHost()
                    + node.map(started -> "," + PodNode.NAME).orElse(""),
            "--drover.addons.feature-namespace=" + DemoScenario.NAMESPACE,
            "--drover.routes.dir=" + routes(),
            "--tenants.url=" + records.url(),
            "--drover.stacks.retry-delay=2s"
        };
    }

    /**
     * Creates the bucket {@code backups} in the fake S3, and returns the endpoint for an EtcdBackup or an EtcdRestore. A
     * restoring Pod downloads from a URL that the operator has signed, so both must reach S3 under the same host name.
     */
    String prepareS3(LocalAws aws) {
        try (S3Client s3 = aws.client(S3Client.builder().forcePathStyle(true))) {
            s3.createBucket(request -> request.bucket("backups"));
        }
        node.ifPresent(started -> started.expose(URI.create(aws.motoUrl()).getPort()));
        return hasNode() ? aws.motoUrl().replace(Loopback.HOST, PodNode.NAME) : aws.motoUrl();
    }

    /** Returns the operator's variables. With a node, the operator resolves the name that Pods have for this machine. */
    Map<String, String> operatorVariables(LocalAws aws) {
        Map<String, String> variables = new HashMap<>(aws.environment());
        node.map(PodNode::nameResolutionVariables).ifPresent(variables::putAll);
        return variables;
    }

    private static Optional<PodNode> startNode(ControlPlane sandbox) {
        Optional<String> obstacle = PodNode.unavailableReason();
        if (obstacle.isPresent()) {
            System.out.printf(
                    "No Pod can run here: %s. So the demo fakes the provisioner's Job, and sends its real callback.%n",
                    obstacle.get());
            return Optional.empty();
        }
        System.out.println("Starting a kubelet and containerd, isolated in namespaces of their own.");
        return Optional.of(new PodNode(sandbox));
    }

    /**
     * Refuses a cluster that has resources of Drover's kinds, or the demo's namespace. The demo's operator would
     * reconcile real resources wrongly: a Hotplug against the example charts, and a stack against moto.
     */
    private void refuseClusterInUse() {
        List<String> groups = LoadedSettings.offline(List.of()).capabilities().stream()
                .map(Capability::apiGroup)
                .toList();
        for (KubeObject crd : cluster.api(ResourceType.CRDS).list(/* namespace= */ "", /* labelSelector= */ "")) {
            if (groups.contains(crd.text("spec", "group"))
                    && !cluster.api(cluster.type(crd.name()))
                            .list(/* namespace= */ "", /* labelSelector= */ "")
                            .isEmpty()) {
                throw new DroverException(
                        "That cluster already has %s, which the demo would act on. Give it a cluster with none."
                                .formatted(crd.name()));
            }
        }
        if (cluster.api(ResourceType.NAMESPACES)
                .get(ResourceType.NAMESPACES.ref(/* namespace= */ "", DemoScenario.NAMESPACE))
                .isPresent()) {
            throw new DroverException(
                    "That cluster already has the namespace %s, which the demo would delete at its end."
                            .formatted(DemoScenario.NAMESPACE));
        }
    }

    @Override
    public void close() {
        cluster.close();
        client.close();
        records.close();
        workspace.close();
    }
}

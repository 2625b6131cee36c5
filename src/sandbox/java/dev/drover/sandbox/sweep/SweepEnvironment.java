package dev.drover.sandbox.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ChartRepositoryServer;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.FaultProxy;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.RecordService;
import dev.drover.sandbox.TcpRelay;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.UnpackedJar;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.sandbox.Workspace;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Provides the sandbox of a sweep and runs the operator in it. The operator reaches the control plane, AWS and a target
 * cluster (a cluster into which applications are installed) through separate proxies, so that each connection can be
 * made to fail.
 */
final class SweepEnvironment implements AutoCloseable {
    private final Workspace workspace = Workspace.temporary();
    private final ControlPlane plane = new ControlPlane(workspace);
    private final WebhookReceiver receiver = new WebhookReceiver();
    private final RecordService records = new RecordService();
    private final InjectionServer injectionServer = new InjectionServer();
    private final AtomicInteger namespaces = new AtomicInteger();
    private final Map<String, String> operatorVariables = new HashMap<>();
    private final List<String> settings = new ArrayList<>();
    private final KubernetesClient client;
    private final KubeCluster cluster;
    private final CreationLog creationLog;
    private final LocalAws aws;
    private final ChartRepositoryServer charts;
    private final FaultProxy kubernetes;
    private final TcpRelay target;
    private final List<TcpRelay> awsRelays = new ArrayList<>();
    private final FakeJobRunner jobs;
    private final Optional<PodNode> node;
    private final ClusterSession account;
    private final List<String> program;
    private @Nullable OperatorProcess operator;
    private volatile boolean restarting;

    /**
     * Starts the servers, but not the operator; {@link #restart} starts that.
     *
     * @param pods whether to start a real node. Without a node, a {@link FakeJobRunner} completes the Jobs.
     */
    SweepEnvironment(List<Scenario> scenarios, boolean pods, Optional<Path> routes) {
        plane.start();
        ClusterSession admin = plane.sessionFor(ControlPlane.ADMIN);
        this.client = admin.client();
        this.cluster = new KubeCluster(client, List.of());
        this.creationLog = new CreationLog(client);
        this.aws = new LocalAws(workspace);
        this.kubernetes = new FaultProxy(plane);
        this.target = new TcpRelay(plane.port());
        this.jobs = new FakeJobRunner(cluster, target.reroute(admin.kubeconfigText()));
        this.node = pods ? Optional.of(new PodNode(plane)) : Optional.empty();
        node.ifPresentOrElse(PodNode::addEtcd, jobs::start);
        node.ifPresent(this::prepareSnapshotStore);
        this.account = new ClusterSession(
                workspace,
                workspace.write(
                        "proxied.kubeconfig",
                        kubernetes.reroute(
                                plane.sessionFor(ControlPlane.OPERATOR).kubeconfigText())));
        this.charts = ChartRepositoryServer.start(workspace);
        UnpackedJar.prepare(plane.sessionFor(ControlPlane.OPERATOR));
        this.program = programWithInterceptor();

        aws.environment()
                .forEach((name, value) -> operatorVariables.put(
                        name, name.startsWith("AWS_ENDPOINT_URL") ? startAwsRelay(value) : value));
        settings.addAll(List.of(
                "--spring.main.sources=" + FaultInterceptor.class.getName(),
                // The port is fixed, because Jobs call back to the address that they were given, even after a restart.
                "--server.port=" + Loopback.freePort(),
                // Custom routes may hook into any capability, so every capability stays enabled for them.
                routes.map(folder -> "--drover.routes.dir=" + folder.toAbsolutePath())
                        .orElseGet(() -> "--drover.capabilities=" + capabilities(scenarios))));
        for (Scenario scenario : scenarios) {
            settings.addAll(
                    scenario.definition(Map.of("records", records.url())).settings());
            scenario.definition()
                    .setup()
                    .forEach(file ->
                            setUp(admin, scenario.file().toAbsolutePath().resolveSibling(file)));
        }
    }

    private static String capabilities(List<Scenario> scenarios) {
        return scenarios.stream()
                .map(scenario -> scenario.definition().capability())
                .filter(name -> !name.isEmpty())
                .distinct()
                .collect(joining(","));
    }

    /** Creates the bucket for etcd's snapshots, and lets the operator and the Pods reach it under the same name. */
    private void prepareSnapshotStore(PodNode running) {
        try (S3Client s3 = aws.client(S3Client.builder().forcePathStyle(true))) {
            s3.createBucket(request -> request.bucket("snapshots"));
        }
        running.expose(URI.create(aws.motoUrl()).getPort());
        operatorVariables.putAll(running.nameResolutionVariables());
        settings.add("--drover.egress.allow=" + Loopback.HOST + "," + PodNode.NAME);
    }

    private String startAwsRelay(String url) {
        TcpRelay relay = new TcpRelay(URI.create(url).getPort());
        awsRelays.add(relay);
        return relay.reroute(url);
    }

    private List<String> programWithInterceptor() {
        String name = FaultInterceptor.class.getName().replace('.', '/') + ".class";
        Path folder = workspace.folder().resolve("interceptor");
        Workspace.io(() -> Files.copy(
                Tools.project("target/classes/" + name),
                Files.createDirectories(folder.resolve(name).getParent())
                        .resolve(FaultInterceptor.class.getSimpleName() + ".class")));
        return UnpackedJar.programWith(
                workspace, folder, "-Xmx256m", "-D" + FaultInterceptor.URL + "=" + injectionServer.url());
    }

    /** Applies a file of manifests, and binds each ClusterRole in the file to Drover's user. */
    private static void setUp(ClusterSession admin, Path manifests) {
        for (String applied :
                admin.kubectl("apply", "--output=name", "-f", manifests).lines().toList()) {
            String name = applied.substring(applied.indexOf('/') + 1);
            if (applied.startsWith("clusterrole.")) {
                admin.kubectl(
                        "create",
                        "clusterrolebinding",
                        "sweep-" + name,
                        "--clusterrole",
                        name,
                        "--user",
                        ControlPlane.OPERATOR);
            }
        }
    }

    /**
     * Kills the operator with SIGKILL, if it is running, and starts it again. The killed operator's Helm processes are
     * left running.
     */
    void restart(Runnable whileDead, String... more) {
        restarting = true;
        if (operator != null) {
            operator.process().destroyForcibly().onExit().join();
        }
        whileDead.run();
        operator = new OperatorProcess(
                        account,
                        operatorVariables,
                        program,
                        Stream.concat(settings.stream(), Stream.of(more)).toList())
                .awaitReady();
        restarting = false;
    }

    boolean restarting() {
        return restarting;
    }

    String newNamespace() {
        String name = StateSnapshot.NAMESPACE.formatted(namespaces.incrementAndGet());
        cluster.ensureNamespace(name);
        node.ifPresent(running -> running.addVolumes(12));
        return name;
    }

    /** Returns the values of a scenario's placeholders, for the copy in the given namespace. */
    Map<String, String> placeholderValues(String namespace) {
        Base64.Encoder base64 = Base64.getEncoder();
        return Map.of(
                "namespace",
                namespace,
                "receiver",
                receiver.url("/" + namespace),
                "etcdVersion",
                Tools.etcdVersion(),
                "snapshotStore",
                aws.motoUrl().replace(Loopback.HOST, PodNode.NAME),
                "charts",
                charts.url(),
                "kubeconfig",
                base64.encodeToString(
                        target.reroute(plane.sessionFor(ControlPlane.ADMIN).kubeconfigText())
                                .getBytes(UTF_8)),
                "chart",
                base64.encodeToString(Workspace.io(
                        () -> Files.readAllBytes(ChartPackager.folder(workspace).resolve("greeter-0.1.0.tgz")))));
    }

    OperatorProcess operator() {
        return requireNonNull(operator);
    }

    Optional<PodNode> node() {
        return node;
    }

    Workspace workspace() {
        return workspace;
    }

    ClusterSession admin() {
        return plane.sessionFor(ControlPlane.ADMIN);
    }

    AuditLog audit() {
        return plane.audit();
    }

    KubeCluster cluster() {
        return cluster;
    }

    CreationLog creationLog() {
        return creationLog;
    }

    LocalAws aws() {
        return aws;
    }

    WebhookReceiver receiver() {
        return receiver;
    }

    RecordService records() {
        return records;
    }

    InjectionServer injectionServer() {
        return injectionServer;
    }

    FakeJobRunner jobs() {
        return jobs;
    }

    FaultProxy kubernetesProxy() {
        return kubernetes;
    }

    List<TcpRelay> awsRelays() {
        return awsRelays;
    }

    TcpRelay targetRelay() {
        return target;
    }

    /** Returns the logs of every start of the operator, oldest first. */
    String logs() {
        return FileUtils.listFiles(workspace.folder().toFile(), new String[] {"log"}, false).stream()
                .filter(file ->
                        file.getName().startsWith("drover-") && !file.getName().startsWith("drover-helm"))
                .sorted(Comparator.comparingLong(File::lastModified))
                .map(file -> Workspace.io(() -> Files.readString(file.toPath())))
                .collect(joining());
    }

    @Override
    public void close() {
        jobs.close();
        cluster.close();
        client.close();
        aws.close();
        workspace.close();
        kubernetes.close();
        target.close();
        awsRelays.forEach(TcpRelay::close);
        receiver.close();
        records.close();
        charts.close();
        injectionServer.close();
    }
}

package dev.drover.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.yaml.snakeyaml.Yaml;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Provides the sandbox of the upgrade test, in which one release of Drover follows another. It has a node and local
 * AWS, and its Jobs, Helm and etcd members are real. The cluster keeps the default name, which is the hardest case
 * because that name is no proof of ownership.
 */
final class InstallationUnderTest implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofMinutes(2);
    static final String BUCKET = "drover";

    /**
     * The user in the kubeconfigs of target clusters. Every target is this same cluster, so only the user identifies
     * Drover's requests to a target in the audit log.
     */
    static final String TARGET_USER = ControlPlane.GUEST;

    private static final Path LOG = Tools.project("target/upgrade.log");

    final Workspace workspace = Workspace.temporary();
    final ControlPlane plane = new ControlPlane(workspace);
    final ClusterSession admin = plane.sessionFor(ControlPlane.ADMIN);
    final KubeCluster cluster;
    final LocalAws aws;
    final PodNode node;
    final S3Client s3;

    private final KubernetesClient client;
    private final boolean operatorInPods;
    private final Map<String, String> placeholders = new HashMap<>();
    private final Map<String, String> environment;
    private final List<String> settings;
    private final List<KubeObject> manifests = new ArrayList<>();
    private OperatorProcess operator;

    InstallationUnderTest() {
        this(/* operatorInPods= */ false);
    }

    /** Returns a sandbox for a Drover that the chart has installed in the namespace drover. */
    static InstallationUnderTest forOperatorInPods() {
        return new InstallationUnderTest(/* operatorInPods= */ true);
    }

    private InstallationUnderTest(boolean operatorInPods) {
        this.operatorInPods = operatorInPods;
        Workspace.io(() -> Files.deleteIfExists(LOG));
        plane.start();
        client = admin.client();
        cluster = new KubeCluster(client, List.of());
        cluster.ensureNamespace("shop");
        admin.kubectl("create", "clusterrolebinding", "target", "--clusterrole=cluster-admin", "--user", TARGET_USER);
        String kubeconfig = plane.sessionFor(TARGET_USER)
                .kubeconfigText()
                .replace(Loopback.HOST, operatorInPods ? PodNode.ADDRESS : Loopback.HOST);

        node = new PodNode(plane);
        node.addHelm();
        node.addEtcd();
        node.addProvisioner(kubeconfig);
        node.addVolumes(8);
        ChartPackager.packageExamples(workspace);

        aws = new LocalAws(workspace);
        s3 = aws.client(S3Client.builder().forcePathStyle(true));
        s3.createBucket(request -> request.bucket(BUCKET));
        URI moto = URI.create(aws.environment().get("AWS_ENDPOINT_URL"));
        node.expose(moto.getPort());
        node.expose(aws.cloudFormation().port());
        environment = new HashMap<>(aws.environment());
        environment.putAll(node.nameResolutionVariables());

        Path chart = ChartPackager.folder(workspace).resolve("greeter-0.1.0.tgz");
        placeholders.put("chart", Base64.getEncoder().encodeToString(Workspace.io(() -> Files.readAllBytes(chart))));
        placeholders.put("kubeconfig", Base64.getEncoder().encodeToString(kubeconfig.getBytes(UTF_8)));
        placeholders.put("s3", "http://" + PodNode.NAME + ":" + moto.getPort());

        int port = Loopback.freePort();
        settings = List.of(
                "--server.port=" + port,
                "--drover.clusters.callback-url=http://" + node.expose(port),
                "--drover.egress.allow=" + Loopback.HOST + "," + PodNode.NAME,
                "--drover.addons.feature-namespace=shop",
                "--drover.stacks.trusted-namespaces=default",
                "--drover.stacks.bucket=" + BUCKET,
                "--drover.stacks.poll=2s",
                "--drover.stacks.requests-per-second=200");
    }

    Map<String, String> awsVariablesForPods() {
        Map<String, String> variables = new HashMap<>(aws.environment());
        variables.replaceAll((name, value) -> value.replace(Loopback.HOST, PodNode.ADDRESS));
        return variables;
    }

    /** Starts the jar of an earlier commit. The jar runs as the administrator, since today's roles may not suit it. */
    void startRelease(String commit) {
        Path jar = Tools.cache().resolve("releases").resolve(commit + ".jar");
        assertThat(jar).as("the jar of %s, which ./drover test builds", commit).isRegularFile();
        List<String> program = OperatorProcess.javaCommand(workspace, List.of("-jar", jar.toString()));
        operator = new OperatorProcess(admin, environment, program, settings).awaitReady();
    }

    /** Starts today's jar under the chart's roles, with a short resync, so that each resource is reconciled often. */
    void startCurrent() {
        // The earlier release can reach etcd from outside the cluster only through a relay. Today's release backs up
        // such an address only if an administrator's setting allows it, so adding the setting is part of the upgrade.
        Stream<String> more = Stream.of(
                "--drover.resync=2s",
                "--drover.etcd.probe-interval=2s",
                "--drover.etcd.backup-endpoints=shop=" + Loopback.HOST);
        operator = OperatorProcess.start(
                plane.sessionFor(ControlPlane.OPERATOR),
                environment,
                Stream.concat(settings.stream(), more).toArray(String[]::new));
    }

    void stopOperator() {
        if (operator != null) {
            operator.close();
            Workspace.io(
                    () -> Files.writeString(LOG, operator.log(), StandardOpenOption.CREATE, StandardOpenOption.APPEND));
            operator = null;
        }
    }

    /** Creates the objects in a file of {@code src/test/resources/upgrade}. */
    void create(String file) {
        manifests.addAll(createOnce(file));
    }

    /** Creates the objects in such a file, which {@link #createMissingFromManifests} will not create again. */
    List<KubeObject> createOnce(String file) {
        List<KubeObject> created = new ArrayList<>();
        String text = Workspace.io(() -> Files.readString(Tools.project("src/test/resources/upgrade/" + file)));
        for (Map.Entry<String, String> placeholder : placeholders.entrySet()) {
            text = text.replace("${" + placeholder.getKey() + "}", placeholder.getValue());
        }
        for (Object document : new Yaml().loadAll(text)) {
            KubeObject manifest = KubeObject.of(Json.object(document));
            created.add(manifest);
            api(manifest).create(manifest);
        }
        return created;
    }

    /** Creates any missing object from its original manifest, as a GitOps tool does. */
    void createMissingFromManifests() {
        manifests.forEach(manifest -> api(manifest).createIfAbsent(manifest));
    }

    /** Waits until an EtcdCluster is Ready, and sets the placeholder {@code ${etcd}} to a URL that reaches it. */
    void exposeEtcd(String name) {
        ResourceApi clusters = api("etcdclusters.etcd.database.coreos.com");
        eventually(() -> assertThat(ResourceProgress.of(
                        clusters.get(clusters.type().ref("shop", name)).orElseThrow()))
                .matches(ResourceProgress::ready));
        String address = api("pods").list("shop", "etcd_cluster=" + name).get(0).text("status", "podIP");
        placeholders.put(
                "etcd",
                operatorInPods
                        ? "http://%s-client.shop.svc:2379".formatted(name)
                        : "http://" + Loopback.HOST + ":" + node.forwardPort(address + ":2379"));
    }

    List<KubeObject> crds() {
        return api("customresourcedefinitions.apiextensions.k8s.io").list("", "");
    }

    /**
     * Returns every resource of Drover's kinds. The resources that a bundle created come first, and the others follow
     * in the order of their manifests.
     */
    List<KubeObject> resources() {
        return crds().stream()
                .flatMap(crd -> api(crd.name()).list("", "").stream())
                .sorted(Comparator.comparingInt(this::indexInManifests))
                .toList();
    }

    /** Returns the stored versions of the Secrets and ConfigMaps among the manifests. */
    List<KubeObject> inputs() {
        return manifests.stream()
                .filter(manifest -> manifest.apiVersion().equals("v1"))
                .flatMap(manifest -> api(manifest).get(api(manifest).type().ref(manifest)).stream())
                .toList();
    }

    boolean isInManifests(KubeObject object) {
        return indexInManifests(object) >= 0;
    }

    /** Waits until every resource is Ready, and the resources of each kind have been reconciled twice since. */
    void awaitSteadyState() {
        awaitReady();
        Map<String, Double> due = new HashMap<>();
        resources().stream()
                .collect(Collectors.groupingBy(KubeObject::kind, Collectors.counting()))
                .forEach((kind, count) -> due.put(kind, reconciles(kind) + 2 * count));
        due.forEach((kind, count) -> eventually(
                () -> assertThat(reconciles(kind)).as("reconciles of %s", kind).isGreaterThanOrEqualTo(count)));
        awaitReady();
    }

    void awaitReady() {
        eventually(() -> assertThat(resources().stream()
                        .filter(resource -> !ResourceProgress.of(resource).ready())
                        .map(resource -> "%s: %s: %s"
                                .formatted(
                                        resource,
                                        ResourceProgress.of(resource).reason(),
                                        ResourceProgress.of(resource).message())))
                .as("resources that are not Ready; Drover's log is in %s", LOG)
                .isEmpty());
    }

    ResourceApi api(String type) {
        return cluster.api(cluster.type(type));
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(TIMEOUT)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .pollInSameThread()
                .untilAsserted(assertion);
    }

    private ResourceApi api(KubeObject object) {
        return cluster.api(cluster.typeOf(object));
    }

    private double reconciles(String kind) {
        String metrics = operatorInPods
                ? api("pods").list("drover", "").stream()
                        .map(pod -> node.run(
                                "busybox",
                                "wget",
                                "-qO-",
                                "http://%s:8081/actuator/prometheus".formatted(pod.text("status", "podIP"))))
                        .collect(Collectors.joining())
                : operator.metrics();
        return OperatorProcess.sumOf(metrics, "drover_runs_seconds_count", "kind=\"%s\"".formatted(kind));
    }

    private int indexInManifests(KubeObject object) {
        return manifests.stream().map(KubeObject::toString).toList().indexOf(object.toString());
    }

    @Override
    public void close() {
        stopOperator();
        s3.close();
        aws.close();
        cluster.close();
        client.close();
        workspace.close();
    }
}

package dev.drover.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.sandbox.SshHosts;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** Runs the kubeadm provisioner's image in real Jobs, against hosts that have a real sshd and kubeadm. */
@Timeout(value = 15, unit = TimeUnit.MINUTES)
abstract class ProvisionerTestBase {
    private static final int PORT = Loopback.freePort();

    static KubeCluster api;
    static OperatorProcess operator;

    final String namespace = TestCluster.uniqueName("kubeadm");
    private final List<SshHosts.Host> started = new ArrayList<>();

    @BeforeAll
    static void startNode() {
        PodCluster.startOrSkipTest();
        TestCluster.stopOperator();
        if (api == null) {
            api = new KubeCluster(PodCluster.admin().client(), List.of());
            PodCluster.node().buildImages("sandbox.invalid/kubeadm:1", "provisioner");
            PodCluster.node().forwardPort(Loopback.HOST + ":" + PORT, PORT);
        }
        startOperator();
    }

    static void startOperator() {
        operator = PodCluster.node()
                .startOperator(
                        PORT,
                        "--drover.capabilities=clusters,applications",
                        "--drover.clusters.image=sandbox.invalid/kubeadm-provisioner:1",
                        "--drover.egress.allow=10.244.0.0/24");
    }

    @AfterAll
    static void stopOperator() {
        Optional.ofNullable(operator).ifPresent(OperatorProcess::close);
    }

    @AfterEach
    void stopHosts() {
        started.forEach(host -> host.namespaces().kill());
    }

    SshHosts.Host startHost(String role) {
        return startHost(role, Tools.programsFolder());
    }

    SshHosts.Host startHost(String role, Path programs) {
        SshHosts.Host host = ProvisionerHosts.shared().start(role, programs);
        started.add(host);
        return host;
    }

    /** Creates a cluster, and a Secret with the given login for its {@code authConfig}. */
    ManagedCluster createCluster(String name, String fields, Map<String, String> login) {
        api.ensureNamespace(namespace);
        // sshd's default lets root log in only with a key.
        String user = login.containsKey("ssh-privatekey") ? "root" : SshHosts.SUDO_USER;
        new ManagedResource(api, "secrets", namespace, name + "-ssh").create(Map.of("stringData", login));
        return new ManagedCluster(PodCluster.admin(), api, namespace, name)
                .create(
                        "authConfig: {username: %s, secretRef: {name: %s-ssh}}, imagesRegistry: %s, podCIDR: 10.245.0.0/16, serviceCIDR: 10.97.0.0/24, %s"
                                .formatted(user, name, SshHosts.REGISTRY, fields));
    }

    static Map<String, String> sshLogin() {
        return Map.of("ssh-privatekey", ProvisionerHosts.shared().privateKey(), "password", SshHosts.PASSWORD);
    }

    static String nodeListYaml(SshHosts.Host... some) {
        return Stream.of(some).map(host -> "ip: " + host.address()).toList().toString();
    }

    /** Waits until the resource is Ready, for as long as kubeadm may take. It fails at once if the resource stalls. */
    static void awaitRunning(ManagedResource resource) {
        await().atMost(Duration.ofMinutes(6))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> {
                    KubeObject stored = resource.stored();
                    return ResourceProgress.of(stored).ready()
                            || (stored.condition("Stalled").text("status").equals("True")
                                    && stored.text("status", "observedGeneration")
                                            .equals(stored.text("metadata", "generation")));
                });
        assertThat(ResourceProgress.of(resource.stored()))
                .as("%s", resource.statusField("log"))
                .matches(ResourceProgress::ready);
    }

    /** Runs kubectl against the built cluster, with the kubeconfig that Drover has stored. */
    static String kubectl(ManagedCluster cluster, Object... arguments) {
        Path file = PodCluster.admin()
                .workspace()
                .write(cluster.name + ".kubeconfig", cluster.kubeconfig().orElseThrow());
        return PodCluster.node()
                .run(Stream.concat(
                                Stream.of(Tools.program("kubectl"), "--kubeconfig", file, "--cache-dir=/run/kubectl"),
                                Stream.of(arguments))
                        .toArray());
    }

    static List<String> nodes(ManagedCluster cluster) {
        return kubectl(cluster, "get", "nodes", "--no-headers")
                .lines()
                .map(line -> line.replaceFirst("(\\S+) +(\\S+).*", "$1 $2"))
                .toList();
    }

    String logs() {
        return PodCluster.admin()
                .kubectl(
                        "logs",
                        "--namespace",
                        namespace,
                        "--selector=app.kubernetes.io/managed-by=drover",
                        "--tail=-1");
    }

    static void assertClean(SshHosts.Host host) {
        assertThat(
                        host.namespaces()
                                .run(
                                        "sh",
                                        "-c",
                                        "find /etc/kubernetes /etc/cni /etc/drover/* /var/lib/etcd /var/lib/kubelet /run/kubelet.* -type f \\( ! -path '*/patches/*' -o -name '*%drover*' \\) 2>/dev/null; ctr --namespace k8s.io tasks list --quiet"))
                .as(host.name())
                .isEmpty();
    }

    /** Makes the cluster edge a target for applications. */
    void createTarget() {
        new ManagedResource(api, "sdsclusters.cma.sds.samsung.com", namespace, "edge")
                .create(Fixtures.object("spec: {provider: ssh}"));
        new ManagedResource(api, "sdspackagemanagers.cma.sds.samsung.com", namespace, "system")
                .create(Fixtures.object(
                        "spec: {cluster: {name: edge}, namespace: kube-system, permissions: {clusterWide: true}}"));
    }

    ManagedResource application(String name, Path chart, boolean bootstrap) throws IOException {
        Path folder = PodCluster.admin().workspace().folder().resolve("packed-" + name);
        PodCluster.admin().helm("package", chart, "--destination", folder);
        ManagedResource application = new ManagedResource(api, "sdsapplications.cma.sds.samsung.com", namespace, name);
        application.create(Fixtures.object(
                "spec: {cluster: {name: edge}, packageManager: {name: system}, namespace: %s, bootstrap: %s, chart: {chartPayload: '%s'}}"
                        .formatted(
                                name,
                                bootstrap,
                                Base64.getEncoder()
                                        .encodeToString(Files.readAllBytes(
                                                folder.toFile().listFiles()[0].toPath())))));
        return application;
    }
}

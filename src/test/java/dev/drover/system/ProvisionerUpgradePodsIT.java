package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.drover.sandbox.SshHosts;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tests the later life of clusters that real kubeadm has built: an upgrade, new certificates and a new master. */
@Slow
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class ProvisionerUpgradePodsIT extends ProvisionerTestBase {

    private static final String NEW_VERSION = "v1.34.3";
    private static final String WORKLOAD = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: shop}
            spec:
              replicas: 1
              selector: {matchLabels: {app: shop}}
              template:
                metadata: {labels: {app: shop}}
                spec:
                  containers: [{name: shop, image: "sandbox.invalid/pause:1"}]
                  nodeSelector: {kubernetes.io/hostname: %s}
            ---
            apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: {name: shop}
            spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}}
            """;

    private ManagedCluster edge;

    @Test
    void anUpgradeThatIsKilledAtEachStepEndsWithEveryHostOnTheNewVersion() throws IOException {
        SshHosts.Host first = startHost("master", Tools.earlierKubernetes());
        SshHosts.Host second = startHost("master", Tools.earlierKubernetes());
        SshHosts.Host worker = startHost("worker", Tools.earlierKubernetes());
        build(
                "kubeVersion: v1.33.4, masterList: %s, nodeList: %s"
                        .formatted(nodeListYaml(first, second), nodeListYaml(worker)),
                first,
                second);
        installNetwork();
        awaitStatus("v1.33.4", 3);
        kubectl(
                edge,
                "apply",
                "--filename",
                PodCluster.admin().workspace().write("shop.yaml", WORKLOAD.formatted(worker.name())));
        kubectl(edge, "rollout", "status", "deployment/shop", "--timeout=2m");
        String shop = kubectl(edge, "get", "pods", "--output=name");

        SshHosts.install(first, "master", Tools.programsFolder());
        SshHosts.install(second, "master", Tools.programsFolder());
        edge.edit("kubeVersion: " + NEW_VERSION).awaitReason("OperationFailed");
        assertThat(edge.statusField("reason")).contains(worker.address() + ": it has kubeadm v1.33.4");
        assertThat(first.shell("cat /etc/kubernetes/manifests/*")).doesNotContain(NEW_VERSION);
        SshHosts.install(worker, "worker", Tools.programsFolder());
        edge.retry("installed");

        killWhen("the precheck", () -> edge.statusField("phase").equals("Upgrading"));
        killWithKubeadmWhen("etcd's upgrade", first, "grep -q etcd:3.6 /etc/kubernetes/manifests/etcd.yaml");
        killWithKubeadmWhen(
                "the API server's upgrade",
                first,
                "grep -q %s /etc/kubernetes/manifests/kube-apiserver.yaml".formatted(NEW_VERSION));
        killWhen("the end of kubeadm upgrade apply", () -> holds(first, "[ ! -e /etc/drover/applying ]"));
        killWhen("the first master's new kubelet", () -> runsNewKubelet(first));
        killWithKubeadmWhen(
                "the second master's upgrade",
                second,
                "grep -q %s /etc/kubernetes/manifests/kube-controller-manager.yaml".formatted(NEW_VERSION));
        awaitStep("the worker's cordon", () -> isCordoned(first, worker));
        Fixtures.assertHoldsFor(
                Duration.ofSeconds(10),
                () -> assertThat(kubectl(edge, "get", "pods", "--output=name"))
                        .as("the Pod under its budget")
                        .isEqualTo(shop));
        assertThat(runsNewKubelet(worker)).isFalse();
        kill();
        kubectl(edge, "patch", "pdb/shop", "--type=merge", "--patch={\"spec\": {\"minAvailable\": 0}}");
        killWhen("the worker's new kubelet", () -> runsNewKubelet(worker));
        awaitRunning(edge);

        awaitStatus(NEW_VERSION, 3);
        assertThat(kubectl(edge, "get", "nodes", "--output=jsonpath={..kubeletVersion}")
                        .split(" "))
                .containsOnly(NEW_VERSION);
        assertThat(kubectl(edge, "get", "nodes", "--output=json"))
                .doesNotContain("unschedulable", "cordoned-for-upgrade");
        assertThat(kubectl(
                        edge, "get", "daemonset/kube-proxy", "--namespace=kube-system", "--output=jsonpath={..image}"))
                .endsWith(NEW_VERSION);
        Stream.of(first, second)
                .forEach(master -> assertThat(master.shell("cat /etc/kubernetes/manifests/*"))
                        .contains(NEW_VERSION)
                        .doesNotContain("v1.33.4"));
        kubectl(edge, "rollout", "status", "deployment/shop", "--timeout=2m");
        assertThat(logs()).doesNotContain("PRIVATE KEY", "sesame");
    }

    @Test
    void certificatesThatAreAboutToExpireAreRenewedAndAMasterIsReplaced() throws IOException {
        SshHosts.Host old = startHost("master");
        SshHosts.Host replacement = startHost("master");
        build("kubeVersion: %s, masterList: %s".formatted(NEW_VERSION, nodeListYaml(old)), old, replacement);
        installNetwork();
        awaitStatus(NEW_VERSION, 1);

        String expiring = old.shell("""
                printf '%s\\n' 'apiVersion: kubeadm.k8s.io/v1beta4' 'kind: ClusterConfiguration' 'certificateValidityPeriod: 2h' >/run/short.yaml
                kubeadm certs renew all --config /run/short.yaml >/dev/null 2>&1
                cat /etc/kubernetes/admin.conf""");
        assertThat(holds(old, servesForAMonth(2379))).isFalse();
        String apiServer = apiServerPid(old);
        new ManagedResource(api, "secrets", namespace, namespace + "-edge-kubeconfig")
                .patch(Map.of("stringData", Map.of("kubeconfig", expiring)));
        awaitStep("the renewal", () -> edge.operationAnnotation().equals("renew-finished"));
        awaitRunning(edge);

        assertThat(Instant.parse(edge.statusField("certificatesExpireAt")))
                .isAfter(Instant.now().plus(Duration.ofDays(360)));
        assertThat(old.shell("kubeadm certs check-expiration").lines().filter(line -> line.contains(" UTC ")))
                .hasSizeGreaterThan(10)
                .allMatch(line -> line.matches(".* (364d|9y) .*"));
        assertThat(List.of(2379, 2380, 6443)).allMatch(port -> holds(old, servesForAMonth(port)));
        assertThat(apiServerPid(old)).isNotEqualTo(apiServer);
        eventually(() -> assertThat(edge.find("secrets", namespace + "-edge-kubeconfig")
                        .orElseThrow()
                        .secretText("kubeconfig"))
                .isEqualTo(old.shell("cat /etc/kubernetes/admin.conf")));

        kubectl(edge, "create", "configmap", "kept");
        edge.edit("masterList: " + nodeListYaml(replacement));
        killWithKubeadmWhen("the new member of etcd", replacement, "[ -e /etc/kubernetes/manifests/etcd.yaml ]");
        awaitStep("the removal", () -> edge.operationAnnotation().startsWith("remove-master"));
        awaitRunning(edge);

        assertClean(old);
        awaitStatus(NEW_VERSION, 1);
        assertThat(nodes(edge)).containsExactly(replacement.name() + " Ready");
        assertThat(kubectl(edge, "get", "configmaps", "--output=name")).contains("configmap/kept");

        replacement.namespaces().kill();
        awaitStep(
                "the condition",
                () -> edge.stored().condition("Unreachable").text("status").equals("True"));
        assertThat(edge.stored().condition("Ready").text("status")).isEqualTo("True");
        assertThat(edge.statusField("readyNodes")).isEmpty();
    }

    private void build(String fields, SshHosts.Host... backends) {
        String balancer = PodCluster.node()
                .startLoadBalancer(Stream.of(backends)
                        .map(host -> host.address() + ":6443")
                        .toArray(String[]::new));
        edge = createCluster("edge", "externalLoadBalancer: '%s', %s".formatted(balancer, fields), sshLogin());
        awaitRunning(edge);
    }

    private void installNetwork() throws IOException {
        createTarget();
        awaitRunning(application("network", TestCluster.resource("charts/network"), true));
    }

    private void awaitStatus(String version, int nodes) {
        awaitStep(
                "the status",
                () -> Stream.of("version", "nodes", "readyNodes")
                        .map(field -> edge.statusField(field))
                        .toList()
                        .equals(List.of(version, "" + nodes, "" + nodes)));
    }

    /** Waits for as long as a few Jobs may take, and fails at once if one of them fails. */
    private void awaitStep(String step, BooleanSupplier reached) {
        await(step)
                .atMost(Duration.ofMinutes(8))
                .pollInterval(Duration.ofMillis(250))
                .failFast(() -> assertThat(failure()).as("before %s", step).isEmpty())
                .until(reached::getAsBoolean);
        System.out.printf("%s Reached %s.%n", Instant.now(), step);
    }

    private String failure() {
        return edge.stored().annotation("drover.dev/retry").equals(edge.statusField("lastHandledRetry"))
                ? edge.statusField("reason")
                        + edge.stored().condition("RenewalFailed").text("message")
                : "";
    }

    private void killWhen(String step, BooleanSupplier reached) {
        awaitStep(step, reached);
        kill();
    }

    /** A step goes on running on its host when the Job is killed, so this also kills kubeadm there. */
    private void killWithKubeadmWhen(String step, SshHosts.Host host, String condition) {
        awaitStep(step, () -> holds(host, condition));
        host.shell("busybox killall -9 kubeadm");
        kill();
    }

    /** Deletes the current Job, and asks for another attempt. The Job may have ended just before. */
    private void kill() {
        String job = edge.statusField("jobName");
        PodCluster.admin().kubectl("delete", "job", job, "--namespace", namespace, "--cascade=foreground");
        eventually(() -> assertThat(edge.statusField("jobName").equals(job)
                        && edge.statusField("memory", "attempt", "stage").equals("Started"))
                .isFalse());
        edge.retry(job);
    }

    private static boolean runsNewKubelet(SshHosts.Host host) {
        return holds(
                host,
                "[ \"$(readlink /proc/$(cat /run/kubelet.pid)/exe)\" = %s ]"
                        .formatted(Tools.quoted(Tools.program("kubelet"))));
    }

    private static boolean isCordoned(SshHosts.Host master, SshHosts.Host node) {
        return holds(
                master,
                "sleep 1; kubectl --kubeconfig=/etc/kubernetes/admin.conf --cache-dir=/run/cache get node %s | grep -q SchedulingDisabled"
                        .formatted(node.name()));
    }

    private static String servesForAMonth(int port) {
        return "openssl s_client -connect $(ip -o -4 address show eth0 | awk -F'[ /]+' '{print $4}'):%d </dev/null | openssl x509 -noout -checkend 2592000"
                .formatted(port);
    }

    private static String apiServerPid(SshHosts.Host master) {
        return master.shell("busybox pidof kube-apiserver");
    }

    private static boolean holds(SshHosts.Host host, String condition) {
        return host.shell("if { %s; } >/dev/null 2>&1; then echo yes; fi".formatted(condition))
                .contains("yes");
    }
}

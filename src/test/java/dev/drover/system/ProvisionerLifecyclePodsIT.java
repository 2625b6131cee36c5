package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.SshHosts;
import dev.drover.sandbox.Tools;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests clusters that the kubeadm provisioner really builds. */
@Slow
class ProvisionerLifecyclePodsIT extends ProvisionerTestBase {
    @Test
    void kubeadmBuildsScalesAndResetsAClusterThatRunsApplications() throws IOException {
        SshHosts.Host master = startHost("master");
        SshHosts.Host first = startHost("worker");
        SshHosts.Host second = startHost("worker");
        // kubeadm must apply this patch after the provisioner's, whose name has the same beginning.
        second.shell(
                "echo '[{op: test, path: /cgroupDriver, value: cgroupfs}]' >/etc/drover/patches/kubeletconfiguration+json.yaml");
        ManagedCluster edge = createCluster(
                "edge",
                "kubeVersion: v1.34.3, masterList: %s, nodeList: %s"
                        .formatted(nodeListYaml(master), nodeListYaml(first)),
                sshLogin());
        awaitRunning(edge);
        assertThat(kubectl(edge, "get", "service", "kubernetes", "--output=jsonpath={.spec.clusterIP}"))
                .isEqualTo("10.97.0.1");
        assertThat(kubectl(edge, "get", "nodes", "--output=jsonpath={..podCIDR}"))
                .startsWith("10.245.");
        for (SshHosts.Host host : List.of(master, first)) {
            assertThat(kubectl(edge, "get", "--raw=/api/v1/nodes/%s/proxy/configz".formatted(host.name())))
                    .contains("\"cgroupDriver\":\"cgroupfs\"");
        }

        createTarget();
        ManagedResource network = application("network", TestCluster.resource("charts/network"), true);
        awaitRunning(network);
        eventually(() -> assertThat(nodes(edge)).containsExactly(master.name() + " Ready", first.name() + " Ready"));
        awaitRunning(application("shop", Tools.project("examples/charts/greeter"), false));
        assertThat(kubectl(edge, "get", "configmaps", "--namespace=shop", "--output=name"))
                .contains("configmap/shop");

        String joined = first.namespaces().run("cat", "/run/kubelet.pid");
        awaitRunning(edge.edit("nodeList: " + nodeListYaml(first, second)));
        eventually(() -> assertThat(nodes(edge)).hasSize(3).contains(second.name() + " Ready"));
        assertThat(first.namespaces().run("cat", "/run/kubelet.pid")).isEqualTo(joined);

        awaitRunning(edge.edit("nodeList: " + nodeListYaml(second)));
        assertThat(nodes(edge)).containsExactly(master.name() + " Ready", second.name() + " Ready");
        assertClean(first);
        assertThat(edge.find("secrets", namespace + "-edge-provisioner")
                        .orElseThrow()
                        .secretText("KNOWN_HOSTS"))
                .contains(second.address())
                .doesNotContain(first.address());
        assertThat(logs())
                .contains("drained")
                .doesNotContain("PRIVATE KEY", "-data:", "sesame")
                .doesNotContainPattern("\\b[a-z0-9]{6}\\.[a-z0-9]{16}\\b");

        PodCluster.admin().kubectl("delete", "sdsapplication", "shop", "--namespace", namespace, "--timeout=2m");
        PodCluster.admin()
                .kubectl(
                        "delete",
                        "sdsapplications,sdspackagemanagers,sdsclusters,ecs",
                        "--all",
                        "--namespace",
                        namespace,
                        "--timeout=4m");
        Stream.of(master, second).forEach(ProvisionerTestBase::assertClean);
    }

    @Test
    void severalMastersSurviveKilledJobsAndAHostThatIsGone() {
        SshHosts.Host first = startHost("master");
        SshHosts.Host second = startHost("master");
        SshHosts.Host worker = startHost("worker");
        String balancer = PodCluster.node().startLoadBalancer(first.address() + ":6443");
        ManagedCluster edge = createCluster(
                "twins",
                "externalLoadBalancer: '%s', masterList: %s, etcdList: %s, nodeList: %s"
                        .formatted(
                                balancer,
                                nodeListYaml(first, second),
                                nodeListYaml(second, first),
                                nodeListYaml(second, worker)),
                Map.of("password", SshHosts.PASSWORD));

        killJobOnce(edge, first, "/etc/kubernetes/manifests/etcd.yaml");
        killJobOnce(edge, second, "/etc/kubernetes/pki/ca.key");
        // This time kubeadm dies too, halfway.
        killJobOnce(edge, worker, "/etc/kubernetes/bootstrap-kubelet.conf", "/var/lib/kubelet/config.yaml");
        awaitRunning(edge);

        assertThat(edge.kubeconfig().orElseThrow()).contains("https://" + balancer);
        assertThat(nodes(edge)).hasSize(3);
        assertThat(kubectl(edge, "get", "pods", "--namespace=kube-system", "--selector=component=etcd", "--output=name")
                        .lines())
                .hasSize(2);
        assertThat(kubectl(edge, "get", "node", second.name(), "--output=jsonpath={.spec.taints}"))
                .doesNotContain("control-plane");

        worker.namespaces().kill();
        awaitRunning(edge.edit("nodeList: " + nodeListYaml(second)));
        assertThat(nodes(edge)).hasSize(2);

        edge.delete().awaitGone();
        Stream.of(first, second).forEach(ProvisionerTestBase::assertClean);
    }

    /**
     * Deletes the Job once the host has one of the files, and asks for another attempt. If two files are given, kubeadm
     * on the host is killed too.
     */
    private void killJobOnce(ManagedCluster edge, SshHosts.Host host, String... files) {
        host.namespaces()
                .run(
                        "timeout",
                        "240",
                        "sh",
                        "-c",
                        "until [ -e \"$0\" ] || [ -e \"$1\" ]; do sleep 0.05; done; [ \"$0\" = \"$1\" ] || busybox killall -9 kubeadm",
                        files[0],
                        files[files.length - 1]);
        String job = edge.statusField("jobName");
        PodCluster.admin().kubectl("delete", "job", job, "--namespace", namespace, "--cascade=foreground");
        edge.awaitReason("OperationFailed");
        edge.retry(job);
        eventually(() -> assertThat(edge.statusField("jobName")).isNotEqualTo(job));
        eventually(() -> assertThat(edge.statusField("phase")).isNotEqualTo("Failed"));
    }
}

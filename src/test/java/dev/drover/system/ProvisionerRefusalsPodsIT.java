package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.SshHosts;
import dev.drover.testing.Slow;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests which hosts and specs the kubeadm provisioner refuses. */
@Slow
class ProvisionerRefusalsPodsIT extends ProvisionerTestBase {
    @Test
    void allPrecheckErrorsAreReportedTogetherAndNoHostIsChanged() {
        SshHosts.Host healthy = startHost("bare");
        SshHosts.Host taken = startHost("bare");
        taken.namespaces()
                .run(
                        "sh",
                        "-c",
                        "echo other-uid shop/other >/etc/drover/cluster; mkdir /etc/kubernetes; touch /etc/kubernetes/kubelet.conf; rm /usr/local/bin/kubelet; hostname "
                                + healthy.name());

        ManagedCluster edge = createCluster(
                "edge",
                "kubeVersion: '1.33', masterList: %s, etcdList: %s, nodeList: [ip: %s, ip: %s]"
                        .formatted(
                                nodeListYaml(healthy), nodeListYaml(taken), taken.address(), SshHosts.UNUSED_ADDRESS),
                sshLogin());

        assertThat(edge.awaitReason("OperationFailed")).contains("more in the log of the Job");
        assertThat(logs())
                .contains(
                        "etcdList must be empty or the same as masterList",
                        healthy.address() + ", " + taken.address()
                                + ": its kubeadm is v1.34.3, and the cluster needs v1.33",
                        taken.address() + ": it belongs to another cluster, shop/other",
                        taken.address() + ": kubelet is missing",
                        "is that of " + healthy.address() + " too",
                        SshHosts.UNUSED_ADDRESS + ": ssh: connect to host");
        assertClean(healthy);

        edge.delete().awaitGone();
        assertThat(taken.namespaces().run("ls", "/etc/kubernetes", "/etc/drover"))
                .contains("kubelet.conf", "cluster");
    }

    @Test
    void aHostKeyMustMatchThePinnedOrFirstSeenKey() {
        SshHosts.Host host = startHost("bare");
        SshHosts.Host other = startHost("bare");
        // kubeadm fails at once here, after the precheck.
        host.namespaces()
                .run(
                        "sh",
                        "-c",
                        "mkdir -p /etc/kubernetes/manifests; echo 'not a patch' >/etc/drover/patches/kubeletconfiguration.yaml");
        ManagedCluster edge = createCluster("edge", "masterList: " + nodeListYaml(host), sshLogin());
        assertThat(edge.awaitReason("OperationFailed")).contains("kubeadm init failed");

        host.namespaces()
                .run(
                        "cp",
                        other.namespaces().folder().resolve("host_key"),
                        other.namespaces().folder().resolve("host_key.pub"),
                        host.namespaces().folder());
        host.shell("kill -HUP $(cat /run/sshd.pid)");
        edge.delete();
        eventually(
                () -> assertThat(edge.statusField("reason")).contains(host.address() + ": its host key has changed"));

        pin(edge, other.hostKey());
        eventually(() -> assertThat(edge.statusField("reason")).contains("its host key is not under known_hosts"));
        assertThat(host.namespaces().run("cat", "/etc/drover/cluster")).contains(namespace + "/edge");

        // The result outlasts a restart of Drover.
        pin(edge, host.hostKey());
        eventually(() -> assertThat(edge.statusField("phase") + edge.statusField("memory", "attempt", "stage"))
                .isEqualTo("TerminatingStarted"));
        operator.close();
        eventually(() -> assertClean(host));
        assertThat(edge.currentJob().text("status", "active")).isEqualTo("1");
        startOperator();
        edge.awaitGone();
    }

    private void pin(ManagedCluster edge, String keys) {
        new ManagedResource(api, "secrets", namespace, "edge-ssh")
                .patch(Map.of("stringData", Map.of("known_hosts", keys)));
        edge.annotate("retry", Integer.toString(keys.hashCode()));
    }
}

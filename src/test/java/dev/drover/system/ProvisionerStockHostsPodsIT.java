package dev.drover.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.SshHosts;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Tests what the kubeadm provisioner adapts to on a host, and what it refuses. */
class ProvisionerStockHostsPodsIT extends ProvisionerLightHostsTestBase {
    /** The text from which version 0.1 made the mark in /etc/drover/joined, for the cluster of these tests. */
    private static final Path EARLIER_INIT_CONFIGURATION =
            TestCluster.resource("provisioner/init-configuration-0.1.txt");

    @Test
    void eachKubeletGetsTheCgroupDriverOfItsContainerdUnlessAPatchSetsIt() {
        List<SshHosts.Host> hosts = startHosts(3);
        hosts.get(1).shell("""
                containerd config dump | sed '/^imports/d; s/SystemdCgroup = false/SystemdCgroup = true/' >/etc/other.toml
                echo --config=/etc/other.toml >/etc/default/containerd
                systemctl restart containerd""");
        hosts.get(2)
                .shell(
                        "mkdir /etc/drover/patches; echo 'cgroupDriver: systemd' >/etc/drover/patches/kubeletconfiguration+merge.yaml");

        assertThat(assertSucceeds("creating", hosts))
                .containsOnlyOnce("a patch gives")
                .contains(hosts.get(2).address() + ": a patch gives the kubelet the cgroup driver systemd");
        assertThat(hosts)
                .map(ProvisionerLightHostsTestBase::kubeletDriver)
                .containsExactly("cgroupfs", "systemd", "systemd");

        assertSucceeds("terminating", hosts);
        assertThat(hosts)
                .map(host -> host.shell("find /etc/drover -type f -printf %f 2>/dev/null || true"))
                .containsExactly("", "", "kubeletconfiguration+merge.yaml");
    }

    @Test
    void aRetryDoesNotResetAMasterThatTheEarlierReleaseFounded() {
        SshHosts.Host master = startHost();
        master.shell("""
                sed s/ADDRESS/%s/ '%s' >/run/configuration
                mkdir /etc/drover/patches
                echo uid-of-edge shop/edge >/etc/drover/cluster
                kubeadm init --config=/run/configuration
                cksum </run/configuration >/etc/drover/joined""".formatted(master.address(), EARLIER_INIT_CONFIGURATION));

        String refusal = assertFails("creating", List.of(master));
        assertThat(refusal).contains("its kubelet has the cgroup driver systemd, and containerd has cgroupfs");
        assertThat(kubeletDriver(master)).isEqualTo("systemd");
        runFixes(master, refusal);

        assertThat(assertSucceeds("creating", List.of(master))).contains("has already founded the cluster");
        assertThat(kubeadmRuns(master)).containsExactly("init");
        assertThat(kubeletDriver(master)).isEqualTo("cgroupfs");
    }

    @Test
    void refusalsComeBeforeAnyChangeAndTheirCommandsFixTheHosts() {
        List<SshHosts.Host> hosts = startHosts(5);
        hosts.get(0).shell("""
                systemctl disable kubelet
                mkdir -p /var/lib/etcd/member
                sed -i 's/^disabled_plugins = ./&"io.containerd.grpc.v1.cri", /' /etc/containerd/config.toml
                systemctl restart containerd""");
        // This is Debian's containerd beside Kubernetes's package of the CNI programs.
        hosts.get(1).shell("""
                systemctl disable kubelet
                mount -t tmpfs tmpfs /opt
                mkdir -p /opt/cni/bin
                for program in bridge host-local loopback portmap; do cp /usr/lib/cni/$program /opt/cni/bin; done
                rm -r /usr/lib/cni""");
        hosts.get(2).shell("echo 0 >/proc/sys/net/ipv4/ip_forward; systemctl stop containerd");
        hosts.get(3).shell("echo '# edited' >>/etc/containerd/config.toml");
        hosts.get(4).shell("rm /etc/sudoers.d/admin");

        String log = assertFails("creating", hosts);

        assertThat(log)
                .contains(
                        hosts.get(0).address() + ": containerd's CRI plug-in is disabled",
                        hosts.get(0).address() + ": /var/lib/etcd is not empty",
                        hosts.get(1).address() + ": containerd's folder /usr/lib/cni lacks the CNI programs bridge",
                        hosts.get(2).address() + ": net.ipv4.ip_forward is not 1",
                        hosts.get(2).address() + ": containerd is not running",
                        hosts.get(3).address() + ": containerd's configuration has changed since it started",
                        hosts.get(4).address() + ": admin may not use sudo without a password")
                .containsOnlyOnce("the kubelet is not enabled");
        assertThat(lastCallback().text("message"))
                .hasSizeLessThan(600)
                .containsPattern("`; and \\d more in the log of the Job$");
        assertThat(hosts).map(host -> host.shell("ls -A /etc/drover")).containsOnly("");
        assertThat(hosts).flatMap(ProvisionerLightHostsTestBase::kubeadmRuns).isEmpty();

        hosts.forEach(host -> runFixes(host, log));
        assertSucceeds("creating", hosts);
    }

    @Test
    @Slow
    void aHostThatLacksProgramsOrBridgeFilteringIsToldWhatToInstall() {
        List<SshHosts.Host> hosts = startHosts(2);
        hosts.get(0).shell("""
                rm /usr/lib/cni/portmap /usr/sbin/iptables
                mount -t tmpfs tmpfs /opt
                mount -t tmpfs tmpfs /proc/sys/net/bridge
                echo v1.33.4 >/etc/kubelet.version
                echo '/swap file 1 0 -2' >>/proc/swaps
                echo host_a >/proc/sys/kernel/hostname
                socat TCP-LISTEN:6443 /dev/null >/dev/null 2>&1 &
                until ss -Hltn | grep -q :6443; do :; done""");
        hosts.get(1).shell("rm /usr/bin/base64");

        assertThat(assertFails("creating", hosts))
                .contains(
                        "lacks the CNI programs portmap. Run `apt-get install --reinstall containernetworking-plugins`",
                        "iptables is missing. Run `apt-get install iptables`",
                        "net.bridge.bridge-nf-call-iptables is not 1. Run `modprobe br_netfilter && ",
                        "differ in their minor version. Run `apt-get install kubelet='1.34.*'`",
                        "swap is on. Run `swapoff -a",
                        "its name is not valid for a node. Run `hostnamectl",
                        "port 6443 is in use",
                        hosts.get(1).address() + ": base64 is missing");
        assertThat(hosts).flatMap(ProvisionerLightHostsTestBase::kubeadmRuns).isEmpty();
    }

    @Test
    @Slow
    void aControlPlaneThatKeepsRestartingFailsTheCreate() {
        SshHosts.Host master = startHost();
        master.shell("touch /run/crashing");

        assertFails("creating", List.of(master));

        assertThat(lastCallback().text("message"))
                .contains("its control plane does not stay up: kube-scheduler keeps restarting");
    }

    /** Runs every command that the log's refusals give for the host. */
    private static void runFixes(SshHosts.Host host, String log) {
        Pattern.compile("(?m)^.*" + Pattern.quote(host.address()) + "[,:].* Run `(.*)`$")
                .matcher(log)
                .results()
                .forEach(refusal -> host.shell(refusal.group(1)));
    }
}

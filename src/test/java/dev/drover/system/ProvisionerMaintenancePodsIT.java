package dev.drover.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.SshHosts;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests what keeps an upgrade or a change of masters from harming a cluster. {@link ProvisionerUpgradePodsIT} has real ones. */
class ProvisionerMaintenancePodsIT extends ProvisionerLightHostsTestBase {

    @Test
    void anUpgradeChangesNothingUntilEveryHostIsFitAndStopsAtADrainThatIsRefused() {
        List<SshHosts.Host> hosts = startHosts(3);
        SshHosts.Host master = hosts.get(0);
        SshHosts.Host cordoned = hosts.get(1);
        SshHosts.Host busy = hosts.get(2);
        assertSucceeds("creating", hosts);
        master.shell("echo a1 %s up >/run/shared/etcd".formatted(master.address()));

        install("v1.36.0", master, cordoned);
        assertThat(assertFails("checking-upgrade", hosts))
                .contains(busy.address() + ": it has kubeadm v1.34.3 and kubelet v1.34.3, and needs v1.36.0");
        install("v1.36.0", busy);
        assertThat(assertFails("checking-upgrade", hosts)).contains("Go to a release of v1.35 first");
        install("v1.34.2", master, cordoned, busy);
        assertThat(assertFails("checking-upgrade", hosts)).contains("Set kubeVersion to \"v1.34.3\"");

        install("v1.35.0", cordoned, busy);
        targets = List.of(cordoned, busy);
        master.shell("""
                echo '{"spec": {"unschedulable": true}}' >/run/shared/%s.json
                for _ in 1 2; do
                  echo 'error when evicting pods/"db-0" -n "shop" (will retry after 5s): it would violate the disruption budget.'
                done >/run/shared/%s.undrainable""".formatted(cordoned.name(), busy.name()));
        assertFails("upgrading-nodes", hosts);
        assertThat(lastCallback().text("message"))
                .startsWith(busy.address() + ": its drain failed")
                .containsOnlyOnce("db-0");
        assertThat(hosts).flatMap(ProvisionerLightHostsTestBase::kubeadmRuns).containsOnly("init", "join");
        assertThat(isCordoned(busy)).isFalse();

        master.shell("rm /run/shared/*.undrainable");
        assertSucceeds("upgrading-nodes", hosts);
        assertThat(kubeadmRuns(busy)).containsExactly("join", "upgrade node");
        assertThat(targets).map(ProvisionerMaintenancePodsIT::isCordoned).containsExactly(true, false);
    }

    @Test
    void whileAMemberOfEtcdIsDownOnlyThatMasterCanBeChanged() {
        List<SshHosts.Host> hosts = startHosts(3);
        SshHosts.Host first = hosts.get(0);
        SshHosts.Host healthy = hosts.get(1);
        SshHosts.Host fresh = hosts.get(2);
        String lost = SshHosts.UNUSED_ADDRESS;
        assertSucceeds("creating", List.of(first, healthy));
        first.shell("printf '%%s\\n' 'a1 %s up' 'b2 %s up' 'c3 %s down' >/run/shared/etcd"
                .formatted(first.address(), healthy.address(), lost));
        variables.put("MASTER_HOSTS", hosts.stream().map(SshHosts.Host::address).collect(joining(",")));
        variables.put("ETCD_TIMEOUT_SECONDS", "0");
        List<SshHosts.Host> onlyMasters = List.of(first);

        targets = List.of(healthy);
        assertThat(assertFails("removing-master", onlyMasters))
                .contains("etcd would have no quorum, because %s is down".formatted(lost));
        install("v1.34.3", healthy);
        assertThat(assertFails("upgrading-master", onlyMasters)).contains("etcd is down on " + lost);
        targets = List.of(fresh);
        assertThat(assertFails("adding-master", onlyMasters)).contains("etcd is down on " + lost);
        assertThat(first.shell("cat /run/shared/etcd").lines()).hasSize(3);
        assertThat(hosts).flatMap(ProvisionerLightHostsTestBase::kubeadmRuns).containsExactly("init", "join");

        first.shell("sed -i 's/down/up/; /^b2/s/up/down/' /run/shared/etcd");
        targets = List.of(healthy);
        assertSucceeds("removing-master", onlyMasters);
        assertThat(first.shell("cat /run/shared/etcd")).contains("a1", "c3").doesNotContain("b2");
        assertThat(kubeadmRuns(healthy)).containsExactly("join", "reset");
    }

    /** Installs a version on the hosts, and asks for it. */
    private void install(String version, SshHosts.Host... hosts) {
        variables.put("KUBE_VERSION", version);
        for (SshHosts.Host host : hosts) {
            host.shell("echo %s | tee /etc/kubeadm.version >/etc/kubelet.version".formatted(version));
        }
    }

    private static boolean isCordoned(SshHosts.Host host) {
        return host.shell("cat /run/shared/%s.json".formatted(host.name())).contains("unschedulable");
    }
}

package dev.drover.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.SshHosts;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.testing.PodCluster;
import dev.drover.testing.TestCluster;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Runs the kubeadm provisioner's scripts against light hosts, whose sshd, sudo and containerd are real. */
abstract class ProvisionerLightHostsTestBase {
    private static WebhookReceiver drover;
    private static String callbackUrl;

    /** The Job's variables that a test wants to differ from those of a login with the key, through sudo. */
    final Map<String, String> variables = new HashMap<>();

    /** The hosts that the next operation upgrades, adds or removes. */
    List<SshHosts.Host> targets = List.of();

    private final String cluster = TestCluster.uniqueName("light");
    private final List<SshHosts.Host> started = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void startNode() {
        PodCluster.startOrSkipTest();
        drover = new WebhookReceiver();
        callbackUrl =
                "http://" + PodCluster.node().expose(URI.create(drover.url("/")).getPort());
    }

    @AfterAll
    static void stopReceiver() {
        if (drover != null) {
            drover.close();
        }
    }

    @AfterEach
    void stopHosts() {
        started.parallelStream().forEach(host -> host.namespaces().kill());
    }

    SshHosts.Host startHost() {
        SshHosts.Host host = ProvisionerHosts.shared().startLight(cluster);
        started.add(host);
        return host;
    }

    List<SshHosts.Host> startHosts(int count) {
        return IntStream.range(0, count)
                .parallel()
                .mapToObj(index -> startHost())
                .toList();
    }

    /** Runs an operation on a cluster whose only master is the first of the hosts. */
    ProvisionerRun provision(String operation, List<SshHosts.Host> hosts) {
        Map<String, String> all = new HashMap<>(Map.of(
                "OPERATION",
                operation,
                "MASTER_HOSTS",
                hosts.get(0).address(),
                "NODE_HOSTS",
                hosts.stream().skip(1).map(SshHosts.Host::address).collect(joining(",")),
                "SSH_USER",
                SshHosts.SUDO_USER,
                "PRIVATE_KEY",
                ProvisionerHosts.shared().privateKey(),
                "SSH_PASSWORD",
                SshHosts.PASSWORD,
                "CALLBACK_URL",
                callbackUrl + "/" + cluster));
        all.putAll(variables);
        return ProvisionerRun.of(
                PodCluster.admin().workspace(),
                all,
                targets.stream().map(SshHosts.Host::address).toList(),
                command -> PodCluster.node().run(command.toArray()));
    }

    /** Runs an operation that must succeed, and returns its log. */
    String assertSucceeds(String operation, List<SshHosts.Host> hosts) {
        ProvisionerRun run = provision(operation, hosts);
        assertThat(run.exitCode()).as(run.log()).isZero();
        assertThat(lastCallback().text("success")).isEqualTo("true");
        return run.log();
    }

    /** Runs an operation that must fail, and returns its log. */
    String assertFails(String operation, List<SshHosts.Host> hosts) {
        ProvisionerRun run = provision(operation, hosts);
        assertThat(run.exitCode()).as(run.log()).isOne();
        assertThat(lastCallback().text("success")).isEqualTo("false");
        return run.log();
    }

    KubeObject lastCallback() {
        List<WebhookReceiver.Call> calls = drover.calls("/" + cluster);
        return calls.get(calls.size() - 1).json();
    }

    /** Returns the subcommands with which kubeadm has changed the host. */
    static List<String> kubeadmRuns(SshHosts.Host host) {
        return host.shell("cat /var/log/kubeadm.log 2>/dev/null || true")
                .lines()
                .toList();
    }

    static String kubeletDriver(SshHosts.Host host) {
        return host.shell("sed 's/cgroupDriver: //' /var/lib/kubelet/config.yaml")
                .strip();
    }
}

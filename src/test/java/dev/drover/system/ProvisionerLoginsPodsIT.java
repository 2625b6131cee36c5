package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.SshHosts;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Slow;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests how the kubeadm provisioner logs in to hosts. */
class ProvisionerLoginsPodsIT extends ProvisionerLightHostsTestBase {
    @Test
    @Slow
    void twentyHostsJoinThroughSudoWithOneLoginToTheMaster() {
        List<SshHosts.Host> hosts = startHosts(20);
        SshHosts.Host master = hosts.get(0);

        assertSucceeds("creating", hosts);

        assertThat(master.shell("ls /run/shared/nodes").lines()).hasSize(20);
        assertThat(master.sshdLog())
                .containsOnlyOnce("Accepted publickey for " + SshHosts.SUDO_USER)
                .doesNotContain("drop connection", "no more sessions");
        assertThat(lastCallback().text("kubeconfig")).startsWith("kubeconfig of " + master.name());
    }

    /** Debian's ssh and a recent one report a dropped login differently. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Slow
    void aLoginThatSshdDropsIsRepeated(boolean recentClient) {
        if (recentClient) {
            variables.put("PATH", Tools.openssh() + ":/usr/bin:/bin");
        }
        SshHosts.Host host = startHost();
        host.shell("echo MaxStartups 1 >%s; kill -HUP $(cat /run/sshd.pid)"
                .formatted(host.namespaces().folder().resolve("sshd_config")));
        eventually(() -> assertThat(host.sshdLog()).containsPattern("(?s)SIGHUP.*Server listening"));
        // This connection never logs in, so it takes the only place.
        host.shell("socat -u TCP:127.0.0.1:22 /dev/null >/dev/null 2>&1 & echo $! >/run/idle.pid");
        eventually(() -> assertThat(host.sshdLog()).contains("Connection from 127.0.0.1"));

        CompletableFuture<String> job = CompletableFuture.supplyAsync(() -> assertSucceeds("creating", List.of(host)));
        eventually(() -> assertThat(host.sshdLog()).contains("drop connection"));
        host.shell("kill $(cat /run/idle.pid)");

        assertThat(job.join()).contains("is now a master");
        assertThat(kubeadmRuns(host)).containsExactly("init");
    }

    @Test
    void aStepThatLosesItsConnectionIsNotRepeated() {
        SshHosts.Host host = startHost();
        host.shell("echo 'busybox killall -9 sshd-session' >/run/during-kubeadm");

        assertThat(assertFails("creating", List.of(host))).contains("the SSH connection was lost during the step init");
        assertThat(kubeadmRuns(host)).containsExactly("init");
    }

    @Test
    @Slow
    void aWrongPasswordIsTriedOnce() {
        SshHosts.Host host = startHost();
        variables.put("PRIVATE_KEY", "");
        variables.put("SSH_PASSWORD", "wrong");

        assertThat(assertFails("creating", List.of(host))).contains("sshd refuses the login of admin", "ssh-copy-id");
        assertThat(host.sshdLog()).containsOnlyOnce("Failed password");
    }
}

package dev.drover.system;

import dev.drover.sandbox.SshHosts;
import dev.drover.testing.PodCluster;

/** Holds the one {@link SshHosts} of the shared node, so that no two test classes give a host the same address. */
final class ProvisionerHosts {
    private static SshHosts hosts;

    private ProvisionerHosts() {}

    static synchronized SshHosts shared() {
        if (hosts == null) {
            hosts = new SshHosts(PodCluster.admin().workspace(), PodCluster.node());
        }
        return hosts;
    }
}

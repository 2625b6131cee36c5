package dev.drover.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Starts hosts for the tests of the provisioner (the Job that installs Kubernetes over SSH), on the isolated bridge of
 * a {@link PodNode}. Each host has a real sshd with its default settings, a real sudo, and a real containerd with
 * Debian's configuration. Unless it is light, it also has a real kubeadm and kubelet.
 */
public final class SshHosts {
    /** The registry name of kubeadm's images. Nothing can be pulled, so the images are imported into each host. */
    public static final String REGISTRY = "sandbox.invalid/kubernetes";
    /** The user who is not root, and may use sudo. By sshd's default, only this user can log in with the password. */
    public static final String SUDO_USER = "admin";
    /** The password of both users, which is also the passphrase of the private key. */
    public static final String PASSWORD = "open $(sesame) 'now'";

    private static final Path SCRIPTS = Tools.project("src/sandbox/host");
    /** The last byte of the first host's IP address. The node's Pods get lower addresses. */
    private static final int FIRST_ADDRESS = 141;
    /** The last byte of {@link #UNUSED_ADDRESS}, at which the hosts' addresses end. */
    private static final int END_OF_ADDRESSES = 250;
    /** An address on the bridge that no host and no Pod has. */
    public static final String UNUSED_ADDRESS = "10.244.0." + END_OF_ADDRESSES;

    private final Workspace workspace;
    private final PodNode node;
    private final Path key;
    private final AtomicInteger count = new AtomicInteger();

    /** This record describes one running host. */
    public record Host(String name, String address, IsolatedNamespaces namespaces) {
        /** Returns the host's line for a known_hosts file. */
        public String hostKey() {
            return address + " "
                    + Workspace.io(() -> Files.readString(namespaces.folder().resolve("host_key.pub")));
        }

        /** Runs shell commands on the host as root, and returns their output. */
        public String shell(String commands) {
            return namespaces.run("env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "sh", "-ec", commands);
        }

        public String sshdLog() {
            return Workspace.io(() -> Files.readString(namespaces.folder().resolve("sshd.log")));
        }
    }

    public SshHosts(Workspace workspace, PodNode node) {
        this.workspace = workspace;
        this.node = node;
        this.key = workspace.write("ssh/password", PASSWORD).resolveSibling("key");
        workspace.run(
                Map.of(),
                List.of(
                        Tools.openssh().resolve("ssh-keygen").toString(),
                        "-qt",
                        "ed25519",
                        "-a1",
                        "-N",
                        PASSWORD,
                        "-f",
                        key.toString()));
    }

    /** Returns the private key with which both users can log in to every host. */
    public String privateKey() {
        return Workspace.io(() -> Files.readString(key));
    }

    /**
     * Starts a host with the images that its role needs.
     *
     * @param role "master", "worker", or "bare" for a host without images
     */
    public Host start(String role) {
        return start(role, Tools.programsFolder());
    }

    /** Starts a host with the Kubernetes programs in the given folder. */
    public Host start(String role, Path programs) {
        Host host = boot(programs, /* sharedFolder= */ "");
        if (!role.equals("bare")) {
            install(host, role, programs);
            host.namespaces().addImage(PodNode.HELM, "exec helm version", Tools.program("helm"));
        }
        return host;
    }

    /** Installs a version's programs and images, as packages and a registry would. A kubelet that runs is not restarted. */
    public static void install(Host host, String role, Path programs) {
        host.shell("for name in kubeadm kubelet kubectl; do ln -sf %s/$name /usr/local/bin; done"
                .formatted(Tools.quoted(programs)));
        host.namespaces().run("bash", SCRIPTS.resolve("images.sh"), programs, REGISTRY, role);
    }

    /**
     * Starts a light host, on which a script stands in for kubeadm, kubelet and kubectl. Several threads may call this.
     *
     * @param cluster a name under which the hosts of one cluster share their list of nodes
     */
    public Host startLight(String cluster) {
        return boot(
                Tools.programsFolder(),
                workspace.folder().resolve("shared-" + cluster).toString());
    }

    private Host boot(Path programs, String sharedFolder) {
        int number = count.getAndIncrement();
        if (FIRST_ADDRESS + number >= END_OF_ADDRESSES) {
            throw new IllegalStateException("The node's bridge has addresses for only %d hosts.".formatted(number));
        }
        String name = "host-" + number;
        String address = "10.244.0." + (FIRST_ADDRESS + number);
        IsolatedNamespaces host = new IsolatedNamespaces(
                workspace, name, SCRIPTS.resolve("init.sh"), name, programs, Tools.openssh(), sharedFolder);
        node.connectToBridge(name, host);
        host.run(
                "sh",
                "-ec",
                "ip address add \"$0/24\" dev eth0; ip link set eth0 up; ip route add default via \"$1\"",
                address,
                PodNode.ADDRESS);
        return new Host(name, address, host);
    }
}

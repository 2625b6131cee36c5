package dev.drover.sandbox;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Adds a node with a real kubelet and containerd to a {@link ControlPlane}. The node runs in {@link IsolatedNamespaces}
 * with no link to any network, so the machine's routes, firewall and sysctls stay as they are. Single ports are relayed
 * in and out through Unix sockets.
 */
public final class PodNode {
    /** The address at which Pods reach the ports that {@link #expose} relays. */
    public static final String ADDRESS = "10.244.0.1";

    /** The name of {@link #ADDRESS} in the node's DNS. */
    public static final String NAME = "host.sandbox.test";

    /**
     * The image of the test provisioner (the Job that creates a KubernetesCluster), which {@link #addProvisioner}
     * builds.
     */
    public static final String PROVISIONER = "sandbox.invalid/provisioner:1";

    /** The image with busybox, the real Helm and kubectl, which {@link #addHelm} builds. */
    public static final String HELM = "sandbox.invalid/helm:1";

    static final String API_SERVICE = "10.96.0.1";

    private static final Path SCRIPTS = IsolatedNamespaces.SCRIPTS;
    private static final List<String> PROGRAMS = List.of(
            "/usr/bin/containerd",
            "/usr/sbin/runc",
            "/usr/lib/cni/bridge",
            "/bin/busybox",
            "/usr/bin/socat",
            "/usr/bin/curl",
            "/usr/bin/jq",
            "/usr/bin/ssh",
            "/usr/bin/sudo",
            "/bin/ip",
            "/usr/sbin/iptables",
            "/usr/bin/buildah");

    private final ControlPlane plane;
    private final Workspace workspace;
    private final Path folder;
    private final IsolatedNamespaces node;
    private int relayCount;

    /** Starts the node and waits until it is ready. The node stops when the control plane's workspace closes. */
    public PodNode(ControlPlane plane) {
        this.plane = plane;
        this.workspace = plane.sessionFor(ControlPlane.ADMIN).workspace();
        this.node = new IsolatedNamespaces(workspace, "node", SCRIPTS.resolve("init.sh"));
        this.folder = node.folder();
        addImage("sandbox.invalid/pause:1", "trap 'exit 0' TERM; sleep 2147483647 & wait");
        joinControlPlane();
        plane.sessionFor(ControlPlane.ADMIN).kubectl("apply", "-f", SCRIPTS.resolve("storage-class.yaml"));
    }

    /** Returns the reason why this machine cannot run a node, or empty if it can. */
    public static Optional<String> unavailableReason() {
        if (!Files.exists(Path.of("/sys/fs/cgroup/memory/tasks"))) {
            return Optional.of("the sandbox's node needs cgroups v1, and this machine has cgroups v2 or none");
        }
        // This comes second, so that nobody becomes root only to learn that the machine cannot run a node anyway.
        if (!System.getProperty("user.name").equals("root")) {
            return Optional.of("that needs root on Linux");
        }
        return PROGRAMS.stream()
                .filter(program -> !Files.exists(Path.of(program)))
                .findFirst()
                .map(program -> "%s is missing, which ./drover test installs on Debian".formatted(program));
    }

    /** Lets Pods reach a port on the machine's loopback, and returns the address that Pods must use. */
    public String expose(int port) {
        Path socket = folder.resolve("relay-" + relayCount + ".sock");
        startRelay(List.of(
                "socat", "UNIX-LISTEN:" + socket + ",fork", "TCP:%s:%d,nodelay".formatted(Loopback.HOST, port)));
        startRelay(node.commandInside(
                "socat", "TCP-LISTEN:%d,fork,reuseaddr,nodelay,backlog=128".formatted(port), "UNIX-CONNECT:" + socket));
        return ADDRESS + ":" + port;
    }

    /**
     * Returns the environment variables with which an operator on the machine resolves {@link #NAME} to the loopback
     * address. A signed S3 URL includes its host, so the operator and the Pods must reach S3 under the same name.
     */
    public Map<String, String> nameResolutionVariables() {
        Path hosts = workspace.write("hosts", "%s localhost %s%n".formatted(Loopback.HOST, NAME));
        return Map.of("JDK_JAVA_OPTIONS", "-Djdk.net.hosts.file=" + hosts);
    }

    /** Lets the machine reach an address in the node, and returns the loopback port that leads there. */
    public int forwardPort(String address) {
        int port = Loopback.freePort();
        forwardPort(address, port);
        return port;
    }

    /** Starts a fake load balancer that chooses the first backend that answers, and returns its address. */
    public String startLoadBalancer(String... backends) {
        int port = Loopback.freePort();
        String firstThatAnswers = Stream.of(backends)
                .map("socat - TCP:%s,nodelay,connect-timeout=1"::formatted)
                .collect(joining(" || "));
        Path script = workspace.write("balancer-%d.sh".formatted(port), firstThatAnswers);
        startRelay(node.commandInside(
                "socat", "TCP-LISTEN:%d,fork,reuseaddr,nodelay".formatted(port), "EXEC:sh " + script + ",nofork"));
        return ADDRESS + ":" + port;
    }

    /**
     * Starts an operator in the node's network, where it can reach the {@link SshHosts}.
     *
     * @param port the operator's API port, which must already be relayed with {@link #forwardPort(String, int)}
     */
    public OperatorProcess startOperator(int port, String... settings) {
        List<String> program = Stream.concat(
                        Stream.of("nsenter", "--net", "--target=" + node.initPid()),
                        OperatorProcess.droverCommand(workspace).stream())
                .toList();
        return new OperatorProcess(
                        plane.sessionFor(ControlPlane.OPERATOR),
                        Map.of(),
                        program,
                        Stream.concat(
                                        Stream.of(
                                                "--server.address=0.0.0.0",
                                                "--server.port=" + port,
                                                "--drover.clusters.callback-url=http://" + ADDRESS + ":" + port),
                                        Stream.of(settings))
                                .toList())
                .awaitReady();
    }

    /**
     * Connects another group of Linux namespaces to the node's bridge, through an interface that the group sees as
     * eth0.
     */
    void connectToBridge(String name, IsolatedNamespaces other) {
        workspace.run(
                Map.of(),
                List.of(
                        "nsenter",
                        "--net",
                        "--target=" + node.initPid(),
                        "ip",
                        "link",
                        "add",
                        name,
                        "up",
                        "master",
                        "cni0",
                        "type",
                        "veth",
                        "peer",
                        "name",
                        "eth0",
                        "netns",
                        Long.toString(other.initPid())));
    }

    /** Runs a command on the node, where Pods and Services are reachable, and returns its output. */
    public String run(Object... command) {
        return node.run(command);
    }

    /** Starts a program on the node, with its output in the workspace's log of that name. */
    public Process start(String name, Object... command) {
        return workspace.start(name, Map.of(), node.commandInside(command));
    }

    /** Builds some of Drover's own images as {@code ./drover images NAME:TAG} does, and imports them. */
    public void buildImages(String name, String... targets) {
        run(
                "bash",
                SCRIPTS.resolve("build.sh"),
                Tools.projectRoot(),
                Tools.imageJava().resolve("../..").normalize(),
                Tools.program("helm"),
                Tools.program("kubectl"),
                name,
                String.join(" ", targets));
    }

    /** Builds an image from busybox and the given files, which go into {@code /bin}, and imports it into the node. */
    public void addImage(String name, String command, Path... files) {
        node.addImage(name, command, files);
    }

    /** Builds the image {@link #PROVISIONER}, which reports the given kubeconfig for every cluster, and knows no renewal. */
    public void addProvisioner(String kubeconfig) {
        String runProvisioner = "#!/bin/sh\nexec provisioner.sh \"$@\"\n";
        addImage(
                PROVISIONER,
                "exec provisioner.sh",
                SCRIPTS.resolve("provisioner.sh"),
                workspace.write("node/provision-upgrade", runProvisioner),
                workspace.write("node/provision-masters", runProvisioner),
                workspace.write("node/kubeconfig", kubeconfig));
    }

    public void addHelm() {
        addImage(HELM, "exec helm version", Tools.program("helm"), Tools.program("kubectl"));
    }

    /** Imports locally built substitutes for the images that an EtcdCluster runs, under their public names. */
    public void addEtcd() {
        addEtcd(Tools.ETCD_34, Tools.programsFolder());
        // Like the official images of 3.5, this image has no shell.
        Tools.etcd35()
                .ifPresent(programs -> addImage(
                        "quay.io/coreos/etcd:v" + Tools.ETCD_35,
                        /* command= */ "",
                        programs.resolve("etcd"),
                        programs.resolve("etcdctl"),
                        programs.resolve("etcdutl")));
        addImage("docker.io/library/busybox:1.28.0-glibc", "true");
        addImage("docker.io/curlimages/curl:8.16.0", "true", Path.of("/usr/bin/curl"));
    }

    /** Imports the image for one version of etcd, built from the programs in the given folder. */
    public void addEtcd(String version, Path programs) {
        addImage("quay.io/coreos/etcd:v" + version, "exec etcd", programs.resolve("etcd"), programs.resolve("etcdctl"));
    }

    /** Creates PersistentVolumes of the default storage class. Each volume serves one claim, and is never reused. */
    public synchronized void addVolumes(int count) {
        List<UUID> names = Stream.generate(UUID::randomUUID).limit(count).toList();
        run(Stream.concat(Stream.of("mkdir", "-p"), names.stream().map("/var/lib/volumes/%s"::formatted))
                .toArray());
        // Unlike a hostPath, a local volume is handed to the Pod's fsGroup, as a real disk is.
        String volumes = names.stream().map("""
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: %1$s}
spec:
  storageClassName: sandbox
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /var/lib/volumes/%1$s}
  nodeAffinity: {required: {nodeSelectorTerms: [matchExpressions: [{key: kubernetes.io/os, operator: Exists}]]}}
"""::formatted).collect(joining());
        plane.sessionFor(ControlPlane.ADMIN).kubectl("create", "-f", workspace.write("node/volumes.yaml", volumes));
    }

    private void joinControlPlane() {
        expose(plane.port());
        startServiceNetworking();
        // The node is named localhost, so the API server looks for its kubelet on the machine's loopback.
        int port = Loopback.freePort();
        forwardPort(Loopback.HOST + ":" + port, port);

        String kubeconfig =
                "--kubeconfig=" + plane.sessionFor(ControlPlane.CONTROLLERS).kubeconfig();
        workspace.start(
                "scheduler",
                Map.of(),
                List.of(
                        Tools.program("kube-scheduler").toString(),
                        kubeconfig,
                        "--leader-elect=false",
                        "--secure-port=0"));
        Process kubelet = workspace.start(
                "kubelet",
                Map.of(),
                node.commandInside(
                        Tools.program("kubelet"),
                        kubeconfig,
                        "--config=/run/node/kubelet.yaml",
                        "--node-ip=" + ADDRESS,
                        "--port=" + port));
        try (KubernetesClient client = plane.sessionFor(ControlPlane.ADMIN).client()) {
            Await.untilServerReady(
                    "The kubelet",
                    kubelet,
                    workspace.log("kubelet"),
                    () -> client.nodes().list().getItems().stream()
                            .anyMatch(node -> node.getSpec().getTaints().isEmpty()));
        }
    }

    /**
     * Starts kube-proxy and CoreDNS, and gives the "kubernetes" Service its endpoint, so that Pods can use Services.
     */
    private void startServiceNetworking() {
        plane.sessionFor(ControlPlane.ADMIN)
                .kubectl("apply", "-f", workspace.write("node/api.yaml", """
                apiVersion: discovery.k8s.io/v1
                kind: EndpointSlice
                metadata: {name: kubernetes, labels: {kubernetes.io/service-name: kubernetes}}
                addressType: IPv4
                endpoints: [addresses: [%s]]
                ports: [{name: https, port: %d}]
                """.formatted(ADDRESS, plane.port())));
        workspace.start(
                "kube-proxy",
                Map.of(),
                node.commandInside(Tools.program("kube-proxy"), "--config=/run/node/kube-proxy.yaml"));
        workspace.start("coredns", Map.of(), node.commandInside(Tools.program("coredns"), "-conf=/run/node/Corefile"));
    }

    /** Lets the machine reach an address in the node through the given loopback port. */
    public void forwardPort(String address, int port) {
        Path socket = folder.resolve("relay-" + relayCount + ".sock");
        startRelay(node.commandInside("socat", "UNIX-LISTEN:" + socket + ",fork", "TCP:" + address + ",nodelay"));
        startRelay(List.of(
                "socat",
                "TCP-LISTEN:%d,bind=%s,fork,reuseaddr,nodelay".formatted(port, Loopback.HOST),
                "UNIX-CONNECT:" + socket));
    }

    private void startRelay(List<String> command) {
        workspace.start("relay-" + relayCount++, Map.of(), command);
    }
}

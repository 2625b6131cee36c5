package dev.drover.system;

import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** This record holds the result of one run of the kubeadm provisioner's scripts, outside their image and with no Drover. */
record ProvisionerRun(int exitCode, String log) {
    static final String TOKEN = "token-of-this-attempt";

    /**
     * Runs the provisioner to its end.
     *
     * @param variables the Job's variables that the test needs. The others are empty, or those of shop/edge.
     * @param arguments the hosts that the operation upgrades, adds or removes
     * @param runner runs a command line and returns its output
     */
    static ProvisionerRun of(
            Workspace workspace,
            Map<String, String> variables,
            List<String> arguments,
            Function<List<String>, String> runner) {
        Map<String, String> all = new HashMap<>(Map.of(
                "PATH", "/usr/bin:/bin",
                "CLUSTER_NAME", "edge",
                "CLUSTER_NAMESPACE", "shop",
                "CLUSTER_UID", "uid-of-edge",
                "CLUSTER_TYPE", "kubernetes",
                "SSH_USER", "root",
                "CALLBACK_TOKEN", TOKEN));
        Stream.of(
                        "MASTER_HOSTS",
                        "ETCD_HOSTS",
                        "NODE_HOSTS",
                        "MASTER_VIP",
                        "POD_CIDR",
                        "SERVICE_CIDR",
                        "KUBE_VERSION",
                        "IMAGES_REGISTRY",
                        "PRIVATE_KEY",
                        "SSH_PASSWORD")
                .forEach(name -> all.put(name, ""));
        all.put(
                "TMPDIR",
                workspace
                        .write(UUID.randomUUID().toString().substring(0, 8) + "/empty", "")
                        .getParent()
                        .toString());
        all.putAll(variables);

        List<String> command = new ArrayList<>(List.of("env", "-i"));
        all.forEach((name, value) -> command.add(name + "=" + value));
        command.addAll(List.of(
                "sh",
                "-c",
                "bash \"$0\" \"$@\"; printf %3d $?",
                Tools.project("deploy/images/provisioner/provision.sh").toString()));
        command.addAll(arguments);
        String output = runner.apply(command);
        int end = output.length() - 3;
        return new ProvisionerRun(Integer.parseInt(output.substring(end).strip()), output.substring(0, end));
    }
}

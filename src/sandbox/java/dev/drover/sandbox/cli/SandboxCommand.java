package dev.drover.sandbox.cli;

import dev.drover.component.model.json.Digest;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.ProcessLock;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;

/**
 * Implements {@code ./drover sandbox up} and {@code down}. Each checkout has one sandbox. The sandbox's state is in the
 * user's cache, because a clean build empties {@code target/}.
 */
@Command(name = "sandbox", description = "Manages this checkout's control plane, which stays up between commands.")
final class SandboxCommand {
    private static final String EXPORTS = "env";

    @Command(description = "Starts the sandbox, and prints the environment for kubectl, Helm and the operator.")
    void up() {
        Path folder = folder();
        ProcessLock.runLocked(lockOf(folder), () -> {
            if (!Workspace.running(folder)) {
                stop(folder);
                start(folder);
            }
            System.out.print(Workspace.io(() -> Files.readString(folder.resolve(EXPORTS))));
        });
    }

    @Command(description = "Stops the sandbox and deletes its state.")
    void down() {
        Path folder = folder();
        ProcessLock.runLocked(lockOf(folder), () -> stop(folder));
    }

    private static void start(Path folder) {
        // If the start fails, closing the workspace cleans up while the lock is still held. Closing does nothing once
        // the workspace is detached.
        try (Workspace workspace = Workspace.detachable(folder)) {
            new ControlPlane(workspace).start();
            ChartPackager.packageExamples(workspace);
            String motoUrl = LocalAws.startMoto(workspace);
            Map<String, String> variables = new TreeMap<>(LocalAws.variables(motoUrl));
            variables.put("AWS_ENDPOINT_URL_CLOUDFORMATION", CloudFormationServer.start(workspace, motoUrl));
            variables.putAll(Tools.environment(folder.resolve(ControlPlane.ADMIN + ".kubeconfig"), folder));
            variables.put(
                    "DROVER_ADDONS_CHARTS", ChartPackager.folder(workspace).toString());
            // This sandbox has no node, so the Job that provisions a KubernetesCluster never runs. The cluster waits
            // until the user sends the Job's callback by hand.
            variables.put("DROVER_EGRESS_ALLOW", Loopback.HOST);
            variables.put("DROVER_CLUSTERS_IMAGE", PodNode.PROVISIONER);
            variables.put("DROVER_CLUSTERS_CALLBACKURL", "http://" + Loopback.HOST + ":8080");
            workspace.write(EXPORTS, Tools.shellExports(variables));
            workspace.detach();
        }
    }

    private static void stop(Path folder) {
        Workspace.stopDetached(folder);
        FileUtils.deleteQuietly(folder.toFile());
    }

    /**
     * Returns the folder of this checkout's sandbox. The folder is the same through any symbolic link to the checkout.
     */
    private static Path folder() {
        Path checkout = Workspace.io(() -> Tools.projectRoot().toRealPath());
        return Tools.cache()
                .resolve("sandboxes")
                .resolve(checkout.getFileName() + "-" + Digest.shortHex(12, checkout.toString()));
    }

    private static Path lockOf(Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".lock");
    }
}

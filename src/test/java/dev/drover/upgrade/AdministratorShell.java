package dev.drover.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.manual.ManualPage;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.PodNode;
import dev.drover.sandbox.PrivateRegistry;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Runs commands in a checkout, as an administrator does. The shell runs on the node, where it reaches the cluster and a {@link
 * PrivateRegistry}, which takes the place of the manual's registry.example.com.
 */
final class AdministratorShell {
    private final Workspace workspace;
    private final PodNode node;
    private final String preamble;

    AdministratorShell(InstallationUnderTest installation) {
        this.workspace = installation.workspace;
        this.node = installation.node;
        PrivateRegistry registry = new PrivateRegistry(workspace, node);
        Map<String, String> variables = new HashMap<>(installation.admin.environment());
        variables.putAll(installation.awsVariablesForPods());
        variables.putAll(node.nameResolutionVariables());
        // Outside a Pod, Java cannot find its own cgroup among the node's.
        variables.merge("JDK_JAVA_OPTIONS", " -XX:-UseContainerSupport", String::concat);
        variables.putAll(Map.of(
                "HOME", workspace.folder().toString(),
                "TMPDIR", "/var/lib",
                "SSL_CERT_FILE", registry.certificate().toString(),
                "REGISTRY_AUTH_FILE",
                        workspace.write("registry/auth.json", "{}").toString(),
                "BUILDER", "podman",
                "BUILDAH_ISOLATION", "chroot",
                "TARGETS", "operator helm provisioner",
                "PROJECT", Tools.projectRoot().toString(),
                "EARLIER_JAR",
                        Tools.cache()
                                .resolve("releases/" + UpgradePodsIT.RELEASE + ".jar")
                                .toString()));
        Path checkout = workspace
                .write("checkout/drover", """
                #!/bin/sh
                # The real launcher would build the jar again. No public registry is reachable for the base images.
                [ "$1" != images ] || { shift; exec sh "$PROJECT/deploy/images/build.sh" "$@" $(cat "$HOME/bases"); }
                exec %s "$@"
                """.formatted(OperatorProcess.droverCommand(workspace).stream()
                        .map(Tools::quoted)
                        .collect(Collectors.joining(" "))))
                .getParent();
        this.preamble = "set -euo pipefail\n" + Tools.shellExports(variables) + "cd " + Tools.quoted(checkout) + "\n";
        run("""
                chmod +x drover
                ln -s "$PROJECT/deploy" deploy
                cp -r "$PROJECT/examples/routes/default-values" mine
                mkdir -p ../earlier/target
                tar -xzf "$PROJECT/src/test/resources/upgrade/%s.tar.gz" -C ../earlier
                cp "$EARLIER_JAR" ../earlier/target/drover.jar
                bash "$PROJECT/src/sandbox/node/bases.sh" %s "$(command -v helm)" "$(command -v kubectl)" >"$HOME/bases"
                podman login registry.example.com --username %s --password %s
                helm registry login registry.example.com --username %3$s --password %4$s
                """.formatted(
                        UpgradePodsIT.RELEASE,
                        Tools.quoted(System.getProperty("java.home")),
                        PrivateRegistry.USER,
                        PrivateRegistry.PASSWORD));
    }

    /** Runs the commands, which must all succeed, and returns their output. */
    String run(String commands) {
        return node.run(
                "bash",
                workspace.write(
                        "commands.sh", preamble + commands.replace("registry.example.com", PrivateRegistry.HOST)));
    }

    /** Runs the sh blocks of a section of the manual, as they are written. */
    String follow(String page, String heading) {
        String commands = ManualPage.read(Tools.project(page)).commandsUnder(heading);
        assertThat(commands).as("the commands under %s", heading).isNotEmpty();
        return run(commands);
    }
}

package dev.drover.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests {@code ./drover sandbox} from two checkouts that belong to the same user. */
@Slow
class SandboxCommandIT {
    private final Workspace workspace = Workspace.temporary();
    private final Path tools = workspace.folder().resolve("cache/tools");
    private final Path first = workspace.folder().resolve("first/drover");
    private final Path second = workspace.folder().resolve("second/drover");

    @BeforeEach
    void makeCheckoutsAndCache() throws IOException {
        Files.createDirectories(tools.getParent());
        Files.createSymbolicLink(tools, Path.of(System.getenv("DROVER_TOOLS")));
        for (Path checkout : List.of(first, second)) {
            Files.createDirectories(checkout);
            for (String name : List.of("deploy", "examples", "jvm.options", "src")) {
                Files.createSymbolicLink(checkout.resolve(name), Tools.project(name));
            }
        }
    }

    @AfterEach
    void stopSandboxes() {
        try (workspace) {
            sandbox(first, "down");
            sandbox(second, "down");
        }
    }

    @Test
    void eachCheckoutGetsOneSandboxOfItsOwn() {
        CompletableFuture<String> concurrent =
                CompletableFuture.supplyAsync(() -> sandbox(first, "up"), work -> new Thread(work).start());
        String firstExports = sandbox(first, "up");
        assertThat(concurrent.join()).isEqualTo(firstExports);

        String secondExports = sandbox(second, "up");
        assertThat(server(secondExports)).isNotEqualTo(server(firstExports));

        String cloudFormation = workspace.run(
                Map.of(), List.of("sh", "-c", secondExports + "printf %s \"$AWS_ENDPOINT_URL_CLOUDFORMATION\""));
        assertThat(Loopback.send("POST", cloudFormation, "", "Action=DescribeStacks&StackName=none")
                        .body())
                .contains("does not exist");

        sandbox(first, "down");
        assertThat(kubectl(secondExports, "get --raw /readyz")).isEqualTo("ok");
        assertThatThrownBy(() -> server(firstExports)).hasMessageContaining("current-context");

        sandbox(second, "down");
        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                .noneMatch(command -> command.contains(tools.getParent().toString()));
    }

    private String server(String exports) {
        return kubectl(exports, "config view --minify --output 'jsonpath={.clusters[0].cluster.server}'");
    }

    private String kubectl(String exports, String arguments) {
        return workspace.run(Map.of(), List.of("sh", "-c", exports + "kubectl " + arguments));
    }

    private String sandbox(Path checkout, String command) {
        return workspace.run(
                Map.of("DROVER_TOOLS", tools.toString()),
                List.of(
                        Tools.java().toString(),
                        "@" + Tools.project("jvm.options"),
                        "-cp",
                        Tools.project("target/classes") + ":"
                                + Workspace.io(() -> Files.readString(Tools.project("target/classpath")))
                                        .strip(),
                        "-Ddrover.project=" + checkout,
                        Sandbox.class.getName(),
                        "sandbox",
                        command));
    }
}

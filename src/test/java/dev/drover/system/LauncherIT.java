package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Sandbox;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sandbox's commands, run as the launcher runs them, by a user whose own kubeconfig is a trap. */
class LauncherIT {
    private final Workspace workspace = Workspace.temporary();
    private final Path ownKubeconfig = workspace.write("home/.kube/config", "this is not a kubeconfig");

    @BeforeAll
    static void stopOperator() {
        TestCluster.stopOperator();
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    @Test
    void theDemoPassesAndTouchesNothingOfTheUsers() throws Exception {
        Process demo = launch("demo", "--exit");
        eventually(() -> assertThat(output()).contains("Starting Drover"));
        List<ProcessHandle> started = demo.descendants().toList();

        assertThat(demo.waitFor()).as(output()).isZero();
        assertThat(output())
                .containsPattern("frontend +success: release is running")
                .contains("The demo passed");
        eventually(() -> assertThat(started).isNotEmpty().noneMatch(LauncherIT::running));
        try (Stream<Path> files = Files.walk(workspace.folder().resolve("home"))) {
            assertThat(files.filter(Files::isRegularFile)).containsExactly(ownKubeconfig);
        }
        assertThat(ownKubeconfig).hasContent("this is not a kubeconfig");
        assertThat(workspace.folder()).isDirectoryNotContaining("glob:**/drover-sandbox*");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-TERM", "-KILL"})
    void noProcessOutlivesADemoThatIsStopped(String signal) {
        Process demo = launch("demo");
        eventually(() -> assertThat(demo.descendants()
                        .map(process -> process.info().commandLine().orElse("")))
                .anyMatch(line -> line.contains("drover.jar")));
        eventually(() -> assertThat(demo.children().count())
                .as("five programs and their watchdogs")
                .isEqualTo(10));
        List<ProcessHandle> started = demo.descendants().toList();

        workspace.run(Map.of(), List.of("sh", "-c", "kill " + signal + " " + demo.pid()));

        eventually(() -> assertThat(started).noneMatch(LauncherIT::running));
    }

    private Process launch(String... arguments) {
        String home = workspace.folder().resolve("home").toString();
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Tools.project("jvm.options"),
                "-cp",
                System.getProperty("java.class.path") + File.pathSeparator + Tools.project("target/classes"),
                "-Ddrover.project=" + Tools.project(""),
                "-Duser.home=" + home,
                "-Djava.io.tmpdir=" + workspace.folder(),
                Sandbox.class.getName());
        Map<String, String> environment = Map.of(
                "HOME", home, "KUBECONFIG", ownKubeconfig.toString(), "DROVER_TOOLS", System.getenv("DROVER_TOOLS"));
        return workspace.start(
                "launcher",
                environment,
                Stream.concat(java, Stream.of(arguments)).toList());
    }

    private String output() throws IOException {
        return Files.readString(workspace.log("launcher"));
    }

    /** Java calls a process alive until it is reaped, which an orphan in a container may never be. */
    private static boolean running(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}

package dev.drover.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.DemoProcess;
import dev.drover.testing.PodCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

/**
 * Follows the guides in a running demo, as a reader does in a second terminal. {@link GuideScript} says which blocks of a page
 * are run.
 */
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class GuidesIT {
    /** The first of these pages installs the chart. The second upgrades the chart, and then deletes every resource. */
    private static final List<String> RUN_LAST = List.of("docs/getting-started/install.md", "docs/guides/upgrade.md");

    /** Other tests cover what these long guides do, so they run only with {@code -Dfull} or {@code -Dguide=NAME}. */
    private static final String LONG_GUIDES =
            "docs/guides/(change-a-policy|clusters|custom-kind|etcd|fleet|git|migrate|upgrade)\\.md";

    private static Workspace workspace;
    private static Path environmentFile;

    @BeforeAll
    static void startDemo() throws IOException {
        PodCluster.assumePossible();
        workspace = Workspace.temporary();
        environmentFile = DemoProcess.start(workspace, "root").awaitEnvironmentFile();
        for (String folder : List.of("examples", "deploy")) {
            Files.createSymbolicLink(workspace.folder().resolve(folder), Tools.project(folder));
        }
        // The real launcher would build the jar again while other tests are using it.
        String jar = OperatorProcess.droverCommand(workspace).stream()
                .map(Tools::quoted)
                .collect(joining(" "));
        assertThat(workspace
                        .write("drover", "#!/bin/sh\nexec " + jar + " \"$@\"\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    @AfterAll
    static void stopDemo() {
        if (workspace != null) {
            workspace.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> eachGuideWorksAsWritten() {
        return ManualPage.all().stream()
                .filter(page ->
                        page.name().matches("docs/(getting-started|guides)/" + System.getProperty("guide", "") + ".*"))
                .filter(page -> Boolean.getBoolean("full")
                        || System.getProperty("guide") != null
                        || !page.name().matches(LONG_GUIDES))
                .sorted(Comparator.comparing(page -> RUN_LAST.indexOf(page.name())))
                .map(page -> dynamicTest(page.name(), () -> {
                    GuideScript script = new GuideScript(page);
                    script.assertMatches(runInSecondTerminal(script.text()));
                }));
    }

    /** The sandbox has the CRDs of neither Flux nor Camel K, so their manifests are left out. */
    @TestFactory
    Stream<DynamicTest> theApiServerAcceptsEveryManifestOfTheManual() {
        return ManualPage.handWritten().stream()
                .flatMap(page -> page.yamlStartingWith("apiVersion: ").stream()
                        .filter(manifest -> !manifest.matches("(?s)apiVersion: \\S*(fluxcd.io|camel.apache.org)/.*"))
                        .map(manifest -> dynamicTest(page.name(), () -> {
                            Path file = workspace.write("manifest.yaml", manifest);
                            assertThat(runInSecondTerminal(
                                            "kubectl apply --dry-run=server --validate=strict -f " + file))
                                    .contains("(server dry run)");
                        })));
    }

    private static String runInSecondTerminal(String commands) throws IOException, InterruptedException {
        Path script = workspace.write("script.sh", ". " + Tools.quoted(environmentFile) + "\n" + commands);
        Process shell = workspace.start(
                "terminal", Map.of("HOME", workspace.folder().toString()), List.of("bash", script.toString()));
        boolean ended = shell.waitFor(5, TimeUnit.MINUTES);
        Workspace.kill(shell.toHandle());
        String output = Files.readString(workspace.log("terminal"));
        assertThat(ended && shell.exitValue() == 0).as(output).isTrue();
        return output;
    }
}

package dev.drover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the launcher with the real Maven, in a checkout that has nothing to compile. */
class LauncherBuildTest {
    @TempDir
    Path checkout;

    @Test
    void twoLaunchersBuildOnceAndPrintNoEscapeCodes() throws Exception {
        Files.copy(Tools.project("drover"), checkout.resolve("drover"));
        for (String folder : List.of(
                "routes",
                "deploy/crds",
                "deploy/images",
                "docs/guides",
                "src/library",
                "src/main",
                "src/sandbox",
                "target")) {
            Files.createDirectories(checkout.resolve(folder));
        }
        Files.createFile(checkout.resolve("application.yaml"));
        Files.createFile(checkout.resolve("target/drover.jar"));
        Files.writeString(checkout.resolve("deploy/images/build.sh"), "echo The command ran.");
        Files.writeString(checkout.resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>dev.drover</groupId>
                  <artifactId>empty</artifactId>
                  <version>1</version>
                  <packaging>pom</packaging>
                </project>
                """);

        Process first = launch();
        Process second = launch();

        assertThat(output(first) + output(second))
                .doesNotContain("\u001b")
                .containsOnlyOnce("Building target/drover.jar.")
                .containsSubsequence("The command ran.", "The command ran.");
    }

    private Process launch() throws IOException {
        return new ProcessBuilder("bash", checkout + "/drover", "images")
                .redirectErrorStream(true)
                .start();
    }

    private static String output(Process launcher) throws IOException {
        return new String(launcher.getInputStream().readAllBytes(), UTF_8);
    }
}

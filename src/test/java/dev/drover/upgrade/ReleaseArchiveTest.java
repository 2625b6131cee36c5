package dev.drover.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drover.component.model.json.Digest;
import dev.drover.sandbox.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;

/**
 * Checks that the archived sources of the earlier release match their commit. The upgrade test builds from the archive
 * and needs no Git history, so this test is skipped in a checkout that has none.
 */
class ReleaseArchiveTest {
    private static final String COMMIT = UpgradePodsIT.RELEASE;

    @Test
    void theArchiveHoldsTheSourcesOfItsCommit() throws Exception {
        assumeTrue(
                shell("git cat-file -e " + COMMIT).waitFor() == 0,
                "This checkout has no history to compare the archive with.");
        Process git = shell(
                "git -c core.autocrlf=false archive --format=tar " + COMMIT
                        + " pom.xml .mvn application.yaml routes deploy/crds src/main deploy/chart deploy/images jvm.options .dockerignore");
        Path archive = Tools.project("src/test/resources/upgrade/" + COMMIT + ".tar.gz");

        assertThat(digests(new GZIPInputStream(Files.newInputStream(archive))))
                .containsKey("pom.xml")
                .isEqualTo(digests(git.getInputStream()));
    }

    /** Runs a command through a shell, so that a missing Git gives an exit code and not an exception. */
    private static Process shell(String command) throws IOException {
        return new ProcessBuilder("sh", "-c", command)
                .directory(Tools.project("").toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static Map<String, String> digests(InputStream tar) throws IOException {
        Map<String, String> digests = new TreeMap<>();
        try (TarArchiveInputStream entries = new TarArchiveInputStream(tar)) {
            for (TarArchiveEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                digests.put(entry.getName(), Digest.ofBytes(entries.readAllBytes()));
            }
        }
        return digests;
    }
}

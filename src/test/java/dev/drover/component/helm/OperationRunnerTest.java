package dev.drover.component.helm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.helm.chart.ChartArchive;
import dev.drover.component.helm.chart.ChartFolder;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ChartVersion;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmFailure;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Values;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests how failures of the Helm process are reported. A shell script acts as a fake Helm. */
class OperationRunnerTest {
    private static final ReleaseId RELEASE = new ReleaseId("shop", "a");

    private final MemoryBudget memory = new MemoryBudget(512 << 20, Long.MAX_VALUE, 4);

    @TempDir
    private Path folder;

    @AfterEach
    void stopMeasuring() {
        memory.close();
    }

    @Test
    void anUnwritableTempFolderIsNamedAndHasTheCauseEnvironment() throws Exception {
        OperationRunner runner = runner("exit 0");
        runner.helm();
        Files.delete(temp());

        HelmFailure failure = install(runner);

        assertThat(failure.cause()).isEqualTo(FailureCause.Environment);
        assertThat(failure.message()).startsWith("Cannot write to the temp folder " + temp());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Environment  | exit 1                                          | Helm ended with exit code 1
            Interruption | kill -9 $$                                      | Helm was ended by signal 9
            Release      | seq 500000 >&2; echo Error: it broke >&2; false | it broke
            """)
    void theCauseFollowsFromHowTheProcessEnds(FailureCause cause, String script, String message) throws Exception {
        assertThat(install(runner(script))).returns(cause, HelmFailure::cause).returns(message, HelmFailure::message);
        assertThat(temp()).isEmptyDirectory();
    }

    @Test
    void onlyUnlockedTempFoldersAreRemoved() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("drover-chart-1")).resolve("registry.json"), "password");
        Files.writeString(folder.resolve("drover-helm2.log"), "a value");
        Path unrelated = Files.createDirectory(folder.resolve("drover-sandbox"));

        try (TempFolder locked = new TempFolder(folder)) {
            TempFolder.removeAbandoned(folder);

            assertThat(folder.toFile().listFiles())
                    .containsOnly(unrelated.toFile(), locked.path().toFile());
        }
    }

    private Path temp() {
        return folder.resolve("temp");
    }

    private OperationRunner runner(String install) throws IOException {
        Path helm = Files.writeString(folder.resolve("helm"), """
                #!/bin/sh
                case $1 in
                  version) echo v3.19.0 ;;
                  *) %s ;;
                esac
                """.formatted(install));
        assertThat(helm.toFile().setExecutable(true)).isTrue();
        KubeCluster cluster =
                InMemoryCluster.of(List.of(), InstantSource.system()).cluster(List.of());
        return new OperationRunner(
                cluster,
                new HelmSettings(
                        helm.toString(),
                        Optional.empty(),
                        folder,
                        4,
                        16,
                        10,
                        512 << 20,
                        0,
                        Duration.ofMinutes(5),
                        Files.createDirectory(temp())),
                new ReleaseAccounts(cluster, (release, author) -> {}),
                new ChartFolder(folder),
                memory);
    }

    private HelmFailure install(OperationRunner runner) throws InterruptedException {
        ChartMetadata metadata = new ChartMetadata.Missing("it is not read");
        ReleaseStatus releaseStatus = new ReleaseStatus(
                RELEASE, List.of(), Optional.empty(), Optional.empty(), "", metadata, Instant.now(), List.of(), "");
        ReleaseRequest request = new ReleaseRequest(
                "a",
                "shop",
                "",
                ChartSource.ofArchive("a.tgz"),
                Values.EMPTY,
                null,
                List.of(),
                false,
                "1m",
                null,
                "",
                "",
                "");
        AcceptedReleaseRequest accepted =
                new AcceptedReleaseRequest(releaseStatus, request, "hotplug", "uid", "v1-digest");
        try (ChartWorkspace workspace = new ChartWorkspace(request, accepted.access(), temp())) {
            workspace.use(new ChartArchive(
                    folder.resolve("a.tgz"), new ChartMetadata.Known(new ChartVersion("a", "1.0.0")), false, false));
            return runner.run(HelmVerb.INSTALL, accepted, workspace, () -> false)
                    .failure()
                    .orElseThrow();
        }
    }
}

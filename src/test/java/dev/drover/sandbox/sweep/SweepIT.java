package dev.drover.sandbox.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.Slow;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 2, unit = TimeUnit.HOURS)
class SweepIT {
    static final long SEED = Long.getLong("seed", 1);
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    static void sweep(boolean pods, List<Trial> trials) {
        List<Path> lives = Sweep.builtInLives().stream()
                .filter(file -> Life.read(file).script().pods() == pods)
                .toList();
        sweep(lives, Optional.empty(), trials);
    }

    private static void sweep(List<Path> lives, Optional<Path> routes, List<Trial> trials) {
        List<Sweep.Result> results = Sweep.run(
                new Sweep.Options(lives, routes, trials, Fixtures.size(1, Integer.MAX_VALUE), SEED, PATIENCE),
                System.out);

        assertThat(results).hasSameSizeAs(trials).allSatisfy(result -> {
            assertThat(result.failures()).isEmpty();
            assertThat(result.strikes()).isPositive();
        });
    }

    @Test
    void eachLifeEndsAsInTheCleanRun() {
        sweep(false, Fixtures.FULL ? List.of(Trial.values()) : List.of(Trial.crashAfter));
    }

    @Test
    @Slow
    void aTeamsRoutesMayHookIntoACapabilityThatNoLifeUses() {
        sweep(
                List.of(Tools.project("examples/lives/clusters.life.yaml")),
                Optional.of(Tools.project("examples/routes/approve-uninstall")),
                List.of(Trial.closedWatch));
    }

    @Test
    @Slow
    void aTeamsShortLifeIsQuietAfterARestartAndMeetsItsOutage() {
        Path recipe = Tools.project("examples/routes/pod-budget");

        sweep(
                List.of(recipe.resolve("pod-budget.life.yaml")),
                Optional.of(recipe),
                List.of(Trial.quiet, Trial.kubernetesOutage));
    }
}

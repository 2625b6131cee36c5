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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the {@link Sweep} on the scenarios that need no Pods: a sample by default, and everything with -Dfull. */
@Timeout(value = 2, unit = TimeUnit.HOURS)
class SweepIT {
    static final long SEED = Long.getLong("seed", 1);
    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static final Path CUSTOM_ROUTES = Tools.project("examples/routes/pod-budget");
    private static final Path CUSTOM_SCENARIO = CUSTOM_ROUTES.resolve("pod-budget.scenario.yaml");

    private static final Path TENANT_ROUTES = Tools.project("examples/routes/tenant");

    static void sweep(boolean pods, List<FaultType> faultTypes) {
        sweep(builtInScenarios(pods), Optional.empty(), faultTypes);
    }

    private static List<Path> builtInScenarios(boolean pods) {
        return Sweep.builtInScenarios().stream()
                .filter(file -> Scenario.read(file).definition().pods() == pods)
                .toList();
    }

    private static void sweep(List<Path> scenarios, Optional<Path> routes, List<FaultType> faultTypes) {
        List<Sweep.Result> results = Sweep.run(
                new Sweep.Options(
                        scenarios, routes, faultTypes, Fixtures.loadTestSize(1, Integer.MAX_VALUE), SEED, TIMEOUT),
                System.out);

        assertThat(results).hasSameSizeAs(faultTypes).allSatisfy(result -> {
            assertThat(result.failures()).isEmpty();
            assertThat(result.injections()).isPositive();
        });
    }

    @Test
    void eachScenarioEndsAsItsBaselineDid() {
        if (Fixtures.FULL) {
            sweep(false, List.of(FaultType.values()));
        } else {
            // The sample runs custom routes beside the built-in routes, which saves starting a second sandbox.
            List<Path> scenarios = Stream.concat(builtInScenarios(false).stream(), Stream.of(CUSTOM_SCENARIO))
                    .toList();
            sweep(scenarios, Optional.of(CUSTOM_ROUTES), List.of(FaultType.crashAfter, FaultType.recreate));
        }
    }

    @Test
    @Slow
    void theTenantOperatorSurvivesEveryFaultOfKubernetes() {
        sweep(
                List.of(TENANT_ROUTES.resolve("tenant.scenario.yaml")),
                Optional.of(TENANT_ROUTES),
                Stream.of(FaultType.values())
                        .filter(type -> type != FaultType.awsOutage && type != FaultType.targetOutage)
                        .toList());
    }

    @Test
    @Slow
    void customRoutesMayHookIntoACapabilityThatNoScenarioUses() {
        sweep(
                List.of(Tools.project("examples/scenarios/clusters.scenario.yaml")),
                Optional.of(Tools.project("examples/routes/approve-uninstall")),
                List.of(FaultType.closedWatch));
    }

    @Test
    @Slow
    void aShortCustomScenarioSurvivesRestartsRecreationAndAnOutage() {

        sweep(
                List.of(CUSTOM_SCENARIO),
                Optional.of(CUSTOM_ROUTES),
                List.of(FaultType.quiet, FaultType.recreate, FaultType.kubernetesOutage));
    }
}

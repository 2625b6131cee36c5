package dev.drover.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.DryRunSetup;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.RouteFolder;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.YamlNode;
import dev.drover.routing.verify.CaseRunner;
import dev.drover.sandbox.Tools;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cases in each folder of {@code routes/} on the real routes and beans, and fails for each branch that no case
 * of its folder takes. {@code -Dcapability=NAME} selects one folder.
 */
class BuiltInCasesTest {
    private static final Set<String> SHARED = Set.of("common", "helm");

    @TestFactory
    Stream<DynamicNode> cases() {
        String chosen = System.getProperty("capability", "");
        return Stream.of(Tools.project("routes").toFile().list())
                .sorted()
                .filter(folder -> chosen.isEmpty() || folder.equals(chosen))
                .map(folder -> dynamicContainer(folder, testsOf(folder)));
    }

    private static Stream<DynamicTest> testsOf(String folder) {
        BranchCoverage coverage = new BranchCoverage();
        Map<Map<String, String>, RouteEnvironment> environments = new HashMap<>();
        Function<Map<String, String>, RouteEnvironment> environmentFor =
                settings -> environments.computeIfAbsent(settings, caseSettings -> environment(folder, caseSettings));
        Stream<DynamicTest> cases = RouteFolder.read(Tools.project("routes/" + folder)).stream()
                .filter(file -> file.role() == SourceFile.Role.CASES)
                .flatMap(file -> YamlNode.parse(file).stream())
                .map(source -> dynamicTest(
                        source.text("name"),
                        () -> new CaseRunner(source, customFilesFor(folder), environmentFor).run(List.of(coverage))));
        DynamicTest everyBranch = dynamicTest("every branch in routes/%s has a case".formatted(folder), () -> {
            // A case builds only the routes that it calls, so the others would go unnoticed.
            RouteEnvironment environment = environmentFor.apply(Map.of());
            DryRunSetup empty = DryRunSetup.empty();
            try (DryRunContext all = DryRunContext.of(
                    environment.builtIn(),
                    environment,
                    new DryRunSetup(
                            empty.inMemoryCluster(),
                            empty.targetClusters(),
                            empty.script(),
                            empty.clock(),
                            List.of(coverage)))) {
                all.buildAllRoutes();
            }
            assertThat(coverage.builtIn("routes/" + folder)).isNotEmpty();
            assertThat(coverage.missedIn("routes/" + folder))
                    .withFailMessage(() -> "No case takes these branches:\n"
                            + String.join(
                                    "\n",
                                    coverage.missedIn("routes/" + folder).stream()
                                            .map(RouteBranch::toString)
                                            .toList()))
                    .isEmpty();
        });
        return Stream.concat(cases, Stream.of(everyBranch));
    }

    /**
     * Returns the custom files for a folder. The shared release routes have no kind of their own, so their cases use
     * the kind of the recipe own-release.
     */
    private static List<SourceFile> customFilesFor(String folder) {
        return folder.equals("helm") ? RouteFolder.read(Tools.project("examples/routes/own-release")) : List.of();
    }

    /**
     * Enables only the folder's own capability, unless the case names others, because Camel builds every entry route
     * again for each case.
     */
    private static RouteEnvironment environment(String folder, Map<String, String> ofCase) {
        Map<String, String> capability = Map.of("drover.capabilities", SHARED.contains(folder) ? "addons" : folder);
        return new DroverRouteEnvironment(
                LoadedSettings.offline(List.of(ofCase, capability, CaseRunner.DEFAULT_SETTINGS)));
    }
}

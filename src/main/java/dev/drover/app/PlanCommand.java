package dev.drover.app;

import static java.util.Objects.requireNonNullElse;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.remote.RemoteClusterPool;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.check.CrdSource;
import dev.drover.routing.check.RouteCheck;
import dev.drover.routing.live.StoredRoutes;
import dev.drover.routing.plan.PlanResult;
import dev.drover.routing.plan.Planner;
import dev.drover.routing.source.ManifestReader;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Implements {@code drover plan}, which reconciles a real cluster's resources in a dry run and prints the changes. */
@Command(
        name = "plan",
        description = "Prints what the routes would do now, as a dry run. It reads the real cluster with your own"
                + " permissions, and changes nothing. It exits with 1 if Helm would refuse a change.")
final class PlanCommand extends Subcommand {
    /** The codes 1 and 2 stand for an error and for a mistake on the command line. */
    private static final int CHANGES_EXIT_CODE = 3;

    @Option(
            names = "--routes",
            paramLabel = "DIR",
            description =
                    "A folder of custom routes to plan with. The output shows how their plan differs from the plan"
                            + " of the active routes.")
    Optional<Path> folder = Optional.empty();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A file of resources to plan, as if the file had been applied. The option can be repeated.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "The output format. The default is text.")
    OutputFormat output = OutputFormat.TEXT;

    @Option(
            names = "--diff",
            description =
                    "Also prints how the objects of each Helm release would change, with Secrets masked, and which properties of each stack would change, for which it creates and deletes a change set. The command then exits with 1 if any resource fails or stalls, or any release cannot be rendered.")
    boolean diff;

    @Option(
            names = "--exit-code",
            description = "Exits with 3 if anything would change, with 1 as for --diff, and otherwise with 0.")
    boolean exitCode;

    @Mixin
    ClusterOptions clusterOptions = new ClusterOptions();

    @Override
    public Integer call() {
        try (KubernetesClient client = clusterOptions.connect();
                KubeCluster cluster = new KubeCluster(client, /* namespaces= */ List.of())) {
            Optional<StoredRoutes.Content> storedRoutes = clusterOptions.readActiveRoutes(cluster);
            if (storedRoutes.isEmpty()) {
                printToStderr("No Drover has run here, so the plan assumes the built-in routes and your own settings.");
            }
            DroverRouteEnvironment environment = new DroverRouteEnvironment(
                    LoadedSettings.of(List.of(
                            givenSettings(),
                            storedRoutes.map(StoredRoutes.Content::settings).orElse(Map.of()))),
                    clusterOptions.kubeconfig);
            RouteSet active = environment
                    .builtIn()
                    .with(storedRoutes.map(StoredRoutes.Content::files).orElse(List.of()));
            Optional<RouteSet> proposed =
                    folder.isPresent() ? Optional.of(routes(environment, folder)) : Optional.empty();
            proposed.ifPresent(
                    routes -> new RouteCheck(environment, /* environmentHasAllSettings= */ false, CrdSource.of(cluster))
                            .requireValidAndGetWarnings(routes)
                            .forEach(this::printToStderr));
            List<KubeObject> resourcesFromFiles = files.stream()
                    .flatMap(file ->
                            ManifestReader.read(
                                    SourceFile.read(file), requireNonNullElse(client.getNamespace(), "default"))
                                    .stream())
                    .toList();
            if (resourcesFromFiles.isEmpty() && !files.isEmpty()) {
                throw new DroverException("There is no resource in %s.".formatted(files));
            }
            try (RemoteClusterPool remotes = environment.remotes(cluster)) {
                PlanResult plan = new Planner(environment, cluster, remotes, resourcesFromFiles)
                        .plan(active, proposed, /* withChangeSets= */ diff);
                PlanResult shown = diff ? plan : plan.withoutDiffs();
                (output == OutputFormat.JSON ? List.of(Json.text(shown)) : shown.lines()).forEach(this::print);
                if (plan.hasRefusals() || ((diff || exitCode) && plan.isIncomplete())) {
                    return 1;
                }
                return exitCode && plan.hasEffects() ? CHANGES_EXIT_CODE : 0;
            }
        }
    }
}

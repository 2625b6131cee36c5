package dev.drover.app;

import static java.util.Objects.requireNonNullElse;

import dev.drover.app.parts.StandardKit;
import dev.drover.app.settings.Configured;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.Remotes;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Problem;
import dev.drover.routing.check.RouteCheck;
import dev.drover.routing.live.RouteRecord;
import dev.drover.routing.plan.Forecast;
import dev.drover.routing.plan.Planner;
import dev.drover.routing.source.Manifests;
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

/** {@code drover plan}. */
@Command(
        name = "plan",
        description = "Prints what the routes would do now. It reads for real, with your rights, and changes nothing.")
final class PlanCommand extends Subcommand {
    @Option(
            names = "--routes",
            paramLabel = "DIR",
            description = "Plans with this folder, and shows how that differs from the routes in force.")
    Optional<Path> folder = Optional.empty();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Plans the resources in this file, as if it had been applied. It may be given again.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json")
    Output output = Output.TEXT;

    @Mixin
    Reach reach = new Reach();

    @Override
    public Integer call() {
        try (KubernetesClient client = reach.connect();
                Cluster cluster = new Cluster(client, List.of())) {
            Optional<RouteRecord.Content> record = reach.inForce(cluster);
            if (record.isEmpty()) {
                note("No Drover has run here, so the built-in routes and your own settings count as in force.");
            }
            StandardKit kit = new StandardKit(Configured.of(
                    List.of(given(), record.map(RouteRecord.Content::settings).orElse(Map.of()))));
            RouteSet inForce =
                    kit.builtIn().with(record.map(RouteRecord.Content::files).orElse(List.of()));
            Optional<RouteSet> proposed = folder.map(path -> routes(kit, folder));
            proposed.ifPresent(
                    routes -> new RouteCheck(kit, false).require(routes).forEach(this::note));
            List<KubeObject> supplied = files.stream()
                    .flatMap(file ->
                            Manifests.read(SourceFile.read(file), requireNonNullElse(client.getNamespace(), "default"))
                                    .stream())
                    .toList();
            if (supplied.isEmpty() && !files.isEmpty()) {
                throw new Problem("There is no resource in %s.".formatted(files));
            }
            try (Remotes remotes = kit.remotes(cluster)) {
                Forecast forecast = new Planner(kit, cluster, remotes, supplied).plan(inForce, proposed);
                (output == Output.JSON ? List.of(Json.text(forecast)) : forecast.lines()).forEach(this::print);
            }
        }
        return 0;
    }
}

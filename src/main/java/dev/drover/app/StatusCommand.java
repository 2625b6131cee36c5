package dev.drover.app;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ApiDiscovery;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.engine.reconcile.ReconciledKind;
import dev.drover.engine.reconcile.ResourceSelection;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.live.StoredRoutes;
import dev.drover.routing.source.RouteSet;
import dev.drover.status.ResourceHealth;
import dev.drover.status.RolloutTable;
import dev.drover.status.RowFilter;
import dev.drover.status.StatusFormatter;
import dev.drover.status.StatusIndex;
import dev.drover.status.StatusRow;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.springframework.util.PropertyPlaceholderHelper;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Implements {@code drover status}, which lists the resources from the cluster alone, with no running Drover. */
@Command(
        name = "status",
        description =
                "Lists the resources that need attention, each with its cause and what to do, and counts all resources by kind. Exits with 1 if anything is stalled.")
final class StatusCommand extends Subcommand {
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(1);

    private record Listing(List<StatusRow> rows, List<RolloutTable> rollouts) {}

    @Option(
            names = {"-n", "--namespace"},
            description =
                    "Lists only the resources in this namespace. The default is all namespaces, and the resources that have none.")
    Optional<String> namespace = Optional.empty();

    @Option(names = "--all", description = "Also lists the resources that are Ready. The JSON output always has them.")
    boolean all;

    @Option(
            names = {"-w", "--watch"},
            description = "Keeps running, and prints the list again whenever it changes.")
    boolean watch;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "The output format. The default is text.")
    OutputFormat output = OutputFormat.TEXT;

    @Mixin
    ClusterOptions clusterOptions = new ClusterOptions();

    @Override
    public Integer call() throws InterruptedException {
        try (KubernetesClient client = clusterOptions.connect();
                KubeCluster cluster =
                        new KubeCluster(client, namespace.map(List::of).orElse(List.of()))) {
            List<ReconciledKind> kinds = watchKinds(cluster);
            StatusIndex index = new StatusIndex(() -> kinds);
            Listing listing = print(index, kinds, /* before= */ Optional.empty());
            boolean connected = true;
            while (watch) {
                Thread.sleep(WATCH_INTERVAL.toMillis());
                if (connected && cluster.disconnectedWatches() > 0) {
                    printToStderr(
                            "The API server does not answer, so the list may be out of date. The command keeps trying.");
                }
                connected = cluster.disconnectedWatches() == 0;
                listing = print(index, kinds, Optional.of(listing));
            }
            return listing.rows.stream().anyMatch(row -> row.health() == ResourceHealth.Stalled) ? 1 : 0;
        }
    }

    /** Prints the rows and the grids of rollouts, unless they are the same as before, and returns them. */
    private Listing print(StatusIndex index, List<ReconciledKind> kinds, Optional<Listing> before) {
        List<StatusRow> rows =
                index.find(RowFilter.ALL, /* offset= */ 0, Integer.MAX_VALUE).rows();
        // The routes of several Drover installations may select the same resource.
        Listing now = new Listing(
                rows.stream().distinct().toList(),
                RolloutTable.allOf(kinds).stream().distinct().toList());
        if (!before.equals(Optional.of(now))) {
            if (output == OutputFormat.JSON) {
                print(StatusFormatter.json(now.rows, now.rollouts));
            } else {
                print((watch ? "\nAt %s:\n".formatted(Instant.now().truncatedTo(ChronoUnit.SECONDS)) : "")
                        + StatusFormatter.text(now.rows, now.rollouts, all));
            }
        }
        return now;
    }

    /** Starts a watch for each entry route. A kind that the cluster does not serve belongs to a capability that is off. */
    private List<ReconciledKind> watchKinds(KubeCluster cluster) {
        List<ResourceSelection> selections = installations(cluster).stream()
                .flatMap(this::selections)
                .distinct()
                .toList();
        List<ReconciledKind> kinds = new ArrayList<>();
        List<String> forbidden = new ArrayList<>();
        for (ResourceSelection selection : selections) {
            try {
                ResourceType type = cluster.type(selection.type());
                if (type.namespaced() || namespace.isEmpty()) {
                    kinds.add(new ReconciledKind(selection, cluster.fullCache(type)));
                }
            } catch (ApiDiscovery.UnknownType notServed) {
                LoggerFactory.getLogger(StatusCommand.class).debug("{} is not served", selection.type());
            } catch (KubeApiException e) {
                if (!e.forbidden()) {
                    throw e;
                }
                forbidden.add(selection.type());
            }
        }
        if (kinds.isEmpty()) {
            throw new DroverException(
                    forbidden.isEmpty()
                            ? "This cluster has none of Drover's kinds."
                            : "You may list none of Drover's kinds%s."
                                    .formatted(namespace
                                            .map(" in "::concat)
                                            .orElse(" in all namespaces. Name one with -n")));
        }
        if (!forbidden.isEmpty()) {
            printToStderr("These kinds are left out, because you may not list them: %s."
                    .formatted(String.join(", ", forbidden)));
        }
        return kinds;
    }

    /** Returns the routes of each Drover in the cluster or, if none can be read, the built-in routes alone. */
    private List<StoredRoutes.Content> installations(KubeCluster cluster) {
        List<StoredRoutes.Content> builtInOnly = List.of(new StoredRoutes.Content(List.of(), Map.of()));
        try {
            List<StoredRoutes.Content> stored = clusterOptions.readAllActiveRoutes(cluster);
            return stored.isEmpty() ? builtInOnly : stored;
        } catch (KubeApiException e) {
            if (!e.forbidden()) {
                throw e;
            }
            printToStderr("Custom kinds are left out, because you may not read Drover's routes.");
            return builtInOnly;
        }
    }

    private Stream<ResourceSelection> selections(StoredRoutes.Content installation) {
        RouteEnvironment environment =
                new DroverRouteEnvironment(LoadedSettings.offline(List.of(givenSettings(), installation.settings())));
        RouteSet routes = environment.builtIn().with(installation.files());
        PropertyPlaceholderHelper placeholders = new PropertyPlaceholderHelper(
                "{{",
                "}}",
                /* valueSeparator= */ ":",
                /* escapeCharacter= */ null,
                /* ignoreUnresolvablePlaceholders= */ true);
        UnaryOperator<String> resolve = text -> placeholders.replacePlaceholders(
                text, name -> environment.setting(name).orElse(null));
        return routes.routes().stream()
                .flatMap(route -> route.from().stream())
                .filter(from -> from.scheme().equals("reconcile"))
                .map(from -> new ResourceSelection(
                        resolve.apply(from.path()).replaceFirst("\\.$", ""),
                        from.parameter("name")
                                .map(option -> resolve.apply(option.value()))
                                .orElse(""),
                        from.parameter("overlay")
                                .map(option -> resolve.apply(option.value()))
                                .orElse("")));
    }
}

package dev.drover.routing.manual;

import static java.util.stream.Collectors.joining;

import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import java.util.Comparator;
import java.util.List;

/**
 * Formats the tables that {@code drover routes} prints: the routes, {@code hook:} endpoints and templates of a {@link
 * RouteSet}. Each route and template is marked as built in, added or replaced.
 */
public final class RouteListing {
    private RouteListing() {}

    public static String of(RouteSet routes) {
        List<List<String>> routeRows = routes.routes().stream()
                .sorted(Comparator.comparing(RouteElement::location))
                .map(route -> List.of(
                        route.id(),
                        routes.overrides(route) ? "replaced" : route.builtIn() ? "built-in" : "added",
                        route.location().toString()))
                .toList();
        List<List<String>> hooks = routes.hooks().stream()
                .map(hook -> List.of(
                        hook,
                        routes.consumersOf(hook).stream().map(RouteElement::id).collect(joining(", "))))
                .toList();
        List<List<String>> files = routes.nonRouteFiles().values().stream()
                .filter(file -> file.role() != SourceFile.Role.OTHER)
                .map(file -> List.of(
                        file.name(),
                        !routes.customFiles().contains(file)
                                ? "built-in"
                                : routes.base().nonRouteFiles().containsKey(file.name()) ? "replaced" : "added",
                        file.path()))
                .toList();
        return String.join(
                "\n\n",
                TextTable.of(List.of("ROUTE", "ORIGIN", "PLACE"), routeRows),
                TextTable.of(List.of("HOOK", "ROUTES"), hooks),
                TextTable.of(List.of("FILE", "ORIGIN", "PLACE"), files));
    }
}

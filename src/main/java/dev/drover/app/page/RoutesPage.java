package dev.drover.app.page;

import dev.drover.routing.live.RouteReloadStatus;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** This record is the content of the page {@code /routes}: a refused change, the custom routes, and the built-in routes. */
record RoutesPage(List<String> errors, List<String> warnings, List<Line> custom, List<Folder> builtIn) {
    /** This record describes one route. Its origin is "added" or "replaces a built-in route", or "" if it is built in. */
    record Line(String id, String href, String origin, String from, String place, String description) {}

    record Folder(String name, List<Line> lines) {}

    static RoutesPage of(RouteSet routes, RouteReloadStatus reload) {
        List<RouteElement> sorted = routes.routes().stream()
                .sorted(Comparator.comparing(RouteElement::location))
                .toList();
        Map<String, List<Line>> byFolder = sorted.stream()
                .filter(RouteElement::builtIn)
                .collect(Collectors.groupingBy(
                        route -> route.file().path().replaceFirst("/[^/]*$", ""),
                        TreeMap::new,
                        Collectors.mapping(route -> line(route, routes), Collectors.toList())));
        return new RoutesPage(
                reload.faults(),
                reload.warnings(),
                sorted.stream()
                        .filter(route -> !route.builtIn())
                        .map(route -> line(route, routes))
                        .toList(),
                byFolder.entrySet().stream()
                        .map(folder -> new Folder(folder.getKey(), folder.getValue()))
                        .toList());
    }

    static Line line(RouteElement route, RouteSet routes) {
        return new Line(
                route.id(),
                PageLink.addressOfRoute(route.id()),
                route.builtIn() ? "" : routes.overrides(route) ? "replaces a built-in route" : "added",
                route.from().map(EndpointUri::target).orElse(""),
                route.location().toString(),
                route.description());
    }
}

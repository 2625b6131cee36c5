package dev.drover.app.page;

import dev.drover.routing.source.RouteSet;
import java.util.Optional;
import java.util.Set;

/** This record is the content of the page {@code /route}: one route's diagram and source. */
record RoutePage(RoutesPage.Line line, RouteDrawing drawing) {
    static Optional<RoutePage> of(RouteSet routes, String id) {
        return routes.route(id)
                .map(route -> new RoutePage(
                        RoutesPage.line(route, routes),
                        RouteDrawing.of(
                                route,
                                /* branchLines= */ Set.of(),
                                /* decidingLine= */ 0,
                                target -> routes.consumersOf(target).stream()
                                        .findFirst()
                                        .map(called -> PageLink.addressOfRoute(called.id())))));
    }
}

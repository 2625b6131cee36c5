package dev.drover.library;

import dev.drover.component.model.DroverException;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.routing.LeaderWorkRules;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteDefinitionHelper;

/**
 * Gives the application's routes what the operator gives its own: the {@link LeaderWorkRules}, the error handlers of a
 * reconcile, and the built-in routes that they call. It changes nothing until a route starts from a scheme of Drover's.
 */
final class RoutePreparer {
    private static final List<String> RECONCILE_SCHEMES = List.of("reconcile", "hook");
    private static final List<String> CONSUMER_SCHEMES = List.of("reconcile", "hook", "outbox", "leader");

    private final CamelContext camel;
    private final RouteLinks links;
    private final LibraryComponents components;
    private final BuiltInRoutes builtIn;

    private final Set<RouteDefinition> builtWithoutRules = Collections.newSetFromMap(new WeakHashMap<>());
    private final Set<RouteDefinition> prepared = Collections.newSetFromMap(new WeakHashMap<>());
    private boolean rulesInstalled;

    RoutePreparer(CamelContext camel, LibraryComponents components, BuiltInRoutes builtIn) {
        this.camel = camel;
        this.links = new RouteLinks(camel);
        this.components = components;
        this.builtIn = builtIn;
    }

    synchronized void beforeBuilding(RouteDefinition route) {
        // All routes count, and not only this one, which a route that is built later may call.
        Set<RouteDefinition> leaderRoutes = reachableFrom(CONSUMER_SCHEMES);
        if (!rulesInstalled && leaderRoutes.isEmpty()) {
            builtWithoutRules.add(route);
            return;
        }
        if (!rulesInstalled) {
            LeaderWorkRules.install(camel, components.guard());
            rulesInstalled = true;
        }
        builtWithoutRules.remove(route);
        if (!leaderRoutes.contains(route)) {
            return;
        }
        leaderRoutes.forEach(this::requireGuarded);
        if (prepared.add(route)) {
            if (!builtIn.contains(route)) {
                LeaderWorkRules.locateFailures(route);
            }
            if (reachableFrom(RECONCILE_SCHEMES).contains(route)) {
                addErrorHandlers(route);
                LeaderWorkRules.reportBreakerFailures(route);
            }
        }
    }

    /**
     * Adds the built-in routes that a route calls. That must wait until the route is built, because building another
     * route makes Camel forget the parameters of a route template.
     */
    synchronized void afterBuilding(RouteDefinition route) {
        if (!prepared.contains(route)) {
            return;
        }
        if (links.startsFrom(route, "reconcile")) {
            // Stored messages must be delivered or reported even if no route names the outbox any more.
            camel.getComponent("outbox");
        }
        for (String call : links.calls(route)) {
            boolean calledByDrover = builtIn.contains(route)
                    || call.equals(ReconcileComponent.BEFORE)
                    || call.equals(ReconcileComponent.AFTER);
            builtIn.addConsumerOf(call, calledByDrover);
        }
    }

    private Set<RouteDefinition> reachableFrom(List<String> schemes) {
        return links.reachableFrom(schemes.stream().filter(components::provides).toList());
    }

    private void requireGuarded(RouteDefinition route) {
        if (builtWithoutRules.contains(route)) {
            throw new DroverException(
                    ("The route %s was built before the first route that starts from one of Drover's schemes, so a suspend"
                                    + " would not hold its side effects back. Add the two routes together.")
                            .formatted(route.getRouteId()));
        }
    }

    /**
     * Puts the handlers after the route's own and before the application's global ones. Of two handlers for the same
     * exception Camel takes the first, and a global handler that hid a failure would make the resource Ready.
     */
    private void addErrorHandlers(RouteDefinition route) {
        int position = (int) route.getOutputs().stream()
                .takeWhile(step -> step instanceof OnExceptionDefinition handler && handler.isRouteScoped())
                .count();
        route.getOutputs().addAll(position, builtIn.newErrorHandlers());
        RouteDefinitionHelper.initParent(route);
        RouteDefinitionHelper.forceAssignIds(camel, route);
    }
}

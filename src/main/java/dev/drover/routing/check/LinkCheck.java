package dev.drover.routing.check;

import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SpellingSuggestions;
import dev.drover.routing.source.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks how routes connect. Each {@code direct:} endpoint and each {@code hook:} endpoint that a custom route uses
 * needs both a route that calls it and a route that starts from it. No two routes may start from the same {@code
 * direct:} or {@code reconcile:} endpoint.
 */
final class LinkCheck {

    private static final Set<String> COMPUTING_STEPS =
            Set.of("recipientList", "routingSlip", "dynamicRouter", "enrich");

    /**
     * A custom route that replaces a built-in {@code reconcile:} route must set these options if the built-in route
     * does. Leaving one out would silently delete data, block the deletion of a namespace, or change webhooks.
     */
    private static final Set<String> OPTIONS_TO_REPEAT = Set.of("deletionPolicy", "runWhenRetained", "afterRun");

    private final RouteSet routes;
    private final Supplier<RouteSet> disabledRoutes;
    private final List<EndpointUri> calls;
    private final List<Diagnostic> errors = new ArrayList<>();

    LinkCheck(RouteSet routes, Supplier<RouteSet> disabledRoutes) {
        this.disabledRoutes = disabledRoutes;
        this.routes = routes;
        this.calls = routes.elements().stream()
                .flatMap(element -> element.calls().stream())
                .toList();
    }

    List<Diagnostic> check() {
        Set<String> directEndpoints = fromEndpoints(routes)
                .filter(target -> target.startsWith("direct:") || target.startsWith("outbox:"))
                .collect(Collectors.toSet());
        calls.stream()
                .filter(call -> call.scheme().matches("direct|outbox")
                        && !call.dynamic()
                        && !directEndpoints.contains(call.target()))
                .forEach(call -> errors.add(call.location()
                        .error(
                                "No route starts from %s. %s",
                                call.target(), SpellingSuggestions.hint(call.target(), directEndpoints))));
        Set<String> hooks = routes.hooks();
        for (RouteElement route : routes.routes()) {
            route.from()
                    .filter(from -> !route.builtIn() && !from.dynamic())
                    .ifPresent(from -> checkStart(route, from, hooks));
        }
        checkRest();
        return errors;
    }

    private void checkStart(RouteElement route, EndpointUri from, Set<String> hooks) {
        if (from.scheme().equals("hook")) {
            // A route on a misspelt hook would never run. If the route was meant to ask for an approval, every change
            // would go ahead without one.
            if (!hooks.contains(from.target())) {
                errors.add(from.location()
                        .error("No route calls %s. %s", from.target(), SpellingSuggestions.hint(from.target(), hooks)));
            }
        } else if (from.scheme().matches("direct|outbox|reconcile")) {
            conflictingRoute(route, from)
                    .ifPresentOrElse(
                            conflicting -> errors.add(from.location()
                                    .error(
                                            "Route %s starts from %s too. %s",
                                            conflicting.id(),
                                            from.target(),
                                            conflicting.builtIn()
                                                    ? "To replace that route, take its id."
                                                    : "Keep one.")),
                            () -> checkCalled(route, from));
        }
        routes.base()
                .route(route.id())
                .flatMap(RouteElement::from)
                .ifPresent(builtInFrom -> checkReplaced(from, builtInFrom));
    }

    private void checkReplaced(EndpointUri from, EndpointUri builtInFrom) {
        if (List.of(ReconcileComponent.BEFORE, ReconcileComponent.AFTER).contains(builtInFrom.target())
                && routes.consumersOf(builtInFrom.target()).isEmpty()) {
            errors.add(from.location()
                    .error("Every reconcile calls %s, so a route must start from it.", builtInFrom.target()));
        }
        builtInFrom.parameters().stream()
                .filter(option -> OPTIONS_TO_REPEAT.contains(option.name())
                        && from.parameter(option.name()).isEmpty())
                .forEach(option -> errors.add(from.location()
                        .error(
                                "The built-in route has the option %s=%s. Add it, with that value or your own.",
                                option.name(), option.value())));
    }

    /**
     * Returns another route that starts from the same endpoint. Two routes may reconcile the same kind only if their
     * {@code name} options select different objects.
     */
    private Optional<RouteElement> conflictingRoute(RouteElement route, EndpointUri from) {
        Function<EndpointUri, Optional<String>> name =
                uri -> uri.parameter("name").map(EndpointUri.Parameter::value);
        return routes.consumersOf(from.target()).stream()
                .filter(other -> !other.id().equals(route.id()))
                .filter(other -> other.from().flatMap(name).isEmpty()
                        || name.apply(from).isEmpty()
                        || other.from().flatMap(name).equals(name.apply(from)))
                .findFirst();
    }

    /**
     * Reports a custom route that nothing calls. Such a route was probably written to replace a built-in route, and
     * either its id is misspelt or a later version of Drover has dropped the built-in route. In both cases the custom
     * route would silently have no effect.
     */
    private void checkCalled(RouteElement route, EndpointUri from) {
        if (route.isEntry() || routes.overrides(route) || isNamedByAnother(route, from.target())) {
            return;
        }
        if (disabledRoutes.get().route(route.id()).isPresent()) {
            errors.add(route.location().warning("Route %s replaces a route of a capability that is off.", route.id()));
            return;
        }
        if (mayBeComputed(from.target())) {
            errors.add(from.location().warning("No route names %s.", from.target()));
            return;
        }
        List<String> builtIn =
                routes.base().routes().stream().map(RouteElement::id).toList();
        errors.add(route.location()
                .error(
                        "Route %s replaces no built-in route, and no route calls it. %sIf it replaced a route of an earlier Drover, CHANGELOG.md names its successor.",
                        route.id(),
                        SpellingSuggestions.nearest(route.id(), builtIn)
                                .map("Did you mean %s? "::formatted)
                                .orElse("")));
    }

    /**
     * Returns whether another element mentions the endpoint. Any text counts, because an error handler's option or an
     * expression can also name an endpoint.
     */
    private boolean isNamedByAnother(RouteElement route, String target) {
        // Matches direct:NAME and direct://NAME, but not a longer name that starts with NAME.
        Pattern name =
                Pattern.compile("direct:(//)?" + Pattern.quote(target.replaceFirst("direct:", "")) + "(?![-\\w])");
        return routes.elements().stream()
                .filter(other -> !other.equals(route))
                .anyMatch(other -> other.calls().stream()
                                .anyMatch(call -> call.target().equals(target))
                        || other.item()
                                .all()
                                .anyMatch(node -> name.matcher(node.text()).find()));
    }

    /** Returns whether a step in the custom files computes an endpoint that could be this target. */
    private boolean mayBeComputed(String target) {
        return routes.elements().stream()
                .filter(element -> !element.builtIn())
                .anyMatch(element -> element.item().all().map(YamlNode::key).anyMatch(COMPUTING_STEPS::contains)
                        || element.calls().stream().anyMatch(call -> call.mayLeadTo(target)));
    }

    /**
     * Checks that each REST verb has an id that no route uses, because Camel turns each verb into a route with that id.
     */
    private void checkRest() {
        Set<String> ids = routes.routes().stream().map(RouteElement::id).collect(Collectors.toCollection(HashSet::new));
        routes.elements(RouteElement.Kind.REST).stream()
                .flatMap(rest -> rest.body().fields().stream())
                .flatMap(verbs -> verbs.items().stream())
                .filter(verb -> verb.get("to").isPresent())
                .forEach(verb -> {
                    if (verb.text("id").isEmpty()) {
                        errors.add(verb.location().error("This REST path needs an id."));
                    } else if (!ids.add(verb.text("id"))) {
                        errors.add(routes.route(verb.text("id"))
                                .map(RouteElement::location)
                                .orElse(verb.location())
                                .error(
                                        "%s is the id of a REST path. To change one, replace the route that it hands over to.",
                                        verb.text("id")));
                    }
                });
    }

    private static Stream<String> fromEndpoints(RouteSet routes) {
        return routes.routes().stream().flatMap(route -> route.from().stream()).map(EndpointUri::target);
    }
}

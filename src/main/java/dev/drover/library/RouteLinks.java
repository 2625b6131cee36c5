package dev.drover.library;

import static java.util.Objects.requireNonNullElse;

import dev.drover.engine.reconcile.ReconcileComponent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Reads from route definitions which endpoints they start from and call. A URI is given without its options. */
record RouteLinks(CamelContext camel) {
    List<RouteDefinition> routes() {
        return List.copyOf(
                camel.getCamelContextExtension().getContextPlugin(Model.class).getRouteDefinitions());
    }

    String from(RouteDefinition route) {
        return target(route.getInput().getEndpointUri());
    }

    boolean startsFrom(RouteDefinition route, String scheme) {
        return from(route).startsWith(scheme + ":");
    }

    /** Returns the endpoints that a route names, and for a kind's route those that the reconcile calls around it. */
    Set<String> calls(RouteDefinition route) {
        Set<String> calls = calls(route.getOutputs());
        if (startsFrom(route, "reconcile")) {
            calls.addAll(List.of(ReconcileComponent.BEFORE, ReconcileComponent.AFTER));
        }
        return calls;
    }

    Set<String> calls(List<ProcessorDefinition<?>> steps) {
        Set<String> calls = new TreeSet<>();
        ProcessorDefinitionHelper.filterTypeInOutputs(steps, SendDefinition.class)
                .forEach(step -> calls.add(target(step.getEndpointUri())));
        ProcessorDefinitionHelper.filterTypeInOutputs(steps, ToDynamicDefinition.class)
                .forEach(step -> calls.add(target(step.getUri())));
        ProcessorDefinitionHelper.filterTypeInOutputs(steps, EnrichDefinition.class)
                .forEach(step -> calls.add(target(step.getExpression().getExpression())));
        return calls;
    }

    /** Returns the routes that start from one of the schemes, and all routes that those call by a fixed name. */
    Set<RouteDefinition> reachableFrom(List<String> schemes) {
        Map<String, List<RouteDefinition>> consumers = routes().stream().collect(Collectors.groupingBy(this::from));
        Deque<RouteDefinition> remaining = consumers.entrySet().stream()
                .filter(entry -> schemes.contains(StringHelper.before(entry.getKey(), ":", "")))
                .flatMap(entry -> entry.getValue().stream())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<RouteDefinition> reached = new LinkedHashSet<>();
        while (!remaining.isEmpty()) {
            RouteDefinition route = remaining.remove();
            if (reached.add(route)) {
                calls(route).forEach(call -> remaining.addAll(consumers.getOrDefault(call, List.of())));
            }
        }
        return reached;
    }

    /** Uses no regular expression, because every route's URI is read again for each route that is built. */
    private String target(@Nullable String uri) {
        String resolved = uri != null && uri.contains("{{") ? resolve(uri) : requireNonNullElse(uri, "");
        return StringHelper.before(resolved, "?", resolved).replace("://", ":");
    }

    private String resolve(String uri) {
        try {
            return requireNonNullElse(camel.resolvePropertyPlaceholders(uri), "");
        } catch (RuntimeException e) {
            // A route template's parameters can be resolved only while its own route is being built.
            return uri;
        }
    }
}

package dev.drover.engine.hook;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;

/** This class is the bean {@code hooks}, which tells a route which custom routes start from a capability's hooks. */
public final class HookRoutes {
    /**
     * Lists the routes on the hooks whose names contain a match of the regular expression, each as "ID (on HOOK)".
     * Returns "none" if there is no such route.
     */
    public String routesOn(Exchange exchange, String hookPattern) {
        Pattern name = Pattern.compile(hookPattern);
        String routes = exchange.getContext().getRoutes().stream()
                .flatMap(route -> route.getEndpoint() instanceof HookEndpoint hook
                                && name.matcher(hook.name()).find()
                        ? Stream.of("%s (on %s)".formatted(route.getRouteId(), hook.name()))
                        : Stream.empty())
                .sorted()
                .collect(joining(", "));
        return routes.isEmpty() ? "none" : routes;
    }

    /** Returns whether any route starts from a hook, which is given as {@code hook:NAME}. */
    public static boolean exist(CamelContext camel, String hook) {
        return camel.getRoutes().stream()
                .anyMatch(route ->
                        route.getEndpoint() instanceof HookEndpoint from && hook.equals("hook:" + from.name()));
    }
}

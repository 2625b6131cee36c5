package dev.drover.routing.dryrun;

import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.component.direct.DirectConsumer;
import org.jspecify.annotations.Nullable;

/**
 * This is Camel's {@code direct:}, but it builds a built-in route only when that route is first called. A test case
 * calls few of them, and building them all would take most of its time.
 */
final class OnDemandRoutes extends DirectComponent {
    private final Map<String, RouteElement> unbuiltByEndpoint = new ConcurrentHashMap<>();
    private final Consumer<RouteElement> build;

    OnDemandRoutes(Consumer<RouteElement> build) {
        this.build = build;
    }

    /** Puts off building an element if it is a built-in route that only a call can start. Returns whether it is one. */
    boolean defer(RouteElement element) {
        Optional<EndpointUri> from =
                element.from().filter(uri -> element.builtIn() && uri.scheme().equals("direct"));
        from.ifPresent(uri -> unbuiltByEndpoint.put(uri.target(), element));
        return from.isPresent();
    }

    void buildAll() {
        List.copyOf(unbuiltByEndpoint.keySet()).forEach(this::buildRouteOf);
    }

    @Override
    protected @Nullable DirectConsumer getConsumer(String uri, boolean block, long timeout)
            throws InterruptedException {
        buildRouteOf(uri.replace("://", ":"));
        return super.getConsumer(uri, block, timeout);
    }

    private void buildRouteOf(String endpoint) {
        Optional.ofNullable(unbuiltByEndpoint.remove(endpoint)).ifPresent(build);
    }
}

package dev.drover.routing.live;

import dev.drover.component.run.Gate;
import java.util.concurrent.RejectedExecutionException;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Route;
import org.apache.camel.StatefulService;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.RoutePolicy;
import org.apache.camel.spi.RoutePolicyFactory;
import org.apache.camel.support.RoutePolicySupport;
import org.jspecify.annotations.Nullable;

/** Has every request and message pass a gate at its entry route. Runs have a gate of their own. */
record MessageGate(Gate gate) implements RoutePolicyFactory {

    @Override
    public @Nullable RoutePolicy createRoutePolicy(CamelContext context, String routeId, NamedNode definition) {
        return ((RouteDefinition) definition).getInput().getEndpointUri().matches("(?s)(direct|hook|reconcile):.*")
                ? null
                : new Policy(gate, "a message in route " + routeId);
    }

    private static final class Policy extends RoutePolicySupport {

        private final Gate gate;
        private final String who;

        Policy(Gate gate, String who) {
            this.gate = gate;
            this.who = who;
        }

        /** A policy that counts as stopped is not told of the exchanges that end meanwhile. */
        @Override
        public boolean isRunAllowed() {
            return true;
        }

        @Override
        public void onExchangeBegin(Route route, Exchange exchange) {
            try {
                if (gate.enter(
                        who,
                        () -> !(route.getConsumer() instanceof StatefulService consumer)
                                || consumer.isStarted()
                                || consumer.isStarting())) {
                    exchange.setProperty(who, true);
                    return;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            // Failed, so that its broker delivers it again.
            exchange.setException(new RejectedExecutionException("Route " + route.getRouteId() + " is stopping."));
            exchange.setRouteStop(true);
        }

        @Override
        public void onExchangeDone(Route route, Exchange exchange) {
            if (exchange.removeProperty(who) != null) {
                gate.leave(who);
            }
        }
    }
}

package dev.drover.app.operator;

import dev.drover.component.kube.Cluster;
import dev.drover.component.model.Json;
import dev.drover.component.reconcile.ReconcileComponent;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the management port tells. */
@Configuration(proxyBeanMethods = false)
class Monitoring {
    private static final Duration WATCH_PATIENCE = Duration.ofMinutes(1);

    /** Part of {@code /livez}. */
    @Bean
    HealthIndicator watchesHealthIndicator(Cluster cluster) {
        return () -> {
            List<String> dead = cluster.deadWatches(WATCH_PATIENCE);
            return dead.isEmpty()
                    ? Health.up().build()
                    : Health.down().withDetail("dead", dead).build();
        };
    }

    /** Always up: a refused change leaves the last good routes at work, and a restart would not mend it. */
    @Bean
    HealthIndicator routesHealthIndicator(Routing routing) {
        return () -> Health.up().withDetails(Json.tree(routing.state())).build();
    }

    @Bean
    MeterBinder routeMeters(Routing routing, Cluster cluster) {
        return meters -> {
            Gauge.builder("drover.routes.faults", () -> routing.state().faults().size())
                    .description("Faults that keep the folder of routes from being in force")
                    .register(meters);
            FunctionCounter.builder(
                            "drover.routes.changes",
                            routing,
                            kept -> kept.state().applied())
                    .description("Changes to the folder of routes")
                    .tag("outcome", "applied")
                    .register(meters);
            FunctionCounter.builder(
                            "drover.routes.changes",
                            routing,
                            kept -> kept.state().refused())
                    .tag("outcome", "refused")
                    .register(meters);
            Gauge.builder("drover.watches", cluster::watchCount)
                    .description("Watches on Drover's own cluster")
                    .register(meters);
        };
    }

    @Bean
    ExplainEndpoint explainEndpoint(ReconcileComponent reconcile) {
        return new ExplainEndpoint(reconcile);
    }
}

package dev.drover.app.monitoring;

import dev.drover.app.http.HttpWiring;
import dev.drover.app.page.StatusSources;
import dev.drover.app.settings.LoadedSettings;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.engine.leader.Elections;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.engine.reconcile.ReconciledKind;
import dev.drover.engine.run.Leadership;
import dev.drover.routing.live.RouteReloadStatus;
import dev.drover.routing.source.RouteSet;
import dev.drover.settings.Settings;
import dev.drover.status.StatusIndex;
import io.micrometer.core.instrument.MeterRegistry;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.management.JMException;
import org.apache.camel.spi.CamelContextCustomizer;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Declares the health indicators, metrics, traces, MBeans and endpoints of the management port and of JMX. */
@Configuration(proxyBeanMethods = false)
@Import(HttpWiring.class)
public class MonitoringWiring {
    private static final Duration WATCH_DOWN_TIMEOUT = Duration.ofMinutes(1);

    /** Fails {@code /livez} when a watch has stayed down although the API server answers. */
    @Bean
    HealthIndicator watchesHealthIndicator(KubeCluster cluster) {
        return () -> {
            List<String> dead = cluster.deadWatches(WATCH_DOWN_TIMEOUT);
            return dead.isEmpty()
                    ? Health.up().build()
                    : Health.down().withDetail("dead", dead).build();
        };
    }

    /**
     * Reports the status of the last reload of the routes, and is always up. When Drover refuses a change to the route
     * files, the last good routes stay active, and a restart would not fix the files.
     */
    @Bean
    HealthIndicator routesHealthIndicator(Supplier<RouteReloadStatus> routes) {
        return () -> Health.up().withDetails(Json.tree(routes.get())).build();
    }

    /** Reports who leads each capability, and is always up, because a standby replica is healthy too. */
    @Bean
    HealthIndicator leadershipHealthIndicator(Elections elections) {
        List<Leadership> leaderships = new CopyOnWriteArrayList<>();
        elections.onEachElection(leaderships::add);
        return () -> Health.up()
                .withDetails(leaderships.stream()
                        .map(Leadership::role)
                        .collect(Collectors.toMap(Leadership.Role::capability, Json::tree)))
                .build();
    }

    @Bean
    DroverMetrics droverMetrics(
            ReconcileEngine engine,
            ReconcileComponent reconcile,
            Elections elections,
            Supplier<RouteReloadStatus> routes,
            LoadedSettings settings) {
        return new DroverMetrics(
                engine,
                reconcile,
                elections,
                routes,
                settings.enabled().stream()
                        .flatMap(capability -> capability.gauges().stream())
                        .toList());
    }

    @Bean
    CamelContextCustomizer routeMeters(MeterRegistry meters) {
        return camel -> camel.addRoutePolicyFactory(DroverMetrics.routeMetricsFactory(meters));
    }

    /**
     * Selects the Camel MBeans that the console shows. It also refuses to start if the management port is the API port,
     * because {@link LoopbackOnlyFilter} protects the console only on a port of its own.
     */
    @Bean
    CamelContextCustomizer consoleMBeanSelection(Environment environment) {
        if (ManagementPortType.get(environment) == ManagementPortType.SAME) {
            throw new DroverException(
                    "The settings management.server.port and server.port must differ. On a shared port, anyone who can reach the REST API could also reach the console.");
        }
        return CamelMBeanSelection::install;
    }

    @Bean
    @ConditionalOnExpression("!environment.getProperty('drover.traces.endpoint', '').isEmpty()")
    OpenTelemetryExporter traces(Settings settings, ReconcileComponent reconcile) {
        OpenTelemetryExporter traces = new OpenTelemetryExporter(settings.name(), settings.traces());
        reconcile.onReconcile(traces);
        return traces;
    }

    @Bean
    DroverMBeans mbeans(
            ReconcileEngine engine, ReconcileComponent reconcile, Elections elections, StatusSources sources)
            throws JMException {
        DroverMBeans mbeans = new DroverMBeans(engine, reconcile, sources.index());
        mbeans.addConsolePermissions();
        reconcile.onKind(mbeans::add);
        elections.onEachElection(mbeans::add);
        return mbeans;
    }

    @Bean
    @ConditionalOnExpression("environment.getProperty('drover.jmx.port', '0') != '0'")
    RemoteJmx remoteJmx(Settings settings, SslBundles bundles) {
        return new RemoteJmx(settings.jmx(), bundles);
    }

    @Bean
    ExplainEndpoint explainEndpoint(StatusSources sources) {
        return new ExplainEndpoint(sources);
    }

    @Bean
    StatusSources statusSources(
            ReconcileComponent reconcile, Supplier<RouteSet> routes, Supplier<RouteReloadStatus> reload) {
        // The component has no context until Camel starts.
        Supplier<List<ReconciledKind>> kinds = () -> Optional.ofNullable(reconcile.getCamelContext())
                .map(ReconciledKind::allOf)
                .orElse(List.of());
        return new StatusSources(new StatusIndex(kinds), kinds, reconcile, routes, reload);
    }

    @Bean
    @ConditionalOnExpression("environment.getProperty('drover.metrics.not-ready', '0') != '0'")
    NotReadyMetric notReadyMetric(StatusSources sources, Settings settings, PrometheusRegistry prometheus) {
        NotReadyMetric metric =
                new NotReadyMetric(sources.index(), settings.metrics().notReady());
        prometheus.register(metric);
        return metric;
    }
}

package dev.drover.app.operator;

import static java.util.Objects.requireNonNullElse;

import dev.drover.app.monitoring.MonitoringWiring;
import dev.drover.app.settings.CamelKMounts;
import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.remote.RemoteClusterPool;
import dev.drover.engine.leader.Elections;
import dev.drover.engine.leader.LeaderCandidate;
import dev.drover.engine.leader.LeaderComponent;
import dev.drover.engine.reconcile.FormerUids;
import dev.drover.engine.reconcile.Installation;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.live.RouteReloadStatus;
import dev.drover.routing.live.RouteSecrets;
import dev.drover.routing.source.RouteSet;
import dev.drover.settings.Settings;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Declares the operator as a Spring application. The cluster comes from {@link KubeWiring}. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({AwsWiring.class, MonitoringWiring.class})
public class OperatorApplication {
    @Bean
    LoadedSettings loadedSettings(Environment environment) {
        return new LoadedSettings(environment);
    }

    @Bean
    Settings settings(LoadedSettings loadedSettings) {
        return loadedSettings.settings();
    }

    @Bean
    DroverRouteEnvironment routeEnvironment(LoadedSettings loadedSettings) {
        return new DroverRouteEnvironment(loadedSettings);
    }

    @Bean
    OperatorNamespace operatorNamespace(KubernetesClient client, Settings settings) {
        return new OperatorNamespace(
                settings.namespace().isEmpty()
                        ? requireNonNullElse(client.getNamespace(), "default")
                        : settings.namespace());
    }

    /** Declares the connections to target clusters, which are the other clusters that routes work on. */
    @Bean
    RemoteClusterPool remotes(KubeCluster cluster, DroverRouteEnvironment environment) {
        return environment.remotes(cluster);
    }

    @Bean
    RouteSecrets routeSecrets(KubeCluster cluster, OperatorNamespace operatorNamespace, Environment environment) {
        RouteSecrets secrets = new RouteSecrets(cluster, operatorNamespace.namespace());
        secrets.addToRedactor(CamelKMounts.secretValues(environment));
        LogSecretMasking.install(secrets::redactor);
        return secrets;
    }

    @Bean
    Elections elections(KubeCluster cluster, Settings settings, OperatorNamespace operatorNamespace) {
        return new Elections(
                cluster,
                new LeaderCandidate(
                        settings.name(),
                        operatorNamespace.namespace(),
                        settings.shard(),
                        settings.leader().identityOrNew(),
                        settings.leader().lease()));
    }

    @Bean
    ReconcileEngine engine(
            KubeCluster cluster,
            Elections elections,
            DroverRouteEnvironment environment,
            RouteSecrets secrets,
            Settings settings,
            OperatorNamespace operatorNamespace,
            ObjectProvider<OperationGuard.Interceptor> interceptors) {
        // In production there is no interceptor. Only the sweep, a test harness, declares one, to inject faults into
        // the calls that routes make.
        OperationGuard guard = new OperationGuard(interceptors.stream().toArray(OperationGuard.Interceptor[]::new));
        FormerUids formerUids = new FormerUids(cluster, operatorNamespace.namespace());
        return ReconcileEngine.of(
                        cluster,
                        guard,
                        type -> elections.of(environment.capabilityOf(type)),
                        secrets::redactor,
                        environment.identities(cluster, formerUids))
                .withInstallation(new Installation(operatorNamespace.namespace(), settings.name(), formerUids));
    }

    @Bean
    ReconcileComponent reconcile(ReconcileEngine engine) {
        return new ReconcileComponent(engine);
    }

    @Bean
    LeaderComponent leader(DroverRouteEnvironment environment, Elections elections) {
        return new LeaderComponent(environment.capabilities(), elections::of);
    }

    @Bean
    ReadinessFilter readinessFilter(ApplicationAvailability availability) {
        return new ReadinessFilter(availability);
    }

    @Bean
    CamelWiring camelWiring(
            LoadedSettings loadedSettings,
            DroverRouteEnvironment environment,
            ReconcileEngine engine,
            RemoteClusterPool remotes,
            RouteSecrets secrets,
            OperatorNamespace operatorNamespace,
            Elections elections) {
        return new CamelWiring(loadedSettings, environment, engine, remotes, secrets, operatorNamespace, elections);
    }

    @Bean
    Supplier<RouteReloadStatus> routeState(CamelWiring camelWiring) {
        return camelWiring::state;
    }

    @Bean
    Supplier<RouteSet> activeRoutes(CamelWiring camelWiring) {
        return camelWiring::activeRoutes;
    }
}

package dev.drover.app.operator;

import static java.util.Objects.requireNonNullElse;

import dev.drover.app.parts.KubeConnection;
import dev.drover.app.parts.StandardKit;
import dev.drover.app.settings.Configured;
import dev.drover.app.settings.Settings;
import dev.drover.component.deferred.DeferredComponent;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.CrdInstaller;
import dev.drover.component.kube.Remotes;
import dev.drover.component.model.KubeObject;
import dev.drover.component.reconcile.Engine;
import dev.drover.component.reconcile.ReconcileComponent;
import dev.drover.component.run.Guard;
import dev.drover.routing.live.RouteSecrets;
import io.fabric8.kubernetes.client.KubernetesClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** The operator, as a Spring application. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({AwsWiring.class, Monitoring.class})
public class Operator {
    private static final Logger LOG = LoggerFactory.getLogger(Operator.class);

    @Bean
    Configured configured(Environment environment) {
        return new Configured(environment);
    }

    @Bean
    Settings settings(Configured configured) {
        return configured.settings();
    }

    @Bean
    StandardKit kit(Configured configured) {
        return new StandardKit(configured);
    }

    /** The stock {@code kubernetes-*} components pick this up too. It takes the settings so that those fail first. */
    @Bean
    KubernetesClient kubernetesClient(Settings settings) {
        return KubeConnection.open();
    }

    @Bean
    Home home(KubernetesClient client, Settings settings) {
        return new Home(
                settings.namespace().isEmpty()
                        ? requireNonNullElse(client.getNamespace(), "default")
                        : settings.namespace());
    }

    @Bean
    Cluster cluster(KubernetesClient client, Settings settings, StandardKit kit) throws InterruptedException {
        Cluster cluster = new Cluster(client, settings.namespaces());
        LOG.info("Connected to Kubernetes {} at {}", cluster.version(), client.getMasterUrl());
        if (settings.crds().install()) {
            for (KubeObject crd : kit.crds()) {
                new CrdInstaller(cluster).install(crd);
            }
        }
        return cluster;
    }

    @Bean
    Remotes remotes(Cluster cluster, StandardKit kit) {
        return kit.remotes(cluster);
    }

    @Bean
    RouteSecrets routeSecrets(Cluster cluster, Home home) {
        RouteSecrets secrets = new RouteSecrets(cluster, home.namespace());
        MaskedLog.install(secrets::masked);
        return secrets;
    }

    @Bean
    Engine engine(Cluster cluster, RouteSecrets secrets) {
        return Engine.of(cluster, new Guard(), secrets::masked);
    }

    @Bean
    ReconcileComponent reconcile(Engine engine) {
        return new ReconcileComponent(engine);
    }

    @Bean
    DeferredComponent deferred() {
        return new DeferredComponent();
    }

    @Bean
    ApiBodies apiBodies() {
        return new ApiBodies();
    }

    @Bean
    Routing routing(
            Configured configured, StandardKit kit, Engine engine, Remotes remotes, RouteSecrets secrets, Home home) {
        return new Routing(configured, kit, engine, remotes, secrets, home);
    }
}

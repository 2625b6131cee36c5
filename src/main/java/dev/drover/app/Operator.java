package dev.drover.app;

import dev.drover.addons.AddonPolicy;
import dev.drover.addons.Addons;
import dev.drover.component.api.ApiComponent;
import dev.drover.component.deferred.DeferredComponent;
import dev.drover.component.egress.EgressGuard;
import dev.drover.component.helm.HelmComponent;
import dev.drover.component.helm.HelmSettings;
import dev.drover.component.helm.Releases;
import dev.drover.component.hook.HookComponent;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.CrdInstaller;
import dev.drover.component.kube.KubeComponent;
import dev.drover.component.kube.Remotes;
import dev.drover.component.model.Backoff;
import dev.drover.component.model.KubeObject;
import dev.drover.component.reconcile.ReconcileComponent;
import dev.drover.component.run.Guard;
import dev.drover.component.webhook.WebhookComponent;
import dev.drover.component.webhook.model.Webhooks;
import dev.drover.routing.RouteLoader;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;

/** Wires the components and beans. A bean's name is its scheme or its {@code ref} in routes, and so is public. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableConfigurationProperties(Settings.class)
@Import({StacksWiring.class, ClustersWiring.class, ApplicationsWiring.class})
class Operator {
    private static final Logger LOG = LoggerFactory.getLogger(Operator.class);
    private static final Duration WATCH_PATIENCE = Duration.ofMinutes(1);
    private static final Duration MAX_RETRY_DELAY = Duration.ofMinutes(5);

    /** The stock {@code kubernetes-*} components pick this up too. It takes the settings so that those fail first. */
    @Bean
    KubernetesClient kubernetesClient(Settings settings) {
        return KubeConnection.open();
    }

    @Bean
    Cluster cluster(KubernetesClient client, Settings settings) throws IOException, InterruptedException {
        Cluster cluster = new Cluster(client, settings.namespaces());
        LOG.info("Connected to Kubernetes {} at {}", cluster.version(), client.getMasterUrl());
        if (settings.crds().install()) {
            for (Capability capability : settings.enabled()) {
                for (KubeObject crd : capability.crds()) {
                    new CrdInstaller(cluster).install(crd);
                }
            }
        }
        return cluster;
    }

    @Bean
    Guard guard() {
        return new Guard();
    }

    @Bean
    ReconcileComponent reconcile(Cluster cluster, Guard guard) {
        return new ReconcileComponent(cluster, guard);
    }

    @Bean
    EgressGuard egressGuard(Settings settings) {
        return new EgressGuard(settings.egress().allow());
    }

    @Bean
    Remotes remotes(Cluster cluster, EgressGuard egress, Settings settings) {
        return new Remotes(cluster, egress, settings.applications().probeInterval());
    }

    @Bean
    KubeComponent kube(Cluster cluster, Remotes remotes, Guard guard) {
        return new KubeComponent(cluster, remotes, guard);
    }

    @Bean
    WebhookComponent webhook(EgressGuard egress, Guard guard, Settings settings) {
        return new WebhookComponent(egress, settings.webhooks().timeout(), guard);
    }

    @Bean
    Webhooks webhooks(Settings settings) {
        return new Webhooks(settings.webhooks().deletionPatience());
    }

    @Bean
    ApiComponent api(Guard guard) {
        return new ApiComponent(guard);
    }

    @Bean
    ApiBodies apiBodies() {
        return new ApiBodies();
    }

    @Bean
    DeferredComponent deferred() {
        return new DeferredComponent();
    }

    @Bean
    HookComponent hook(Guard guard, Settings settings) {
        return new HookComponent(guard, settings.hooks().timeout());
    }

    @Bean
    @Lazy
    Releases releases(Cluster cluster, Settings settings) throws InterruptedException {
        Settings.Helm helm = settings.helm();
        return new Releases(
                cluster,
                new HelmSettings(
                        helm.program(),
                        settings.addons().chartFolder(),
                        helm.concurrency(),
                        helm.maxProcesses(),
                        helm.history()));
    }

    @Bean
    HelmComponent helm(ObjectProvider<Releases> releases, Guard guard) {
        return new HelmComponent(releases::getObject, guard);
    }

    @Bean
    Addons addons(Settings settings) {
        Settings.AddonSettings addons = settings.addons();
        return new Addons(new AddonPolicy(
                addons.clusterName(),
                settings.namespaces(),
                addons.attempts(),
                new Backoff(addons.retryDelay(), MAX_RETRY_DELAY),
                settings.helm().timeout()));
    }

    @Bean
    CamelContextConfiguration routes(Settings settings) {
        List<String> folders = Stream.concat(
                        Stream.of("common"), settings.enabled().stream().map(Capability::folder))
                .toList();
        return new CamelContextConfiguration() {
            @Override
            public void beforeApplicationStart(CamelContext context) {
                settings.forRoutes().forEach(context.getPropertiesComponent()::addOverrideProperty);
                new RouteLoader(context).load(folders, settings.routes().folder());
            }

            @Override
            public void afterApplicationStart(CamelContext context) {
                LOG.info(
                        "Drover is running, as cluster \"{}\", with capabilities {}",
                        settings.clusterName(),
                        settings.enabled().stream().map(Capability::folder).toList());
            }
        };
    }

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
}

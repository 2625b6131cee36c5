package dev.drover.app.operator;

import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.app.wiring.KubeClientFactory;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.crd.CrdInstaller;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.reconcile.ShardAssignment;
import dev.drover.settings.Settings;
import io.fabric8.kubernetes.client.KubernetesClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Connects to the cluster that the operator runs against, and installs or checks the CRDs there. */
@Configuration(proxyBeanMethods = false)
public class KubeWiring {
    private static final Logger LOG = LoggerFactory.getLogger(KubeWiring.class);

    /**
     * Opens the client, which Camel's own {@code kubernetes-*} components use too. The unused parameter makes Spring
     * validate the settings first, so that a bad setting is reported before a bad connection.
     */
    @Bean
    KubernetesClient kubernetesClient(Settings settings) {
        return KubeClientFactory.open();
    }

    @Bean
    KubeCluster cluster(KubernetesClient client, Settings settings, DroverRouteEnvironment environment)
            throws InterruptedException {
        KubeCluster cluster =
                new KubeCluster(client, settings.namespaces(), ShardAssignment.ofOtherShards(settings.shard()));
        LOG.info("Connected to Kubernetes {} at {}", cluster.version(), client.getMasterUrl());
        CrdInstaller installer = new CrdInstaller(cluster);
        for (KubeObject crd : environment.crds()) {
            if (settings.crds().install()) {
                installer.install(crd);
            } else {
                installer.requireCurrent(crd);
            }
        }
        return cluster;
    }
}

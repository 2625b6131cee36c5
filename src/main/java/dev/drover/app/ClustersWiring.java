package dev.drover.app;

import dev.drover.clusters.ClusterApi;
import dev.drover.clusters.ClusterPolicy;
import dev.drover.clusters.Clusters;
import dev.drover.routing.Templates;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The beans of the clusters capability. */
@Configuration(proxyBeanMethods = false)
class ClustersWiring {
    private static final String FOLDER = Capability.CLUSTERS.folder();

    @Bean
    ClusterPolicy clusterPolicy(Settings all) {
        Settings.ClusterSettings settings = all.clusters();
        return new ClusterPolicy(
                settings.image(), settings.callbackUrl(), settings.timeout(), all.teardownPatience(), all.namespaces());
    }

    @Bean
    Clusters clusters(ClusterPolicy policy, Settings settings) throws IOException {
        return new Clusters(
                policy,
                Templates.read(FOLDER, Clusters.JOB_TEMPLATE, settings.routes().folder()));
    }

    @Bean
    ClusterApi clusterApi(ClusterPolicy policy) throws IOException {
        return new ClusterApi(policy, Templates.builtIn(FOLDER, "openapi.yaml"));
    }
}

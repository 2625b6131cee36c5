package dev.drover.app.operator;

import dev.drover.app.parts.StandardKit;
import dev.drover.component.cloudformation.AwsClients;
import dev.drover.component.cloudformation.AwsSettings;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.Scratch;
import dev.drover.component.kube.Wire;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;

/**
 * Starts the operator on a cluster in memory and stops it again, so that the JVM can archive the classes that a start
 * loads. An image is built where there is no cluster. It listens on free loopback ports and connects nowhere.
 */
@Configuration(proxyBeanMethods = false)
public class Priming {
    /** What a real cluster would have made the operator load. */
    private static final String UNTOUCHED = "classpath*:io/fabric8/kubernetes/client/**/*.class";

    /** Returns when it is done. */
    public static void run() throws IOException {
        SpringApplication.run(new Class<?>[] {Priming.class, Operator.class}, new String[] {
                    "--server.address=127.0.0.1",
                    "--server.port=0",
                    "--management.server.address=127.0.0.1",
                    "--management.server.port=0",
                    "--drover.capabilities=addons,clusters,applications,etcd"
                })
                .close();
        // With stacks on, it would go on to ask AWS for its queue.
        new AwsClients(new AwsSettings("us-east-1", "", List::of, "", "", "", "", 1)).close();
        for (Resource file : new PathMatchingResourcePatternResolver().getResources(UNTOUCHED)) {
            String path = file.getURL().toString().replaceFirst(".*!/", "");
            var unused = ClassUtils.isPresent(
                    ClassUtils.convertResourcePathToClassName(path.replaceFirst("\\.class$", "")), null);
        }
    }

    @Bean
    KubernetesClient kubernetesClient() {
        return new KubernetesClientBuilder()
                .withKubernetesSerialization(new Wire())
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl("https://cluster.invalid")
                        .build())
                .build();
    }

    @Bean
    Cluster cluster(StandardKit kit) {
        return Scratch.of(kit.crds(), Instant.now()).cluster(List.of());
    }
}

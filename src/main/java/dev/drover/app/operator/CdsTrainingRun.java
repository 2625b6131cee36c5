package dev.drover.app.operator;

import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.component.cloudformation.AwsClients;
import dev.drover.component.cloudformation.AwsSettings;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;

/**
 * Starts the operator against an in-memory cluster and stops it again, so that the JVM can write the classes that a
 * start loads to an archive: an AOT cache, or before Java 25 a class data sharing (CDS) archive. The cluster is in
 * memory because an image is built where no real cluster exists. The training run listens on free loopback ports and
 * makes no outgoing connection.
 */
@Configuration(proxyBeanMethods = false)
public class CdsTrainingRun {
    private static final String CLIENT_CLASSES = "classpath*:io/fabric8/kubernetes/client/*http/*.class";
    private static final List<String> HTTPS_PACKAGES = List.of("java.net.http", "java.base/sun/security/ssl");
    private static final String KUBECONFIG = """
            apiVersion: v1
            kind: Config
            clusters: [{name: none, cluster: {server: "https://cluster.invalid"}}]
            contexts: [{name: none, context: {cluster: none}}]
            current-context: none
            """;

    /** Performs the training run, and returns when the operator has stopped again. */
    public static void main(String[] unused) throws IOException {
        SpringApplication.run(new Class<?>[] {CdsTrainingRun.class, OperatorApplication.class}, new String[] {
                    "--server.address=127.0.0.1",
                    "--server.port=0",
                    "--management.server.address=127.0.0.1",
                    "--management.server.port=0",
                    "--drover.capabilities=releases,addons,clusters,applications,etcd"
                })
                .close();
        // The stacks capability is left out above, because it would ask AWS for its SQS queue. Creating its clients
        // here loads their classes without a connection. The settings are dummies.
        new AwsClients(new AwsSettings("us-east-1", "", List::of, "", "", "", "", 1)).close();
        loadClient();
    }

    /** Loads the Kubernetes client and HTTPS classes that a start against a real cluster would have loaded. */
    private static void loadClient() throws IOException {
        for (Resource file : new PathMatchingResourcePatternResolver().getResources(CLIENT_CLASSES)) {
            // Keep only the path inside the jar, which follows "!/".
            load(file.getURL().toString().replaceFirst(".*!/", ""));
        }
        Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
        for (String folder : HTTPS_PACKAGES) {
            try (Stream<Path> files = Files.walk(modules.resolve(folder))) {
                // Each path is /modules/MODULE/PACKAGE/NAME.class, of which load takes PACKAGE/NAME.class.
                files.map(Path::toString)
                        .filter(file -> file.endsWith(".class") && !file.endsWith("/module-info.class"))
                        .forEach(file -> load(file.replaceFirst("/modules/[^/]+/", "")));
            }
        }
    }

    /**
     * Loads the class in a file such as {@code java/net/http/HttpClient.class}, and ignores a class that cannot load.
     */
    private static void load(String file) {
        var unused = ClassUtils.isPresent(
                ClassUtils.convertResourcePathToClassName(file.replaceFirst("\\.class$", "")), /* classLoader= */ null);
    }

    @Bean
    KubernetesClient kubernetesClient() {
        return new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(KUBECONFIG))
                .build();
    }

    @Bean
    KubeCluster cluster(DroverRouteEnvironment environment) {
        return InMemoryCluster.of(environment.crds(), InstantSource.system()).cluster(List.of());
    }
}

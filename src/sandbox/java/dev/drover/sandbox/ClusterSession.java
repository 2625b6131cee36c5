package dev.drover.sandbox;

import dev.drover.component.model.connection.Kubeconfig;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs kubectl, Helm and Kubernetes clients against one cluster, as the user of one kubeconfig. */
public record ClusterSession(Workspace workspace, Path kubeconfig) {

    public String kubectl(Object... arguments) {
        return run(Tools.program("kubectl"), arguments);
    }

    public String helm(Object... arguments) {
        return run(Tools.program("helm"), arguments);
    }

    public String run(Object program, Object... arguments) {
        return workspace.run(
                environment(),
                Stream.concat(Stream.of(program), Stream.of(arguments))
                        .map(String::valueOf)
                        .toList());
    }

    public String token() {
        return Kubeconfig.parse(kubeconfigText()).user().text("token");
    }

    public String kubeconfigText() {
        return Workspace.io(() -> Files.readString(kubeconfig));
    }

    public Map<String, String> environment() {
        return Tools.environment(kubeconfig, workspace.folder());
    }

    /** Creates a client that is configured from this kubeconfig alone. The caller must close the client. */
    public KubernetesClient client() {
        Config config = Config.fromKubeconfig(kubeconfig.toFile());
        config.setRequestRetryBackoffLimit(0);
        config.setWatchReconnectInterval(100);
        // Over HTTP/2, the JDK's client fails any request beyond the server's limit on concurrent streams.
        config.setHttp2Disable(true);
        return new KubernetesClientBuilder().withConfig(config).build();
    }
}

package dev.drover.app.wiring;

import dev.drover.component.kube.remote.ClientKeyAlgorithm;
import dev.drover.component.model.DroverException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.File;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Creates the Kubernetes client. The client connects to the cluster that {@code KUBECONFIG} or {@code ~/.kube/config}
 * names, or else to the cluster in which the Pod runs.
 */
public final class KubeClientFactory {
    private KubeClientFactory() {}

    public static KubernetesClient open() {
        return open(Optional.empty());
    }

    /** Creates a client. A given kubeconfig file takes the place of all the default ways to find the cluster. */
    public static KubernetesClient open(Optional<Path> file) {
        // If the named file were missing, both the client and Helm would silently fall back on the Pod's own cluster.
        String named = file.map(Path::toString).orElseGet(() -> System.getenv().getOrDefault("KUBECONFIG", ""));
        if (!named.isEmpty()
                && Stream.of(named.split(File.pathSeparator)).noneMatch(name -> Files.isRegularFile(Path.of(name)))) {
            throw new DroverException(
                    "KUBECONFIG is %s, but there is no such file. Correct it, or unset it in a Pod.".formatted(named));
        }
        Config config;
        try {
            config = file.isPresent()
                    ? Config.fromKubeconfig(file.get().toFile())
                    : Config.autoConfigure(/* context= */ null);
        } catch (RuntimeException e) {
            // The parser's message is left out, because it quotes the file, which holds credentials.
            throw new DroverException("The kubeconfig cannot be read. Check it with kubectl config view.", e);
        }
        if (config.getCurrentContext() == null
                && (!named.isEmpty() || System.getenv("KUBERNETES_SERVICE_HOST") == null)) {
            throw new DroverException(
                    "No cluster is named. Set KUBECONFIG to a file with a current context, or run Drover in a Pod.");
        }
        // Few retries are needed: a failed reconcile is retried with its own back-off, and until then the resource's
        // status shows the error.
        config.setRequestRetryBackoffLimit(2);
        // The client doubles these 250 ms at most five times, so a watch reconnects within 8 s of the API server's
        // return.
        config.setWatchReconnectInterval(250);
        config.setUserAgent("drover");
        // With HTTP/2, the JDK's client fails requests beyond the server's limit on streams, and keeps using a dead
        // connection.
        config.setHttp2Disable(true);
        ClientKeyAlgorithm.setAlgorithm(config);
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(new SingleThreadedHttp())
                .build();
    }

    /**
     * Makes the JDK's HTTP client do its work in the thread that has it at hand. By default it hands each step of a
     * request to another thread, which costs more than the step. No step blocks, because replies are parsed and used
     * elsewhere.
     */
    private static final class SingleThreadedHttp extends JdkHttpClientFactory {
        @Override
        protected HttpClient.Builder createNewHttpClientBuilder() {
            return HttpClient.newBuilder().executor(Runnable::run);
        }
    }
}

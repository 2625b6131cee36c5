package dev.drover.component.kube.remote;

import com.google.common.net.InetAddresses;
import dev.drover.component.kube.client.ApiServer;
import dev.drover.component.kube.client.HttpApiServer;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.jspecify.annotations.Nullable;

/** Holds the Kubernetes client of one target cluster, and ends the client's thread when it is closed. */
final class TargetClient implements AutoCloseable {
    static final Duration TIMEOUT = Duration.ofSeconds(10);
    /** The client's thread runs on for this long, because it closes the connections of the watches. */
    private static final Duration CLOSING_TIME = Duration.ofSeconds(2);

    private static final Executor SHARED_THREADS = Executors.newCachedThreadPool(
            new CamelThreadFactory("#name#-#counter#", "remote-http", /* daemon= */ true));

    private final KubernetesClient client;
    private volatile @Nullable Thread selector;

    /** Creates the client. The address is that of the kubeconfig's server, and has passed the egress allow-list. */
    TargetClient(Kubeconfig kubeconfig, InetAddress address) {
        try {
            Config config = configOf(kubeconfig);
            if (!kubeconfig.tlsServerName().isEmpty()) {
                // Java lets a client choose the name in the handshake only when it connects to an address. The address
                // must be fixed anyway, since the certificate no longer proves that the host's name led to the right
                // server.
                URI server = URI.create(kubeconfig.server());
                config.setMasterUrl("https://%s:%d%s/"
                        .formatted(
                                InetAddresses.toUriString(address),
                                server.getPort() < 0 ? 443 : server.getPort(),
                                server.getRawPath().replaceFirst("/$", "")));
            }
            this.client = new KubernetesClientBuilder()
                    .withConfig(config)
                    .withHttpClientFactory(new Factory(config, kubeconfig.tlsServerName()))
                    .build();
        } catch (RuntimeException e) {
            // The parser's message is left out, because it may quote the private key.
            throw new DroverException("the certificates or the key in the kubeconfig cannot be read", e);
        }
    }

    static Config configOf(Kubeconfig kubeconfig) {
        Config config = Config.fromKubeconfig(kubeconfig.minimalText());
        ClientKeyAlgorithm.setAlgorithm(config);
        config.setConnectionTimeout((int) TIMEOUT.toMillis());
        config.setRequestTimeout((int) TIMEOUT.toMillis());
        config.setRequestRetryBackoffLimit(0);
        config.setWatchReconnectInterval(250);
        config.setUserAgent("drover");
        // A timeout closes an HTTP/1.1 connection, but would leave a dead HTTP/2 one in use.
        config.setHttp2Disable(true);
        return config;
    }

    ApiServer server() {
        return new HttpApiServer(client);
    }

    /** Java 17 cannot close an HTTP client. Its thread would otherwise stay until a full garbage collection. */
    @Override
    public void close() {
        client.close();
        CompletableFuture.delayedExecutor(CLOSING_TIME.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> Optional.ofNullable(selector).ifPresent(Thread::interrupt));
    }

    /** Configures the JDK's HTTP client. */
    private final class Factory extends JdkHttpClientFactory {
        private final String tlsServerName;

        private final Config config;

        Factory(Config config, String tlsServerName) {
            this.config = config;
            this.tlsServerName = tlsServerName;
        }

        @Override
        protected void additionalConfig(HttpClient.Builder builder) {
            // A redirect could bypass the egress allow-list.
            builder.followRedirects(HttpClient.Redirect.NEVER);
            builder.executor(task -> {
                if (Thread.currentThread().getName().endsWith("-SelectorManager")) {
                    selector = Thread.currentThread();
                }
                SHARED_THREADS.execute(task);
            });
            if (!tlsServerName.isEmpty()) {
                SSLParameters handshake = new SSLParameters();
                handshake.setServerNames(List.of(new SNIHostName(tlsServerName)));
                builder.sslParameters(handshake).sslContext(contextForServerName());
            }
        }

        private SSLContext contextForServerName() {
            try {
                TrustManager trust =
                        new ServerNameVerifier((X509TrustManager) SSLUtils.trustManagers(config)[0], tlsServerName);
                return SSLUtils.sslContext(SSLUtils.keyManagers(config), new TrustManager[] {trust});
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalArgumentException(e);
            }
        }
    }
}

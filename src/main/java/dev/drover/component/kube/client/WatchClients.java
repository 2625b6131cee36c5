package dev.drover.component.kube.client;

import dev.drover.engine.run.Lazy;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.impl.BaseClient;
import io.fabric8.kubernetes.client.impl.KubernetesClientImpl;
import java.util.concurrent.Executor;

/**
 * Provides the two variants of a Kubernetes client that watches use: one for whole objects, and one for metadata only.
 * Both share the original client's connections and are closed with it. Neither variant reconnects a watch by itself,
 * because only {@link WatchLoop} can tell whether it is safe to resume from the last resource version.
 */
final class WatchClients {
    private final KubernetesClient client;
    private final Lazy<KubernetesClient> wholeObjects;
    private final Lazy<KubernetesClient> metadataOnly;

    WatchClients(KubernetesClient client) {
        this.client = client;
        this.wholeObjects = new Lazy<>(() -> withoutReconnects(client));
        this.metadataOnly =
                new Lazy<>(() -> withoutReconnects(withInterceptor(client, "metadata-only", new AcceptMetadata())));
    }

    /** Returns a client that shares another client's connections and threads, and changes each request. */
    static KubernetesClient withInterceptor(KubernetesClient client, String name, Interceptor interceptor) {
        return new KubernetesClientImpl(
                client.getHttpClient()
                        .newBuilder()
                        .addOrReplaceInterceptor(name, interceptor)
                        .build(),
                client.getConfiguration(),
                () -> client.adapt(BaseClient.class).getExecutor(),
                client.getKubernetesSerialization());
    }

    KubernetesClient wholeObjects() {
        return wholeObjects.get();
    }

    KubernetesClient metadataOnly() {
        return metadataOnly.get();
    }

    Executor executor() {
        return client.adapt(BaseClient.class).getExecutor();
    }

    boolean closed() {
        return client.getHttpClient().isClosed();
    }

    private static KubernetesClient withoutReconnects(KubernetesClient client) {
        return client.newClient(
                        new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                                .withWatchReconnectLimit(0)
                                .build())
                .adapt(KubernetesClient.class);
    }

    private static final class AcceptMetadata implements Interceptor {
        @Override
        public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
            String kind = String.valueOf(request.uri().getQuery()).contains("watch=true")
                    ? "PartialObjectMetadata"
                    : "PartialObjectMetadataList";
            builder.setHeader("Accept", "application/json;as=%s;g=meta.k8s.io;v=v1,application/json".formatted(kind));
        }
    }
}

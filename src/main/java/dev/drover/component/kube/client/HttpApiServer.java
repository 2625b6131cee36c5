package dev.drover.component.kube.client;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.impl.BaseClient;
import io.fabric8.kubernetes.client.impl.KubernetesClientImpl;
import java.util.Optional;

/** Represents a real API server, which is reached through the fabric8 client. */
public record HttpApiServer(KubernetesClient client, TypeResolver types) implements ApiServer {

    public HttpApiServer(KubernetesClient client) {
        this(client, new ApiDiscovery(client));
    }

    @Override
    public String version() {
        return KubeApiException.translate(client, "connect", client::getKubernetesVersion)
                .getGitVersion();
    }

    @Override
    public Optional<String> context() {
        return Optional.ofNullable(client.getConfiguration().getCurrentContext())
                .map(context -> context.getName());
    }

    @Override
    public HttpResourceApi api(ResourceType type) {
        return new HttpResourceApi(client, type);
    }

    @Override
    public Optional<HttpApiServer> realServer() {
        return Optional.of(this);
    }

    /**
     * Returns the same API server as another user sees it, by impersonation. The result shares this server's
     * connections and needs no closing.
     */
    public HttpApiServer impersonating(String user) {
        Interceptor impersonation = new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                builder.setHeader("Impersonate-User", user);
            }
        };
        KubernetesClient asUser = new KubernetesClientImpl(
                client.getHttpClient()
                        .newBuilder()
                        .addOrReplaceInterceptor("impersonate-account", impersonation)
                        .build(),
                client.getConfiguration(),
                () -> client.adapt(BaseClient.class).getExecutor(),
                client.getKubernetesSerialization());
        return new HttpApiServer(asUser, types);
    }
}

package dev.drover.component.kube.remote;

import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Confirms that an idle target cluster is still the same and still answers, without a client and so without a thread. */
final class IdleProbe {
    private static final int MAX_REPLY_BYTES = 1 << 20;

    private final Kubeconfig kubeconfig;
    private @Nullable SSLSocketFactory sockets;

    IdleProbe(Kubeconfig kubeconfig) {
        this.kubeconfig = kubeconfig;
    }

    /** Returns false if anything is amiss. A probe with a real client then finds out what. */
    boolean confirms(ConnectionStatus status) {
        try {
            if (sockets == null) {
                sockets = SSLUtils.sslContext(TargetClient.configOf(kubeconfig)).getSocketFactory();
            }
            URI namespace = URI.create(
                    kubeconfig.server().replaceFirst("/$", "") + "/api/v1/namespaces/" + status.identifyingNamespace());
            HttpsURLConnection request = (HttpsURLConnection) namespace.toURL().openConnection(Proxy.NO_PROXY);
            request.setSSLSocketFactory(sockets);
            request.setInstanceFollowRedirects(false);
            request.setConnectTimeout((int) TargetClient.TIMEOUT.toMillis());
            request.setReadTimeout((int) TargetClient.TIMEOUT.toMillis());
            request.setRequestProperty("User-Agent", "drover");
            request.setRequestProperty("Accept", "application/json");
            request.setRequestProperty("Connection", "close");
            if (!kubeconfig.user().text("token").isEmpty()) {
                request.setRequestProperty(
                        "Authorization", "Bearer " + kubeconfig.user().text("token"));
            }
            try (InputStream reply = request.getInputStream()) {
                return KubeObject.of(Json.object(Json.parse(reply.readNBytes(MAX_REPLY_BYTES), Object.class)))
                        .uid()
                        .equals(status.clusterId());
            } finally {
                request.disconnect();
            }
        } catch (IOException | GeneralSecurityException | IllegalArgumentException amiss) {
            return false;
        }
    }
}

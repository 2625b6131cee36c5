package dev.drover.component.kube.client;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.json.FrozenJsonReader;
import dev.drover.component.model.object.KubeObject;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.impl.BaseClient;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Sends {@link KubeRequest}s through the connections of a fabric8 client, which adds the credentials and retries. Each
 * reply is parsed once, into the tree that the caches keep. A failure is a {@link KubeApiException} that names the
 * action.
 */
record ApiTransport(KubernetesClient client) {
    private static final int TRUNCATION_DEPTH = 2 * KubeObject.MAX_DEPTH;

    /** Matches the managed fields of a single object, of an item of a list, and of the object of a watch event. */
    private static final Pattern MANAGED_FIELDS = Pattern.compile("(/items/\\d+|/object)?/metadata/managedFields");

    static final FrozenJsonReader WHOLE = new FrozenJsonReader(TRUNCATION_DEPTH, (name, pointer) -> false);

    /** Managed fields are often half of an object's size, and only {@link FieldManagerApi} has a use for them. */
    static final FrozenJsonReader WITHOUT_MANAGED_FIELDS = new FrozenJsonReader(
            TRUNCATION_DEPTH,
            (name, pointer) -> name.equals("managedFields")
                    && MANAGED_FIELDS.matcher(pointer.get()).matches());

    /** Sends a request, and returns the JSON object of its reply. */
    Map<String, Object> read(String action, KubeRequest request, FrozenJsonReader reader) {
        try {
            return reader.read(send(action, request));
        } catch (IOException e) {
            // The parser's message is left out, because it may quote a Secret.
            throw KubeApiException.of(client, action, new IOException("the reply is not a JSON object"));
        }
    }

    /** Sends a request, and returns the body of its reply. */
    byte[] send(String action, KubeRequest request) {
        HttpResponse<byte[]> response = await(
                action, () -> client.getHttpClient().sendAsync(build(request).build(), byte[].class));
        if (!response.isSuccessful()) {
            throw refusal(action, response.code(), response.body());
        }
        return response.body();
    }

    /** Sends a request whose reply goes on indefinitely, and returns when its headers have arrived. */
    HttpResponse<AsyncBody> open(String action, KubeRequest request, ReplyLines lines) {
        return await(
                action,
                () -> client.getHttpClient()
                        .consumeBytes(build(request).forStreaming().build(), lines));
    }

    /** Starts a request and waits for it. The start itself can fail, as when a credential plug-in gives no token. */
    <T> T await(String action, Supplier<CompletableFuture<T>> request) {
        CompletableFuture<T> reply = KubeApiException.translate(client, action, request);
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw KubeApiException.of(client, action, requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            reply.cancel(/* mayInterruptIfRunning= */ true);
            Thread.currentThread().interrupt();
            throw KubeApiException.of(client, action, e);
        }
    }

    /** Returns the exception for a reply with an error status. A proxy may send any body in the place of a Status. */
    KubeApiException refusal(String action, int code, byte[] body) {
        Status status = new Status();
        status.setMessage(messageIn(body).orElse("HTTP " + code));
        return KubeApiException.of(client, action, new KubernetesClientException("HTTP " + code, code, status));
    }

    private static Optional<String> messageIn(byte[] status) {
        try {
            return Optional.ofNullable(WHOLE.read(status).get("message")).map(String::valueOf);
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    Executor executor() {
        return client.adapt(BaseClient.class).getExecutor();
    }

    boolean closed() {
        return client.getHttpClient().isClosed();
    }

    int timeoutMillis() {
        return client.getConfiguration().getRequestTimeout();
    }

    private HttpRequest.Builder build(KubeRequest request) {
        // The server's URL ends with a slash, and may have a path, as it has behind Rancher's proxy.
        HttpRequest.Builder builder = client.getHttpClient()
                .newHttpRequestBuilder()
                .uri(URI.create(client.getConfiguration().getMasterUrl()
                        + request.target().substring(1)))
                .timeout(timeoutMillis(), TimeUnit.MILLISECONDS)
                .header("Accept", request.accept());
        KubeRequest.Body body = request.body();
        return body == null ? builder : builder.method(request.method(), body.contentType(), body.text());
    }
}

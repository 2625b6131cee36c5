package dev.drover.component.kube.client;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * Sends the list and watch requests of one {@link WatchLoop}. Each method waits for the reply, and throws a {@link
 * KubeApiException} if the request fails.
 *
 * @param namespace the namespace to watch, or "" for all
 * @param metadataOnly whether objects come without their content; if so, only the first page is listed
 */
record WatchRequests(HttpResourceApi api, String namespace, String labelSelector, boolean metadataOnly) {
    private static final long PAGE_SIZE = 250;
    /** The page size for objects that may each be a megabyte. A page is in memory several times while it is parsed. */
    private static final long SMALL_PAGE_SIZE = 20;

    private static final String METADATA = "PartialObjectMetadata";

    /**
     * Holds one page of a list.
     *
     * @param next the token for the next page, or "" if this is the last page
     */
    record Page(List<KubeObject> objects, String next, String resourceVersion) {}

    /** This enum lists the types of watch events, under the API server's names. */
    enum EventType {
        ADDED,
        MODIFIED,
        DELETED,
        BOOKMARK,
        ERROR
    }

    /**
     * Represents an open watch request.
     *
     * @param ended completes after the last event, with an exception if an event could not be handled
     */
    record OpenWatch(AsyncBody body, CompletableFuture<Void> ended) {}

    Page page(String continueToken) {
        boolean small = metadataOnly
                || List.of(ResourceType.SECRETS, ResourceType.CONFIG_MAPS).contains(api.type());
        KubeRequest request = api.listRequest(namespace, labelSelector)
                .with("limit", small ? SMALL_PAGE_SIZE : PAGE_SIZE)
                .with("continue", continueToken);
        KubeObject list = read(metadataOnly ? request.as(METADATA + "List") : request);
        return new Page(api.itemsOf(list), list.text("metadata", "continue"), list.resourceVersion());
    }

    /** Returns the resource version that the API server has reached. */
    String currentVersion() {
        return read(api.listRequest(namespace, /* labelSelector= */ "")
                        .with("limit", 1)
                        .as(METADATA + "List"))
                .resourceVersion();
    }

    /** Opens a watch. The object of an event of the type ERROR is a Status. */
    OpenWatch watch(long fromVersion, Duration lifetime, BiConsumer<EventType, KubeObject> events) {
        KubeRequest request = api.listRequest(namespace, labelSelector)
                .with("allowWatchBookmarks", true)
                .with("resourceVersion", fromVersion)
                .with("timeoutSeconds", lifetime.toSeconds())
                .with("watch", true);
        ApiTransport transport = api.transport();
        ReplyLines lines = new ReplyLines(transport.executor());
        HttpResponse<AsyncBody> response =
                transport.open(action(), metadataOnly ? request.as(METADATA) : request, lines);
        if (response.isSuccessful()) {
            return new OpenWatch(response.body(), lines.read(response.body(), line -> deliver(line, events)));
        }
        ByteArrayOutputStream status = new ByteArrayOutputStream();
        try {
            transport.await(
                    action(),
                    () -> lines.read(response.body(), status::writeBytes)
                            .orTimeout(transport.timeoutMillis(), TimeUnit.MILLISECONDS));
        } finally {
            response.body().cancel();
        }
        throw transport.refusal(action(), response.code(), status.toByteArray());
    }

    private void deliver(byte[] line, BiConsumer<EventType, KubeObject> events) {
        Map<String, Object> event;
        try {
            event = ApiTransport.WITHOUT_MANAGED_FIELDS.read(line);
        } catch (IOException e) {
            // The parser's message is left out, because it may quote a Secret.
            throw new UncheckedIOException(new IOException("an event is not a JSON object"));
        }
        events.accept(
                EventType.valueOf(String.valueOf(event.get("type"))), api.toObject(Json.object(event.get("object"))));
    }

    private KubeObject read(KubeRequest request) {
        return KubeObject.of(api.transport().read(action(), request, ApiTransport.WITHOUT_MANAGED_FIELDS));
    }

    private String action() {
        return "watch " + this;
    }

    @Override
    public String toString() {
        return api.type().name() + (namespace.isEmpty() ? "" : " in " + namespace);
    }
}

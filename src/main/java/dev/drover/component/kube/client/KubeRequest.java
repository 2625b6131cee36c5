package dev.drover.component.kube.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.json.Json;
import java.net.URLEncoder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes one request to an API server.
 *
 * @param target the path with its query
 * @param accept the media types that the reply may have
 */
record KubeRequest(
        String method,
        String target,
        String accept,
        @Nullable Body body) {
    static final String JSON = "application/json";
    static final String MERGE_PATCH = "application/merge-patch+json";
    static final String APPLY_PATCH = "application/apply-patch+yaml";

    record Body(String contentType, String text) {}

    static KubeRequest get(String path) {
        return new KubeRequest("GET", path, JSON, /* body= */ null);
    }

    static KubeRequest withBody(String method, String path, String contentType, Map<String, Object> content) {
        return new KubeRequest(method, path, JSON, new Body(contentType, Json.text(content)));
    }

    /** Adds a query parameter, unless its value is empty. */
    KubeRequest with(String parameter, Object value) {
        String encoded = URLEncoder.encode(value.toString(), UTF_8);
        return encoded.isEmpty()
                ? this
                : new KubeRequest(
                        method, target + (target.contains("?") ? "&" : "?") + parameter + "=" + encoded, accept, body);
    }

    /**
     * Asks for the reply as another kind of meta.k8s.io, such as PartialObjectMetadata, if the server can convert it.
     */
    KubeRequest as(String kind) {
        return new KubeRequest(method, target, JSON + ";as=" + kind + ";g=meta.k8s.io;v=v1," + JSON, body);
    }

    /** Leaves out the body, which may be that of a Secret. */
    @Override
    public String toString() {
        return method + " " + target;
    }
}

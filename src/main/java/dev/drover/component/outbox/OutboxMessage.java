package dev.drover.component.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * This record is one message in {@code status.outbox}. Other headers are not stored, because they often hold
 * credentials.
 *
 * @param contentType the header Content-Type, or "" if the message has none
 */
record OutboxMessage(String body, String contentType) {
    static final int MAX_BYTES = 16 * 1024;

    /** Takes the message from an exchange. Data becomes JSON text, and the routes' secrets are masked. */
    static OutboxMessage of(Message message, ReconcileContext context) {
        Object body = message.getBody();
        if (body == null || body instanceof KubeObject) {
            throw new DroverException(
                    "The outbox needs a message as the body, and not nothing or a whole Kubernetes object. Put setBody before this step.");
        }
        SecretRedactor secrets = context.secrets();
        OutboxMessage stored =
                body instanceof Map || body instanceof List || (body instanceof JsonNode node && node.isContainerNode())
                        ? new OutboxMessage(
                                Json.text(requireNonNull(masked(Json.convert(body, Object.class), secrets))),
                                "application/json")
                        : new OutboxMessage(
                                secrets.mask(requireNonNull(message.getBody(String.class))),
                                message.getHeader(Exchange.CONTENT_TYPE, "", String.class));
        if (stored.body.getBytes(UTF_8).length > MAX_BYTES) {
            throw new DroverException("A message in the outbox may have at most %d KiB.".formatted(MAX_BYTES / 1024));
        }
        return stored;
    }

    /** Masks the texts in a tree one by one, so that the result is still JSON. */
    private static @Nullable Object masked(@Nullable Object node, SecretRedactor secrets) {
        if (node instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            fields.forEach((key, value) -> copy.put(key, masked(value, secrets)));
            return copy;
        }
        if (node instanceof List<?> items) {
            return items.stream().map(item -> masked(item, secrets)).toList();
        }
        return node instanceof String text ? secrets.mask(text) : node;
    }
}

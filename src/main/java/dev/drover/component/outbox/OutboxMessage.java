package dev.drover.component.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileContext;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Message;

/**
 * This record is one message in {@code status.outbox}. Other headers are not stored, because they often hold
 * credentials.
 *
 * @param contentType the header Content-Type, or "" if the message has none
 */
record OutboxMessage(String body, String contentType) {
    static final int MAX_BYTES = 16 * 1024;

    /** Takes the message from an exchange. Data becomes JSON text. */
    static OutboxMessage of(Message message, ReconcileContext context) {
        Object body = message.getBody();
        if (body == null || body instanceof KubeObject) {
            throw new DroverException(
                    "The outbox needs a message as the body, and not nothing or a whole Kubernetes object. Put setBody before this step.");
        }
        OutboxMessage stored =
                body instanceof Map || body instanceof List || (body instanceof JsonNode node && node.isContainerNode())
                        ? new OutboxMessage(Json.text(body), "application/json")
                        : new OutboxMessage(
                                requireNonNull(message.getBody(String.class)),
                                message.getHeader(Exchange.CONTENT_TYPE, "", String.class));
        if (stored.body.getBytes(UTF_8).length > MAX_BYTES) {
            throw new DroverException("A message in the outbox may have at most %d KiB.".formatted(MAX_BYTES / 1024));
        }
        if (context.secrets().revealedBy(stored.body)) {
            throw new DroverException(
                    "The message holds the value of a Secret, and the outbox would show it in the status. Add the value in the route that starts from the outbox.");
        }
        return stored;
    }
}

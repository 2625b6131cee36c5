package dev.drover.engine;

import static dev.drover.testing.Fixtures.assertHoldsFor;
import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.WebhookReceiver;
import dev.drover.testing.TestCluster;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tests the outbox on a real API server, with Camel's real http component. */
class OutboxIT extends EngineTestBase {
    private final WebhookReceiver receiver = new WebhookReceiver();

    @AfterEach
    void closeReceiver() {
        receiver.close();
    }

    private void startSending(String message) throws Exception {
        start("", """
                - setBody: {simple: "%s"}
                - to: outbox:chat
                """.formatted(message), """
                - route:
                    id: deliver
                    from:
                      uri: outbox:chat?firstDelay=100ms&maxDelay=200ms
                      steps: [to: "%s?httpMethod=POST"]
                """.formatted(receiver.url("/chat")));
    }

    private List<WebhookReceiver.Call> accepted() {
        return receiver.calls().stream().filter(call -> call.status() == 200).toList();
    }

    @Test
    void messagesSurviveAnOutageAndARestartAndArriveInOrderBeforeTheResourceGoes() throws Exception {
        String message = "size ${body[spec][size]}, deleting ${variable.deleting}";
        receiver.answer("/chat", 503);
        startSending(message);
        KubeObject widget = create("a", 1);
        awaitReady("a");
        patch("a", "spec: {size: 2}");
        awaitReady("a");
        delete("a");
        awaitReason("a", "OutboxPending");
        eventually(() ->
                assertThat(TestCluster.events(widget)).anyMatch(event -> event.startsWith("Warning OutboxFailed")));

        restart();
        receiver.answer("/chat", 200);
        startSending(message);
        awaitGone("a");

        assertThat(accepted())
                .extracting(WebhookReceiver.Call::body)
                .containsExactly("size 1, deleting false", "size 2, deleting false", "size 2, deleting true");
        assertThat(accepted().get(0).headers())
                .containsEntry("drover-message-id", widget.uid() + "-chat-1")
                .containsEntry("drover-resource", "Widget " + namespace + "/a");
        assertThat(receiver.calls().get(0).headers()).containsEntry("drover-message-id", widget.uid() + "-chat-1");
    }

    @Test
    void aDeliveryTriggersNoReconcileSoAMessageWithTheTimeIsNotSentWithoutEnd() throws Exception {
        startSending("it is ${variable.now} in Zürich ✓");
        create("a", 1);

        eventually(() -> assertThat(storedWidget("a").text("status", "outbox", "chat", "done"))
                .isEqualTo("1"));
        assertHoldsFor(Duration.ofSeconds(1), () -> assertThat(receiver.calls()).hasSize(1));
        assertThat(receiver.calls().get(0).body()).endsWith("in Zürich ✓");
    }

    @Test
    void aReceiverThatHangsDelaysNoReconcile() throws Exception {
        receiver.answer("/chat", WebhookReceiver.HANG);
        startSending("size ${body[spec][size]}");
        create("a", 1);
        eventually(() -> assertThat(receiver.calls()).hasSize(1));

        patch("a", "spec: {size: 2}");

        awaitReady("a");
        assertThat(Json.array(storedWidget("a").at("status", "outbox", "chat", "pending")))
                .hasSize(2);
        assertThat(receiver.calls()).hasSize(1);
        receiver.close();
    }
}

package dev.drover.component.kube.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import io.fabric8.kubernetes.client.http.AsyncBody;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Tests how the replies of an API server are read. */
class ApiRepliesTest {
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final ReplyLines lines = new ReplyLines(Runnable::run);
    private final AsyncBody body = new AsyncBody() {
        @Override
        public void consume() {}

        @Override
        public CompletableFuture<Void> done() {
            return done;
        }

        @Override
        public void cancel() {
            done.cancel(false);
        }
    };

    @Test
    void linesAreWholeWhereverTheBodyIsCutAndAnUnfinishedLineIsDropped() {
        List<String> read = new ArrayList<>();
        CompletableFuture<Void> ended = lines.read(body, line -> read.add(new String(line, UTF_8)));
        byte[] text = "größe\nb\nc\nunfinished".getBytes(UTF_8);

        lines.consume(List.of(ByteBuffer.wrap(text, 0, 3), ByteBuffer.wrap(text, 3, 2)), body);
        lines.consume(List.of(ByteBuffer.wrap(text, 5, text.length - 5)), body);
        assertThat(ended).isNotDone();
        done.completeExceptionally(new IOException("reset"));

        assertThat(read).containsExactly("größe", "b", "c");
        assertThat(ended).isCompleted();
    }

    @Test
    void noLineIsReadAfterOneThatFailed() {
        List<Byte> read = new ArrayList<>();
        CompletableFuture<Void> ended = lines.read(body, line -> {
            read.add(line[0]);
            throw new IllegalStateException("unreadable");
        });

        lines.consume(List.of(ByteBuffer.wrap("a\nb\n".getBytes(UTF_8))), body);

        assertThat(read).containsExactly((byte) 'a');
        assertThat(ended).isCompletedExceptionally();
        assertThat(done).isCancelled();
    }

    @Test
    void onlyAnObjectsOwnManagedFieldsAreLeftOut() throws IOException {
        String object = "{\"metadata\":{%s\"name\":\"a\"},\"spec\":{\"metadata\":{\"managedFields\":[1]}}}";
        for (String reply : List.of("%s", "{\"items\":[%1$s,%1$s]}", "{\"object\":%s}")) {
            byte[] sent = reply.formatted(object.formatted("\"managedFields\":[{\"a\":{}}],"))
                    .getBytes(UTF_8);

            assertThat(Json.text(ApiTransport.WITHOUT_MANAGED_FIELDS.read(sent)))
                    .isEqualTo(reply.formatted(object.formatted("")));
        }
    }

    @Test
    void namesAndSelectorsStayTextInARequest() {
        String path = ResourceType.SECRETS.path(ResourceType.SECRETS.ref("shop", "a|b\"é"));

        assertThat(KubeRequest.get(path)
                        .with("labelSelector", "a in (b),c=d&watch=true")
                        .with("continue", "")
                        .target())
                .isEqualTo(
                        "/api/v1/namespaces/shop/secrets/a%7Cb%22%C3%A9?labelSelector=a+in+%28b%29%2Cc%3Dd%26watch%3Dtrue");
    }
}

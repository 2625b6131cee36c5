package dev.drover.component.kube.client;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.utils.internal.SerialExecutor;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Splits the body of a reply into lines as it arrives. The lines are handed over in order, and not in the HTTP client's
 * thread. More of the body is read only when they have been taken, so a slow reader fills no queue.
 */
final class ReplyLines implements AsyncBody.Consumer<List<ByteBuffer>> {
    private final Executor inOrder;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    private ByteArrayOutputStream unfinishedLine = new ByteArrayOutputStream();
    private volatile Consumer<byte[]> reader = line -> {};

    ReplyLines(Executor executor) {
        this.inOrder = new SerialExecutor(executor);
    }

    /**
     * Starts to read the body. The result completes after the last whole line, however the body has ended. An exception
     * from the reader ends the body, and is the result.
     */
    CompletableFuture<Void> read(AsyncBody body, Consumer<byte[]> lineReader) {
        reader = lineReader;
        var unused = body.done().whenComplete((done, failure) -> inOrder.execute(() -> ended.complete(null)));
        body.consume();
        return ended;
    }

    @Override
    public void consume(List<ByteBuffer> buffers, AsyncBody body) {
        inOrder.execute(() -> {
            try {
                buffers.forEach(this::split);
                body.consume();
            } catch (RuntimeException e) {
                ended.completeExceptionally(e);
                body.cancel();
            }
        });
    }

    private void split(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        int start = 0;
        for (int end = 0; end < bytes.length; end++) {
            if (bytes[end] == '\n') {
                unfinishedLine.write(bytes, start, end - start);
                byte[] line = unfinishedLine.toByteArray();
                // A reused buffer would keep the size of the largest object.
                unfinishedLine = new ByteArrayOutputStream();
                start = end + 1;
                reader.accept(line);
            }
        }
        unfinishedLine.write(bytes, start, bytes.length - start);
    }
}

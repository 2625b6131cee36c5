package dev.drover.component.snapshot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.drover.component.model.DroverException;
import dev.drover.component.snapshot.model.SnapshotLocation;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/**
 * Uploads one object to S3, and sends two parts in the background while the next part fills. Any object that already has the key stays as it is until
 * the upload is complete.
 */
final class MultipartUpload implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MultipartUpload.class);
    /** This is the smallest part size that S3 accepts. With S3's limit of 10,000 parts, an object can hold 52 GB. */
    private static final int PART_BYTES = 5 << 20;

    private static final int PARTS_IN_FLIGHT = 2;

    /**
     * The buffers of the last upload, for the next. They outlive the young generation, so new buffers for each backup
     * would make the heap grow until a full garbage collection.
     */
    private static final Queue<ByteBuffer> SPARE_BUFFERS = new ArrayBlockingQueue<>(PARTS_IN_FLIGHT + 1);

    /** This record holds a part that is being sent, and the buffer that is free once it has been sent. */
    private record PartInFlight(ByteBuffer buffer, Future<CompletedPart> result) {}

    private final S3Client s3;
    private final SnapshotLocation to;
    private final Map<String, String> metadata;
    private final @Nullable String ifNoneMatch;
    private final ExecutorService senders = Executors.newFixedThreadPool(
            PARTS_IN_FLIGHT, new CamelThreadFactory("#name#-#counter#", "snapshot-upload", true));
    private final Queue<PartInFlight> inFlight = new ArrayDeque<>();
    private final List<CompletedPart> sentParts = new ArrayList<>();

    private ByteBuffer part = emptyBuffer();

    /** The ID of the multipart upload, or null before the first part is sent and after the upload is complete. */
    private @Nullable String id;

    MultipartUpload(S3Client s3, SnapshotLocation to, Map<String, String> metadata, boolean onlyIfAbsent) {
        this.s3 = s3;
        this.to = to;
        this.metadata = metadata;
        this.ifNoneMatch = onlyIfAbsent ? "*" : null;
    }

    void accept(byte[] chunk) {
        int offset = 0;
        while (offset < chunk.length) {
            if (!part.hasRemaining()) {
                sendPart();
                part = inFlight.size() > PARTS_IN_FLIGHT ? awaitOldestPart() : emptyBuffer();
            }
            int length = Math.min(part.remaining(), chunk.length - offset);
            part.put(chunk, offset, length);
            offset += length;
        }
    }

    void complete() {
        if (id == null) {
            write(() -> s3.putObject(
                    request -> request.bucket(to.bucket())
                            .key(to.key())
                            .metadata(metadata)
                            .ifNoneMatch(ifNoneMatch),
                    body(part)));
            SPARE_BUFFERS.offer(part.clear());
        } else {
            sendPart();
            while (!inFlight.isEmpty()) {
                SPARE_BUFFERS.offer(awaitOldestPart());
            }
            write(() -> s3.completeMultipartUpload(request -> request.bucket(to.bucket())
                    .key(to.key())
                    .uploadId(id)
                    .ifNoneMatch(ifNoneMatch)
                    .multipartUpload(all -> all.parts(sentParts))));
            id = null;
        }
    }

    /** Aborts an upload that is not complete, which deletes its parts. */
    @Override
    public void close() {
        senders.shutdownNow();
        try {
            if (id != null) {
                write(() -> s3.abortMultipartUpload(
                        request -> request.bucket(to.bucket()).key(to.key()).uploadId(id)));
            }
        } catch (DroverException e) {
            LOG.warn("The parts of an unfinished upload stay in the bucket: {}", e.getMessage());
        }
    }

    private static ByteBuffer emptyBuffer() {
        return requireNonNullElseGet(SPARE_BUFFERS.poll(), () -> ByteBuffer.allocate(PART_BYTES));
    }

    private void sendPart() {
        if (id == null) {
            id = requireNonNull(write(() -> s3.createMultipartUpload(
                            request -> request.bucket(to.bucket()).key(to.key()).metadata(metadata)))
                    .uploadId());
        }
        String uploadId = id;
        int number = sentParts.size() + inFlight.size() + 1;
        RequestBody body = body(part);
        inFlight.add(new PartInFlight(part, senders.submit(() -> {
            String tag = write(() -> s3.uploadPart(
                            request -> request.bucket(to.bucket())
                                    .key(to.key())
                                    .uploadId(uploadId)
                                    .partNumber(number),
                            body))
                    .eTag();
            return CompletedPart.builder().partNumber(number).eTag(tag).build();
        })));
    }

    /** Waits until the oldest part in flight has been sent, and returns its buffer for the next part. */
    private ByteBuffer awaitOldestPart() {
        PartInFlight oldest = inFlight.remove();
        try {
            sentParts.add(oldest.result().get());
        } catch (ExecutionException e) {
            throw e.getCause() instanceof DroverException failure
                    ? failure
                    : new DroverException("cannot write %s: %s".formatted(to, DroverException.describe(e)), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DroverException("the upload of %s was stopped".formatted(to), e);
        }
        return oldest.buffer().clear();
    }

    /** Returns the part as a body that reads the buffer in place. The SDK's bodies for an array would copy it. */
    private static RequestBody body(ByteBuffer part) {
        int length = part.position();
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(part.array(), part.arrayOffset(), length),
                length,
                "application/octet-stream");
    }

    private <T> T write(Supplier<T> call) {
        return SnapshotBucket.callS3("write " + to, call);
    }
}

package dev.drover.component.snapshot;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.component.snapshot.model.SnapshotLocation;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/**
 * Uploads one object to S3, with one part in memory at a time. Any object that already has the key stays as it is until
 * the upload is complete.
 */
final class MultipartUpload implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MultipartUpload.class);
    /** This is the smallest part size that S3 accepts. With S3's limit of 10,000 parts, an object can hold 52 GB. */
    private static final int PART_BYTES = 5 << 20;

    private final S3Client s3;
    private final SnapshotLocation to;
    private final Map<String, String> metadata;
    private final @Nullable String ifNoneMatch;
    private final ByteBuffer part = ByteBuffer.allocate(PART_BYTES);
    private final List<CompletedPart> sentParts = new ArrayList<>();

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
                    body()));
        } else {
            sendPart();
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
        try {
            if (id != null) {
                write(() -> s3.abortMultipartUpload(
                        request -> request.bucket(to.bucket()).key(to.key()).uploadId(id)));
            }
        } catch (DroverException e) {
            LOG.warn("The parts of an unfinished upload stay in the bucket: {}", e.getMessage());
        }
    }

    private void sendPart() {
        if (id == null) {
            id = requireNonNull(write(() -> s3.createMultipartUpload(
                            request -> request.bucket(to.bucket()).key(to.key()).metadata(metadata)))
                    .uploadId());
        }
        int number = sentParts.size() + 1;
        String tag = write(() -> s3.uploadPart(
                        request -> request.bucket(to.bucket())
                                .key(to.key())
                                .uploadId(id)
                                .partNumber(number),
                        body()))
                .eTag();
        sentParts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
        part.clear();
    }

    /** Returns the part as a body that reads the buffer in place. The SDK's bodies for an array would copy it. */
    private RequestBody body() {
        int length = part.position();
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(part.array(), 0, length), length, "application/octet-stream");
    }

    private <T> T write(Supplier<T> call) {
        return SnapshotBucket.callS3("write " + to, call);
    }
}

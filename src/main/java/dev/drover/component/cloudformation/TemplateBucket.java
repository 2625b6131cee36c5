package dev.drover.component.cloudformation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.cloudformation.model.TemplateCopy;
import dev.drover.component.cloudformation.model.TemplateUpload;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.engine.run.Lazy;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * Reads, writes and deletes the copies of custom templates in S3. Each copy carries the ownership labels of its
 * CloudFormationTemplate as object metadata.
 */
final class TemplateBucket implements AutoCloseable {

    /** CloudFormation accepts no larger template, so no more is read. */
    private static final int MAX_BYTES = 1 << 20;

    /** Most installations have no bucket, and so never load the classes of this client. */
    private final Lazy<S3Client> s3;

    TemplateBucket(AwsSettings settings) {
        this.s3 = new Lazy<>(() -> AwsClientSupport.client(S3Client.builder(), settings.region()));
    }

    Optional<TemplateCopy> get(TemplateUpload upload) {
        return AwsClientSupport.call("read " + upload, () -> {
            try (ResponseInputStream<GetObjectResponse> object = s3.get()
                    .getObject(request -> request.bucket(upload.bucket()).key(upload.key()))) {
                Map<String, String> metadata = object.response().metadata();
                return Optional.of(new TemplateCopy(
                        Digest.of(new String(object.readNBytes(MAX_BYTES), UTF_8)),
                        OwnerLabels.read(label -> metadata.getOrDefault(metadataKey(label), ""))));
            } catch (S3Exception e) {
                // For a missing key, S3 answers 403 if the caller may not list the bucket. Drover's IAM policy does not
                // allow listing.
                if (e.statusCode() == 404 || e.statusCode() == 403) {
                    return Optional.empty();
                }
                throw e;
            } catch (IOException e) {
                throw new DroverException("Cannot read %s: %s".formatted(upload, DroverException.describe(e)), e);
            }
        });
    }

    void put(TemplateUpload upload, String text, OwnerLabels ownerLabels) {
        Map<String, String> metadata = new TreeMap<>();
        ownerLabels.asLabels().forEach((label, value) -> metadata.put(metadataKey(label), value));
        AwsClientSupport.call(
                "upload " + upload,
                () -> s3.get()
                        .putObject(
                                request -> request.bucket(upload.bucket())
                                        .key(upload.key())
                                        .metadata(metadata),
                                RequestBody.fromString(text)));
    }

    void delete(TemplateUpload upload) {
        AwsClientSupport.call("delete " + upload, () -> {
            try {
                return Optional.of(s3.get()
                        .deleteObject(request -> request.bucket(upload.bucket()).key(upload.key())));
            } catch (NoSuchBucketException gone) {
                return Optional.empty();
            }
        });
    }

    /** Turns a label into a metadata key. Metadata is sent in HTTP headers, whose names cannot contain a slash. */
    private static String metadataKey(String label) {
        return label.replaceAll("[./]", "-");
    }

    @Override
    public void close() {
        s3.ifCreated(SdkAutoCloseable::close);
    }
}

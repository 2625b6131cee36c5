package dev.drover.component.cloudformation.model;

/**
 * A template's place in S3.
 *
 * @param digest of the text that is known to be there; empty until an upload has succeeded
 */
public record TemplateUpload(String bucket, String key, String digest) {
    @Override
    public String toString() {
        return "s3://" + bucket + "/" + key;
    }
}

package dev.drover.component.snapshot.model;

/**
 * A key in a bucket, with all that is needed to reach it.
 *
 * @param endpoint empty for AWS
 * @param credentials the text of an AWS credentials file
 * @param config and of a config file, which may be empty
 */
public record Location(
        String endpoint, boolean pathStyle, String bucket, String key, String credentials, String config) {

    public Location withKey(String other) {
        return new Location(endpoint, pathStyle, bucket, other, credentials, config);
    }

    @Override
    public String toString() {
        return bucket + "/" + key;
    }
}

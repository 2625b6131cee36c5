package dev.drover.component.snapshot.model;

import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** This record identifies a key in an S3 bucket, and holds the endpoint and the credentials needed to reach it. */
public record SnapshotLocation(
        @DataField(
                "The URL of an S3-compatible store. A host with no dot is a Service of the resource's namespace. The default is AWS.")
        String endpoint,

        @DataField("Whether the bucket's name goes into the URL's path instead of its host. The default is false.")
        boolean pathStyle,

        @DataField("The name of the bucket. It is required.")
        String bucket,

        @DataField("The key of the snapshot, or the prefix of the keys of a series. It is required.")
        String key,

        @DataField(
                "The text of an AWS credentials file. It is required, because Drover's own AWS permissions are never used.")
        String credentials,

        @DataField("The text of an AWS config file, which gives the region. It may be left out if an endpoint is set.")
        String config) {

    /** Matches {@code [SCHEME://]HOST[:PORT][/PATH]}. The groups are the scheme, the host, and all that follows. */
    private static final Pattern ENDPOINT =
            Pattern.compile("(?:(https?)://)?(" + MemberAddress.HOST + ")((?::\\d{1,5})?(?:/[-./\\w]*)?)");

    public SnapshotLocation {
        if (!bucket.matches("[-.\\w]+") || key.isEmpty() || credentials.isEmpty()) {
            throw new DroverException("a location needs the name of a bucket, a key and credentials.");
        }
        if (!isEndpoint(endpoint)) {
            throw new DroverException("endpoint must be an http:// or https:// URL with no password.");
        }
    }

    /** Returns whether the text is empty, or is a URL that contains no password. */
    public static boolean isEndpoint(String text) {
        return text.isEmpty() || ENDPOINT.matcher(text).matches();
    }

    /** Returns a copy whose endpoint is a complete URL. A host with no dot becomes a Service of the given namespace. */
    public SnapshotLocation within(String namespace) {
        Matcher url = ENDPOINT.matcher(endpoint);
        if (!url.matches()) {
            return this;
        }
        String whole = Objects.toString(url.group(1), "https") + "://"
                + MemberAddress.qualified(url.group(2), namespace) + url.group(3);
        return new SnapshotLocation(whole, pathStyle, bucket, key, credentials, config);
    }

    public SnapshotLocation withKey(String other) {
        return new SnapshotLocation(endpoint, pathStyle, bucket, other, credentials, config);
    }

    @Override
    public String toString() {
        return bucket + "/" + key;
    }

    /** Returns a copy with the key from a path of the form {@code BUCKET/KEY} in the same bucket. */
    public SnapshotLocation withPath(String path) {
        return withKey(path.substring(path.indexOf('/') + 1));
    }
}

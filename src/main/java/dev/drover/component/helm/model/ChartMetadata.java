package dev.drover.component.helm.model;

/** This type holds what Drover can learn about a chart without running Helm. */
public sealed interface ChartMetadata {

    /**
     * The chart can be installed.
     *
     * @param archiveDigest the digest of the archive's bytes; "" for a remote chart. Failed attempts are
     *     stored under a key that includes this digest, so a changed archive gets a fresh count of attempts.
     * @param contentDigest the digest of the files in the archive, which packaging the same chart again does not
     *     change; "" for a remote chart
     */
    record Known(ChartVersion version, String archiveDigest, String contentDigest) implements ChartMetadata {
        /** Describes a chart of which only the name and the version are known. */
        public Known(ChartVersion version) {
            this(version, /* archiveDigest= */ "", /* contentDigest= */ "");
        }
    }

    /** The chart's archive is missing or cannot be read, or no chart is named. */
    record Missing(String reason) implements ChartMetadata {}
}

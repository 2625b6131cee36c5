package dev.drover.capability.etcd;

import dev.drover.component.model.object.KubeObject;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Map;
import java.util.TreeMap;

/** Derives the settings with which a member's database stays within its volume. */
final class DatabaseSettings {
    static final String QUOTA = "ETCD_QUOTA_BACKEND_BYTES";
    static final long MIB = 1L << 20;

    /** The quota of an etcd that is given none. */
    static final long DEFAULT_QUOTA = 2048 * MIB;

    /** The largest quota that etcd recommends. */
    static final long MAX_QUOTA = 8192 * MIB;

    /** The room for the write-ahead log, which has files of 64 MB and keeps at least five. */
    private static final long LOG_BYTES = 512 * MIB;

    private DatabaseSettings() {}

    /**
     * Returns the variables that Drover sets for a member, which leave out whatever {@code spec.pod.etcdEnv} sets. They
     * go into the digest of a Pod's settings, so a change to them here would restart the members of every cluster.
     *
     * @param volumeBytes the size of the member's volume, or 0 if it has none
     */
    static Map<String, String> environment(EtcdSpec spec, long volumeBytes) {
        Map<String, String> variables = new TreeMap<>();
        if (!spec.maintained()) {
            return variables;
        }
        if (!spec.setsEnv("ETCD_AUTO_COMPACTION_")) {
            // A plain number means hours, in every version.
            variables.put("ETCD_AUTO_COMPACTION_RETENTION", "1");
        }
        if (!spec.setsEnv("ETCD_SNAPSHOT_COUNT")) {
            // The log is trimmed only after this many writes. The default of 3.2 to 3.5 is ten times as high.
            variables.put("ETCD_SNAPSHOT_COUNT", "10000");
        }
        if (!spec.setsEnv(QUOTA) && volumeBytes > 0) {
            variables.put(QUOTA, Long.toString(quotaFor(volumeBytes)));
        }
        return variables;
    }

    /** Returns the quota that leaves room on a volume for the log, and for the copy that a defragmentation writes. */
    static long quotaFor(long volumeBytes) {
        return Math.min(Math.max((volumeBytes - LOG_BYTES) / 2, volumeBytes / 4), MAX_QUOTA);
    }

    /** Returns the size of the smallest volume that gets this quota. */
    static long volumeFor(long quota) {
        return Math.min(2 * quota + LOG_BYTES, 4 * quota);
    }

    /** Returns the bytes that a claim's spec requests, or 0 if it has no valid size, which the API server refuses. */
    static long requestedBytes(Map<String, Object> claimSpec) {
        return bytes(KubeObject.of(claimSpec).text("resources", "requests", "storage"));
    }

    /** Returns the bytes that a volume is sure to have. While it is being expanded, that is its old capacity. */
    static long usableBytes(KubeObject volume) {
        long requested = requestedBytes(volume.object("spec"));
        long capacity = bytes(volume.text("status", "capacity", "storage"));
        return capacity == 0 ? requested : Math.min(requested, capacity);
    }

    /** Formats a size as a Kubernetes quantity, rounded up to a whole Mi. */
    static String format(long bytes) {
        long mebibytes = -Math.floorDiv(-bytes, MIB);
        return mebibytes > 0 && mebibytes % 1024 == 0 ? mebibytes / 1024 + "Gi" : mebibytes + "Mi";
    }

    private static long bytes(String quantity) {
        // The pattern keeps out large exponents, with which a short text can be a huge number.
        return quantity.matches("\\d{1,18}(\\.\\d{1,9})?([KMGT]i|[mkMGT]|[eE]\\d{1,2})?")
                ? (long) new Quantity(quantity).getNumericalAmount().doubleValue()
                : 0;
    }
}

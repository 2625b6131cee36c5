package dev.drover.component.model.object;

import dev.drover.component.model.json.Digest;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Computes and validates the names of the objects that Drover creates. Existing objects are found by these names, so
 * the way they are computed must not change.
 */
public final class ObjectNames {
    public static final int MAX_LABEL = 63;
    public static final int MAX_SUBDOMAIN = 253;

    private static final int HASH_LENGTH = 8;
    private static final Pattern LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");
    private static final Pattern SUBDOMAIN_PART = Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?");

    private ObjectNames() {}

    /** Returns whether a text is a DNS label, and so can name a namespace. */
    public static boolean isLabel(String text) {
        return LABEL.matcher(text).matches();
    }

    /** Returns whether a text is a DNS subdomain, and so can name a Secret or a custom resource. */
    public static boolean isSubdomain(String text) {
        return text.length() <= MAX_SUBDOMAIN
                && Stream.of(text.split("\\.", -1)).allMatch(SUBDOMAIN_PART.asMatchPredicate());
    }

    /** Returns the name of the Secret that holds the kubeconfig of a KubernetesCluster. */
    public static String kubeconfigOf(String namespace, String cluster) {
        return fit(namespace + "-" + cluster, "-kubeconfig", MAX_SUBDOMAIN);
    }

    /**
     * Returns the name of the Lease through which the replicas of one Drover installation elect a leader. There is one
     * Lease for each capability (such as etcd or addons) and {@linkplain ShardLabels shard}.
     */
    public static String leaseOf(String installationName, String capability, String shard) {
        return ShardLabels.suffixed(installationName + "-" + capability, shard);
    }

    /**
     * Joins the stem and the ending. If the result would exceed the limit, the stem is shortened and gets a hash, so
     * that different stems still give different names.
     */
    public static String fit(String stem, String ending, int limit) {
        if (stem.length() + ending.length() <= limit) {
            return stem + ending;
        }
        // Drop any dashes and dots at the cut, because a dot before the added dash would make the name invalid.
        String kept =
                stem.substring(0, limit - ending.length() - HASH_LENGTH - 1).replaceFirst("[-.]+$", "");
        return kept + "-" + Digest.shortHex(HASH_LENGTH, stem) + ending;
    }

    /**
     * Makes a DNS label from any text. A text that is a DNS label stays as it is. Any other text gets a hash, so that
     * different texts give different labels.
     */
    public static String labelFrom(String text) {
        if (isLabel(text)) {
            return text;
        }
        // The hash is long, because whoever chooses the text must not be able to find one that gives another's label.
        String hash = Digest.shortHex(2 * HASH_LENGTH, text);
        String readable = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String stem = readable.substring(0, Math.min(readable.length(), MAX_LABEL - hash.length() - 1))
                .replaceAll("^-|-$", "");
        return stem.isEmpty() ? hash : stem + "-" + hash;
    }
}

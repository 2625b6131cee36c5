package dev.drover.component.model.object;

import java.util.Map;
import java.util.Optional;

/**
 * Reads the label that puts a resource in a shard, and the annotation that says which shard holds the resource. A shard
 * is a subset of the resources that has its own Drover replicas, and it holds a resource once those replicas have taken
 * the resource on.
 */
public final class ShardLabels {
    /** The shard of a resource that has no shard label. */
    public static final String DEFAULT = "default";

    public static final String LABEL = "drover.dev/shard";
    public static final String HOLDER = "drover.dev/held-by-shard";

    private ShardLabels() {}

    public static String requestedBy(KubeObject resource) {
        return resource.label(LABEL).isEmpty() ? DEFAULT : resource.label(LABEL);
    }

    /**
     * Returns the shard that holds the resource, or empty if no shard has reconciled it yet. The default shard writes
     * no annotation, so that an installation without shards makes no extra writes. A resource of the default shard is
     * recognised by its finalizer or its status.
     */
    public static Optional<String> holderOf(KubeObject resource, String finalizer) {
        if (!resource.annotation(HOLDER).isEmpty()) {
            return Optional.of(resource.annotation(HOLDER));
        }
        return resource.finalizers().contains(finalizer) || resource.at("status", "observedGeneration") != null
                ? Optional.of(DEFAULT)
                : Optional.empty();
    }

    public static KubeObject assignedTo(String shard, KubeObject resource) {
        return resource.patched(Map.of("metadata", Map.of("annotations", Map.of(HOLDER, shard))));
    }

    /**
     * Adds the shard to the name of an object that exists once for each shard, such as a Lease. The default shard adds
     * nothing.
     */
    public static String suffixed(String name, String shard) {
        return shard.equals(DEFAULT) ? name : name + "-" + shard;
    }
}

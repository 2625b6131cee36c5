package dev.drover.routing.check;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import java.util.Optional;

/** Supplies the CRDs that are neither in the routes' folder nor built in. */
@FunctionalInterface
public interface CrdSource {
    /** The source of a check that has no cluster. */
    CrdSource NONE = name -> Optional.empty();

    /**
     * Returns the CRD with the name PLURAL.GROUP, or empty if there is none.
     *
     * @throws dev.drover.component.kube.client.KubeApiException if the CRD cannot be read
     */
    Optional<KubeObject> find(String name);

    /** Returns a source that asks the API server each time, and so needs the permission to get CRDs. */
    static CrdSource of(KubeCluster cluster) {
        return name -> cluster.api(ResourceType.CRDS).get(ResourceType.CRDS.ref(/* namespace= */ "", name));
    }
}

package dev.drover.component.helm;

import dev.drover.component.helm.model.HelmMetadata;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import java.util.Map;
import java.util.Optional;

/**
 * Creates the namespace of a release. Drover does this itself, because Helm's {@code --create-namespace} adds about 50%
 * to the cost of an install, and under Helm 4 needs the permission to change every namespace.
 */
record ReleaseNamespaces(KubeCluster cluster) {
    private static final String CREATED_FOR = "drover.dev/created-for-release";

    void ensureExists(ReleaseId release) {
        cluster.ensureNamespace(release.namespace(), Map.of(CREATED_FOR, release.name()));
    }

    /**
     * Handles a chart that has its own namespace among its objects. Helm refuses to take over that namespace, since it
     * exists. If it exists only because Drover created it for this release, it is handed to the release.
     *
     * @return whether Helm should be run again
     */
    boolean handOverIfRefused(ReleaseId release, DroverException helmError) {
        String refusal =
                "Namespace \"%s\" in namespace \"\" exists and cannot be imported".formatted(release.namespace());
        if (!DroverException.describe(helmError).contains(refusal)) {
            return false;
        }
        ResourceApi namespaces = cluster.api(ResourceType.NAMESPACES);
        Optional<KubeObject> own = namespaces
                .get(ResourceType.NAMESPACES.ref(/* namespace= */ "", release.namespace()))
                .filter(namespace -> namespace.annotation(CREATED_FOR).equals(release.name()));
        own.ifPresent(namespace -> namespaces.update(
                namespace,
                namespace.patched(Map.of(
                        "metadata",
                        HelmMetadata.addTo(namespace, /* namespace= */ "", release)
                                .object("metadata"))),
                /* statusSubresource= */ false));
        return own.isPresent();
    }
}

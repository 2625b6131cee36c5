package dev.drover.routing.check;

import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SourceLocation;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * This record says how far the checks that rest on CRDs and on the flow of data apply.
 *
 * @param customFiles the paths of the custom files
 * @param clusterCrdsRefuse whether a conflict with a CRD from the cluster is an error, and not only a warning
 */
record CheckScope(Set<String> customFiles, ResourceSchemas schemas, boolean clusterCrdsRefuse) {
    static CheckScope of(RouteSet routes, ResourceSchemas schemas, boolean clusterCrdsRefuse) {
        return new CheckScope(
                routes.customFiles().stream().map(SourceFile::path).collect(Collectors.toSet()),
                schemas,
                clusterCrdsRefuse);
    }

    /**
     * Returns whether a line is checked. A built-in route is checked only if there are no custom files, because it
     * serves a custom kind with the fields that the kind has, and takes the others as absent.
     */
    boolean covers(SourceLocation location) {
        return customFiles.isEmpty() || customFiles.contains(location.file());
    }

    /** Creates the diagnostic for a conflict with the CRD of a type. */
    Diagnostic conflict(String type, SourceLocation location, String message) {
        boolean fromCluster = schemas.crd(type)
                .filter(crd -> crd.origin() == ResourceSchemas.Origin.CLUSTER)
                .isPresent();
        return fromCluster && !clusterCrdsRefuse ? location.warning("%s", message) : location.error("%s", message);
    }
}

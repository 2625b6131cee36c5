package dev.drover.routing.dryrun;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.source.RouteSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.camel.Component;

/**
 * Supplies a {@link DryRunContext} with the same beans, Camel components and settings that the operator has. A
 * capability is a feature of Drover that can be enabled by itself, such as etcd clusters, with its routes and CRDs.
 */
public interface RouteEnvironment {

    /** Returns the built-in files of the enabled capabilities. */
    RouteSet builtIn();

    /** Returns the built-in routes of the disabled capabilities. Each call reads the routes from the jar again. */
    RouteSet disabledRoutes();

    /** Returns the CRDs of the enabled capabilities. */
    List<KubeObject> crds();

    /** Returns the names of the enabled capabilities. */
    List<String> capabilities();

    /** Returns the namespaces that Drover works in. An empty list means all namespaces. */
    List<String> namespaces();

    /** Returns a function that gives each resource of a cluster its identity, which decides what the resource owns. */
    Function<KubeObject, ResourceIdentity> identities(KubeCluster cluster);

    Map<String, Object> beans(ActiveTemplates templates);

    /**
     * Returns all of Drover's Camel components by scheme, except {@code reconcile:}, {@code leader:} and {@code outbox:}. Target
     * clusters are the other clusters that routes reach through a kubeconfig.
     */
    Map<String, Component> components(
            KubeCluster cluster, ClusterConnections targetClusters, ActiveTemplates templates, OperationGuard guard);

    /** Returns the value of a setting, for a placeholder in a route. */
    Optional<String> setting(String name);

    /** Returns the longest time that a deletion waits for undelivered messages. */
    Duration deletionPatience();
}

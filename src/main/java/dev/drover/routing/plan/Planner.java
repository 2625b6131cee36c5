package dev.drover.routing.plan;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.DryRunSetup;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.RouteSet;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Implements {@code drover plan}: it reconciles each resource once in a {@link DryRunContext}, which reads from a real
 * cluster and keeps its writes in memory. It plans no further reconciles, because they depend on how the side effects
 * of the first one turn out.
 */
public final class Planner {
    private final RouteEnvironment environment;
    private final DryRunSetup setup;
    private final List<KubeObject> supplied;

    /**
     * Creates a planner.
     *
     * @param targetClusters the connections to the other clusters that routes reach through a kubeconfig
     * @param supplied objects to treat as if they had been applied to the cluster; if there are any, no other resource
     *     is planned
     */
    public Planner(
            RouteEnvironment environment,
            KubeCluster cluster,
            ClusterConnections targetClusters,
            List<KubeObject> supplied) {
        InMemoryCluster inMemoryCluster = InMemoryCluster.over(
                cluster,
                Stream.concat(environment.crds().stream(), supplied.stream()).toList());
        this.environment = environment;
        // The active and the proposed routes get the same fixed time, so that their plans do not differ because of the
        // clock.
        this.setup = new DryRunSetup(
                inMemoryCluster,
                inMemoryCluster.wrapConnections(targetClusters),
                new ClusterSecrets(
                        cluster,
                        environment
                                .setting("drover.namespace")
                                .filter(name -> !name.isEmpty())
                                .orElse("default")),
                InstantSource.fixed(Instant.now()),
                List.of());
        this.supplied = supplied.stream().map(inMemoryCluster::applyInitial).toList();
    }

    public PlanResult plan(RouteSet active, Optional<RouteSet> proposed) {
        return plan(active, proposed, /* withChangeSets= */ false);
    }

    /**
     * Plans, and previews the updates of stacks if asked to. That takes a temporary change set for each, which is the only
     * thing that a plan ever writes.
     */
    public PlanResult plan(RouteSet active, Optional<RouteSet> proposed, boolean withChangeSets) {
        Map<ObjectRef, PlanResult.PlannedReconcile> withActive = dryRun(active, withChangeSets);
        Map<ObjectRef, PlanResult.PlannedReconcile> withProposed =
                proposed.map(routes -> dryRun(routes, withChangeSets)).orElse(withActive);
        return new PlanResult(Stream.concat(withActive.keySet().stream(), withProposed.keySet().stream())
                .distinct()
                .sorted(Comparator.comparing(ObjectRef::toString))
                .map(ref -> new PlanResult.Entry(
                        ref.toString(),
                        withProposed.getOrDefault(ref, PlanResult.PlannedReconcile.UNMANAGED),
                        proposed.isPresent()
                                ? withActive.getOrDefault(ref, PlanResult.PlannedReconcile.UNMANAGED)
                                : null))
                .toList());
    }

    private Map<ObjectRef, PlanResult.PlannedReconcile> dryRun(RouteSet routes, boolean withChangeSets) {
        Map<ObjectRef, PlanResult.PlannedReconcile> plans = new HashMap<>();
        try (DryRunContext dryRun = DryRunContext.of(routes, environment, setup)) {
            List<ObjectRef> resources = supplied.isEmpty()
                    ? dryRun.reconcile().resources()
                    : supplied.stream()
                            .flatMap(object -> dryRun.reconcile().resourceOf(object).stream())
                            .distinct()
                            .toList();
            for (ObjectRef resource : resources) {
                dryRun.reconcileOnce(resource)
                        .ifPresent(report -> plans.put(
                                resource,
                                PlanResult.PlannedReconcile.of(
                                                dryRun.effects(), dryRun.previews(withChangeSets), report)
                                        .withStagesOf(dryRun.cluster().getFresh(resource))));
                dryRun.reset();
            }
        }
        return plans;
    }
}

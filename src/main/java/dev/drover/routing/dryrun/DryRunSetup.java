package dev.drover.routing.dryrun;

import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.connection.ConnectionStatus;
import java.time.InstantSource;
import java.util.List;
import org.apache.camel.spi.InterceptStrategy;

/**
 * This record holds the surroundings of a dry run: its clusters, its scripted answers and its clock.
 *
 * @param inMemoryCluster takes the place of the cluster that Drover runs in
 * @param targetClusters the connections to target clusters, the other clusters that routes reach through a kubeconfig
 * @param clock supplies the route variable {@code now}
 * @param interceptors are applied to each step of each route
 */
public record DryRunSetup(
        InMemoryCluster inMemoryCluster,
        ClusterConnections targetClusters,
        ScriptedAnswers script,
        InstantSource clock,
        List<InterceptStrategy> interceptors) {

    /** Returns a setup with no objects, for routes that are built but never run. */
    public static DryRunSetup empty() {
        InstantSource clock = InstantSource.system();
        InMemoryCluster inMemoryCluster = InMemoryCluster.of(/* objects= */ List.of(), clock);
        return new DryRunSetup(
                inMemoryCluster,
                inMemoryCluster.remote(List.of()).asTarget(() -> ConnectionStatus.CONNECTING),
                ScriptedAnswers.NONE,
                clock,
                List.of());
    }
}

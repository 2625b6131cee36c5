package dev.drover.routing.verify;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.connection.ConnectionStatus;
import org.jspecify.annotations.Nullable;

/**
 * Simulates the connection to the target cluster: a second cluster, which routes reach through a kubeconfig. Every
 * kubeconfig in a test case ({@link RouteCase}) leads to the same target cluster.
 */
final class SimulatedTarget {

    /**
     * This record holds the field {@code target} of a case.
     *
     * @param clusterId a changed value stands for a new cluster behind the same kubeconfig
     * @param namespace the one namespace that the kubeconfig is confined to
     * @param version the version that the API server reports
     */
    record Target(
            ConnectionStatus.@Nullable State state,
            String detail,
            String clusterId,
            String namespace,
            String version) {}

    private volatile ConnectionStatus connection = new ConnectionStatus(
            ConnectionStatus.State.Up, /* detail= */ "", /* clusterId= */ "target", /* namespace= */ "");

    void update(GivenState observed, InMemoryCluster cluster) {
        Target target = observed.target();
        if (target != null) {
            if (!target.version().isEmpty()) {
                cluster.setVersion(target.version());
            }
            connection = new ConnectionStatus(
                    requireNonNullElse(target.state(), ConnectionStatus.State.Up),
                    target.detail(),
                    target.clusterId().isEmpty() ? connection.clusterId() : target.clusterId(),
                    target.namespace());
        }
    }

    ConnectionStatus connection() {
        return connection;
    }
}

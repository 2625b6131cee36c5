package dev.drover.component.helm;

import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.DroverException;
import dev.drover.engine.run.Lazy;
import dev.drover.engine.run.Operation;
import dev.drover.engine.run.OperationGuard;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultComponent;

/** This is the Camel component {@code helm:OPERATION}, which reads and changes Helm releases. */
public final class HelmComponent extends DefaultComponent {
    private final Lazy<ReleaseClient> client;
    private final ClusterConnections targetClusters;
    private final OperationGuard guard;

    /**
     * Defers creating the client to its first use, so that a Drover whose routes never use {@code helm:} needs neither
     * the Helm program nor access to Helm's release Secrets.
     */
    public HelmComponent(Supplier<ReleaseClient> client, ClusterConnections targetClusters, OperationGuard guard) {
        this.targetClusters = targetClusters;
        this.client = new Lazy<>(client);
        this.guard = guard;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        HelmOperation operation = Operation.named("helm", remaining, HelmOperation.values(), parameters);
        return new HelmEndpoint(uri, this, operation, client, targetClusters, guard);
    }

    /**
     * Checks the Helm program, and deletes what a killed Drover process left in the temp folder.
     *
     * @throws DroverException if Helm is missing or too old
     */
    public void warmUp() throws InterruptedException {
        client.get().warmUp();
    }

    @Override
    protected void doShutdown() throws Exception {
        client.ifCreated(ReleaseClient::close);
        super.doShutdown();
    }
}

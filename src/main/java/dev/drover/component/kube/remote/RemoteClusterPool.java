package dev.drover.component.kube.remote;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.retry.Backoff;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.util.concurrent.CamelThreadFactory;

/**
 * Keeps one connection for each kubeconfig, and regularly probes the target cluster that the kubeconfig names. A
 * resource that asks for a connection becomes one of its readers in {@link ReadSubscriptions}, until the resource's
 * next reconcile. A connection is closed once it has no readers.
 */
public final class RemoteClusterPool implements ClusterConnections, AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);

    private final ReadSubscriptions subscriptions;
    private final EgressPolicy egress;
    private final Duration interval;
    private final Map<String, RemoteCluster> remotes = new ConcurrentHashMap<>();
    private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor(
            new CamelThreadFactory("#name#", "remote-clock", /* daemon= */ true));

    /** A probe may block on a cluster that hangs, so each probe has a thread of its own for as long as it takes. */
    private final ExecutorService probes = Executors.newCachedThreadPool(
            new CamelThreadFactory("#name#-#counter#", "remote-probe", /* daemon= */ true));

    /**
     * Creates an empty pool. Each cluster is probed once per interval. A cluster that is down is probed sooner at
     * first, with a back-off that grows up to the interval.
     */
    public RemoteClusterPool(KubeCluster managementCluster, EgressPolicy egress, Duration interval) {
        this.subscriptions = managementCluster.subscriptions();
        this.egress = egress;
        this.interval = interval;
    }

    /**
     * Returns at once. A new connection is probed in the background, and is in the state Connecting until that probe
     * ends.
     */
    @Override
    public Connection connect(Kubeconfig kubeconfig, ReconcileTrigger reader) {
        return remotes.compute(Digest.of(kubeconfig.minimalText(), kubeconfig.namespace()), (key, known) -> {
            RemoteCluster remote =
                    known == null ? new RemoteCluster(kubeconfig, subscriptions, egress, interval) : known;
            subscriptions.add(reader, remote);
            if (known == null) {
                probes.execute(() -> probe(key, remote, /* failures= */ 0));
            }
            return remote;
        });
    }

    private void probe(String key, RemoteCluster remote, int failures) {
        int consecutiveFailures = remote.probe() ? 0 : failures + 1;
        Duration delay =
                consecutiveFailures == 0 ? interval : new Backoff(FIRST_RETRY, interval).after(consecutiveFailures);
        var unused = scheduler.schedule(
                () -> probeAgainOrClose(key, remote, consecutiveFailures), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Probes the cluster again, or closes the connection if it has no readers left. */
    private void probeAgainOrClose(String key, RemoteCluster remote, int failures) {
        boolean hasReaders = remotes.compute(
                        key, (same, known) -> subscriptions.readersOf(remote).isEmpty() ? null : known)
                != null;
        probes.execute(hasReaders ? () -> probe(key, remote, failures) : remote::close);
    }

    @Override
    public void close() {
        scheduler.shutdownNow();
        probes.shutdownNow();
        remotes.values().forEach(RemoteCluster::close);
    }
}

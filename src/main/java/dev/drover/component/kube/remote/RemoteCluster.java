package dev.drover.component.kube.remote;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.component.kube.client.ApiServer;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceApi;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.retry.Backoff;
import dev.drover.engine.run.ReconcileTrigger;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Manages the connection to one target cluster, which is a cluster that routes reach through a kubeconfig. Reconciles
 * may call the cluster only while it is known to answer, and only a few at a time, so a cluster that hangs cannot
 * occupy all workers. Of the cluster's objects, only Drover's own Jobs and Pods are watched. An idle cluster stays Up without its client and its watches, which the next call opens again.
 */
final class RemoteCluster implements ClusterConnections.Connection {
    private static final Instant CIRCUIT_CLOSED = Instant.MIN;

    private static final Duration PERMIT_TIMEOUT = Duration.ofSeconds(1);
    private static final Backoff CIRCUIT_BACKOFF = new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(10));
    private static final int MAX_CALLS = 4;

    private final Kubeconfig kubeconfig;
    private final ReadSubscriptions subscriptions;
    private final EgressPolicy egress;
    private final Duration idleTimeout;
    private final IdleProbe idleProbe;
    private final Object connectLock = new Object();
    private final Semaphore callPermits = new Semaphore(MAX_CALLS, true);
    private int connectionFailures;
    private volatile Instant circuitOpenUntil = CIRCUIT_CLOSED;
    private volatile boolean congested;
    private volatile ConnectionStatus status = ConnectionStatus.CONNECTING;
    private volatile long lastCallNanos = System.nanoTime();
    private volatile @Nullable TargetClient client;
    private volatile @Nullable KubeCluster cluster;

    RemoteCluster(Kubeconfig kubeconfig, ReadSubscriptions subscriptions, EgressPolicy egress, Duration idleTimeout) {
        this.idleTimeout = idleTimeout;
        this.idleProbe = new IdleProbe(kubeconfig);
        this.kubeconfig = kubeconfig;
        this.subscriptions = subscriptions;
        this.egress = egress;
    }

    @Override
    public ConnectionStatus status() {
        return status;
    }

    @Override
    public void call(Consumer<KubeCluster> work) {
        if (status.state() != ConnectionStatus.State.Up) {
            throw notConnected();
        }
        acquirePermit();
        try {
            KubeCluster connected = openIfIdle();
            try {
                work.accept(connected);
            } catch (KubeApiException e) {
                if (e.connectionUnusable()) {
                    openCircuit(connected, e.messageWithoutAdvice());
                }
                throw e.forTargetCluster();
            }
        } finally {
            lastCallNanos = System.nanoTime();
            congested = false;
            callPermits.release();
        }
    }

    /** A call that was meant for a cluster is not made in another that has replaced it meanwhile. */
    private KubeCluster openIfIdle() {
        ConnectionStatus expected = status;
        if (cluster == null) {
            synchronized (connectLock) {
                if (isIdle()) {
                    connect();
                }
            }
        }
        KubeCluster connected = cluster;
        if (connected == null || !status.equals(expected)) {
            throw notConnected();
        }
        return connected;
    }

    private boolean isIdle() {
        return cluster == null && status.state() == ConnectionStatus.State.Up;
    }

    private DroverException notConnected() {
        return new DroverException(
                "The cluster at %s is not connected. %s".formatted(kubeconfig.server(), status.detail()));
    }

    @Override
    public synchronized void recordSuccessfulWrite() {
        connectionFailures = 0;
    }

    /**
     * Marks the cluster as down after a call got no answer or was not authenticated, and pauses the probes. A cluster
     * may answer every probe and still hang on every write, so the pause grows with each such failure, until a write
     * succeeds.
     */
    private synchronized void openCircuit(KubeCluster failed, String detail) {
        if (failed.equals(cluster)) {
            circuitOpenUntil = Instant.now().plus(CIRCUIT_BACKOFF.after(++connectionFailures));
            setStatus(notUp(ConnectionStatus.State.Down, detail), /* connected= */ null);
        }
    }

    /** Returns whether the cluster answers, and updates the status. Only one thread at a time may call this method. */
    boolean probe() {
        if (Instant.now().isBefore(circuitOpenUntil)) {
            return false;
        }
        closeIfIdle();
        if (isIdle() && isAllowed() && idleProbe.confirms(status)) {
            return true;
        }
        synchronized (connectLock) {
            return connect();
        }
    }

    /** A kubeconfig with tls-server-name keeps its client, because {@link IdleProbe} does not support that field. */
    private void closeIfIdle() {
        if (cluster == null || !kubeconfig.tlsServerName().isEmpty() || !callPermits.tryAcquire(MAX_CALLS)) {
            return;
        }
        try {
            KubeCluster connected = cluster;
            if (connected != null
                    && System.nanoTime() - lastCallNanos >= idleTimeout.toNanos()
                    && connected.jobs().allEnded()) {
                close();
            }
        } finally {
            callPermits.release(MAX_CALLS);
        }
    }

    private boolean isAllowed() {
        try {
            return egress.resolve(URI.create(kubeconfig.server()).getHost()).length > 0;
        } catch (UnknownHostException e) {
            return false;
        }
    }

    /** Checks the connection, or opens it with its watches, and sets the status. Returns whether it is Up. */
    private boolean connect() {
        KubeCluster known = cluster;
        KubeCluster candidate = known;
        try {
            // Check the egress allow-list. The client resolves the name again and may get another address, but the
            // server at that address must still have a certificate for the name, so a changed DNS answer cannot
            // redirect the requests to an arbitrary server.
            InetAddress address = egress.resolve(URI.create(kubeconfig.server()).getHost())[0];
            ApiServer server = known == null ? newClient(address).server() : known.server();
            ConnectionStatus found = identify(server.api(ResourceType.NAMESPACES));
            if (known != null && (!found.equals(status) || cluster == null)) {
                // Start again with new watches: the existing watches belong to a cluster that has been replaced, or a
                // failed call has closed them in the meantime.
                setStatus(ConnectionStatus.CONNECTING, /* connected= */ null);
                return connect();
            }
            if (candidate == null) {
                candidate = new KubeCluster(
                        server,
                        found.namespace().isEmpty() ? List.of() : List.of(found.namespace()),
                        subscriptions,
                        ManagedObjectLabels.MANAGED_SELECTOR);
            }
            candidate.jobs().start();
            setStatus(found, candidate);
            return true;
        } catch (UnknownHostException | RuntimeException e) {
            Optional.ofNullable(candidate).ifPresent(KubeCluster::close);
            String detail = e instanceof KubeApiException apiFailure
                    ? apiFailure.messageWithoutAdvice()
                    : DroverException.describe(e);
            setStatus(
                    notUp(
                            e instanceof EgressPolicy.Forbidden
                                    ? ConnectionStatus.State.Forbidden
                                    : ConnectionStatus.State.Down,
                            detail),
                    /* connected= */ null);
            return false;
        }
    }

    /** A kubeconfig that may not read kube-system counts as confined to the namespace of its context. */
    private ConnectionStatus identify(ResourceApi namespaces) {
        try {
            return identifiedBy(namespaces, /* confinedTo= */ "");
        } catch (KubeApiException e) {
            if (!e.forbidden()) {
                throw e;
            }
            if (kubeconfig.namespace().isEmpty()) {
                throw new DroverException(e.messageWithoutAdvice()
                        + ". If the kubeconfig is confined to a namespace, name that namespace in its context");
            }
            return identifiedBy(namespaces, kubeconfig.namespace());
        }
    }

    private ConnectionStatus identifiedBy(ResourceApi namespaces, String confinedTo) {
        String name = confinedTo.isEmpty() ? "kube-system" : confinedTo;
        String uid = namespaces
                .get(ResourceType.NAMESPACES.ref(/* namespace= */ "", name))
                .orElseThrow(() -> new DroverException(kubeconfig.server()
                        + (confinedTo.isEmpty() ? " is not a Kubernetes API server" : " has no namespace " + name)))
                .uid();
        return new ConnectionStatus(ConnectionStatus.State.Up, /* detail= */ "", uid, confinedTo);
    }

    /** Closes the watches and the client, and leaves the status as it is. */
    synchronized void close() {
        Optional.ofNullable(cluster).ifPresent(KubeCluster::close);
        Optional.ofNullable(client).ifPresent(TargetClient::close);
        cluster = null;
        client = null;
    }

    @Override
    public String toString() {
        return "the connection to " + kubeconfig.server();
    }

    /**
     * Acquires one of the permits for concurrent calls. After one caller has timed out waiting for a permit, later
     * callers do not wait at all, until some call has ended.
     */
    private void acquirePermit() {
        try {
            if (!callPermits.tryAcquire(congested ? 0 : PERMIT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                congested = true;
                throw new DroverException("The cluster at %s is slow to answer.".formatted(kubeconfig.server()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DroverException("The reconcile was interrupted.", e);
        }
    }

    /**
     * Sets the connection's status. The watches of a cluster that went down are closed, because their connections may
     * have died silently.
     */
    private synchronized void setStatus(ConnectionStatus next, @Nullable KubeCluster connected) {
        if (connected == null) {
            close();
        }
        cluster = connected;
        // A different error message for the same outage is no reason to reconcile every resource again.
        if (next.state() != status.state() || !next.clusterId().equals(status.clusterId())) {
            status = next;
            subscriptions.changed(this, ReconcileTrigger.NOBODY);
        }
    }

    /** Creates the status of a connection that is not up. Its cluster ID is unknown, which routes see as "". */
    private static ConnectionStatus notUp(ConnectionStatus.State state, String detail) {
        return new ConnectionStatus(state, detail, "", "");
    }

    private TargetClient newClient(InetAddress address) {
        TargetClient created = new TargetClient(kubeconfig, address);
        client = created;
        return created;
    }
}

package dev.drover.engine.leader;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.model.DroverException;
import dev.drover.engine.run.LeadershipTerm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Manages this replica's leader elections, one for each capability (a family of kinds) that a route needs a leader for.
 */
public final class Elections implements AutoCloseable {
    /** The name of the one election for all custom kinds whose API group belongs to no capability. */
    public static final String CUSTOM = "custom";

    private static final Logger LOG = LoggerFactory.getLogger(Elections.class);
    // How long work that is under way, such as a Helm process, may continue after this replica resigns. The time is
    // short, because the next leader cannot take over until the work has ended.
    private static final Duration RESIGN_GRACE_PERIOD = Duration.ofSeconds(1);

    private final LeaderCandidate self;
    private final KubeCluster ownNamespace;
    private final LeaseStore leases;
    private final ThreadFactory threads = new CamelThreadFactory("#name#-#counter#", "election", true);
    private final ScheduledExecutorService expiryTimer = Executors.newSingleThreadScheduledExecutor(threads);
    private final Map<String, Election> elections = new TreeMap<>();
    private final List<Consumer<Election>> listeners = new ArrayList<>();
    private boolean open;

    /** Starts the watch on the Leases. */
    public Elections(KubeCluster cluster, LeaderCandidate self) {
        this.ownNamespace = cluster.within(self.namespace());
        this.self = self;
        this.leases = new LeaseStore(ownNamespace, self);
    }

    public synchronized Election of(String capability) {
        Election election = elections.get(capability);
        if (election == null) {
            election = new Election(capability, self, leases, expiryTimer);
            elections.put(capability, election);
            for (Consumer<Election> listener : listeners) {
                listener.accept(election);
            }
            if (open) {
                campaign(election);
            }
        }
        return election;
    }

    /** Calls a listener for each election that exists, and for each election that is created later. */
    public synchronized void onEachElection(Consumer<Election> listener) {
        listeners.add(listener);
        elections.values().forEach(listener);
    }

    /**
     * Starts taking part in the elections. Call this only once this replica is ready, or it could win a Lease and keep
     * a ready replica from doing the work.
     */
    public synchronized void open() {
        open = true;
        elections.values().forEach(this::campaign);
    }

    /**
     * Leaves all elections, and releases each Lease as soon as no work is under way for the Lease's capability. A Lease
     * whose work does not end in time is left to expire.
     */
    public void resign() throws InterruptedException {
        Instant start = Instant.now();
        List<Thread> handovers = withdrawAll().entrySet().stream()
                .map(entry -> threads.newThread(() -> handOver(entry.getKey(), entry.getValue(), start)))
                .toList();
        handovers.forEach(Thread::start);
        for (Thread handover : handovers) {
            TimeUnit.MILLISECONDS.timedJoin(
                    handover,
                    Duration.between(Instant.now(), start.plus(self.lease())).toMillis());
        }
    }

    @Override
    public void close() {
        expiryTimer.shutdownNow();
        ownNamespace.close();
    }

    private synchronized Map<Election, LeadershipTerm> withdrawAll() {
        if (!open) {
            return Map.of();
        }
        open = false;
        // An election that this replica does not lead has no term. A new term takes its place: it has no work to wait
        // for.
        return elections.values().stream()
                .collect(Collectors.toMap(
                        election -> election, election -> election.withdraw().orElseGet(LeadershipTerm::endless)));
    }

    private void handOver(Election election, LeadershipTerm term, Instant start) {
        try {
            if (!term.awaitIdle(start.plus(RESIGN_GRACE_PERIOD))) {
                term.abort();
            }
            if (term.awaitIdle(start.plus(self.lease()))) {
                election.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (DroverException e) {
            LOG.warn("A Lease is left to run out: {}", DroverException.describe(e));
        }
    }

    private void campaign(Election election) {
        threads.newThread(election::campaign).start();
    }

    /** Returns the identity of this replica. */
    public String identity() {
        return self.identity();
    }
}

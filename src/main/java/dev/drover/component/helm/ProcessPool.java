package dev.drover.component.helm;

import dev.drover.engine.run.LeadershipTerm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.camel.util.concurrent.CamelThreadFactory;

/**
 * Runs Helm operations, a few at a time. An operation that has run for some seconds is waiting for Pods or hooks and
 * uses no CPU, so it stops counting towards the concurrency. Slow releases therefore delay other releases only once
 * they occupy every thread. The releases of one tenant may occupy only half of the threads.
 */
final class ProcessPool {
    private static final Duration SLOT_DURATION = Duration.ofSeconds(3);
    private static final Duration FINISH_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(15);

    private final Semaphore slots;
    private final ExecutorService threads;
    private final int maxPerTenant;

    /** The unfinished work of each tenant, oldest first. The first {@link #maxPerTenant} entries have been submitted. */
    private final Map<String, List<LeadershipTerm.Work>> workByTenant = new HashMap<>();

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(factory("helm-turns"));

    ProcessPool(int concurrency, int maxProcesses) {
        slots = new Semaphore(concurrency, true);
        maxPerTenant = Math.max(1, maxProcesses / 2);
        threads = Executors.newFixedThreadPool(maxProcesses, factory("helm"));
    }

    void submit(LeadershipTerm.Work work) {
        threads.execute(() -> {
            try {
                runInSlot(work);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** Submits work once its tenant, a namespace, occupies less than its share of the threads. */
    synchronized void submitForTenant(String tenant, LeadershipTerm.Work work) {
        List<LeadershipTerm.Work> unfinished = workByTenant.computeIfAbsent(tenant, unused -> new ArrayList<>());
        unfinished.add(work);
        if (unfinished.size() <= maxPerTenant) {
            start(tenant, unfinished, work);
        }
    }

    private void start(String tenant, List<LeadershipTerm.Work> unfinished, LeadershipTerm.Work work) {
        submit(() -> {
            try {
                work.run();
            } finally {
                startNext(tenant, unfinished, work);
            }
        });
    }

    private synchronized void startNext(
            String tenant, List<LeadershipTerm.Work> unfinished, LeadershipTerm.Work ended) {
        unfinished.remove(ended);
        if (unfinished.isEmpty()) {
            workByTenant.remove(tenant);
        } else if (unfinished.size() >= maxPerTenant && !threads.isShutdown()) {
            start(tenant, unfinished, unfinished.get(maxPerTenant - 1));
        }
    }

    /** Drops queued operations, gives running operations a few seconds to finish, and then interrupts them. */
    void close() throws InterruptedException {
        threads.shutdown();
        if (!threads.awaitTermination(FINISH_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
            threads.shutdownNow();
            threads.awaitTermination(STOP_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        }
        timer.shutdownNow();
    }

    private void runInSlot(LeadershipTerm.Work work) throws InterruptedException {
        slots.acquire();
        // The slot is released exactly once: by this timer, or else below if the work ends first.
        Future<?> timedRelease = timer.schedule(() -> slots.release(), SLOT_DURATION.toMillis(), TimeUnit.MILLISECONDS);
        try {
            if (!threads.isShutdown()) {
                work.run();
            }
        } finally {
            if (timedRelease.cancel(false)) {
                slots.release();
            }
        }
    }

    private static ThreadFactory factory(String name) {
        return new CamelThreadFactory("#name#-#counter#", name, true);
    }
}

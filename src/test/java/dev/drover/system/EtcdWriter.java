package dev.drover.system;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Writes through a cluster's client Service until it is closed, and remembers which writes were acknowledged. */
final class EtcdWriter implements AutoCloseable {
    private final ManagedEtcd etcd;
    private final List<String> acknowledged = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong longestPauseNanos = new AtomicLong();
    private long lastAcknowledgedNanos = System.nanoTime();
    private int next;

    EtcdWriter(ManagedEtcd etcd) {
        this.etcd = etcd;
        var unused = thread.scheduleWithFixedDelay(this::write, 0, 200, TimeUnit.MILLISECONDS);
    }

    /** Waits for one more write to be acknowledged. */
    void awaitProgress() {
        int before = acknowledged.size();
        eventually(() -> assertThat(acknowledged).hasSizeGreaterThan(before));
    }

    List<String> acknowledged() {
        return List.copyOf(acknowledged);
    }

    /** Runs a step, waits for a further write, and prints the longest time between two acknowledged writes. */
    void writeThrough(String name, Runnable step) {
        awaitProgress();
        longestPauseNanos.set(0);
        step.run();
        awaitProgress();
        System.out.printf(
                "The longest pause during %s was %d ms.%n",
                name, TimeUnit.NANOSECONDS.toMillis(longestPauseNanos.get()));
    }

    void assertNothingLost() {
        List<String> keys = acknowledged();
        Map<String, String> data = etcd.readAllKeys();
        System.out.printf("etcd acknowledged %d writes.%n", keys.size());
        assertThat(keys).isNotEmpty().allMatch(key -> ("value of " + key).equals(data.get(key)));
    }

    private void write() {
        String key = "key-" + next++;
        try {
            etcd.put(key, "value of " + key);
            long now = System.nanoTime();
            longestPauseNanos.accumulateAndGet(now - lastAcknowledgedNanos, Math::max);
            lastAcknowledgedNanos = now;
            acknowledged.add(key);
        } catch (DroverException | AssertionError unacknowledged) {
            // A write that was not acknowledged may or may not have been stored.
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
        await().until(thread::isTerminated);
    }
}

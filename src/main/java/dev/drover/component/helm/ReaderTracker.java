package dev.drover.component.helm;

import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Records which resources read which topics, such as releases, and finds the topics that no resource reads any longer.
 * Each {@link ReconcileTrigger} here identifies a resource: one that reads a topic, or the author of a change.
 */
final class ReaderTracker<T> {
    /**
     * How long a topic may have no reader before it counts as unread. A short gap is normal: a reconcile drops all of
     * its resource's subscriptions when it starts, and subscribes to a topic again only when it reads that topic.
     */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final ReadSubscriptions subscriptions;
    private final Map<T, Long> lastReadNanos = new ConcurrentHashMap<>();

    ReaderTracker(ReadSubscriptions subscriptions) {
        this.subscriptions = subscriptions;
    }

    void add(T topic, ReconcileTrigger reader) {
        subscriptions.add(reader, topic);
        restartGracePeriod(topic);
    }

    void restartGracePeriod(T topic) {
        lastReadNanos.put(topic, System.nanoTime());
    }

    /** Whether the latest reconcile of a resource has read a topic. */
    boolean reads(ReconcileTrigger reader, T topic) {
        return subscriptions.readersOf(topic).contains(reader);
    }

    /** Returns the topics that have a reader, or had one within the grace period. */
    Stream<T> topics() {
        return lastReadNanos.keySet().stream();
    }

    /** Triggers a reconcile of each resource that reads a topic, except the resource that made the change. */
    void triggerReaders(T topic, ReconcileTrigger author) {
        subscriptions.changed(topic, author);
    }

    /**
     * Removes and returns the topics that have had no reader for the grace period. It also restarts the grace period of
     * each topic that has a reader, so the caller must call this at intervals shorter than the grace period.
     */
    List<T> removeUnread() {
        List<T> unread = new ArrayList<>();
        lastReadNanos.forEach((topic, lastRead) -> {
            if (!subscriptions.readersOf(topic).isEmpty()) {
                restartGracePeriod(topic);
            } else if (System.nanoTime() - lastRead > GRACE.toNanos() && lastReadNanos.remove(topic, lastRead)) {
                unread.add(topic);
            }
        });
        return unread;
    }
}

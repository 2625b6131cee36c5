package dev.drover.app.monitoring;

/** {@code dev.drover:type=kinds,name=PLURAL.GROUP}: how this replica stands with one kind. */
public interface KindMXBean {
    String getCapability();

    /** The resources that are due for a run and have no worker yet. */
    int getQueueDepth();

    double getOldestWaitSeconds();

    int getRunning();

    /** The resources that wait for a retry with back-off. */
    int getRetrying();

    long getRetries();

    /** The time since the kind's watch last delivered a change. */
    double getWatchAgeSeconds();

    /** Runs one resource. The namespace is ignored for a kind that has none. */
    void reconcile(String namespace, String name);
}

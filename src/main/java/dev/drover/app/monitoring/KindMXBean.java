package dev.drover.app.monitoring;

import java.util.List;

/**
 * Shows the stalled resources, and this replica's work queue and watch for one kind. The MBean's name is
 * {@code dev.drover:type=kinds,name=PLURAL.GROUP}.
 */
public interface KindMXBean {
    /** Returns the capability, such as addons, whose leader reconciles this kind. */
    String getCapability();

    /** Returns the number of stalled resources in the cluster. Each item, such as an add-on, counts as one. */
    int getStalled();

    /** Returns the first 1,000 of those, each as NAMESPACE/NAME or NAME, followed by /ITEM for an item. */
    List<String> getStalledNames();

    /** Returns the number of resources and items that are neither Ready nor stalled. */
    int getNotReady();

    /** Returns the number of resources that are due for a reconcile and have no worker yet. */
    int getQueueDepth();

    double getOldestWaitSeconds();

    /** Returns the number of reconciles in progress. */
    int getRunning();

    /** Returns the number of resources that wait for a retry with back-off. */
    int getRetrying();

    /** Returns the total number of retries that have been scheduled. */
    long getRetries();

    /** Returns the time since the kind's watch last delivered a change. */
    double getWatchAgeSeconds();

    /** Triggers a reconcile of one resource. The namespace is ignored for a cluster-scoped kind. */
    void reconcile(String namespace, String name);
}

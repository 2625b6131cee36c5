package dev.drover.capability.clusters;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * This record holds the settings on which decisions about clusters depend.
 *
 * @param image the image of the Jobs that install Kubernetes on the hosts; "" if the setting is not given
 * @param callbackUrl the URL at which Jobs reach Drover; "" if the setting is not given
 * @param timeout how long a Job may take, for a cluster without {@code timeout_mins}
 * @param teardownTimeout how long a cluster's namespace may be terminating before Drover gives up the teardown, whose
 *     Job cannot run in such a namespace
 * @param namespaces the namespaces in which Drover works; empty means all
 */
public record ClusterPolicy(
        String image,
        String callbackUrl,
        Supplier<String> callbackCa,
        Duration timeout,
        Duration teardownTimeout,
        List<String> namespaces) {}

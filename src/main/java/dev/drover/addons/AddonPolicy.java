package dev.drover.addons;

import dev.drover.component.model.Backoff;
import java.time.Duration;

/**
 * The settings that the decisions depend on.
 *
 * @param cluster names the override, and fills {@code {{.cluster}}}
 * @param attempts how often Helm may fail on the same request before the component is stalled
 * @param timeout for a component that sets none
 */
public record AddonPolicy(String cluster, int attempts, Backoff backoff, Duration timeout) {}

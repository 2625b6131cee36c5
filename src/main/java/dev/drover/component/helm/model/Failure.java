package dev.drover.component.helm.model;

import java.time.Instant;
import java.util.Optional;

/**
 * How the last Helm process for a release failed. It is known only until Drover restarts; a failure that touched the
 * cluster also shows in the release.
 *
 * @param digest of the spec that it was for; empty for an uninstall
 * @param outage whether the chart's repository or the API server was at fault, and not the release
 * @param left the latest revision once the process had ended, if there was one
 */
public record Failure(Verb verb, String digest, Instant at, String message, boolean outage, Optional<Revision> left) {}

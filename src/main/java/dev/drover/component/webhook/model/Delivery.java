package dev.drover.component.webhook.model;

import java.time.Instant;

/**
 * What has become of a resource's last letter.
 *
 * @param id empty if none has been sent since Drover started
 * @param error empty unless it has ended in a failure
 */
public record Delivery(String id, int failures, boolean ended, String error, Instant seenAt) {}

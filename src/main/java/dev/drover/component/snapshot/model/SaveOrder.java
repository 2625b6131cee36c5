package dev.drover.component.snapshot.model;

import dev.drover.component.etcd.model.Contact;
import java.time.Duration;
import java.util.List;

/**
 * What {@code snapshot:save} takes.
 *
 * @param sources the one with the highest revision is used
 * @param series whether the key gets the suffix of {@link SnapshotName}
 */
public record SaveOrder(List<Contact> sources, Location to, boolean series, Duration timeout) {}

package dev.drover.component.kube.cache;

import dev.drover.component.model.object.LabelSelector;
import java.util.Set;
import java.util.TreeSet;

/**
 * Holds the keys of the objects that one list query of a {@link PartialCache} may select. An object's labels may have
 * changed since its key was added, so each object is checked against the selector again when the list is read. The
 * cache's lock guards the fields.
 */
final class CachedList {
    final LabelSelector selector;
    final Set<String> keys = new TreeSet<>();

    /** Whether the keys are complete. This is false until the API server has answered the list request. */
    boolean complete;

    CachedList(LabelSelector selector) {
        this.selector = selector;
    }
}

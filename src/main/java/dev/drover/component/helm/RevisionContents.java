package dev.drover.component.helm;

import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.model.object.KubeObject;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Caches the decoded content (chart and values) of revisions. Routes need the content of only a release's latest
 * revision and its last deployed revision. A release therefore has two slots, however many Secrets it has: one for a
 * deployed revision, and one for a revision with any other status.
 */
final class RevisionContents {
    private record Slot(ReleaseId release, boolean deployed) {
        static Slot of(Revision revision) {
            return new Slot(revision.release(), revision.status() == Revision.Status.DEPLOYED);
        }
    }

    private record Decoded(int number, String resourceVersion, Optional<Revision.Content> content) {}

    private final Map<Slot, Decoded> decoded = new ConcurrentHashMap<>();

    /** Decodes and caches a Secret, unless its revision is superseded or a later revision is cached in its slot. */
    void cacheIfNewest(Revision revision, KubeObject secret) {
        if (revision.status() != Revision.Status.SUPERSEDED) {
            decoded.compute(
                    Slot.of(revision),
                    (slot, cached) -> cached != null
                                    && (cached.number() > revision.number()
                                            || cached.resourceVersion().equals(secret.resourceVersion()))
                            ? cached
                            : new Decoded(revision.number(), secret.resourceVersion(), ReleaseSecret.content(secret)));
        }
    }

    /**
     * Decodes a Secret and replaces the entry in its slot, even if that entry is of a later revision. This is needed
     * when the later revision has been deleted, since {@link #cacheIfNewest} would keep its entry.
     */
    Revision replace(Revision revision, KubeObject secret) {
        Decoded fresh = new Decoded(revision.number(), secret.resourceVersion(), ReleaseSecret.content(secret));
        decoded.put(Slot.of(revision), fresh);
        return revision.with(fresh.content());
    }

    /** Returns the revision with its content, or empty if that version of its Secret is not cached. */
    Optional<Revision> withCachedContent(Revision revision, String resourceVersion) {
        return Optional.ofNullable(decoded.get(Slot.of(revision)))
                .filter(cached -> cached.number() == revision.number()
                        && cached.resourceVersion().equals(resourceVersion))
                .map(cached -> revision.with(cached.content()));
    }

    void remove(ReleaseId release) {
        decoded.keySet().removeIf(slot -> slot.release().equals(release));
    }
}

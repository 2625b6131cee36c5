package dev.drover.component.helm;

import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Caches the revisions of each release that is referenced by a resource, and makes the edits that need no Helm
 * process, such as labelling a revision or marking it as failed. A release is watched from its first read until no resource
 * reads it, so other releases cost no memory and no traffic.
 *
 * <p>A {@link ReconcileTrigger} called {@code author} identifies the resource that makes an edit, so that the edit does
 * not trigger another reconcile of that resource.
 */
final class ReleaseStore {
    /** The names of a watch's releases go into its label selector, and so into a URL of limited length. */
    private static final int MAX_RELEASES_PER_WATCH = 50;

    private final KubeCluster cluster;
    private final boolean wholeNamespaces;
    private final BiConsumer<ReleaseId, ReconcileTrigger> onChange;
    private final Map<ReleaseId, ReleaseWatch> watches = new ConcurrentHashMap<>();

    /**
     * Creates an empty store.
     *
     * @param wholeNamespaces whether one watch serves all releases of a namespace. That suits resources that each have
     *     one release, and would otherwise each need a watch.
     * @param onChange called for each change to a release, with the trigger of the resource that made the change
     */
    ReleaseStore(KubeCluster cluster, boolean wholeNamespaces, BiConsumer<ReleaseId, ReconcileTrigger> onChange) {
        this.cluster = cluster;
        this.wholeNamespaces = wholeNamespaces;
        this.onChange = onChange;
    }

    /**
     * Starts to watch a release, unless it is watched already.
     *
     * @param related the other releases that the same resource reads. Those in the release's namespace share the new
     *     watch.
     */
    void ensureWatched(ReleaseId release, Collection<ReleaseId> related) {
        watchOf(release, related);
    }

    /**
     * Ends the watch on a release. Returns all the releases that the watch covered, each of which gets a new watch when
     * it is next read.
     */
    synchronized Set<ReleaseId> forget(ReleaseId release) {
        ReleaseWatch watch = watches.get(release);
        if (watch == null) {
            return Set.of();
        }
        if (wholeNamespaces && watch.releases().size() > 1) {
            watches.remove(release);
            watch.remove(release);
            return Set.of();
        }
        watches.keySet().removeAll(watch.releases());
        watch.close();
        return watch.releases();
    }

    synchronized void close() {
        watches.values().stream().distinct().forEach(ReleaseWatch::close);
    }

    /** Returns the revisions of a release, oldest first. */
    List<Revision> history(ReleaseId release) {
        return watchOf(release).history(release);
    }

    /**
     * Returns the revisions of some releases, without their decoded chart and values. Releases in a namespace that
     * Drover may not read are left out.
     */
    List<Revision> revisionsWithoutContent(List<ReleaseId> releases) {
        Set<ReleaseWatch> watchesOfReleases = new HashSet<>();
        for (ReleaseId release : releases) {
            try {
                watchesOfReleases.add(watchOf(release, releases));
            } catch (KubeApiException e) {
                if (!e.forbidden()) {
                    throw e;
                }
            }
        }
        return watchesOfReleases.stream()
                .flatMap(ReleaseWatch::revisionsWithoutContent)
                .filter(revision -> releases.contains(revision.release()))
                .toList();
    }

    /** Whether a direct read from the API server confirms that a release has not changed since the given status. */
    boolean unchanged(ReleaseStatus status) {
        Optional<Revision> latest = status.latest();
        return refresh(status.release(), status.nextNumber()).isEmpty()
                && latest.map(revision -> refresh(status.release(), revision.number())
                                .filter(now -> same(now, revision))
                                .isPresent())
                        .orElse(true);
    }

    /** Whether a namespace is known to hold a release, and so to exist. */
    boolean hasReleaseIn(String namespace) {
        return watches.values().stream().distinct().anyMatch(watch -> watch.hasSecretIn(namespace));
    }

    /**
     * Returns a release's history after a Helm process has ended. Every revision that the process may have written is
     * read from the API server, unless the watch has already delivered the process's last write.
     */
    List<Revision> historyAfter(HelmVerb verb, ReleaseStatus before) {
        List<Revision> known = history(before.release());
        if (known.stream()
                .anyMatch(revision ->
                        revision.number() == before.nextNumber() && revision.status() == Revision.Status.DEPLOYED)) {
            return known;
        }
        Stream<Revision> possiblyRewritten =
                verb == HelmVerb.UNINSTALL ? before.history().stream() : before.lastDeployed().stream();
        possiblyRewritten.forEach(revision -> refresh(before.release(), revision.number()));
        refresh(before.release(), before.nextNumber());
        return history(before.release());
    }

    void label(Revision revision, Map<String, String> labels, ReconcileTrigger author) {
        edit(revision, author, secret -> secret.patched(Map.of("metadata", Map.of("labels", labels))));
    }

    /**
     * Marks the latest revision as failed. A revision that it has superseded is restored first, so a crash between the
     * two edits leaves the release locked, and it is unlocked again.
     */
    void unlock(ReleaseHistory history, ReconcileTrigger author) {
        failLatest(history, history.supersededTooEarly(), FailureCause.KILLED, author);
    }

    /**
     * Records that the tests of the latest revision have failed, in the way that Helm records a failed upgrade. The
     * revision before is restored first, so a crash between the two edits only causes the tests to run again.
     */
    void markTestsFailed(ReleaseHistory history, String description) {
        failLatest(history, history.replacedByLatest(), description, ReconcileTrigger.NOBODY);
    }

    private void failLatest(
            ReleaseHistory history, Optional<Revision> toRestore, String description, ReconcileTrigger author) {
        toRestore.ifPresent(earlier -> edit(earlier, author, ReleaseSecret::markedDeployed));
        history.latest()
                .ifPresent(latest -> edit(latest, author, secret -> ReleaseSecret.markedFailed(secret, description)));
    }

    void delete(Revision revision) {
        cluster.api(ResourceType.SECRETS)
                .delete(ReleaseSecret.ref(revision.release(), revision.number()), revision.uid());
    }

    /**
     * Edits a revision's Secret. Does nothing if the revision has changed since it was read, because that change
     * triggers another reconcile, which decides again.
     */
    private void edit(Revision revision, ReconcileTrigger author, UnaryOperator<KubeObject> change) {
        ReleaseWatch watch = watchOf(revision.release());
        watch.refresh(revision.release(), revision.number())
                .filter(secret -> ReleaseSecret.header(secret)
                        .filter(now -> same(now, revision))
                        .isPresent())
                .ifPresent(secret -> watch.update(secret, change.apply(secret), author));
    }

    private Optional<Revision> refresh(ReleaseId release, int number) {
        return watchOf(release).refresh(release, number).flatMap(ReleaseSecret::header);
    }

    private ReleaseWatch watchOf(ReleaseId release) {
        return watchOf(release, Set.of());
    }

    private ReleaseWatch watchOf(ReleaseId release, Collection<ReleaseId> related) {
        ReleaseWatch watch = watches.get(release);
        return watch == null ? startWatch(release, related) : watch;
    }

    /** Starts a watch. Watches start one at a time, so that only one page of Secrets is in memory. */
    private synchronized ReleaseWatch startWatch(ReleaseId release, Collection<ReleaseId> related) {
        ReleaseWatch existing = watches.get(release);
        if (existing != null) {
            return existing;
        }
        Optional<ReleaseWatch> shared = watches.values().stream()
                .filter(watch -> wholeNamespaces && watch.namespace().equals(release.namespace()))
                .findFirst();
        if (shared.isPresent()) {
            shared.get().add(release);
            watches.put(release, shared.get());
            return shared.get();
        }
        Set<ReleaseId> releases = Stream.concat(Stream.of(release), related.stream())
                .filter(other -> other.namespace().equals(release.namespace()) && !watches.containsKey(other))
                .limit(MAX_RELEASES_PER_WATCH)
                .collect(Collectors.toSet());
        ReleaseWatch watch = new ReleaseWatch(cluster, release.namespace(), releases, wholeNamespaces, onChange);
        releases.forEach(covered -> watches.put(covered, watch));
        return watch;
    }

    private static boolean same(Revision one, Revision other) {
        return one.uid().equals(other.uid())
                && one.status() == other.status()
                && one.labels().equals(other.labels());
    }
}

package dev.drover.component.helm;

import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ObjectWatch;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.client.WatchOptions;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileTrigger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Watches the Secrets of some releases in one namespace. The API server sends the Secrets of no other release, unless
 * the watch covers the whole namespace. In that case releases can be added later, and the others are not decoded.
 */
final class ReleaseWatch {
    /** This record holds a revision without its decoded content. */
    private record RevisionWithoutContent(Revision revision, String resourceVersion) {}

    private final KubeCluster cluster;
    private final String namespace;
    private final Set<ReleaseId> releases = ConcurrentHashMap.newKeySet();
    private final RevisionContents contents = new RevisionContents();
    private final ObjectWatch<Optional<RevisionWithoutContent>> watch;

    /** Starts the watch, and returns once the existing revisions have been read. */
    ReleaseWatch(
            KubeCluster cluster,
            String namespace,
            Set<ReleaseId> releases,
            boolean wholeNamespace,
            BiConsumer<ReleaseId, ReconcileTrigger> changed) {
        this.cluster = cluster;
        this.namespace = namespace;
        this.releases.addAll(releases);
        this.watch = cluster.watch(
                ResourceType.SECRETS,
                namespace,
                new WatchOptions<>(
                        wholeNamespace ? ReleaseSecret.SELECTOR : ReleaseSecret.selector(releases),
                        secret -> true,
                        this::read,
                        (ref, author) ->
                                ReleaseSecret.releaseOf(ref).ifPresent(release -> changed.accept(release, author))));
    }

    Set<ReleaseId> releases() {
        return releases;
    }

    String namespace() {
        return namespace;
    }

    void add(ReleaseId release) {
        releases.add(release);
    }

    void remove(ReleaseId release) {
        releases.remove(release);
        contents.remove(release);
    }

    /** Whether this watch has seen a Secret in the given namespace. */
    boolean hasSecretIn(String inNamespace) {
        return namespace.equals(inNamespace) && !watch.refs(namespace, "").isEmpty();
    }

    /** Returns the revisions of all watched releases, without content. */
    Stream<Revision> revisionsWithoutContent() {
        return watch.list(namespace, "").stream().flatMap(Optional::stream).map(RevisionWithoutContent::revision);
    }

    /** Returns a release's revisions, oldest first. Only the latest and the last deployed revision have content. */
    List<Revision> history(ReleaseId release) {
        // While the watch is down, list this release's Secrets from the API server. The watch would ask the API server
        // too, but for the Secrets of all its releases.
        Stream<Optional<RevisionWithoutContent>> stored = watch.connected()
                ? watch.list(namespace, ReleaseSecret.namePrefix(release)).stream()
                : cluster.api(ResourceType.SECRETS).list(namespace, ReleaseSecret.selector(Set.of(release))).stream()
                        .map(this::read);
        List<RevisionWithoutContent> headers = stored.flatMap(Optional::stream)
                .filter(header -> header.revision().release().equals(release))
                .sorted(Comparator.comparingInt(header -> header.revision().number()))
                .toList();
        Optional<RevisionWithoutContent> lastDeployed = headers.stream()
                .filter(header -> header.revision().status() == Revision.Status.DEPLOYED)
                .reduce((older, newer) -> newer);
        return headers.stream()
                .flatMap(header ->
                        header.equals(headers.get(headers.size() - 1)) || lastDeployed.equals(Optional.of(header))
                                ? withContent(header).stream()
                                : Stream.of(header.revision()))
                .toList();
    }

    /** Reads a revision's Secret from the API server, so that later reads are at least as new. */
    Optional<KubeObject> refresh(ReleaseId release, int number) {
        return watch.refresh(ReleaseSecret.ref(release, number));
    }

    /**
     * Writes a changed Secret.
     *
     * @param author identifies the resource that makes the change, which the change then does not trigger
     */
    void update(KubeObject secret, KubeObject changed, ReconcileTrigger author) {
        watch.write(
                ResourceType.SECRETS.ref(secret),
                author,
                () -> cluster.api(ResourceType.SECRETS).update(secret, changed, /* statusSubresource= */ false));
    }

    void close() {
        cluster.unwatch(watch);
    }

    private Optional<RevisionWithoutContent> read(KubeObject secret) {
        Optional<Revision> revision = ReleaseSecret.header(secret);
        revision.filter(parsed -> releases.contains(parsed.release()))
                .ifPresent(parsed -> contents.cacheIfNewest(parsed, secret));
        return revision.map(parsed -> new RevisionWithoutContent(parsed, secret.resourceVersion()));
    }

    /** Returns the revision with its decoded content, or empty if it turns out to have been deleted. */
    private Optional<Revision> withContent(RevisionWithoutContent header) {
        Revision revision = header.revision();
        if (revision.status() == Revision.Status.SUPERSEDED) {
            return Optional.of(revision);
        }
        return contents.withCachedContent(revision, header.resourceVersion())
                .or(() -> refresh(revision.release(), revision.number())
                        .flatMap(secret -> ReleaseSecret.header(secret).map(now -> contents.replace(now, secret))));
    }
}

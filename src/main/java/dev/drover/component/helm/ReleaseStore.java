package dev.drover.component.helm;

import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.ReleaseView;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.model.Verb;
import dev.drover.component.kube.Api;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.ResourceType;
import dev.drover.component.kube.View;
import dev.drover.component.kube.Watch;
import dev.drover.component.kube.Watches;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import dev.drover.component.run.Waker;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The revisions of every release, from a watch on Helm's Secrets, and the two edits that need no Helm process. */
final class ReleaseStore {
    private final Api secrets;
    private final Watches<Optional<Revision>> watches;

    /** @param changed told of each change to a release, with the waker of the run that made it */
    ReleaseStore(Cluster cluster, BiConsumer<ReleaseId, Waker> changed) {
        this.secrets = cluster.api(ResourceType.SECRETS);
        this.watches = cluster.watch(
                ResourceType.SECRETS,
                new View<>(
                        ReleaseSecret.SELECTOR,
                        ref -> true,
                        ReleaseSecret::revision,
                        (ref, author) ->
                                ReleaseSecret.releaseOf(ref).ifPresent(release -> changed.accept(release, author))));
    }

    /** Oldest first. */
    List<Revision> history(ReleaseId release) {
        return watches.in(release.namespace()).list(release.namespace(), ReleaseSecret.namePrefix(release)).stream()
                .flatMap(Optional::stream)
                .filter(revision -> revision.release().equals(release))
                .sorted(Comparator.comparingInt(Revision::number))
                .toList();
    }

    /** Whether the API server itself confirms that a release is as it was seen. */
    boolean unchanged(ReleaseView seen) {
        Optional<Revision> latest = seen.latest();
        return refresh(seen.release(), seen.nextNumber()).isEmpty()
                && latest.map(revision -> refresh(seen.release(), revision.number())
                                .filter(now -> same(now, revision))
                                .isPresent())
                        .orElse(true);
    }

    /** Whether a namespace holds a release, and so exists. */
    boolean anyIn(String namespace) {
        return !watches.in(namespace).refs(namespace, "").isEmpty();
    }

    /** Reads all that a Helm process may have written, unless the watch has already delivered its last write. */
    List<Revision> historyAfter(Verb verb, ReleaseView before) {
        List<Revision> known = history(before.release());
        if (known.stream()
                .anyMatch(revision ->
                        revision.number() == before.nextNumber() && revision.status() == Revision.Status.DEPLOYED)) {
            return known;
        }
        Stream<Revision> touched = verb == Verb.UNINSTALL ? before.history().stream() : before.lastDeployed().stream();
        touched.forEach(revision -> refresh(before.release(), revision.number()));
        refresh(before.release(), before.nextNumber());
        return history(before.release());
    }

    void label(Revision revision, Map<String, String> labels, Waker author) {
        edit(revision, author, secret -> secret.patched(Map.of("metadata", Map.of("labels", labels))));
    }

    void markFailed(Revision revision, Waker author) {
        edit(revision, author, secret -> ReleaseSecret.markedFailed(secret, "the Helm process was killed"));
    }

    /** Does nothing if the revision has changed, since that change wakes its readers. */
    private void edit(Revision revision, Waker author, UnaryOperator<KubeObject> change) {
        ObjectRef ref = ReleaseSecret.ref(revision.release(), revision.number());
        Watch<Optional<Revision>> watch = watches.in(ref.namespace());
        watch.refresh(ref)
                .filter(secret -> ReleaseSecret.revision(secret)
                        .filter(now -> same(now, revision))
                        .isPresent())
                .ifPresent(
                        secret -> watch.write(ref, author, () -> secrets.update(secret, change.apply(secret), false)));
    }

    private Optional<Revision> refresh(ReleaseId release, int number) {
        return watches.in(release.namespace())
                .refresh(ReleaseSecret.ref(release, number))
                .flatMap(ReleaseSecret::revision);
    }

    private static boolean same(Revision one, Revision other) {
        return one.uid().equals(other.uid())
                && one.status() == other.status()
                && one.labels().equals(other.labels());
    }
}

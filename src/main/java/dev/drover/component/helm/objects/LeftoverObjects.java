package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.CrdChange;
import dev.drover.component.helm.model.HelmMetadata;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * This record holds the objects that Helm has lost track of because an operation failed; see {@link
 * ReleaseHistory#withPossibleLeftovers}.
 */
public record LeftoverObjects(ReleaseObjects objects, List<KubeObject> found) {

    /** Finds the leftovers. This makes no request unless a revision has failed. */
    public static LeftoverObjects of(ReleaseObjects objects, ReleaseHistory history) {
        List<Revision> earlier = history.withPossibleLeftovers();
        Optional<KubeObject> latest = earlier.isEmpty()
                ? Optional.empty()
                : history.latest().flatMap(revision -> objects.secret(revision.number()));
        if (latest.isEmpty()) {
            return new LeftoverObjects(objects, List.of());
        }
        Stream<ManifestObject> candidates = earlier.stream()
                .flatMap(revision -> objects.secret(revision.number()).stream())
                .flatMap(secret -> ReleaseObjects.manifestIn(secret).stream());
        return new LeftoverObjects(
                objects,
                dropped(objects, candidates, ReleaseObjects.manifestIn(latest.get())).stream()
                        // Deleting a CRD or a Namespace would delete every resource of it or in it.
                        .filter(live -> !CrdChange.isCrd(live) && !live.kind().equals("Namespace"))
                        .toList());
    }

    /**
     * Returns the objects that exist, are not among the wanted objects, and may be deleted by Helm's rules: they belong
     * to this release, and do not have the resource policy {@code keep}.
     */
    static List<KubeObject> dropped(
            ReleaseObjects objects, Stream<ManifestObject> earlier, List<ManifestObject> wanted) {
        // A reference has no API version, so an object that only moved to another version is still wanted.
        Set<ObjectRef> seen = wanted.stream()
                .flatMap(object -> objects.place(object).stream())
                .map(ReleaseObjects.Placed::ref)
                .collect(Collectors.toCollection(HashSet::new));
        return earlier.flatMap(object -> objects.place(object).stream())
                .filter(placed -> seen.add(placed.ref())
                        && !HelmMetadata.isKept(placed.manifest().content()))
                .flatMap(placed -> objects.server().api(placed.type()).get(placed.ref()).stream())
                .filter(live -> HelmMetadata.releaseOf(live).equals(Optional.of(objects.release()))
                        && !HelmMetadata.isKept(live)
                        && !live.deleting())
                .toList();
    }

    public void delete() {
        for (KubeObject leftover : found) {
            ResourceType type = objects.server().types().byKind(leftover.apiVersion(), leftover.kind());
            objects.server().api(type).delete(type.ref(leftover), leftover.uid());
        }
    }
}

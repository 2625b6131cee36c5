package dev.drover.component.kube.cache;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.OwnerLabels;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds an object for a server-side apply, annotated with a digest of its content. When a field is dropped from the
 * desired object, the existing object still contains all that is desired, and only the changed digest shows that a
 * write is needed.
 *
 * @param owner the resource whose deletion also deletes the object, if there is such a resource
 */
public record AppliedManifest(KubeObject object, Optional<KubeObject> owner) {
    public static AppliedManifest of(KubeObject object, Optional<KubeObject> owner) {
        KubeObject owned = owner.map(resource ->
                        object.patched(Map.of("metadata", Map.of("ownerReferences", List.of(resource.asOwner())))))
                .orElse(object);
        // A Secret never has stringData once it is stored, and a key that is dropped from stringData would stay in it.
        KubeObject sent = owned.withStringDataEncoded();
        return new AppliedManifest(annotated(sent, ManagedObjectLabels.APPLIED, Digest.of(owned)), owner);
    }

    /**
     * Returns the object to send, or empty if the current object already contains all of the manifest. Besides the
     * digest, the object to send has the owner annotation, {@link OwnerLabels#RESOURCE}, which identifies the owner
     * independently of the owner's UID. A current object that lacks only the owner annotation is not written again.
     */
    public Optional<KubeObject> toSendIfChanged(Optional<KubeObject> current) {
        return current.filter(existing -> containsAll(existing, object)).isPresent()
                ? Optional.empty()
                : Optional.of(
                        owner.map(resource -> annotated(object, OwnerLabels.RESOURCE, OwnerLabels.digestOf(resource)))
                                .orElse(object));
    }

    /**
     * Returns whether an existing object was created for the manifest's owner, or for an earlier resource of the same
     * kind and name. The owner's UID cannot decide that. A restore from a backup leaves the old UID in the owner
     * reference or drops the reference, and deleting the owner with the policy {@code retain} drops the reference too.
     */
    public boolean belongsToSameOwner(KubeObject existing) {
        if (owner.isEmpty()) {
            return existing.owners().containsAll(object.owners());
        }
        if (!existing.owners().isEmpty()) {
            return ownerReferences(existing).stream().anyMatch(this::namesOwner);
        }
        String annotatedOwner = existing.annotation(OwnerLabels.RESOURCE);
        String ownerDigest = OwnerLabels.digestOf(owner.get());
        if (!annotatedOwner.isEmpty()) {
            return annotatedOwner.equals(ownerDigest);
        }
        // A child from kube:apply-children names its resource in a label, and has no owner reference or annotation.
        boolean labelledForAnother = !List.of("", ownerDigest, object.label(OwnerLabels.RESOURCE))
                .contains(existing.label(OwnerLabels.RESOURCE));
        return !labelledForAnother && wasAppliedAndContainsManifest(existing);
    }

    /**
     * Returns the existing object without its owner reference to an earlier UID of the owner, or empty if there is no
     * such reference. An object can have only one controller, so that reference must be removed before the manifest is
     * applied.
     */
    Optional<KubeObject> withoutFormerOwner(KubeObject existing) {
        List<?> kept = ownerReferences(existing).stream()
                .filter(reference -> !namesOwner(reference)
                        || object.owners()
                                .contains(String.valueOf(Json.object(reference).get("uid"))))
                .toList();
        return kept.size() == existing.owners().size()
                ? Optional.empty()
                : Optional.of(existing.patched(Map.of("metadata", Map.of("ownerReferences", kept))));
    }

    /**
     * Returns whether Drover once applied the existing object, and the object still contains all of this manifest. That
     * is the only evidence of ownership in an object that Drover 0.1 wrote (stored format 1) and that has lost its
     * owner reference, because 0.1 wrote no owner annotation.
     *
     * <p>An existing object with further fields also passes. The digests cannot be compared to rule that out, because
     * the stored digest covers the lost owner reference, with its earlier UID.
     */
    private boolean wasAppliedAndContainsManifest(KubeObject existing) {
        String applied = existing.annotation(ManagedObjectLabels.APPLIED);
        KubeObject unowned = object.patched(Map.of("metadata", Collections.singletonMap("ownerReferences", null)));
        return !applied.isEmpty() && containsAll(existing, annotated(unowned, ManagedObjectLabels.APPLIED, applied));
    }

    private boolean namesOwner(Object reference) {
        KubeObject named = KubeObject.of(Json.object(reference));
        return owner.filter(resource -> named.group().equals(resource.group())
                        && named.kind().equals(resource.kind())
                        && named.text("name").equals(resource.name()))
                .isPresent();
    }

    private static List<?> ownerReferences(KubeObject object) {
        return Json.array(object.at("metadata", "ownerReferences"));
    }

    private static KubeObject annotated(KubeObject object, String key, String value) {
        return object.patched(Map.of("metadata", Map.of("annotations", Map.of(key, value))));
    }

    /**
     * Returns whether the actual object contains everything in the desired object. Equality would be too strict, because
     * the API server adds defaults, also inside the items of lists, and makes {@link ServerRewrites}.
     */
    public static boolean containsAll(KubeObject actual, KubeObject desired) {
        return containsAll(actual, desired, /* name= */ "", ServerRewrites.affect(desired));
    }

    private static boolean containsAll(
            @Nullable Object actual, @Nullable Object desired, String name, boolean mayBeRewritten) {
        if (desired instanceof Map) {
            return Json.object(desired).entrySet().stream().allMatch(field -> {
                Object present = Json.object(actual).get(field.getKey());
                return containsAll(present, field.getValue(), field.getKey(), mayBeRewritten)
                        || (mayBeRewritten && ServerRewrites.explain(name, field.getKey(), present, field.getValue()));
            });
        }
        if (desired instanceof List<?> items) {
            List<?> present = Json.array(actual);
            return present.size() == items.size()
                    && IntStream.range(0, items.size())
                            .allMatch(i -> containsAll(present.get(i), items.get(i), name, mayBeRewritten));
        }
        return Objects.equals(actual, desired);
    }
}

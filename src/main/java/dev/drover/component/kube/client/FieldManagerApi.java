package dev.drover.component.kube.client;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Optional;

/**
 * Reads and writes objects of any type in the name of a chosen field manager. Unlike {@link ResourceApi}, it returns
 * objects with their {@code metadata.managedFields}, which say who set each field.
 */
public record FieldManagerApi(HttpApiServer server, String fieldManager) {

    /** Returns the object, or empty if it does not exist. */
    public Optional<KubeObject> get(ResourceType type, ObjectRef ref) {
        return server.api(type).find(ref).map(found -> withManagedFields(type, found));
    }

    /** Makes a server-side apply that takes conflicting fields from other managers, and returns the result. */
    public KubeObject apply(ResourceType type, KubeObject manifest, boolean dryRun) {
        return patch(
                type, manifest, context(PatchType.SERVER_SIDE_APPLY, dryRun).withForce(true));
    }

    /** Sends a manifest as a JSON merge patch, which replaces each list whole, and returns the result. */
    public KubeObject merge(ResourceType type, KubeObject manifest, boolean dryRun) {
        return patch(type, manifest, context(PatchType.JSON_MERGE, dryRun));
    }

    private PatchContext.Builder context(PatchType patchType, boolean dryRun) {
        return new PatchContext.Builder()
                .withPatchType(patchType)
                .withFieldManager(fieldManager)
                .withDryRun(dryRun ? List.of("All") : null);
    }

    private KubeObject patch(ResourceType type, KubeObject manifest, PatchContext.Builder context) {
        return withManagedFields(
                type,
                server.api(type).send(type.ref(manifest), /* statusSubresource= */ false, manifest, context.build()));
    }

    private KubeObject withManagedFields(ResourceType type, GenericKubernetesResource resource) {
        return server.api(type).toObjectWithManagedFields(resource);
    }
}

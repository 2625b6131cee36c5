package dev.drover.component.kube.client;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.Optional;

/**
 * Reads and writes objects of any type in the name of a chosen field manager. Unlike {@link ResourceApi}, it returns
 * objects with their {@code metadata.managedFields}, which say who set each field.
 */
public record FieldManagerApi(HttpApiServer server, String fieldManager) {

    /** Returns the object, or empty if it does not exist. */
    public Optional<KubeObject> get(ResourceType type, ObjectRef ref) {
        return server.api(type).get(ref, ApiTransport.WHOLE);
    }

    /** Makes a server-side apply that takes conflicting fields from other managers, and returns the result. */
    public KubeObject apply(ResourceType type, KubeObject manifest, boolean dryRun) {
        return patch(
                type,
                manifest,
                request(type, manifest, KubeRequest.APPLY_PATCH, dryRun).with("force", true));
    }

    /** Sends a manifest as a JSON merge patch, which replaces each list whole, and returns the result. */
    public KubeObject merge(ResourceType type, KubeObject manifest, boolean dryRun) {
        return patch(type, manifest, request(type, manifest, KubeRequest.MERGE_PATCH, dryRun));
    }

    private KubeRequest request(ResourceType type, KubeObject manifest, String patchType, boolean dryRun) {
        return KubeRequest.withBody("PATCH", type.path(type.ref(manifest)), patchType, manifest)
                .with("fieldManager", fieldManager)
                .with("dryRun", dryRun ? "All" : "");
    }

    private KubeObject patch(ResourceType type, KubeObject manifest, KubeRequest request) {
        HttpResourceApi api = server.api(type);
        return api.toObject(api.transport().read("write " + type.ref(manifest), request, ApiTransport.WHOLE));
    }
}

package dev.drover.component.helm.model;

import dev.drover.component.model.object.KubeObject;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Knows the label and the annotations that Helm puts on each object of a release. */
public final class HelmMetadata {
    public static final String FIELD_MANAGER = "helm";
    public static final String SELECTOR = "app.kubernetes.io/managed-by=Helm";

    static final String RELEASE_NAME = "meta.helm.sh/release-name";
    static final String RELEASE_NAMESPACE = "meta.helm.sh/release-namespace";

    private static final String RESOURCE_POLICY = "helm.sh/resource-policy";

    private HelmMetadata() {}

    /** Returns an object of a manifest as Helm sends it, in the given namespace, which is "" if it has none. */
    public static KubeObject addTo(KubeObject object, String namespace, ReleaseId release) {
        Map<String, @Nullable Object> metadata = new HashMap<>(Map.of(
                "labels", Map.of("app.kubernetes.io/managed-by", "Helm"),
                "annotations", Map.of(RELEASE_NAME, release.name(), RELEASE_NAMESPACE, release.namespace())));
        metadata.put("namespace", namespace.isEmpty() ? null : namespace);
        return object.patched(Map.of("metadata", metadata)).patched(Collections.singletonMap("status", null));
    }

    /** Returns the release that an object's annotations name, or empty if they name none. */
    public static Optional<ReleaseId> releaseOf(KubeObject object) {
        ReleaseId release = new ReleaseId(object.annotation(RELEASE_NAMESPACE), object.annotation(RELEASE_NAME));
        return release.name().isEmpty() || release.namespace().isEmpty() ? Optional.empty() : Optional.of(release);
    }

    /** Whether Helm must leave the object in place when its release no longer has it. */
    public static boolean isKept(KubeObject object) {
        return object.annotation(RESOURCE_POLICY).strip().equalsIgnoreCase("keep");
    }

    public static KubeObject markKept(KubeObject object) {
        return object.patched(Map.of("metadata", Map.of("annotations", Map.of(RESOURCE_POLICY, "keep"))));
    }
}

package dev.drover.component.helm.model;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.JsonPointer;
import dev.drover.component.model.object.KubeObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Decides which differences between a release's manifest and its objects are not drift. */
public final class DriftRules {
    private static final String REPLICAS = "spec.replicas";

    private DriftRules() {}

    /** Whether an object runs once, so that it may be gone when it has finished, and must never be created again. */
    public static boolean runsOnce(ManifestObject object) {
        KubeObject header = object.header();
        return (header.kind().equals("Job") && header.group().equals("batch"))
                || (header.kind().equals("Pod")
                        && List.of("Never", "OnFailure")
                                .contains(object.content().text("spec", "restartPolicy")));
    }

    /**
     * Returns the manifest with the cluster's values in the fields that are left to others: the ignored fields, and the
     * fields that a controller is expected to set. Applying the result therefore leaves those fields as they are.
     */
    public static KubeObject yielding(KubeObject manifest, KubeObject live, List<JsonPointer> ignored) {
        Object result = manifest;
        // The last change comes first, because removing an item from a list shifts the items after it.
        List<FieldChange> changes = new ArrayList<>(ObjectComparison.ofDeclaredFields(manifest, live));
        Collections.reverse(changes);
        for (FieldChange change : changes) {
            if (isIgnored(change, ignored) || isSetByController(change)) {
                result = change.pointer().replaceIn(result, change.actual());
            } else if (change.actual() != null) {
                // A list that has grown or shrunk is a single change, and an ignored field may lie inside it.
                for (JsonPointer inner : ignored) {
                    result = change.pointer().covers(inner) ? inner.replaceIn(result, inner.readFrom(live)) : result;
                }
            }
        }
        return KubeObject.of(Json.object(result));
    }

    public static boolean isIgnored(FieldChange change, List<JsonPointer> ignored) {
        return ignored.stream().anyMatch(pointer -> pointer.covers(change.pointer()));
    }

    /**
     * Recognises an autoscaler's replica count, which comes through the subresource {@code scale}, and a placeholder
     * that a controller has filled in, such as a webhook's {@code caBundle} or the rules of an aggregated ClusterRole.
     */
    private static boolean isSetByController(FieldChange change) {
        boolean placeholder =
                ObjectComparison.isEmpty(change.expected()) || change.path().endsWith(".caBundle");
        return change.actual() != null
                && change.managers().stream().noneMatch(FieldChange.FieldOwner::isInteractive)
                && (placeholder
                        || (change.path().equals(REPLICAS)
                                && change.managers().stream()
                                        .anyMatch(
                                                manager -> manager.subresource().equals("scale"))));
    }
}

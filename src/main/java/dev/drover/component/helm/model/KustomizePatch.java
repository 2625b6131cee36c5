package dev.drover.component.helm.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.JsonPointer;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** This record holds one entry of {@code patches}, which changes the objects that a chart renders. */
public record KustomizePatch(
        @DataField("The objects to patch. The default is the object that a strategic-merge patch names.") @Nullable
        Target target,

        @DataField("A strategic-merge patch or a JSON patch, as YAML text.")
        String patch) {
    private static final List<String> OPERATIONS = List.of("add", "remove", "replace", "move", "copy", "test");

    /** This record selects objects as Kustomize does. A field that is not set is "", and matches every object. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record Target(
            @DataField("The API group.") String group,
            @DataField("The API version.") String version,
            @DataField("The kind.") String kind,

            @DataField("The name, or a regular expression for it.")
            String name,

            @DataField("The namespace, if the chart writes one into the object.")
            String namespace,

            @DataField("A label selector.") String labelSelector,
            @DataField("A selector for annotations.") String annotationSelector) {}

    /**
     * Returns the entry as Kustomize's field {@code patches} takes it.
     *
     * @param field names the entry in an error message, which never quotes the patch, since that may hold a secret
     * @throws DroverException if the patch is not well-formed
     */
    Map<String, Object> forKustomize(String field) {
        Object parsed;
        try {
            parsed = ValuesYaml.node(patch);
        } catch (DroverException e) {
            throw new DroverException("%s.patch: %s".formatted(field, e.getMessage()), e);
        }
        if (parsed instanceof List<?> operations && !operations.isEmpty()) {
            if (target == null) {
                throw new DroverException(field + ".target is missing, and a JSON patch needs one");
            }
            operations.forEach(operation -> check(field, KubeObject.of(Json.object(operation))));
            return Map.of("target", target, "patch", Json.text(operations));
        }
        KubeObject object = KubeObject.of(Json.object(parsed));
        if (object.isEmpty()) {
            throw new DroverException(
                    field + ".patch is neither a part of an object nor a list of JSON patch operations");
        }
        if (target == null && (object.kind().isEmpty() || object.name().isEmpty())) {
            throw new DroverException(field + " needs a target, or a patch with a kind and a metadata.name");
        }
        // Kustomize wants a kind and a name in every patch, although it ignores both when the patch has a target.
        Map<String, Object> named = MergePatch.overlay(
                Map.of("apiVersion", "v1", "kind", "Any", "metadata", Map.of("name", "any")), object);
        return Map.of(
                "target",
                target != null ? target : Map.of("kind", object.kind(), "name", Pattern.quote(object.name())),
                "patch",
                Json.text(named));
    }

    private static void check(String field, KubeObject operation) {
        if (!OPERATIONS.contains(operation.text("op"))) {
            throw new DroverException("%s.patch has an operation whose op is not one of %s"
                    .formatted(field, String.join(", ", OPERATIONS)));
        }
        if (operation.text("path").isEmpty()) {
            throw new DroverException(field + ".patch has an operation with no path");
        }
        JsonPointer.parse(field + ".patch", operation.text("path"));
    }

    @Override
    public String toString() {
        return "KustomizePatch[hidden]";
    }
}

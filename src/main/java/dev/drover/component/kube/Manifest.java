package dev.drover.component.kube;

import dev.drover.component.model.Digest;
import dev.drover.component.model.Json;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.Marks;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An object to apply, marked with its own digest so that a field dropped from it shows without a request. */
record Manifest(KubeObject object) {

    /** @param owner the resource whose deletion takes the object with it, if any */
    static Manifest of(KubeObject object, Optional<KubeObject> owner) {
        KubeObject owned = owner.map(resource ->
                        object.patched(Map.of("metadata", Map.of("ownerReferences", List.of(resource.asOwner())))))
                .orElse(object);
        return new Manifest(owned.patched(
                Map.of("metadata", Map.of("annotations", Map.of(Marks.APPLIED, Digest.of(owned))))));
    }

    /** The object to send, or empty if the current one already holds all of it. */
    Optional<KubeObject> unlessApplied(Optional<KubeObject> current) {
        return current.filter(existing -> holds(existing, object)).isPresent() ? Optional.empty() : Optional.of(object);
    }

    /** Whether an object has the owner that the manifest names, or the manifest names none. */
    boolean owns(KubeObject existing) {
        return existing.owners().containsAll(object.owners());
    }

    /** The server adds defaults, inside the items of lists too, so this asks for less than equality. */
    private static boolean holds(@Nullable Object actual, @Nullable Object wanted) {
        if (wanted instanceof Map) {
            return Json.object(wanted).entrySet().stream()
                    .allMatch(field -> holds(Json.object(actual).get(field.getKey()), field.getValue()));
        }
        if (wanted instanceof List<?> items) {
            List<?> present = Json.array(actual);
            return present.size() == items.size()
                    && IntStream.range(0, items.size()).allMatch(i -> holds(present.get(i), items.get(i)));
        }
        return Objects.equals(actual, wanted);
    }
}

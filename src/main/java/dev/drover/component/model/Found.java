package dev.drover.component.model;

import java.util.Map;
import java.util.Optional;

/** The objects that exist, among several that were asked for. */
public record Found(Map<ObjectRef, KubeObject> objects) {
    public static final Found NOTHING = new Found(Map.of());

    public Optional<KubeObject> get(ObjectRef ref) {
        return Optional.ofNullable(objects.get(ref));
    }
}

package dev.drover.component.model;

import java.util.Map;
import java.util.Optional;

/**
 * The objects that exist, among several that were asked for.
 *
 * @param faults for each type that a user has named and the API server does not serve, why
 */
public record Found(Map<ObjectRef, KubeObject> objects, Map<String, String> faults) {
    public static final Found NOTHING = new Found(Map.of());

    public Found(Map<ObjectRef, KubeObject> objects) {
        this(objects, Map.of());
    }

    /** Throws a {@link Problem} for an object of such a type, which is not the same as one that is absent. */
    public Optional<KubeObject> get(ObjectRef ref) {
        if (faults.containsKey(ref.type())) {
            throw new Problem(faults.get(ref.type()));
        }
        return Optional.ofNullable(objects.get(ref));
    }
}

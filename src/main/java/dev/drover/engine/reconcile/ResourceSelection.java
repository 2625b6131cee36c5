package dev.drover.engine.reconcile;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.Optional;
import java.util.function.Function;

/**
 * This record says which objects of a kind a route reconciles.
 *
 * @param name the name of the only object to reconcile, or "" to reconcile every object under its own key
 * @param overlay the name of a second object that is reconciled together with the named object and gets the same
 *     status, or "" if there is none
 */
public record ResourceSelection(String type, String name, String overlay) {

    /**
     * Returns the primary object, under whose key a changed object is queued, or empty if the object is not selected.
     */
    public Optional<ObjectRef> primaryOf(ObjectRef changed) {
        if (name.isEmpty() || changed.name().equals(name)) {
            return Optional.of(changed);
        }
        return changed.name().equals(overlay)
                ? Optional.of(new ObjectRef(type, changed.namespace(), name))
                : Optional.empty();
    }

    /** Returns the primary object or, if that does not exist, the overlay, which then takes its place. */
    Optional<KubeObject> resourceOf(ObjectRef primary, Function<ObjectRef, Optional<KubeObject>> read) {
        return read.apply(primary).or(() -> overlayOf(primary).flatMap(read));
    }

    Optional<ObjectRef> overlayOf(ObjectRef primary) {
        return overlay.isEmpty() ? Optional.empty() : Optional.of(new ObjectRef(type, primary.namespace(), overlay));
    }
}

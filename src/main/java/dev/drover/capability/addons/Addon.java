package dev.drover.capability.addons;

import dev.drover.capability.releases.DesiredRelease;
import dev.drover.capability.releases.ReleaseObserver;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseQuery;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.result.SplitItem;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This class is one add-on during one reconcile. A Hotplug, which is KubeCube's resource for Helm add-ons, calls an
 * add-on a component. The Hotplug {@code common} lists the components, and the override, a Hotplug named after this
 * cluster, changes them.
 *
 * <p>The route {@code addons-converge} splits the list and handles each element, or item, separately. Routes and hooks
 * read an item's public methods through the variable {@code addon}.
 */
public final class Addon implements SplitItem {

    /**
     * This record holds what a component needs to know about the rest of its Hotplug.
     *
     * @param owner describes the Hotplug {@code common}
     * @param waitsFor the names of the items that must be ready before this component's release changes
     * @param dependencyConflict the conflict in {@code dependsOn} that keeps the release from changing, as a message
     * @param successor the release to install in the new namespace, if this item is the old release of a component that
     *     moves
     * @param ignoredOverrides the names of the Hotplugs that are neither {@code common} nor this cluster's override
     * @param releases all releases that this Hotplug reads with {@code helm:status}, so that the releases in one
     *     namespace can share a watch
     * @param overrideDeadline if there is no override, the time until which an override that was created together with
     *     {@code common} may still arrive
     */
    record PlanContext(
            ReleaseObserver.Owner owner,
            List<String> waitsFor,
            Optional<String> dependencyConflict,
            Optional<DesiredRelease> successor,
            List<String> ignoredOverrides,
            List<ReleaseId> releases,
            Optional<Instant> overrideDeadline) {}

    private final ComponentSpec spec;
    private final ReleaseRecord record;
    private final boolean isUnrecorded;
    private final PlanContext context;

    Addon(ComponentSpec spec, ReleaseRecord record, boolean unrecorded, PlanContext context) {
        this.spec = spec;
        this.record = record;
        this.isUnrecorded = unrecorded;
        this.context = context;
    }

    public String name() {
        return spec.name();
    }

    public String namespace() {
        return spec.release().namespace();
    }

    /** Returns the merged {@code status} field as the user wrote it, or "" once the component is no longer listed. */
    public String status() {
        return spec.status();
    }

    /** Whether the routes must read a release. The component {@code audit} and invalid components have none. */
    public boolean needsHelm() {
        return spec.desired().needsHelm();
    }

    /** Returns the Secrets and ConfigMaps that the component's values and credentials come from. */
    public List<ObjectRef> references() {
        return releaseToInstall().map(DesiredRelease::references).orElse(List.of());
    }

    @Override
    public String itemName() {
        return spec.itemName();
    }

    public ReleaseId release() {
        return spec.release();
    }

    /** Returns the query for {@code helm:status}. */
    public ReleaseQuery query() {
        boolean mayAwaitOverride = spec.desired() instanceof DesiredAddon.Enabled
                && record.takeover() == ReleaseRecord.Takeover.Retained
                && context.overrideDeadline().isPresent();
        return new ReleaseQuery(
                name(),
                namespace(),
                /* serviceAccount= */ "",
                releaseToInstall().map(DesiredRelease::chart).orElse(null),
                context.releases(),
                mayAwaitOverride);
    }

    DesiredAddon desired() {
        return spec.desired();
    }

    ReleaseRecord record() {
        return record;
    }

    /**
     * Whether the status has no record of the release yet, in which case the Helm operations that are already over
     * cause no Events.
     */
    boolean isUnrecorded() {
        return isUnrecorded;
    }

    PlanContext context() {
        return context;
    }

    /** Returns the query for {@code helm:resolve}, or null if there is nothing to look up. */
    @Nullable
    VersionQuery versionQuery(FoundObjects found) {
        return spec.desired() instanceof DesiredAddon.Enabled enabled
                ? enabled.release().versionQuery(found)
                : null;
    }

    private Optional<DesiredRelease> releaseToInstall() {
        return spec.desired() instanceof DesiredAddon.Enabled enabled
                ? Optional.of(enabled.release())
                : context.successor();
    }

    @Override
    public String toString() {
        return itemName();
    }
}

package dev.drover.capability.addons;

import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.UserIntent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the release records in a Hotplug's status, and updates them for the Hotplug's current components (add-ons), its
 * annotations and the cluster's name. The status is that of the Hotplug {@code common}; the override is the Hotplug
 * named after this cluster.
 */
final class ReleaseInventory {
    private final UserIntent intent;
    private final boolean clusterRenamed;
    private final boolean firstReconcile;
    private final Map<ReleaseId, ReleaseRecord> stored = new LinkedHashMap<>();
    private final Set<ReleaseId> adopting = new HashSet<>();
    private final Map<String, ReleaseRecord.Takeover> takeovers = new HashMap<>();

    ReleaseInventory(KubeObject common, UserIntent intent, String cluster) {
        HotplugStatus status = HotplugStatus.of(common);
        this.intent = intent;
        this.clusterRenamed = !status.cluster().isEmpty() && !status.cluster().equals(cluster);
        this.firstReconcile = status.cluster().isEmpty();
        for (ReleaseRecord record : status.releases()) {
            stored.put(record.release(), record);
            // The key is the name alone, since correcting the cluster's name selects another override, which may move a
            // component to another namespace.
            Optional.ofNullable(record.takeover()).ifPresent(takeover -> takeovers.put(record.name(), takeover));
        }
        // A status with results but no cluster was written by KubeCube's Hotplug controller.
        if (firstReconcile) {
            status.results()
                    .forEach(result -> takeovers.put(
                            result.name(),
                            result.status().equals("enabled")
                                    ? ReleaseRecord.Takeover.Inherited
                                    : ReleaseRecord.Takeover.Unconfirmed));
        }
    }

    boolean contains(ReleaseId release) {
        return stored.containsKey(release);
    }

    /** Returns a record for each listed release, followed by the stored records of all other releases. */
    Map<ReleaseId, ReleaseRecord> recordsFor(List<ComponentSpec> listed) {
        Map<ReleaseId, ReleaseRecord> records = new LinkedHashMap<>();
        for (ComponentSpec component : listed) {
            if (OverrideMerge.hasRelease(component)) {
                ReleaseRecord record = stored.getOrDefault(
                        component.release(),
                        ReleaseRecord.of(component.release())
                                .withTakeover(takeovers.getOrDefault(
                                        component.name(), firstReconcile ? ReleaseRecord.Takeover.Retained : null)));
                records.put(
                        component.release(),
                        withOptions(component, record)
                                .withDependsOn(component.dependsOn())
                                .withEnabledByOverride(enabledByOverride(component, record)));
            }
        }
        stored.forEach(records::putIfAbsent);
        records.replaceAll((release, record) -> withRetryAndTakeoverUpdated(record));
        return records;
    }

    /**
     * Whether the release exists only because the override enabled it. This stays true when the override is deleted or
     * stops setting {@code status}, since neither change is a request to uninstall the release.
     */
    private boolean enabledByOverride(ComponentSpec component, ReleaseRecord record) {
        if (component.desired() instanceof DesiredAddon.Enabled) {
            return component.byOverride();
        }
        boolean uninstallRequested = component.desired() instanceof DesiredAddon.Disabled
                && (component.byOverride() || intent.deletionPolicy() == DeletionPolicy.DELETE);
        return record.enabledByOverride() && !uninstallRequested;
    }

    private ReleaseRecord withOptions(ComponentSpec component, ReleaseRecord record) {
        if (!(component.desired() instanceof DesiredAddon.Listed listed)) {
            return record;
        }
        if (listed.release().options().adopt()) {
            adopting.add(component.release());
        }
        return record.withSuspended(listed.release().options().suspend());
    }

    private ReleaseRecord withRetryAndTakeoverUpdated(ReleaseRecord record) {
        ReleaseRecord updated =
                intent.retry() ? record.withProgress(record.progress().retried()) : record;
        if (intent.adopt() || adopting.contains(record.release()) || intent.deleting()) {
            return updated.withTakeover(null);
        }
        return clusterRenamed && record.takeover() == null
                ? updated.withTakeover(ReleaseRecord.Takeover.Unconfirmed)
                : updated;
    }
}

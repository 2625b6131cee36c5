package dev.drover.capability.addons;

import static java.util.Objects.requireNonNull;

import dev.drover.capability.releases.ReleaseObserver;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.UserIntent;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * This record holds the components (add-ons) that one reconcile handles, and their order. They come from the Hotplug
 * {@code common} and from the override, which is the Hotplug named after this cluster.
 *
 * @param addons the components in the order of {@code common}, followed by the dropped components, which have a
 *     recorded release but are no longer listed
 * @param waves the same components in groups, each component in a later group than the components that it waits for
 * @param inventory the part of the status to store before any release is installed
 * @param unmatched if this cluster has no override, the names of the other Hotplugs besides {@code common}; otherwise
 *     "", which a route tests
 */
public record HotplugPlan(
        List<Addon> addons, List<List<Addon>> waves, HotplugStatus.Inventory inventory, String unmatched) {

    /** How long to wait for an override, since a backup or GitOps tool creates the Hotplugs one after the other. */
    private static final Duration OVERRIDE_WAIT = Duration.ofSeconds(30);

    static HotplugPlan of(
            KubeObject common,
            Optional<KubeObject> override,
            List<String> ignoredOverrides,
            UserIntent intent,
            AddonPolicy policy) {
        HotplugSpec overrideSpec = override.map(HotplugSpec::of).orElse(new HotplugSpec(List.of()));
        List<ComponentSpec> listed =
                intent.deleting() ? List.of() : OverrideMerge.merge(HotplugSpec.of(common), overrideSpec, policy);
        ReleaseInventory inventory = new ReleaseInventory(common, intent, policy.cluster());
        Map<ReleaseId, ReleaseRecord> records = inventory.recordsFor(listed);
        // A release outside drover.namespaces cannot be read, so it is forgotten and left as it is.
        records.keySet().removeIf(release -> !policy.covers(release));

        ReleaseOrdering ordering =
                new ReleaseOrdering(Stream.concat(listed.stream(), dropped(records.values(), listed, intent))
                        .toList());
        List<ReleaseId> releases = ordering.components().stream()
                .filter(component -> component.desired().needsHelm())
                .map(ComponentSpec::release)
                .toList();
        String created = common.text("metadata", "creationTimestamp");
        Optional<Instant> overrideDeadline = override.isPresent() || created.isEmpty()
                ? Optional.empty()
                : Optional.of(Instant.parse(created).plus(OVERRIDE_WAIT));
        Map<String, Addon> addons = new LinkedHashMap<>();
        for (ComponentSpec component : ordering.components()) {
            List<String> waitsFor = ordering.waitsFor(component).stream()
                    .map(ComponentSpec::itemName)
                    .toList();
            addons.put(
                    component.itemName(),
                    new Addon(
                            component,
                            records.getOrDefault(component.release(), ReleaseRecord.of(component.release())),
                            !inventory.contains(component.release()),
                            new Addon.PlanContext(
                                    new ReleaseObserver.Owner(
                                            AddonFunctions.OWNER,
                                            common.uid(),
                                            AcceptedReleaseRequest.approvalsOn(common)),
                                    waitsFor,
                                    ordering.dependencyConflict(component),
                                    ordering.successor(component),
                                    ignoredOverrides,
                                    releases,
                                    overrideDeadline)));
        }
        return new HotplugPlan(
                List.copyOf(addons.values()),
                ordering.waves().stream()
                        .map(wave -> wave.stream()
                                .map(component -> requireNonNull(addons.get(component.itemName())))
                                .toList())
                        .toList(),
                new HotplugStatus.Inventory(policy.cluster(), List.copyOf(records.values())),
                override.isPresent() ? "" : String.join(", ", ignoredOverrides));
    }

    /**
     * Returns a component for each recorded release that is no longer listed. A release is not dropped while an invalid
     * entry could be meant for it: an entry of the same name, or any entry whose name is not valid.
     */
    private static Stream<ComponentSpec> dropped(
            Collection<ReleaseRecord> records, List<ComponentSpec> listed, UserIntent intent) {
        Set<ReleaseId> listedReleases =
                listed.stream().map(ComponentSpec::release).collect(Collectors.toSet());
        Set<String> invalidNames = listed.stream()
                .filter(component -> component.desired() instanceof DesiredAddon.Invalid)
                .map(ComponentSpec::name)
                .collect(Collectors.toSet());
        if (!invalidNames.stream().allMatch(ReleaseId::isName)) {
            return Stream.empty();
        }
        return records.stream()
                .filter(record -> !listedReleases.contains(record.release()) && !invalidNames.contains(record.name()))
                .map(record -> new ComponentSpec(
                        record.release(),
                        "",
                        // A suspended release is left as it is, even when its component goes.
                        new DesiredAddon.Dropped(record.suspended() ? DeletionPolicy.RETAIN : intent.deletionPolicy()),
                        record.dependsOn(),
                        /* byOverride= */ false));
    }
}

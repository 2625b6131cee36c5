package dev.drover.capability.addons;

import dev.drover.capability.releases.ObservedRelease;
import dev.drover.capability.releases.ReleaseObserver;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.VersionMatch;
import dev.drover.component.helm.model.VersionQuery;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ItemResults;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This class is the bean {@code addons}. It holds the pure functions that the routes in {@code routes/addons/} call. A
 * component is one add-on in the list of a Hotplug resource.
 */
public final class AddonFunctions {
    /** The name of the Hotplug that lists the components. */
    public static final String COMMON = "common";

    /** The value of the label {@code drover.dev/owner} on every add-on's release. It is stored, so it never changes. */
    public static final String OWNER = "hotplug";

    private final AddonPolicy policy;

    public AddonFunctions(AddonPolicy policy) {
        this.policy = policy;
    }

    /**
     * Merges the Hotplug {@code common} with the override, which is the Hotplug named after this cluster, and joins the
     * result with the releases recorded in the status.
     *
     * @param hotplugs all Hotplugs, so that messages can name the overrides that are not this cluster's
     */
    public HotplugPlan plan(
            KubeObject common, @Nullable KubeObject override, List<KubeObject> hotplugs, UserIntent intent) {
        List<String> ignored = hotplugs.stream()
                .map(KubeObject::name)
                .filter(name -> !name.equals(COMMON) && !name.equals(policy.cluster()))
                .sorted()
                .toList();
        return HotplugPlan.of(common, Optional.ofNullable(override), ignored, intent, policy);
    }

    public @Nullable VersionQuery versionQuery(Addon addon, FoundObjects found) {
        return addon.versionQuery(found);
    }

    /**
     * Determines a component's state.
     *
     * @param releaseStatus the result of {@code helm:status}; needed only if {@link Addon#needsHelm}
     * @param found the objects of {@link Addon#references} that exist
     * @param newest the result of {@code helm:resolve}; needed only for a version range
     */
    public AddonObservation observe(
            Addon addon,
            @Nullable ReleaseStatus releaseStatus,
            @Nullable FoundObjects found,
            @Nullable VersionMatch newest) {
        if (addon.desired() instanceof DesiredAddon.Invalid invalid) {
            return new AddonObservation(AddonState.Invalid, invalid.error(), null, null, addon.record());
        }
        if (addon.desired() instanceof DesiredAddon.Audit) {
            return new AddonObservation(AddonState.Audit, addon.status(), null, null, addon.record());
        }
        if (releaseStatus == null || found == null) {
            throw new DroverException("addons.observe needs the results of helm:status and kube:get for " + addon);
        }
        return new AddonObserver(addon, new ReleaseObserver.Inputs(releaseStatus, found, newest), policy).observe();
    }

    /**
     * Checks whether the install, upgrade or uninstall that the routes have chosen may start now. If the operation must
     * wait, the result has a state that says why.
     *
     * @param others the results of the components that this reconcile has already handled; see
     *     {@link HotplugPlan#waves}
     */
    public AddonObservation checkPreconditions(
            Addon addon,
            AddonObservation observation,
            ReleaseStatus releaseStatus,
            FoundObjects found,
            ItemResults others) {
        return new AddonPreconditions(addon, observation, releaseStatus).check(found, others);
    }

    /** Returns the record to store for a component, with what the routes for its release have added. */
    public ReleaseRecord record(AddonObservation observation, @Nullable ObservedRelease release) {
        return observation.hasOwnState() || release == null
                ? observation.record()
                : observation.record().withProgress(release.progress());
    }

    public HotplugReport report(HotplugPlan plan, ItemResults reports) {
        return HotplugReport.of(plan, reports);
    }

    /** Returns the status to write to the override if the Hotplug {@code common} does not exist. */
    public HotplugStatus orphaned() {
        return HotplugReport.ORPHANED;
    }

    /** Returns the merge patch that updates KubeCube's ConfigMap of add-ons; see {@link FeatureFlags}. */
    public Map<String, Object> featurePatch(KubeObject configMap, HotplugReport report) {
        return report.features().patchFor(configMap);
    }
}

package dev.drover.capability.addons;

import dev.drover.capability.releases.DesiredRelease;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseOptions;
import dev.drover.component.helm.model.Values;
import dev.drover.component.model.DroverException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Merges the Hotplug {@code common} with the override, which is the Hotplug named after this cluster. A component
 * (add-on) with a mistake is kept, and marked as invalid.
 */
final class OverrideMerge {
    private static final String AUDIT = "audit";

    private OverrideMerge() {}

    /** Returns the components in the order of {@code common}, followed by any that only the override names. */
    static List<ComponentSpec> merge(HotplugSpec common, HotplugSpec override, AddonPolicy policy) {
        Map<String, HotplugSpec.Component> overrides = new LinkedHashMap<>();
        override.component().forEach(component -> overrides.put(component.name(), component));

        Map<String, ComponentSpec> merged = new LinkedHashMap<>();
        for (HotplugSpec.Component component : common.component()) {
            Optional<HotplugSpec.Component> overriding = Optional.ofNullable(overrides.get(component.name()));
            merged.merge(
                    component.name(),
                    toComponentSpec(
                            overriding.map(component::overriddenBy).orElse(component),
                            overriding,
                            overriding
                                    .filter(spec -> decidesStatus(spec, component))
                                    .isPresent(),
                            policy),
                    (first, second) -> first.invalid("is listed more than once in common; keep one entry"));
        }
        overrides.forEach((name, component) -> merged.computeIfAbsent(
                name,
                unused -> toComponentSpec(component, Optional.empty(), /* byOverride= */ false, policy)
                        .invalid("is listed only in the override %s; add it to common".formatted(policy.cluster()))));
        return List.copyOf(merged.values());
    }

    static boolean isEnabled(String status) {
        return status.strip().equalsIgnoreCase("enabled");
    }

    static boolean hasRelease(ComponentSpec spec) {
        return !spec.name().equals(AUDIT) && spec.release().validationError().isEmpty();
    }

    private static boolean decidesStatus(HotplugSpec.Component override, HotplugSpec.Component common) {
        return !override.status().isEmpty() && !(isEnabled(override.status()) && isEnabled(common.status()));
    }

    private static ComponentSpec toComponentSpec(
            HotplugSpec.Component component,
            Optional<HotplugSpec.Component> overriding,
            boolean byOverride,
            AddonPolicy policy) {
        ReleaseId release =
                new ReleaseId(HotplugSpec.firstNonEmpty(component.namespace(), "default"), component.name());
        DesiredAddon desired;
        try {
            desired = toDesiredAddon(component, release, overriding, policy);
        } catch (DroverException e) {
            desired = new DesiredAddon.Invalid(DroverException.describe(e));
        }
        return new ComponentSpec(release, component.status(), desired, component.dependsOn(), byOverride);
    }

    private static DesiredAddon toDesiredAddon(
            HotplugSpec.Component component,
            ReleaseId release,
            Optional<HotplugSpec.Component> overriding,
            AddonPolicy policy) {
        boolean enabled = isEnabled(component.status());
        if (!enabled && !component.status().strip().equalsIgnoreCase("disabled")) {
            throw new DroverException("status \"%s\" is neither enabled nor disabled; the release is left as it is"
                    .formatted(component.status()));
        }
        if (component.name().equals(AUDIT)) {
            return new DesiredAddon.Audit(enabled);
        }
        release.validationError().ifPresent(error -> {
            throw new DroverException(error);
        });
        if (!policy.covers(release)) {
            throw new DroverException("namespace \"%s\" is not one of drover.namespaces %s"
                    .formatted(release.namespace(), policy.namespaces()));
        }
        String timeout = HotplugSpec.firstNonEmpty(component.timeout(), policy.timeout());

        return enabled
                ? new DesiredAddon.Enabled(toDesiredRelease(
                        component, release, InlineValues.of(component, overriding, policy.cluster()), timeout))
                : new DesiredAddon.Disabled(DesiredRelease.removal(
                        release,
                        /* serviceAccount= */ "",
                        Boolean.TRUE.equals(component.waitReady()),
                        timeout,
                        ReleaseOptions.forRemoval(component.options())));
    }

    private static DesiredRelease toDesiredRelease(
            HotplugSpec.Component component, ReleaseId release, Values env, String timeout) {
        HotplugSpec.Chart remote = component.chart();
        if ((remote == null) == component.pkgName().isEmpty()) {
            throw new DroverException("helm install fail, set either pkgName or chart");
        }
        DesiredRelease desired = new DesiredRelease(
                release,
                /* serviceAccount= */ "",
                remote == null ? ChartSource.ofArchive(component.pkgName()) : remote.source(),
                remote == null ? null : remote.secretRef(),
                env,
                component.valuesFrom(),
                Boolean.TRUE.equals(component.waitReady()),
                timeout,
                ReleaseOptions.of(component.options()));
        // This throws for a reference that is not well-formed, which makes the component invalid.
        var unused = desired.references();
        return desired;
    }
}

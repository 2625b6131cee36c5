package dev.drover.capability.releases;

import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.model.dependency.Dependencies;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LastApplied;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This class is the bean {@code tenantReleases}, which holds what is particular to the kind Release. */
public final class TenantReleaseFunctions {
    private final String defaultTimeout;

    public TenantReleaseFunctions(String defaultTimeout) {
        this.defaultTimeout = defaultTimeout;
    }

    /**
     * Returns a Release's spec with its defaults, as the variable {@code desired} of {@code direct:release-converge}.
     * The result always names a ServiceAccount, so a Release never acts as Drover.
     */
    public Map<String, Object> desired(KubeObject release) {
        Map<String, Object> spec = new HashMap<>(LastApplied.specWithNulls(release));
        spec.values().removeIf(value -> value == null || value.equals(""));
        // These fields are for custom kinds only. The CRD has none of them, but a file for drover plan might.
        spec.keySet().removeAll(Set.of("namespace", "uninstall"));
        Map<String, Object> defaults = Map.of(
                "serviceAccountName",
                "default",
                "wait",
                true,
                "timeout",
                defaultTimeout,
                "drift",
                Map.of("mode", "correct"));
        return KubeObject.of(MergePatch.overlay(defaults, spec));
    }

    /** Returns the status fields that show what is deployed, and which resources the values come from. */
    public Map<String, @Nullable Object> status(KubeObject resource, DesiredRelease desired, ObservedRelease release) {
        Map<String, @Nullable Object> status = DeployedChart.statusFields(release.deployed());
        if (!resource.deleting()) {
            List<String> outputs = Dependencies.toImpliedField(resource, desired.outputSources());
            status.put("dependsOn", outputs.isEmpty() ? null : outputs);
        }
        return status;
    }
}

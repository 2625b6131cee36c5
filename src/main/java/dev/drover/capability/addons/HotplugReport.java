package dev.drover.capability.addons;

import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.result.ItemResults;
import dev.drover.component.model.result.ReconcileResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * This record sums up the results of all components (add-ons) of a Hotplug after a reconcile.
 *
 * @param changed whether no component is pending, but a result still reports an operation ("helm install success") and
 *     not yet the steady state ("release is running")
 * @param changedWhilePending whether a result reports an operation while other components are still pending
 */
public record HotplugReport(HotplugStatus status, FeatureFlags features, boolean changed, boolean changedWhilePending) {
    private static final String SUCCESS = "success";
    private static final String PENDING = "pending";
    private static final String FAIL = "fail";
    /**
     * A failure with one of these reasons does not mean that the release is unhealthy, so the component keeps its key
     * in the ConfigMap of {@link FeatureFlags}.
     */
    private static final Set<String> REASONS_THAT_KEEP_FEATURE_KEY =
            Set.of(ReconcileResult.ERROR, "TakeoverNeedsAdopt", "Retained", "Drifted", "DriftContested");

    private static final int MAX_VERSIONS_SHOWN = 5;

    /** The length at which a name or status is cut. No valid value is as long, and the status must fit into etcd. */
    private static final int MAX_FIELD_LENGTH = 100;

    /**
     * The status of this cluster's overriding Hotplug while the Hotplug {@code common} does not exist. It replaces the
     * results that were copied from {@code common} earlier.
     */
    static final HotplugStatus ORPHANED =
            new HotplugStatus(FAIL, List.of(), /* cluster= */ "", List.of(), /* versions= */ "");

    static HotplugReport of(HotplugPlan plan, ItemResults reports) {
        Map<ReleaseId, ReleaseRecord> records = new LinkedHashMap<>();
        plan.inventory().releases().forEach(record -> records.put(record.release(), record));
        List<HotplugStatus.Result> results = new ArrayList<>();
        Set<String> outcomes = new HashSet<>();
        FeatureFlags features = new FeatureFlags();
        boolean revisionChanged = false;

        for (Addon addon : plan.addons()) {
            ReconcileResult result = reports.resultOf(addon.itemName())
                    .orElse(new ReconcileResult(
                            ReconcileResult.Level.PROGRESSING,
                            addon.itemName(),
                            "NotReported",
                            "no route has reported on it"));
            ReleaseRecord record =
                    reports.kept(addon.itemName(), ReleaseRecord.class).orElse(addon.record());
            String outcome = result.ready() ? SUCCESS : result.failing() ? FAIL : PENDING;
            outcomes.add(outcome);
            records.replace(addon.release(), record);
            if (addon.desired() instanceof DesiredAddon.Dropped) {
                records.computeIfPresent(addon.release(), (release, kept) -> result.ready() ? null : kept);
                continue;
            }
            revisionChanged |=
                    record.progress().revision() != addon.record().progress().revision();
            Optional<DeployedChart> deployed =
                    Optional.ofNullable(record.progress().known().deployed());
            results.add(new HotplugStatus.Result(
                    DroverException.shorten(addon.name(), MAX_FIELD_LENGTH),
                    DroverException.shorten(addon.status(), MAX_FIELD_LENGTH),
                    outcome,
                    result.message(),
                    deployed.map(DeployedChart::chartVersion).orElse(""),
                    deployed.map(DeployedChart::revision).orElse(0)));
            if (result.ready()) {
                features.publish(addon.name(), addon.status());
            } else if (result.failing()
                    && !reports.blocked().contains(addon.itemName())
                    && !REASONS_THAT_KEEP_FEATURE_KEY.contains(result.reason())
                    && (record.takeover() == null || record.takeover() == ReleaseRecord.Takeover.Retained)) {
                features.withdraw(addon.name());
            } else {
                features.leaveUnchanged(addon.name());
            }
        }
        String phase =
                Stream.of(FAIL, PENDING).filter(outcomes::contains).findFirst().orElse(SUCCESS);
        List<String> versions = results.stream()
                .filter(result -> result.revision() > 0)
                .map(result -> "%s %s (%d)".formatted(result.name(), result.chartVersion(), result.revision()))
                .toList();
        HotplugStatus status = new HotplugStatus(
                phase,
                List.copyOf(results),
                plan.inventory().cluster(),
                List.copyOf(records.values()),
                DroverException.listSome(versions, MAX_VERSIONS_SHOWN, ", "));
        boolean pending = outcomes.contains(PENDING);
        return new HotplugReport(status, features, revisionChanged && !pending, revisionChanged && pending);
    }
}

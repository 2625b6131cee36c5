package dev.drover.capability.addons;

import dev.drover.capability.releases.DesiredRelease;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.result.ItemResults;
import java.util.List;
import java.util.Optional;

/**
 * Checks whether an install, upgrade or uninstall that the routes have chosen must wait. A component (add-on) of a
 * Hotplug may wait for a conflict in {@code dependsOn} to be fixed, for other components, or for the chart and values
 * of its release in a new namespace.
 */
record AddonPreconditions(Addon addon, AddonObservation observation, ReleaseStatus releaseStatus) {

    AddonObservation check(FoundObjects found, ItemResults others) {
        Optional<String> conflict = addon.context().dependencyConflict();
        if (conflict.isPresent()) {
            return observation.with(AddonState.DependencyConflict, conflict.get());
        }
        List<String> unready = addon.context().waitsFor().stream()
                .filter(item -> !others.ready(item))
                .toList();
        if (!unready.isEmpty()) {
            return observation.with(AddonState.Blocked, String.join(", ", unready));
        }
        return addon.context()
                .successor()
                .flatMap(successor -> missingInputOf(successor, found))
                .map(missing -> observation.with(AddonState.SuccessorIncomplete, missing))
                .orElse(observation);
    }

    /**
     * For a component that moves to another namespace, returns a message about the input that the new release lacks.
     * The old release is kept until nothing is missing.
     */
    private Optional<String> missingInputOf(DesiredRelease successor, FoundObjects found) {
        try {
            successor.resolve(found, releaseStatus, AddonFunctions.OWNER);
        } catch (DroverException e) {
            return Optional.of("is kept until its successor can be installed: " + DroverException.describe(e));
        }
        return releaseStatus.chart() instanceof ChartMetadata.Missing missing
                ? Optional.of("helm install fail, " + missing.reason())
                : Optional.empty();
    }
}

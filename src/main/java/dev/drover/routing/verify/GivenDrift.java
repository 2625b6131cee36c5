package dev.drover.routing.verify;

import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.DriftReport;
import dev.drover.component.helm.model.ObjectDrift;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * This record holds the field {@code drift} of a test case, which describes the drift of every release.
 *
 * @param missing the names of the missing objects
 * @param changed the names of the objects that have a changed field
 * @param uninstalled whether a release in the target cluster was uninstalled by hand
 * @param error why a correction fails
 */
record GivenDrift(List<String> missing, List<String> changed, boolean uninstalled, String error) {

    static final GivenDrift NONE = new GivenDrift(List.of(), List.of(), /* uninstalled= */ false, /* error= */ "");

    DriftReport reportFor(ReleaseId release) {
        if (uninstalled) {
            return DriftReport.ofUninstalled(release);
        }
        // The revisions of a release in the target cluster are not known here, and the routes keep their own record.
        DeployedChart deployed = new DeployedChart(/* revision= */ 1, /* chartVersion= */ "", /* appVersion= */ "");
        List<ObjectDrift> objects = Stream.concat(
                        missing.stream().map(ObjectDrift::ofMissing),
                        changed.stream()
                                .map(name -> new ObjectDrift(
                                        name, /* missing= */ false, List.of("spec"), name + " was changed")))
                .toList();
        return new DriftReport(deployed, objects, /* releaseChanged= */ false, /* error= */ "");
    }

    /** Returns the drift that is left once the named objects are corrected, or throws if corrections fail. */
    GivenDrift corrected(List<?> names) {
        if (!error.isEmpty()) {
            throw new DroverException(error);
        }
        Predicate<String> stays = name -> !names.contains(name);
        return new GivenDrift(
                missing.stream().filter(stays).toList(),
                changed.stream().filter(stays).toList(),
                uninstalled,
                error);
    }
}

package dev.drover.capability.addons;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.List;

/**
 * This record holds the fields of a Hotplug's status that the add-ons capability writes.
 *
 * @param cluster the cluster name under which the releases were installed
 * @param versions the deployed charts and revisions in one line, for {@code kubectl get}
 */
public record HotplugStatus(
        String phase, List<Result> results, String cluster, List<ReleaseRecord> releases, String versions) {

    /**
     * This record holds the outcome of one component (add-on). It is an entry of {@code status.results}.
     *
     * @param status the field {@code status} of the component's spec, such as {@code enabled}, as the user wrote it
     */
    public record Result(
            String name,
            String status,
            String result,
            String message,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String chartVersion,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int revision) {}

    /** This record holds the part of the status that is stored before Helm runs, so that no release goes unrecorded. */
    public record Inventory(String cluster, List<ReleaseRecord> releases) {}

    static HotplugStatus of(KubeObject hotplug) {
        HotplugStatus status = Json.convert(hotplug.object("status"), HotplugStatus.class);
        List<ReleaseRecord> releases = Json.array(hotplug.at("status", "releases")).stream()
                .map(Json::object)
                .map(ReleaseRecord::read)
                .toList();
        return new HotplugStatus(status.phase, status.results, status.cluster, releases, status.versions);
    }
}

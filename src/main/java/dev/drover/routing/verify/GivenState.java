package dev.drover.routing.verify;

import dev.drover.component.model.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the field {@code observed} of a test case ({@link RouteCase}) or of one of its steps, which
 * describes the {@link SimulatedWorld}. Whatever a step leaves out stays as it was. The names of the record's fields
 * are keys of the case format. The fields with "remote" in their names, and {@code target}, describe the target
 * cluster: the second cluster, which routes reach through a kubeconfig.
 */
record GivenState(
        List<Map<String, Object>> objects,
        List<Map<String, Object>> missingObjects,
        List<Map<String, Object>> remoteObjects,
        List<Map<String, Object>> missingRemoteObjects,
        SimulatedApiServer.@Nullable Rules apiServer,
        SimulatedApiServer.@Nullable Rules remoteApiServer,
        SimulatedTarget.@Nullable Target target,
        SimulatedJobs.@Nullable Job job,
        List<SimulatedHelm.Release> releases,
        SimulatedHelm.@Nullable HelmProcess helm,
        @Nullable GivenCharts charts,
        @Nullable GivenDrift drift,
        SimulatedCloudFormation.@Nullable Stack stack,
        @Nullable GivenChangeSet changeSet,
        SimulatedCloudFormation.@Nullable StoredTemplate templateCopy,
        List<SimulatedEtcd.GivenMember> members,
        List<SimulatedSnapshots.Snapshot> snapshots,
        SimulatedSnapshots.@Nullable TransferEnd transfer,
        SimulatedWebhooks.@Nullable Answer webhook) {

    static final GivenState NOTHING = Json.convert(Map.of(), GivenState.class);
}

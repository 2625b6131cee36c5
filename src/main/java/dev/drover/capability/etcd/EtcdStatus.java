package dev.drover.capability.etcd;

import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * This record holds the status of an EtcdCluster: the fields that coreos/etcd-operator wrote, the database's size, and Drover's stored
 * state. An absent text is stored as "", as coreos/etcd-operator stored it.
 */
public record EtcdStatus(
        String phase,
        String reason,
        boolean controlPaused,
        int size,
        String serviceName,
        int clientPort,
        Members members,
        String currentVersion,
        String targetVersion,
        String database,
        List<Object> conditions,
        Map<String, Object> memory) {

    private static final List<String> OWN_CONDITIONS = List.of("Available", "Scaling", "Upgrading", "Recovering");

    /**
     * This record lists the members' names by health. A member is ready if it served a linearizable read, which needs a
     * quorum.
     */
    public record Members(List<String> ready, List<String> unready) {}

    static EtcdStatus of(
            EtcdSpec spec,
            MemberSet memberSet,
            EtcdClusterObservation observation,
            boolean openToClients,
            String databaseUsage,
            Instant now) {
        KubeObject resource = spec.resource();
        boolean quorumLost = observation.state() == EtcdState.QuorumLost;
        boolean mayChangeMembers =
                memberSet.hasQuorum() && spec.validationError().isEmpty() && !spec.paused();
        boolean upgrading = mayChangeMembers
                && memberSet.upgradeError(spec.version()).isEmpty()
                && memberSet
                        .first(member -> member.stored().upgrading()
                                || !List.of("", spec.version())
                                        .contains(member.stored().tag()))
                        .isPresent();
        List<Object> conditions = new ArrayList<>(Json.array(resource.at("status", "conditions")));
        conditions.removeIf(condition ->
                OWN_CONDITIONS.contains(String.valueOf(Json.object(condition).get("type"))));
        if (memberSet.hasQuorum() && openToClients) {
            conditions.add(condition(resource, "Available", "Cluster available", "", now));
        }
        if (mayChangeMembers && memberSet.voters() != spec.size()) {
            conditions.add(condition(
                    resource,
                    "Scaling",
                    memberSet.voters() < spec.size() ? "Scaling up" : "Scaling down",
                    "Current cluster size: %d, desired cluster size: %d".formatted(memberSet.voters(), spec.size()),
                    now));
        }
        if (upgrading) {
            conditions.add(
                    condition(resource, "Upgrading", "Cluster upgrading", "upgrading to " + spec.version(), now));
        }
        return new EtcdStatus(
                quorumLost ? "Failed" : memberSet.memory().bootstrapped() ? "Running" : "Creating",
                quorumLost ? observation.detail() : "",
                spec.paused(),
                memberSet.members().size(),
                resource.name() + "-client",
                MemberAddress.CLIENT_PORT,
                new Members(
                        memberSet
                                .matching(MemberStatus::healthy)
                                .map(MemberStatus::name)
                                .toList(),
                        memberSet
                                .matching(member -> !member.healthy())
                                .map(MemberStatus::name)
                                .toList()),
                memberSet.lowestVersion().orElse(""),
                upgrading ? spec.version() : "",
                databaseUsage,
                conditions,
                Json.tree(memberSet.memory()));
    }

    private static Map<String, Object> condition(
            KubeObject resource, String type, String reason, String message, Instant now) {
        KubeObject before = resource.condition(type);
        if (before.text("reason").equals(reason) && before.text("message").equals(message)) {
            return before;
        }
        String time = now.truncatedTo(ChronoUnit.SECONDS).toString();
        return Map.of(
                "type",
                type,
                "status",
                "True",
                "reason",
                reason,
                "message",
                message,
                "lastUpdateTime",
                time,
                "lastTransitionTime",
                before.isEmpty() ? time : before.text("lastTransitionTime"));
    }
}

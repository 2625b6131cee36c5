package dev.drover.capability.etcd;

import static java.util.stream.Collectors.joining;

import dev.drover.component.etcd.model.MemberChange;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Determines the states that concern the members' databases and volumes. It assumes that every member is healthy. */
record StorageObserver(EtcdObjects ownedObjects, EtcdManifests manifests, MemberSet memberSet, Instant now) {
    static final String NO_SPACE = "NOSPACE";

    /** Leases expire even under the alarm, and each expiry is a new revision, which could start another recovery. */
    private static final Duration PAUSE_BETWEEN_RECOVERIES = Duration.ofMinutes(1);

    /** This record holds the sizes of one member's database, in bytes. */
    private record Database(MemberStatus member, long size, long reclaimable, long quota) {
        /** Returns whether a tenth of the quota is free. With less, the alarm would soon be back. */
        boolean fits(long limit) {
            return size <= limit - limit / 10;
        }

        boolean worthDefragmenting() {
            return reclaimable >= Math.min(quota, DatabaseSettings.MAX_QUOTA) / 10
                    && (reclaimable >= size / 2 || size >= quota - quota / 5);
        }

        double usage() {
            return (double) size / quota;
        }
    }

    /** Returns the size and the quota of the fullest database, such as {@code 20Mi/2Gi}, or "" if no member answers. */
    String usage() {
        return fullest()
                .map(database -> DatabaseSettings.format(database.size())
                        + (database.quota() == Long.MAX_VALUE ? "" : "/" + DatabaseSettings.format(database.quota())))
                .orElse("");
    }

    /** Returns the next step of the recovery from NOSPACE: a compaction, a defragmentation, or the end of the alarm. */
    Optional<EtcdClusterObservation> spaceRecovery() {
        if (!mayDefragment() || !memberSet.alarms().equals(List.of(NO_SPACE))) {
            return Optional.empty();
        }
        MaintenanceRecord.SpaceRecovery recovery =
                memberSet.memory().maintenanceRecord().recovery();
        if (recovery == null) {
            return compaction();
        }
        return defragmentation(
                        EtcdState.NoSpaceFragmented,
                        database -> !recovery.defragmented()
                                        .contains(database.member().name())
                                || database.worthDefragmenting())
                .or(() -> databases().allMatch(database -> database.fits(database.quota()))
                        ? fullest()
                                .flatMap(database ->
                                        request(EtcdState.NoSpaceResolved, "the database is at " + usage(), database))
                        : Optional.empty())
                .or(() -> memberSet.revision() > recovery.revision()
                                && now.isAfter(recovery.at().plus(PAUSE_BETWEEN_RECOVERIES))
                        ? compaction()
                        : Optional.empty());
    }

    Optional<EtcdClusterObservation> fragmented() {
        return mayDefragment() && memberSet.alarms().isEmpty()
                ? defragmentation(EtcdState.Fragmented, Database::worthDefragmenting)
                : Optional.empty();
    }

    /** Returns the state of a cluster whose alarm NOSPACE no recovery can end. */
    Optional<EtcdClusterObservation> outOfSpace() {
        return memberSet.alarms().contains(NO_SPACE)
                ? fullest()
                        .map(database -> EtcdClusterObservation.of(
                                EtcdState.OutOfSpace,
                                "etcd has raised NOSPACE and takes no writes. The database is at %s. %s"
                                        .formatted(usage(), wayOutOfNoSpace(database))))
                : Optional.empty();
    }

    /** Refuses a roll that would lower a member's quota so far that etcd would stop taking writes. */
    Optional<EtcdClusterObservation> quotaTooSmall() {
        return databases()
                .filter(database -> plannedQuota(database.member()) < database.quota()
                        && !database.fits(plannedQuota(database.member())))
                .findFirst()
                .map(database -> EtcdClusterObservation.of(
                        EtcdState.QuotaTooSmall,
                        "no member is restarted, because the database of %s would get a quota of %s. %s"
                                .formatted(
                                        DatabaseSettings.format(database.size()),
                                        DatabaseSettings.format(plannedQuota(database.member())),
                                        roomNeeded(database))));
    }

    /** Finds the volumes that are smaller than an edit of the spec asks. */
    Optional<EtcdClusterObservation> smallVolumes() {
        Map<String, Object> claimSpec = ownedObjects.spec.claimSpec();
        long wanted = DatabaseSettings.requestedBytes(claimSpec);
        List<KubeObject> volumes = volumesToSize()
                .filter(volume -> DatabaseSettings.requestedBytes(volume.object("spec")) < wanted)
                .toList();
        if (volumes.isEmpty()) {
            return Optional.empty();
        }
        String size = KubeObject.of(claimSpec).text("resources", "requests", "storage");
        Map<String, Object> patch = Map.of("spec", Map.of("resources", Map.of("requests", Map.of("storage", size))));
        return Optional.of(EtcdClusterObservation.of(
                        EtcdState.VolumesTooSmall,
                        "%s to %s"
                                .formatted(
                                        volumes.stream().map(KubeObject::name).collect(joining(", ")), size))
                .withObjects(volumes)
                .withPatches(volumes.stream()
                        .map(volume -> EtcdClusterObservation.ObjectPatch.of(volume, patch))
                        .toList()));
    }

    /** Finds the volumes that have been given the size in the spec, and do not have that capacity yet. */
    Optional<EtcdClusterObservation> expandingVolumes() {
        long wanted = DatabaseSettings.requestedBytes(ownedObjects.spec.claimSpec());
        String names = volumesToSize()
                .filter(volume -> DatabaseSettings.usableBytes(volume) < wanted)
                .map(KubeObject::name)
                .collect(joining(", "));
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(EtcdClusterObservation.of(EtcdState.VolumesExpanding, names));
    }

    /** Returns the members' volumes. An inherited cluster's volumes are left out until the size in its spec is edited. */
    private Stream<KubeObject> volumesToSize() {
        MaintenanceRecord.InheritedSpec inherited =
                memberSet.memory().maintenanceRecord().inherited();
        return inherited != null
                        && inherited.volumeBytes() == DatabaseSettings.requestedBytes(ownedObjects.spec.claimSpec())
                ? Stream.empty()
                : memberSet.matching(MemberStatus::hasVolume).flatMap(member -> member.volume().stream());
    }

    private boolean mayDefragment() {
        return ownedObjects.spec.maintained()
                && memberSet.members().stream()
                        .allMatch(member ->
                                EtcdVersion.defragmentsSafely(member.stored().reportedVersion()));
    }

    private String wayOutOfNoSpace(Database database) {
        if (!ownedObjects.spec.maintained()) {
            return "Set spec.maintenance to true, or compact, defragment and disarm it with etcdctl";
        }
        return mayDefragment()
                ? roomNeeded(database) + ", or delete keys"
                : "This version of etcd cannot be defragmented safely. Set spec.version to %s or later"
                        .formatted(EtcdVersion.FIRST_3_5_WITH_SAFE_DEFRAGMENTATION);
    }

    /** Says which edit leaves a fifth of the quota free. */
    private String roomNeeded(Database database) {
        long quota = database.size() + database.size() / 4;
        String volume = DatabaseSettings.format(DatabaseSettings.volumeFor(quota));
        if (manifests.databaseSettings(database.member()).containsKey(DatabaseSettings.QUOTA)
                && quota <= DatabaseSettings.MAX_QUOTA) {
            return "Raise the storage in spec.pod.persistentVolumeClaimSpec to at least " + volume;
        }
        return "Set %s in spec.pod.etcdEnv to at least %d, which needs %s of disk"
                .formatted(DatabaseSettings.QUOTA, quota, volume);
    }

    private Optional<EtcdClusterObservation> compaction() {
        return fullest()
                .flatMap(database -> request(EtcdState.NoSpaceUncompacted, "the database is at " + usage(), database));
    }

    /** Chooses the member to defragment. The leader goes last, because its pause delays the most clients. */
    private Optional<EtcdClusterObservation> defragmentation(EtcdState state, Predicate<Database> due) {
        return databases()
                .filter(due)
                .min(Comparator.comparing(database -> database.member().leader()))
                .flatMap(database ->
                        request(state, "its database had " + DatabaseSettings.format(database.size()), database));
    }

    private Optional<EtcdClusterObservation> request(EtcdState state, String detail, Database database) {
        return ownedObjects
                .address(database.member())
                .map(address -> EtcdClusterObservation.of(state, detail)
                        .withChange(new MemberChange(
                                address,
                                memberSet.memory().clusterId(),
                                /* memberId= */ "",
                                /* peerUrl= */ "",
                                /* learner= */ false)));
    }

    private Optional<Database> fullest() {
        return databases().max(Comparator.comparingDouble(Database::usage));
    }

    private Stream<Database> databases() {
        return memberSet.members().stream()
                .flatMap(member -> member
                        .answer()
                        .map(answer -> new Database(
                                member,
                                answer.databaseBytes(),
                                answer.reclaimableBytes(),
                                quotaIn(member.pod().map(MemberPod::environment).orElse(List.of()))))
                        .stream());
    }

    /** Returns the quota that the member gets with its next Pod. */
    private long plannedQuota(MemberStatus member) {
        String fitted = manifests.databaseSettings(member).get(DatabaseSettings.QUOTA);
        return fitted == null ? quotaIn(Json.array(ownedObjects.spec.pod().get("etcdEnv"))) : Long.parseLong(fitted);
    }

    /** Reads the quota from a container's variables as etcd does: 0 means the default, and less means no quota. */
    private long quotaIn(List<?> environment) {
        long quota = environment.stream()
                .map(variable -> KubeObject.of(Json.object(variable)))
                .filter(variable -> variable.text("name").equals(DatabaseSettings.QUOTA))
                .reduce((earlier, later) -> later)
                .map(variable -> valueOf(variable).strip())
                .filter(text -> text.matches("-?\\d{1,18}"))
                .map(Long::parseLong)
                .orElse(0L);
        if (quota < 0) {
            return Long.MAX_VALUE;
        }
        return quota == 0 ? DatabaseSettings.DEFAULT_QUOTA : quota;
    }

    private String valueOf(KubeObject variable) {
        KubeObject configMap = KubeObject.of(variable.object("valueFrom", "configMapKeyRef"));
        KubeObject secret = KubeObject.of(variable.object("valueFrom", "secretKeyRef"));
        return referenced("configmaps", configMap)
                .map(object -> object.text("data", configMap.text("key")))
                .or(() -> referenced("secrets", secret).map(object -> object.secretText(secret.text("key"))))
                .orElse(variable.text("value"));
    }

    private Optional<KubeObject> referenced(String type, KubeObject keyRef) {
        return ownedObjects.found.get(new ObjectRef(type, ownedObjects.resource.namespace(), keyRef.text("name")));
    }
}

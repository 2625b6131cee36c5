package dev.drover.capability.etcd;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.StateCodec;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record is the stored state of an EtcdCluster, which is kept in {@code status.memory}. Each reconcile stores it
 * before its first side effect.
 *
 * @param serial the number from which the name of the next member is derived
 * @param members the known members. The list is empty until the cluster is bootstrapped, and is never empty afterwards.
 * @param clusterId the ID of the etcd cluster, or "" until a member has reported it
 * @param tls the value of {@link EtcdSpec#tls} at the time when the cluster ID was recorded
 * @param seed the plan for the first member of a new or restored cluster. It is dropped once that member is healthy.
 * @param lastRestoreOutcome the outcome of the last restore
 * @param restores the restores that have replaced the data, oldest first
 * @param withoutVolumes whether Drover found the cluster running with no volumes, in which case new members get no
 *     volume by default
 * @param maintenance the progress of rolls and of the database's maintenance, or null if there is nothing to record
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record EtcdClusterMemory(
        int version,
        int serial,
        List<MemberRecord> members,
        String clusterId,
        String tls,
        @Nullable Seed seed,
        @JsonProperty("restored") @Nullable RestoreOutcome lastRestoreOutcome,
        List<CompletedRestore> restores,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean withoutVolumes,
        @Nullable MaintenanceRecord maintenance) {

    static final StateCodec<EtcdClusterMemory> CODEC = new StateCodec<>("memory", EtcdClusterMemory.class, 2);
    private static final int MAX_RESTORES = 32;

    static final EtcdClusterMemory EMPTY =
            new EtcdClusterMemory(CODEC.version(), 0, List.of(), "", "", null, null, List.of(), false, null);

    /**
     * This record is the plan for a seed member, which is the first member of a new or restored cluster. No client can
     * reach a seed member, so Drover can discard the member without losing data.
     *
     * @param restoreAttempt the ID of the EtcdRestore's attempt, or "" for a cluster that starts with no data
     * @param podDigest the value of {@link EtcdSpec#podDigest} when the seed member was planned
     * @param failure the reason why the seed member is being discarded, or "" if it has not failed
     * @param completedRestore what the cluster records once the restore has succeeded
     * @param revisionBump how far the restore moves the snapshot's revision ahead
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Seed(
            String name,
            @JsonProperty("restore") String restoreAttempt,
            String podDigest,
            Instant since,
            String failure,
            @JsonProperty("restoration") @Nullable CompletedRestore completedRestore,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long revisionBump) {

        Seed withFailure(String cause) {
            return new Seed(name, restoreAttempt, podDigest, since, cause, completedRestore, revisionBump);
        }
    }

    /** This record says how an attempt of an EtcdRestore ended. The failure is "" if the attempt succeeded. */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record RestoreOutcome(String attempt, String failure) {}

    static Optional<EtcdClusterMemory> of(KubeObject cluster) {
        return CODEC.read(cluster);
    }

    boolean bootstrapped() {
        return !members.isEmpty();
    }

    /** Returns the outcome of the given restore attempt, or empty unless it is the last attempt that has ended. */
    Optional<RestoreOutcome> outcomeOf(String attempt) {
        return Optional.ofNullable(lastRestoreOutcome)
                .filter(last -> last.attempt().equals(attempt));
    }

    /** Returns a copy with the plan for a seed member that starts with no data. */
    EtcdClusterMemory withSeed(EtcdSpec spec, Instant now) {
        return withSeed(spec, /* restoreAttempt= */ "", /* completedRestore= */ null, /* revisionBump= */ 0, now);
    }

    /** Returns a copy with the plan for a seed member that starts from a snapshot. */
    EtcdClusterMemory withSeed(
            EtcdSpec spec,
            String restoreAttempt,
            @Nullable CompletedRestore completedRestore,
            long revisionBump,
            Instant now) {
        Seed next = new Seed(
                spec.memberName(serial),
                restoreAttempt,
                spec.podDigest(),
                now.truncatedTo(ChronoUnit.SECONDS),
                /* failure= */ "",
                completedRestore,
                revisionBump);
        return new EtcdClusterMemory(
                version,
                serial + 1,
                members,
                clusterId,
                tls,
                next,
                lastRestoreOutcome,
                restores,
                withoutVolumes,
                maintenance);
    }

    EtcdClusterMemory withSeedFailure(Seed failed, String failure) {
        return new EtcdClusterMemory(
                version,
                serial,
                members,
                clusterId,
                tls,
                failed.withFailure(failure),
                lastRestoreOutcome,
                restores,
                withoutVolumes,
                maintenance);
    }

    /**
     * Adds a restore to the history. The new entry replaces any entry whose snapshot was not recorded, because such an
     * entry serves only to make the user confirm the next restore, which the user has done.
     */
    EtcdClusterMemory withCompletedRestore(CompletedRestore completedRestore) {
        List<CompletedRestore> all = Stream.concat(
                        restores.stream()
                                .filter(earlier -> !earlier.snapshotPathDigest().isEmpty()),
                        Stream.of(completedRestore))
                .toList();
        return withRestores(all.subList(Math.max(all.size() - MAX_RESTORES, 0), all.size()));
    }

    /**
     * Returns a copy with the TLS mode and the restores that a volume has recorded. The cluster ID is not taken from
     * the volume but left for the members to report, in case someone has put other data on the volumes.
     */
    EtcdClusterMemory withVolumeRecord(VolumeRecord record) {
        return new EtcdClusterMemory(
                version,
                serial,
                members,
                clusterId,
                record.tls(),
                seed,
                lastRestoreOutcome,
                record.restores().size() > restores.size() ? record.restores() : restores,
                withoutVolumes,
                maintenance);
    }

    EtcdClusterMemory toVersion2(List<CompletedRestore> known, boolean foundWithoutVolumes) {
        return new EtcdClusterMemory(
                2, serial, members, clusterId, tls, seed, lastRestoreOutcome, known, foundWithoutVolumes, maintenance);
    }

    /**
     * Returns a copy that forgets that the cluster was found with no volumes. It is used once the spec says whether
     * members get volumes.
     */
    EtcdClusterMemory withStorageFromSpec() {
        return new EtcdClusterMemory(
                version,
                serial,
                members,
                clusterId,
                tls,
                seed,
                lastRestoreOutcome,
                restores,
                /* withoutVolumes= */ false,
                maintenance);
    }

    /** Returns a copy without the seed member's plan. If the plan was for a restore, its outcome is recorded. */
    EtcdClusterMemory withoutSeed(Seed ended) {
        return new EtcdClusterMemory(
                version,
                serial,
                members,
                clusterId,
                tls,
                /* seed= */ null,
                ended.restoreAttempt().isEmpty()
                        ? lastRestoreOutcome
                        : new RestoreOutcome(ended.restoreAttempt(), ended.failure()),
                restores,
                withoutVolumes,
                maintenance);
    }

    EtcdClusterMemory withClusterId(String id, EtcdSpec spec) {
        return new EtcdClusterMemory(
                version,
                serial,
                members,
                id,
                spec.tls(),
                seed,
                lastRestoreOutcome,
                restores,
                withoutVolumes,
                maintenance);
    }

    /** Returns a copy with the given members. Once the next name is in use by a member, the serial number moves on. */
    EtcdClusterMemory withMembers(List<MemberRecord> memberRecords, EtcdSpec spec) {
        boolean nextNameUsed = memberRecords.stream().map(MemberRecord::name).anyMatch(spec.memberName(serial)::equals);
        return new EtcdClusterMemory(
                version,
                nextNameUsed ? serial + 1 : serial,
                memberRecords,
                clusterId,
                tls,
                seed,
                lastRestoreOutcome,
                restores,
                withoutVolumes,
                maintenance);
    }

    MaintenanceRecord maintenanceRecord() {
        return requireNonNullElse(maintenance, MaintenanceRecord.EMPTY);
    }

    EtcdClusterMemory withMaintenance(MaintenanceRecord record) {
        return new EtcdClusterMemory(
                version,
                serial,
                members,
                clusterId,
                tls,
                seed,
                lastRestoreOutcome,
                restores,
                withoutVolumes,
                record.equals(MaintenanceRecord.EMPTY) ? null : record);
    }

    private EtcdClusterMemory withRestores(List<CompletedRestore> all) {
        return new EtcdClusterMemory(
                version, serial, members, clusterId, tls, seed, lastRestoreOutcome, all, withoutVolumes, maintenance);
    }
}

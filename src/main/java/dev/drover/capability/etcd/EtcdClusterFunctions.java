package dev.drover.capability.etcd;

import static java.util.Objects.requireNonNull;

import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.component.model.ownership.UserIntent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This class is the bean {@code etcdClusters}. It has the pure functions that the routes of an EtcdCluster call. */
public final class EtcdClusterFunctions {
    /**
     * A restore moves the revision this far past the highest known revision. The margin is more than a cluster writes
     * in a week at 1,500 writes a second, so a client that has seen a revision from before the restore does not see
     * revisions go back.
     */
    private static final long REVISION_MARGIN = 1_000_000_000;

    private static final Set<EtcdState> STATES_THAT_ADD_A_MEMBER = Set.of(
            EtcdState.New,
            EtcdState.RestoreApproved,
            EtcdState.TooFewMembers,
            EtcdState.SuccessorNeeded,
            EtcdState.StalePodWithoutVolume);

    private final EtcdPolicy policy;
    private final Function<EtcdTemplate, ObjectTemplate> templates;

    /**
     * Creates the bean.
     *
     * @param templates gives the active templates, which change only between reconciles
     */
    public EtcdClusterFunctions(EtcdPolicy policy, Function<EtcdTemplate, ObjectTemplate> templates) {
        this.policy = policy;
        this.templates = templates;
    }

    /** Returns the Secrets, the ConfigMaps and the EtcdRestore that the route must read for this cluster. */
    public List<ObjectRef> references(KubeObject cluster) {
        return Stream.concat(
                        new EtcdSpec(cluster).podInputs().keySet().stream(), Stream.of(EtcdObjects.restoreOf(cluster)))
                .toList();
    }

    /**
     * Selects the objects of one cluster. The given Pods and volumes are those of all etcd clusters in the namespace.
     */
    public EtcdObjects ownedObjects(
            KubeObject cluster,
            UserIntent intent,
            List<KubeObject> pods,
            List<KubeObject> volumes,
            FoundObjects found) {
        return new EtcdObjects(cluster, intent, pods, volumes, found);
    }

    /** Determines the cluster's state and its new status from its objects and from the answers of its members. */
    public ObservedEtcdCluster observe(EtcdObjects ownedObjects, List<MemberProbe> probes, Instant now) {
        MemberSet probed = new MemberObserver(ownedObjects, probes, policy.unhealthyTimeout(), now).observe();
        EtcdManifests manifests = new EtcdManifests(ownedObjects.spec, probed.memory(), policy, templates);
        MaintenanceRecord maintenance = new PodRoll(ownedObjects.spec, manifests, probed).updatedRecord();
        MemberSet memberSet = probed.withMaintenance(
                probed.hasQuorum() && probed.alarms().isEmpty() ? maintenance.withRecovery(null) : maintenance);
        StorageObserver storage = new StorageObserver(ownedObjects, manifests, memberSet, now);
        MembershipObserver membership = new MembershipObserver(
                ownedObjects,
                memberSet,
                new PodRoll(ownedObjects.spec, manifests, memberSet),
                storage,
                now.minus(policy.unhealthyTimeout()));
        EtcdClusterObserver observer = new EtcdClusterObserver(ownedObjects, memberSet, manifests, membership);
        Optional<EtcdClusterObservation> blockingState = observer.blockingState();
        EtcdClusterObservation observation =
                blockingState.or(observer::maintenanceState).orElseGet(membership::nextChange);
        return new ObservedEtcdCluster(
                observation,
                EtcdStatus.of(
                        ownedObjects.spec, memberSet, observation, observer.openToClients(), storage.usage(), now),
                blockingState.isPresent()
                        ? null
                        : new ObservedEtcdCluster.SupportingObjects(
                                manifests.peerService(),
                                manifests.clientService(observer.openToClients()),
                                manifests.budget(memberSet.quorum())),
                EtcdClusterMemory.of(ownedObjects.resource).isEmpty()
                        && manifests.claimSpec().isEmpty(),
                observer.deletesVolumes() ? List.of() : new VolumeInventory(ownedObjects, memberSet).patches(),
                manifests.usesDefaultVolumes() && STATES_THAT_ADD_A_MEMBER.contains(observation.state()),
                memberSet.revision());
    }

    /**
     * Returns the stored state with the record of the state's step. The route stores it after a step of the recovery
     * from NOSPACE, and before it restarts a member.
     */
    public Map<String, Object> withStepRecorded(ObservedEtcdCluster observed, Instant now) {
        EtcdClusterMemory memory = Json.convert(observed.status().memory(), EtcdClusterMemory.class);
        MaintenanceRecord record = memory.maintenanceRecord();
        String member = observed.step().member();
        Instant time = now.truncatedTo(ChronoUnit.SECONDS);
        return Json.tree(memory.withMaintenance(
                switch (observed.step().state()) {
                    case StalePod -> record.withRestarting(member);
                    case NoSpaceUncompacted ->
                        record.withRecovery(new MaintenanceRecord.SpaceRecovery(observed.revision(), List.of(), time));
                    case NoSpaceFragmented ->
                        record.withRecovery(requireNonNull(record.recovery()).withDefragmented(member, time));
                    case NoSpaceResolved -> record.withRecovery(null);
                    default -> record;
                }));
    }

    /** Returns whether the storage class of each volume in {@code step.objects} allows expansion. */
    public boolean expandable(EtcdClusterObservation observation, List<KubeObject> storageClasses) {
        return observation.objects().stream()
                .allMatch(volume -> storageClasses.stream()
                        .anyMatch(storage -> storage.name().equals(volume.text("spec", "storageClassName"))
                                && Boolean.TRUE.equals(storage.get("allowVolumeExpansion"))));
    }

    /** Finds the newest snapshot that one of the given backups has taken of the cluster, or returns null. */
    public @Nullable RestoreProposal proposeRestore(KubeObject cluster, List<KubeObject> backups) {
        return RestoreProposal.of(cluster, backups).orElse(null);
    }

    /**
     * Returns the observation unchanged if one of the storage classes is the default, and otherwise {@code
     * NoStorageClass}.
     */
    public EtcdClusterObservation withStorage(EtcdClusterObservation observation, List<KubeObject> storageClasses) {
        boolean found = storageClasses.stream()
                .anyMatch(storage -> storage.annotation("storageclass.kubernetes.io/is-default-class")
                                .equals("true")
                        || storage.annotation("storageclass.beta.kubernetes.io/is-default-class")
                                .equals("true"));
        return found ? observation : EtcdClusterObservation.of(EtcdState.NoStorageClass, /* detail= */ "");
    }

    /**
     * Returns the stored state with the plan for a seed member, which is the first member of a new or restored cluster.
     * The seed member starts with no data, or from the snapshot of the EtcdRestore if a restore has been approved.
     */
    public Map<String, Object> withSeed(EtcdObjects ownedObjects, ObservedEtcdCluster observed, Instant now) {
        EtcdClusterMemory memory = Json.convert(observed.status().memory(), EtcdClusterMemory.class);
        if (observed.step().state() != EtcdState.RestoreApproved) {
            return Json.tree(memory.withSeed(ownedObjects.spec, now));
        }
        RestoreResource restoreResource = ownedObjects.restore().orElseThrow();
        // The members may be gone, but they had reached at least the revision at which the last restore started.
        long highestKnownRevision =
                memory.restores().stream().mapToLong(CompletedRestore::revision).reduce(observed.revision(), Math::max);
        long bump = REVISION_MARGIN + Math.max(highestKnownRevision - restoreResource.snapshotRevision(), 0);
        return Json.tree(memory.withSeed(
                ownedObjects.spec,
                restoreResource.approvedAttempt().orElseThrow(),
                restoreResource.toCompletedRestore(memory.clusterId()),
                bump,
                now));
    }
}

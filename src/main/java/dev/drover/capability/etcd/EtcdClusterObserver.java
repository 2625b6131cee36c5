package dev.drover.capability.etcd;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.connection.ClusterCredentials;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Determines the states of a cluster that come before any membership change, such as deletion, an invalid spec,
 * bootstrap, missing Pods and a missing quorum. If none of them applies, {@link MembershipObserver} takes over.
 */
final class EtcdClusterObserver {
    private final EtcdObjects ownedObjects;
    private final EtcdSpec spec;
    private final MemberSet memberSet;

    /** The stored state, which is kept in {@code status.memory} between reconciles. */
    private final EtcdClusterMemory memory;

    private final EtcdManifests manifests;
    private final MembershipObserver membership;

    EtcdClusterObserver(
            EtcdObjects ownedObjects, MemberSet memberSet, EtcdManifests manifests, MembershipObserver membership) {
        this.membership = membership;
        this.ownedObjects = ownedObjects;
        this.spec = ownedObjects.spec;
        this.memberSet = memberSet;
        this.memory = memberSet.memory();
        this.manifests = manifests;
    }

    /** Returns a state in which the cluster's Services are not applied and no member is added, started or upgraded. */
    Optional<EtcdClusterObservation> blockingState() {
        if (ownedObjects.resource.deleting()) {
            return Optional.of(termination());
        }
        // Ownership comes first. While a volume has the owner reference from coreos/etcd-operator, the garbage
        // collector deletes the volume with the resource, even under the deletion policy retain.
        return ownershipPatches()
                .or(() -> spec.validationError()
                        .or(this::tlsChangeError)
                        .or(this::clusterCredentialsError)
                        .map(error -> EtcdClusterObservation.of(EtcdState.Invalid, error)))
                .or(() -> spec.paused()
                        ? Optional.of(EtcdClusterObservation.of(EtcdState.Paused, /* detail= */ ""))
                        : Optional.empty())
                .or(() -> spec.secrets()
                        .flatMap(secret -> secret.validationError(ownedObjects.found).stream())
                        .findFirst()
                        .map(error -> EtcdClusterObservation.of(EtcdState.MissingSecret, error)))
                .or(this::foreignObjects);
    }

    /**
     * Returns the next state that concerns Pods, volumes or the quorum. The result is empty if the cluster has a quorum
     * and each member that can have a Pod has its Pod.
     */
    Optional<EtcdClusterObservation> maintenanceState() {
        return bootstrapState()
                .or(this::obsoletePods)
                .or(this::clusterStatePatches)
                .or(this::podMissing)
                .or(membership::versionCorrection)
                .or(this::noQuorum)
                .or(() -> deletionOf(new VolumeInventory(ownedObjects, memberSet).disposable()));
    }

    /**
     * Returns whether the client Service may select the members. It may not while the seed member (the first member of
     * a new or restored cluster) is still starting. A write that this member acknowledged would be lost if Drover
     * discarded the member, or if the member bootstrapped a second time.
     */
    boolean openToClients() {
        return memory.bootstrapped()
                && memory.seed() == null
                && objectsInBootstrapMode().findAny().isEmpty();
    }

    /** Returns whether the resource is being deleted and explicitly asks for its volumes to be deleted too. */
    boolean deletesVolumes() {
        return ownedObjects.resource.deleting()
                && !ownedObjects.podsAreOrphaned()
                && ownedObjects.intent.deletionPolicyStated()
                && ownedObjects.intent.deletionPolicy() == DeletionPolicy.DELETE;
    }

    /**
     * Returns the state of a deleted resource. A volume that is kept must lose any owner reference, or the garbage
     * collector would delete the volume together with the resource.
     */
    private EtcdClusterObservation termination() {
        if (deletesVolumes()) {
            return EtcdClusterObservation.of(EtcdState.Terminated, /* detail= */ "")
                    .withObjects(ownedObjects.allObjects().toList());
        }
        if (!ownedObjects.podsAreOrphaned()
                && !spec.ephemeral()
                && ownedObjects.pods().findAny().isPresent()
                && ownedObjects.volumes().findAny().isEmpty()) {
            return EtcdClusterObservation.of(EtcdState.DeletedWithoutVolumes, /* detail= */ "");
        }
        return EtcdClusterObservation.of(
                        EtcdState.Terminated,
                        ownedObjects.volumes().map(KubeObject::name).collect(joining(", ")))
                .withObjects(
                        ownedObjects.podsAreOrphaned()
                                ? List.of()
                                : ownedObjects
                                        .activeObjects()
                                        .filter(EtcdObjects::isPod)
                                        .toList())
                .withPatches(ownedObjects
                        .objectsNeedingOwnership()
                        .filter(object -> !EtcdObjects.isPod(object))
                        .map(volume ->
                                EtcdClusterObservation.ObjectPatch.of(volume, ownedObjects.ownershipPatch(volume)))
                        .toList());
    }

    private Optional<String> tlsChangeError() {
        if (memory.tls().isEmpty() || memory.tls().equals(spec.tls())) {
            return Optional.empty();
        }
        return Optional.of(
                "the members have TLS for %s, which cannot change to %s. Put spec.TLS back, or restore a backup into a new cluster."
                        .formatted(memory.tls(), spec.tls()));
    }

    /**
     * Refuses a Secret or ConfigMap that holds the credentials of a Kubernetes cluster (see {@link
     * ClusterCredentials}). The user chooses the image, so the user can read everything that a member's Pod can read.
     */
    private Optional<String> clusterCredentialsError() {
        return spec.podInputs().entrySet().stream()
                .flatMap(named -> ownedObjects
                        .found
                        .get(named.getKey())
                        .flatMap(secret -> ClusterCredentials.referenceError(named.getValue(), secret))
                        .stream())
                .findFirst();
    }

    private Optional<EtcdClusterObservation> foreignObjects() {
        String names = ownedObjects
                .foreignObjects()
                .filter(object -> !memory.bootstrapped() || memberSet.contains(object.name()))
                .map(object -> object.kind() + " " + object.name())
                .collect(joining(", "));
        return names.isEmpty() ? Optional.empty() : Optional.of(EtcdClusterObservation.of(EtcdState.Foreign, names));
    }

    private Optional<EtcdClusterObservation> ownershipPatches() {
        return unlabelledState(ownedObjects
                .objectsNeedingOwnership()
                .map(object -> EtcdClusterObservation.ObjectPatch.of(object, ownedObjects.ownershipPatch(object))));
    }

    private Optional<EtcdClusterObservation> bootstrapState() {
        EtcdClusterMemory.Seed seed = memory.seed();
        if (seed != null) {
            return Optional.of(seedState(seed));
        }
        Optional<RestoreResource> restore = ownedObjects.restore();
        String seedName = spec.memberName(memory.serial());
        if (restore.filter(request -> request.earlierRestore(memory).isEmpty())
                .flatMap(RestoreResource::approvedAttempt)
                .filter(attempt -> memory.outcomeOf(attempt).isEmpty())
                .isPresent()) {
            return Optional.of(EtcdClusterObservation.of(EtcdState.RestoreApproved, /* detail= */ "")
                    .withMember(seedName));
        }
        if (memory.bootstrapped()) {
            return Optional.empty();
        }
        return Optional.of(
                restore.filter(request -> !request.succeeded()).isPresent()
                        ? EtcdClusterObservation.of(EtcdState.AwaitingRestore, /* detail= */ "")
                        : EtcdClusterObservation.of(EtcdState.New, /* detail= */ "")
                                .withMember(seedName));
    }

    private EtcdClusterObservation seedState(EtcdClusterMemory.Seed seed) {
        if (!seed.failure().isEmpty()) {
            return EtcdClusterObservation.of(
                            EtcdState.OrphanedObjects, "dropping %s: %s".formatted(seed.name(), seed.failure()))
                    .withObjects(ownedObjects
                            .activeObjects()
                            .filter(object -> object.name().equals(seed.name()))
                            .toList());
        }
        return ownedObjects
                .pod(seed.name())
                .map(pod -> EtcdClusterObservation.of(
                        EtcdState.Bootstrapping,
                        seed.name() + ": " + pod.whyNotRunning().orElse("etcd is starting")))
                .orElseGet(() -> EtcdClusterObservation.of(EtcdState.PodMissing, /* detail= */ "")
                        .withObjects(manifests.seedObjects(seed)))
                .withMember(seed.name());
    }

    /**
     * Returns the Pods to delete. A Pod that has ended, or is down with outdated settings, is deleted so that a new Pod can take its name. Any other Pod is
     * deleted only if the member list of a quorum shows that the Pod belongs to no member.
     */
    private Optional<EtcdClusterObservation> obsoletePods() {
        List<KubeObject> objects = Stream.concat(
                        ownedObjects
                                .activeObjects()
                                .filter(EtcdObjects::isPod)
                                .filter(pod -> memberSet.hasQuorum() && !memberSet.contains(pod.name())),
                        memberSet
                                .matching(member -> !member.dataLost())
                                .flatMap(member -> member.pod().stream())
                                .filter(pod -> pod.ended() && !pod.object().deleting())
                                .map(MemberPod::object))
                .toList();
        return deletionOf(objects)
                .or(() -> deletionOf(
                        membership.stalePodsThatAreDown().map(MemberPod::object).toList()));
    }

    private static Optional<EtcdClusterObservation> deletionOf(List<KubeObject> objects) {
        if (objects.isEmpty()) {
            return Optional.empty();
        }
        String names = objects.stream().map(KubeObject::name).distinct().collect(joining(", "));
        return Optional.of(EtcdClusterObservation.of(EtcdState.OrphanedObjects, "clearing away " + names)
                .withObjects(objects));
    }

    /**
     * Returns the patches that change the initial cluster state of the seed member from "new" to "existing". That
     * change opens the client Service, so it waits until the members from before a restore are gone.
     */
    private Optional<EtcdClusterObservation> clusterStatePatches() {
        Map<String, Object> existingStatePatch =
                Map.of("metadata", Map.of("annotations", Map.of(MemberPod.CLUSTER_STATE, "existing")));
        boolean onlyMembersRun =
                ownedObjects.pods().filter(MemberPod::live).allMatch(pod -> memberSet.contains(pod.name()));
        return onlyMembersRun
                ? unlabelledState(objectsInBootstrapMode()
                        .map(object -> EtcdClusterObservation.ObjectPatch.of(object, existingStatePatch)))
                : Optional.empty();
    }

    private Stream<KubeObject> objectsInBootstrapMode() {
        return Stream.concat(
                ownedObjects
                        .pods()
                        .filter(pod -> pod.live() && pod.inBootstrapMode())
                        .map(MemberPod::object),
                ownedObjects
                        .volumes()
                        .filter(volume -> memberSet.contains(volume.name()) && EtcdObjects.inBootstrapMode(volume)));
    }

    private Optional<EtcdClusterObservation> podMissing() {
        return memberSet
                .matching(member -> member.pod().isEmpty()
                        && !member.dataLost()
                        && !member.volumeDeleting()
                        && spec.ownsPeerUrl(member.stored().peerUrl())
                        && !membership.shouldNotStart(member))
                // Members that have started before go first, since false sorts before true.
                .min(Comparator.comparing(member -> !member.stored().started()))
                .map(member -> EtcdClusterObservation.of(EtcdState.PodMissing, /* detail= */ "")
                        .withMember(member.name())
                        .withObjects(manifests.memberObjects(member, memberSet)));
    }

    private Optional<EtcdClusterObservation> noQuorum() {
        if (memberSet.hasQuorum()) {
            return Optional.empty();
        }
        int votersWithData = memberSet.count(member -> member.voter() && !member.dataLost());
        return Optional.of(
                votersWithData < memberSet.quorum()
                        ? EtcdClusterObservation.of(
                                EtcdState.QuorumLost,
                                "%d of %d members have their data, and a quorum takes %d"
                                        .formatted(votersWithData, memberSet.voters(), memberSet.quorum()))
                        : EtcdClusterObservation.of(EtcdState.NoQuorum, memberSet.describeUnhealthy()));
    }

    private static Optional<EtcdClusterObservation> unlabelledState(
            Stream<EtcdClusterObservation.ObjectPatch> patches) {
        List<EtcdClusterObservation.ObjectPatch> pending = patches.toList();
        return pending.isEmpty()
                ? Optional.empty()
                : Optional.of(EtcdClusterObservation.of(EtcdState.Unlabelled, /* detail= */ "")
                        .withPatches(pending));
    }
}

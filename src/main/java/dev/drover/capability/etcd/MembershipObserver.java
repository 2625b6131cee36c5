package dev.drover.capability.etcd;

import static java.util.stream.Collectors.joining;

import dev.drover.component.etcd.model.EtcdMember;
import dev.drover.component.etcd.model.MemberChange;
import dev.drover.component.etcd.model.MemberProbe;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Determines the next single change to a cluster that has a quorum. Dead members are replaced first, then the size is
 * corrected, then the version, and then the Pods' settings. {@link StorageObserver} has the states of the databases and
 * the volumes.
 *
 * <p>A learner is a new member that has no vote until it is promoted. A successor is a member that is added to take the
 * place of a {@link #retiring} member, which is removed afterwards.
 */
final class MembershipObserver {
    private static final int FIRST_MINOR_WITH_MOVE_LEADER = 3;
    private static final int FIRST_MINOR_WITH_LEARNERS = 4;

    private final EtcdObjects ownedObjects;
    private final EtcdSpec spec;
    private final MemberSet memberSet;
    private final PodRoll roll;
    private final StorageObserver storage;
    private final Instant unhealthyCutoff;

    /**
     * Creates the observer for one reconcile.
     *
     * @param unhealthyCutoff a member that has been unhealthy since before this time has timed out
     */
    MembershipObserver(
            EtcdObjects ownedObjects,
            MemberSet memberSet,
            PodRoll roll,
            StorageObserver storage,
            Instant unhealthyCutoff) {
        this.roll = roll;
        this.storage = storage;
        this.ownedObjects = ownedObjects;
        this.spec = ownedObjects.spec;
        this.memberSet = memberSet;
        this.unhealthyCutoff = unhealthyCutoff;
    }

    EtcdClusterObservation nextChange() {
        return foreignMember()
                .or(this::deadMember)
                .or(this::learnerState)
                .or(this::awaitSuccessor)
                .or(this::scaleDown)
                .or(this::unhealthyMember)
                // A hook may hold the states below for hours, and the cluster takes no writes until it has recovered.
                .or(storage::spaceRecovery)
                .or(this::scaleUp)
                .or(this::outdatedMember)
                .or(this::raisedAlarms)
                .or(this::stalePod)
                .or(this::awaitPodsReady)
                .or(storage::fragmented)
                .or(storage::smallVolumes)
                .or(storage::expandingVolumes)
                .or(storage::outOfSpace)
                .orElseGet(this::inSync);
    }

    /**
     * Returns whether a member that has never started should be removed instead of being given a Pod. That is so if it
     * has timed out, as when its Pod is refused again and again, or if it is a learner that is no longer needed.
     */
    boolean shouldNotStart(MemberStatus member) {
        return memberSet.hasQuorum()
                && !member.stored().started()
                && (timedOut(member) || (!member.voter() && remainingVoters() >= spec.size()));
    }

    /**
     * Finds a member that is down because its Pod asks for a version that the member has never run, such as a mistyped
     * one, and patches the Pod to the spec's version. This change needs no quorum, and may bring the quorum back.
     */
    Optional<EtcdClusterObservation> versionCorrection() {
        return memberSet
                .first(member -> member.stored().started()
                        && (member.stored().upgrading()
                                || member.stored().reportedVersion().isEmpty())
                        && member.pod()
                                .filter(MemberPod::live)
                                .flatMap(MemberPod::whyNotRunning)
                                .isPresent()
                        && !member.stored().tag().equals(spec.version())
                        && memberSet.upgradeError(spec.version()).isEmpty())
                .flatMap(this::upgrade);
    }

    /** Returns the Pods that {@link PodRoll#downInStalePod} allows to be deleted at once. */
    Stream<MemberPod> stalePodsThatAreDown() {
        return memberSet.matching(roll::downInStalePod).flatMap(member -> member.pod().stream());
    }

    private Optional<EtcdClusterObservation> foreignMember() {
        return memberSet
                .first(member -> !spec.ownsPeerUrl(member.stored().peerUrl()))
                .map(member -> EtcdClusterObservation.of(
                        EtcdState.ForeignMember, member.stored().peerUrl()));
    }

    /**
     * Finds a member to replace. A member that went down with a new image or new settings is not replaced, or the change would go on
     * and bring down the next member.
     */
    private Optional<EtcdClusterObservation> deadMember() {
        return memberSet
                .first(member -> member.dataLost()
                        || (timedOut(member) && !member.stored().upgrading() && !roll.restarting(member)))
                .flatMap(member -> removal(EtcdState.MemberDead, member.describeUnhealthy(), member));
    }

    private Optional<EtcdClusterObservation> learnerState() {
        return memberSet.first(member -> !member.voter()).flatMap(learner -> {
            if (remainingVoters() >= spec.size()) {
                return removal(EtcdState.TooManyMembers, /* detail= */ "", learner);
            }
            // With authentication on, a follower fails to pass a promotion on to the leader.
            return learner.probe()
                            .filter(probe ->
                                    probe.answer() != null || probe.fault().equals(MemberProbe.LEARNER))
                            .isEmpty()
                    ? Optional.of(EtcdClusterObservation.of(EtcdState.MemberStarting, learner.describeUnhealthy())
                            .withMember(learner.name()))
                    : change(learner.toEtcdMember(), MemberStatus::leader)
                            .or(() -> change(learner.toEtcdMember(), MemberStatus::healthy))
                            .map(EtcdClusterObservation.of(EtcdState.LearnerReady, /* detail= */ "")::withChange);
        });
    }

    /**
     * Waits for the Pod of a successor to be ready. {@link #removalOrder} puts unready members first, so an earlier
     * scale-down would remove the successor in place of the retiring member.
     */
    private Optional<EtcdClusterObservation> awaitSuccessor() {
        boolean hasSuccessor = memberSet.voters() > spec.size() && remainingVoters() <= spec.size();
        int unreadyAndRemovable = memberSet.count(
                member -> !member.podReady() && member.stored().started() && (!member.healthy() || retiring(member)));
        return hasSuccessor && unreadyAndRemovable == 0 ? awaitPodsReady() : Optional.empty();
    }

    private Optional<EtcdClusterObservation> scaleDown() {
        if (memberSet.voters() <= spec.size()) {
            return Optional.empty();
        }
        MemberStatus leaving = memberSet.members().stream().min(removalOrder()).orElseThrow();
        if (leaving.readyButUnreachable()) {
            // The member may be healthy, or even be the leader. If it is unhealthy, the kubelet will soon say so.
            return Optional.empty();
        }
        if (!leaving.leader() || !allAtLeastMinor(FIRST_MINOR_WITH_MOVE_LEADER)) {
            return removal(EtcdState.TooManyMembers, /* detail= */ "", leaving);
        }
        return memberSet
                .matching(member -> member.healthy() && !member.leader())
                .max(removalOrder())
                .flatMap(successor -> change(successor.toEtcdMember(), MemberStatus::leader))
                .map(EtcdClusterObservation.of(EtcdState.LeaderLeaving, /* detail= */ "")
                        .withMember(leaving.name())::withChange);
    }

    private Optional<EtcdClusterObservation> unhealthyMember() {
        return memberSet.first(member -> !member.fullyOperational()).map(member -> {
            if (!member.stored().upgrading() && roll.restarting(member)) {
                return EtcdClusterObservation.of(
                                timedOut(member) ? EtcdState.RollFailed : EtcdState.MemberStarting,
                                member.describeUnhealthy())
                        .withMember(member.name());
            }
            if (!member.stored().upgrading()) {
                return EtcdClusterObservation.of(
                        member.stored().started() ? EtcdState.Degraded : EtcdState.MemberStarting,
                        memberSet.describeUnhealthy());
            }
            boolean superseded = !member.stored().tag().equals(spec.version())
                    && memberSet.upgradeError(spec.version()).isEmpty();
            Optional<EtcdClusterObservation> newUpgrade = superseded ? upgrade(member) : Optional.empty();
            return newUpgrade.orElseGet(() -> EtcdClusterObservation.of(
                            timedOut(member) ? EtcdState.UpgradeFailed : EtcdState.MemberStarting,
                            member.describeUnhealthy())
                    .withMember(member.name()));
        });
    }

    private Optional<EtcdClusterObservation> scaleUp() {
        EtcdMember newMember = new EtcdMember(
                /* id= */ "",
                spec.peerUrl(spec.memberName(memberSet.memory().serial())),
                /* started= */ false,
                /* learner= */ allAtLeastMinor(FIRST_MINOR_WITH_LEARNERS));
        if (remainingVoters() >= spec.size()) {
            return Optional.empty();
        }
        if (memberSet.count(member -> member.voter() && !member.volumeDeleting()) < spec.size()) {
            return change(newMember, MemberStatus::healthy)
                    .map(EtcdClusterObservation.of(EtcdState.TooFewMembers, /* detail= */ "")::withChange);
        }
        MemberStatus leaving = memberSet
                .first(member -> retiring(member) && !member.volumeDeleting())
                .orElseThrow();
        boolean rolling = roll.stale(leaving) && leaving.stored().tag().equals(spec.version());
        Optional<EtcdClusterObservation> obstacle =
                rolling ? raisedAlarms().or(storage::quotaTooSmall) : Optional.empty();
        return obstacle.or(() -> change(newMember, MemberStatus::healthy)
                .map(EtcdClusterObservation.of(
                                rolling ? EtcdState.StalePodWithoutVolume : EtcdState.SuccessorNeeded, /* detail= */ "")
                        .withMember(leaving.name())::withChange));
    }

    /** Finds the next member to upgrade. The leader goes last, so that there is one election and not several. */
    private Optional<EtcdClusterObservation> outdatedMember() {
        return memberSet
                .matching(member -> !member.stored().tag().equals(spec.version()))
                .min(Comparator.comparing(MemberStatus::leader))
                .flatMap(member -> memberSet
                        .upgradeError(spec.version())
                        .map(reason -> EtcdClusterObservation.of(EtcdState.VersionRefused, reason))
                        .or(this::restartUnreadyStalePod)
                        .or(this::awaitPodsReady)
                        .or(() -> recreateLegacyPod(member))
                        .or(() -> upgrade(member)));
    }

    /**
     * Waits for every member's Pod to be ready, because clients reach a member only once the kubelet finds it ready.
     */
    private Optional<EtcdClusterObservation> awaitPodsReady() {
        return memberSet
                .first(member -> !member.podReady())
                .map(member -> EtcdClusterObservation.of(
                                EtcdState.MemberStarting, member.name() + ": its Pod is not ready yet")
                        .withMember(member.name()));
    }

    /** Finds the next member to restart with new settings. The leader goes last, so that there is one election. */
    private Optional<EtcdClusterObservation> stalePod() {
        return memberSet
                .matching(this::restartable)
                // A Pod whose deletion has been sent may still look alive, and must remain the only one.
                .min(Comparator.comparing((MemberStatus member) -> !roll.restarting(member))
                        .thenComparing(MemberStatus::leader))
                .flatMap(member ->
                        restartUnreadyStalePod().or(this::awaitPodsReady).or(() -> restart(member)));
    }

    /** Finds a stale Pod that is not ready. It may never become ready, because its probes may not suit its version. */
    private Optional<EtcdClusterObservation> restartUnreadyStalePod() {
        return memberSet
                        .first(member -> !member.podReady() && !restartable(member))
                        .isPresent()
                ? Optional.empty()
                : memberSet.first(member -> !member.podReady()).flatMap(this::restart);
    }

    private boolean restartable(MemberStatus member) {
        return member.hasVolume() && roll.stale(member);
    }

    private Optional<EtcdClusterObservation> restart(MemberStatus member) {
        return storage.quotaTooSmall()
                // Larger volumes may be the way out of that refusal.
                .map(refusal ->
                        storage.smallVolumes().or(storage::expandingVolumes).orElse(refusal))
                .or(() -> member.pod()
                        .map(pod -> EtcdClusterObservation.of(EtcdState.StalePod, /* detail= */ "")
                                .withMember(member.name())
                                .withObjects(List.of(pod.object()))));
    }

    /** Finds the alarms that Drover cannot resolve, such as CORRUPT. */
    private Optional<EtcdClusterObservation> raisedAlarms() {
        String alarms = memberSet.alarms().stream()
                .filter(alarm -> !alarm.equals(StorageObserver.NO_SPACE))
                .collect(joining(", "));
        return alarms.isEmpty()
                ? Optional.empty()
                : Optional.of(EtcdClusterObservation.of(EtcdState.AlarmRaised, alarms));
    }

    private EtcdClusterObservation inSync() {
        int withoutVolume = memberSet.count(member -> !member.hasVolume());
        return EtcdClusterObservation.of(
                EtcdState.InSync,
                "%d of %d members are healthy".formatted(memberSet.voters(), spec.size())
                        + (withoutVolume == 0
                                ? ""
                                : ", but %d would lose their data with their Pods".formatted(withoutVolume)));
    }

    /**
     * Returns the state that deletes a Pod from coreos/etcd-operator, so that Drover creates its own Pod on the same
     * volume. The probes of such a Pod need a shell, which newer etcd images lack, so the image cannot be changed in
     * place.
     */
    private Optional<EtcdClusterObservation> recreateLegacyPod(MemberStatus member) {
        return member.pod()
                .filter(pod -> pod.isLegacy() && member.hasVolume())
                .map(pod -> EtcdClusterObservation.of(
                                EtcdState.OutdatedPod, "making the Pod %s again, to upgrade it".formatted(pod.name()))
                        .withMember(pod.name())
                        .withObjects(List.of(pod.object())));
    }

    private Optional<EtcdClusterObservation> upgrade(MemberStatus member) {
        return member.pod()
                .filter(MemberPod::live)
                .map(pod -> EtcdClusterObservation.of(
                                EtcdState.Outdated,
                                "from %s to %s".formatted(member.stored().tag(), spec.version()))
                        .withMember(member.name())
                        .withPatches(List.of(EtcdClusterObservation.ObjectPatch.of(
                                pod.object(), roll.upgradePatch(pod, member.fullyOperational())))));
    }

    private Optional<EtcdClusterObservation> removal(EtcdState state, String detail, MemberStatus leaving) {
        return change(leaving.toEtcdMember(), member -> member.healthy() && !member.equals(leaving))
                .map(EtcdClusterObservation.of(state, detail)::withChange);
    }

    /** Builds a change to the given member, to be sent to the first member that is {@code eligible}. */
    private Optional<MemberChange> change(EtcdMember member, Predicate<MemberStatus> eligible) {
        return memberSet
                .matching(eligible)
                .flatMap(asked -> ownedObjects.address(asked).stream())
                .findFirst()
                .map(address -> new MemberChange(
                        address, memberSet.memory().clusterId(), member.id(), member.peerUrl(), member.learner()));
    }

    /** Counts the voting members that are not {@link #retiring}. */
    private int remainingVoters() {
        return memberSet.count(member -> member.voter() && !retiring(member));
    }

    /**
     * Returns whether the member leaves once it has a successor. That is so if its volume has been deleted, or if it
     * has no volume and needs a new Pod. A successor starts with the lowest version among the members, so a stale Pod
     * waits for the end of an upgrade.
     */
    private boolean retiring(MemberStatus member) {
        return member.volumeDeleting()
                || (!member.hasVolume()
                        && roll.stale(member)
                        && memberSet
                                .first(other -> !List.of("", spec.version())
                                        .contains(other.stored().tag()))
                                .isEmpty())
                || (!member.hasVolume()
                        && member.pod().filter(MemberPod::isLegacy).isPresent()
                        && !member.stored().tag().equals(spec.version())
                        && memberSet.upgradeError(spec.version()).isEmpty());
    }

    /** Orders the members so that the member whose removal costs least comes first. */
    private Comparator<MemberStatus> removalOrder() {
        return Comparator.comparing(MemberStatus::healthy)
                .thenComparing(MemberStatus::podReady)
                .thenComparing(member -> !retiring(member))
                .thenComparing(MemberStatus::hasVolume)
                .thenComparing(MemberStatus::leader);
    }

    private boolean timedOut(MemberStatus member) {
        Instant since = member.stored().unhealthySince();
        return since != null && since.isBefore(unhealthyCutoff);
    }

    private boolean allAtLeastMinor(int minor) {
        return EtcdVersion.atLeastMinor(minor, memberSet.lowestVersion().orElse(""));
    }
}

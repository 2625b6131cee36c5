package dev.drover.capability.etcd;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.model.json.Json;
import dev.drover.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which change comes next in each situation. {@link EtcdFixture} explains the keywords for members. */
class MembershipTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a healthy cluster of the right size is in sync                     | size: 3 | leader, ok, ok                              | InSync
            a small cluster needs another member                               | size: 3 | leader                                      | TooFewMembers
            a new member gets its Pod after it is added                        | size: 3 | leader, learner unstarted nopod novolume    | PodMissing c-1
            a learner that answers is promoted                                 | size: 3 | leader, learner                             | LearnerReady c-1
            a learner that does not answer yet is awaited                      | size: 3 | leader, learner unstarted pending           | MemberStarting c-1
            a learner that times out is replaced                               | size: 3 | leader, learner overdue                        | MemberDead c-1
            a member whose Pod stays Pending is replaced                       | size: 3 | leader, ok, pending overdue                    | MemberDead c-2
            a learner that is no longer needed is removed                      | size: 1 | leader, learner                             | TooManyMembers c-1
            an unhealthy member leaves first                                   | size: 2 | leader, ok, down                            | TooManyMembers c-2
            a follower leaves before the leader                                | size: 2 | leader, ok, ok                              | TooManyMembers c-1
            a leader that must leave hands over first                          | size: 1 | leader novolume, ok                         | LeaderLeaving c-0
            a deleted Pod is created again                                     | size: 3 | leader, ok, nopod                           | PodMissing c-2
            all deleted Pods are created again                                 | size: 3 | nopod, nopod, nopod                         | PodMissing c-0
            a member without data is never restarted                           | size: 3 | leader, ok, nopod novolume                  | MemberDead c-2
            a member with a deleted volume gets a successor                    | size: 3 | leader, ok, volumedeleting                          | TooFewMembers
            a member with a deleted volume leaves once it has a successor      | size: 3 | leader, ok, volumedeleting, ok                      | TooManyMembers c-2
            a member that is down gets time to recover                         | size: 3 | leader, ok, down                            | Degraded
            no member is added while another is down                           | size: 5 | leader, ok, down                            | Degraded
            a member that stays down is replaced                               | size: 3 | leader, ok, down overdue                       | MemberDead c-2
            a member that only Drover cannot reach is not replaced             | size: 3 | leader, ok, unreachable overdue                      | Degraded
            an unreachable member is not removed as unhealthy                  | size: 2 | leader, ok, unreachable                           | Degraded
            an unreachable member does not leave in place of a retiring member | size: 3 | leader, unreachable, volumedeleting, ok                   | Degraded
            no member is removed without a quorum                              | size: 3 | ok, down overdue, down overdue                    | NoQuorum
            no stray Pod is deleted without a quorum                           | size: 3 | ok, down, down, stray                       | NoQuorum
            a stray Pod is deleted when there is a quorum                      | size: 1 | leader, stray                               | OrphanedObjects
            the quorum is lost when most of the data is gone                   | size: 3 | ok, nopod novolume, nopod novolume          | QuorumLost
            the quorum is lost when all of the data is gone                    | size: 1 | nopod novolume                              | QuorumLost
            followers are upgraded first                                       | size: 2 | leader 3.3.15, 3.3.15                       | Outdated c-1
            members are upgraded one at a time                                 | size: 3 | leader 3.3.15, 3.3.15, down 3.4.16/3.3.15   | MemberStarting c-2
            no member is upgraded while another is down                        | size: 3 | leader 3.3.15, 3.3.15, down 3.3.15          | Degraded
            a failed upgrade stops                                             | size: 3 | leader 3.3.15, 3.3.15, down overdue 3.4.16/3.3.15 | UpgradeFailed c-2
            a failed upgrade can be taken back                                 | size: 3, version: 3.3.15 | leader 3.3.15, 3.3.15, down 3.4.16/3.3.15   | Outdated c-2
            an upgrade cannot skip a minor version                             | size: 1 | leader 3.2.13                               | VersionRefused
            a minor version cannot go back                                     | size: 1 | leader 3.5.1                                | VersionRefused
            a patch version may go back                                        | size: 1 | leader 3.4.30                               | Outdated c-0
            a refused version does not stop scaling                            | size: 2 | leader 3.2.13                               | TooFewMembers
            a wrong version is corrected without a quorum                      | size: 1 | pending 3.4.99/3.4.16                       | Outdated c-0
            3.6 is refused before 3.5.26                                       | size: 1, version: 3.6.5 | leader 3.5.19                               | VersionRefused
            3.6 is accepted from 3.5.26                                        | size: 1, version: 3.6.5 | leader 3.5.26                               | Outdated c-0
            a legacy Pod is created again for an upgrade                       | size: 1 | leader legacy 3.3.15                      | OutdatedPod c-0
            a legacy member with no volume gets a successor                    | size: 1 | leader legacy novolume 3.3.15             | SuccessorNeeded c-0
            scaling a legacy cluster is not an upgrade                         | size: 2 | leader legacy novolume 3.3.15             | TooFewMembers
            a successor is awaited until its Pod is ready                      | size: 1 | leader legacy novolume 3.3.15, novolume unready 3.3.15 | MemberStarting c-1
            a ready successor takes the legacy member's place                  | size: 1 | leader legacy novolume 3.3.15, novolume 3.3.15 | LeaderLeaving c-0
            a new member whose Pod is always refused is replaced               | size: 2 | leader, learner unstarted nopod novolume overdue | MemberDead c-1
            adding a member can be called off                                  | size: 1 | leader, learner unstarted nopod novolume    | TooManyMembers c-1
            a learner does not keep a voting member from starting              | size: 4 | leader, learner unstarted nopod, ok, nopod  | PodMissing c-3
            a lack of space is reported                                        | size: 1 | leader alarm                                | OutOfSpace
            a lack of space is repaired on request                             | size: 1, maintenance: true | leader alarm             | NoSpaceUncompacted c-0
            a version that defragments unsafely goes first                     | size: 1, maintenance: true, version: 3.5.6 | leader alarm 3.5.5 | Outdated c-0
            a half-done minor upgrade can be taken back                        | size: 3 | leader, 3.5.16, 3.5.16                      | Outdated c-1
            the way back waits for the last old member to answer               | size: 3 | down, leader 3.5.16, 3.5.16                 | Degraded
            3.7 is refused before 3.6.11                                       | size: 1, version: 3.7.1 | leader 3.6.10               | VersionRefused
            3.7 is accepted from 3.6.11                                        | size: 1, version: 3.7.1 | leader 3.6.11               | Outdated c-0
            a paused cluster is not healed                                     | size: 3, paused: true | leader, ok, nopod                           | Paused
            """)
    void eachSituationLeadsToItsState(String situation, String spec, String members, String expected) {
        EtcdClusterObservation step = new EtcdFixture(spec, members).observe().step();

        assertThat((step.state() + " " + (step.state() == EtcdState.TooFewMembers ? "" : step.member())).strip())
                .isEqualTo(expected);
    }

    @Test
    void aPromotionGoesToTheLeader() {
        assertThat(new EtcdFixture("size: 3", "ok, leader, learner")
                        .observe()
                        .step()
                        .change()
                        .through()
                        .name())
                .isEqualTo("c-1");
    }

    @Test
    void aLearnerThatRefusesALoginIsStillPromoted() {
        EtcdFixture fixture = new EtcdFixture("size: 2", "leader, learner unready");
        fixture.probes.set(1, MemberProbe.unanswered("c-1", MemberProbe.LEARNER));

        assertThat(fixture.observe().step().state()).isEqualTo(EtcdState.LearnerReady);
    }

    @ParameterizedTest
    @CsvSource({"3.3.15, false", "3.4.16, true"})
    void aNewMemberIsALearnerFromEtcd34On(String version, boolean learner) {
        assertThat(new EtcdFixture("size: 2", "leader " + version)
                        .observe()
                        .step()
                        .change()
                        .learner())
                .isEqualTo(learner);
    }

    @Test
    void aReplyFromAnotherClusterAtAMemberAddressIsIgnored() {
        EtcdFixture fixture = new EtcdFixture("size: 1", "leader");
        fixture.probes.set(
                0,
                new MemberProbe(
                        "c-0",
                        "",
                        new MemberProbe.Answer("other", true, false, "3.4.16", 1, 0, 0, List.of(), List.of())));

        assertThat(fixture.observe().step().detail()).isEqualTo("c-0: it belongs to another cluster");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size: 3               | leader, ok, ok                     | Running Available
            size: 5               | leader, ok, ok                     | Running Available Scaling
            size: 1               | leader 3.3.15                      | Running Available Upgrading
            size: 3               | ok, down, down                     | Running
            size: 3, paused: true | ok, down, down                     | Running paused
            size: 3               | ok, nopod novolume, nopod novolume | Failed
            size: 3               | ''                                 | Creating
            """)
    void thePhaseAndConditionsFollowTheMembers(String spec, String members, String expected) {
        EtcdFixture fixture = new EtcdFixture(spec, members);
        fixture.cluster =
                fixture.cluster.patched(Fixtures.object("status: {conditions: [{type: Available, status: 'True'}]}"));

        EtcdStatus status = fixture.observe().status();

        assertThat(status.phase()
                        + (status.controlPaused() ? " paused" : "")
                        + status.conditions().stream()
                                .map(condition -> " " + Json.object(condition).get("type"))
                                .collect(joining()))
                .isEqualTo(expected);
    }

    @Test
    void aNewVersionRestartsTheUnhealthyTimeout() {
        EtcdFixture fixture = new EtcdFixture("size: 3", "leader, ok, down overdue 3.4.99/3.4.16");
        fixture.pods.set(
                2, fixture.pods.get(2).patched(Fixtures.object("metadata: {annotations: {etcd.version: 3.4.16}}")));

        assertThat(fixture.observe().step().state()).isEqualTo(EtcdState.Degraded);
    }

    @Test
    void theNextMemberIsUpgradedOnlyOnceTheLastHasRestarted() {
        EtcdFixture fixture = new EtcdFixture("size: 2, version: 3.4.16-arm64", "leader, ok");
        fixture.pods.set(
                1,
                fixture.pods
                        .get(1)
                        .patched(Fixtures.object(
                                "status: {containerStatuses: [{name: etcd, containerID: first, ready: true}]}")));

        fixture.pods.set(
                1,
                fixture.pods
                        .get(1)
                        .patched(fixture.observe().step().patches().get(0).content()));
        assertThat(fixture.observe().step().state()).isEqualTo(EtcdState.MemberStarting);

        fixture.pods.set(
                1,
                fixture.pods
                        .get(1)
                        .patched(Fixtures.object(
                                "status: {containerStatuses: [{name: etcd, containerID: second, ready: true}]}")));
        assertThat(fixture.observe().step().member()).isEqualTo("c-0");
    }

    @ParameterizedTest
    @CsvSource({"'', u1, 1", "orphan, u1, 0", "'', '', 0"})
    void anOrphaningDeletionLeavesEveryObject(String finalizer, String owner, int deleted) {
        EtcdFixture fixture = new EtcdFixture("size: 1", "leader");
        fixture.cluster = fixture.cluster.patched(
                Fixtures.object("metadata: {deletionTimestamp: now, finalizers: [%s]}".formatted(finalizer)));
        fixture.pods.set(
                0,
                fixture.pods
                        .get(0)
                        .patched(Fixtures.object("metadata: {ownerReferences: [%s]}"
                                .formatted(owner.isEmpty() ? "" : "uid: " + owner))));

        assertThat(fixture.observe().step().objects()).hasSize(deleted);
    }
}

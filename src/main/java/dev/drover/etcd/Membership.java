package dev.drover.etcd;

import static java.util.stream.Collectors.joining;

import dev.drover.component.etcd.model.Change;
import dev.drover.component.etcd.model.Member;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Names the one next change to a cluster that has a quorum: healing comes first, then the size, then the version. */
final class Membership {
    private static final int MOVES_LEADER = 3;
    private static final int HAS_LEARNERS = 4;

    /** Who is missed least. */
    private static final Comparator<Standing> FIRST_TO_GO = Comparator.comparing(Standing::healthy)
            .thenComparing(Standing::podReady)
            .thenComparing(member -> !member.doomed())
            .thenComparing(Standing::durable)
            .thenComparing(Standing::leader);

    private final Holdings held;
    private final EtcdSpec spec;
    private final Roll roll;
    private final Instant impatientOf;

    /** @param impatientOf a member that has been unwell since before this time is given up */
    Membership(Holdings held, Roll roll, Instant impatientOf) {
        this.held = held;
        this.spec = held.spec;
        this.roll = roll;
        this.impatientOf = impatientOf;
    }

    Step next() {
        return foreignMember()
                .or(this::dead)
                .or(this::learner)
                .or(this::tooMany)
                .or(this::unwell)
                .or(this::tooFew)
                .or(this::outdated)
                .or(this::alarmed)
                .or(this::settling)
                .orElseGet(this::running);
    }

    private Optional<Step> foreignMember() {
        return roll.first(member -> !spec.houses(member.seat().peerUrl()))
                .map(member -> Step.of(EtcdState.ForeignMember, member.seat().peerUrl()));
    }

    /** A member that a new image has brought down is not replaced, or the upgrade would go on to bring down the next. */
    private Optional<Step> dead() {
        return roll.first(member ->
                        member.lost() || (overdue(member) && !member.seat().upgrading()))
                .flatMap(member -> removal(EtcdState.Dead, member.trouble(), member));
    }

    private Optional<Step> learner() {
        return roll.first(member -> !member.voter()).flatMap(learner -> {
            if (staying() >= spec.size()) {
                return removal(EtcdState.TooMany, "", learner);
            }
            return learner.answer().isEmpty()
                    ? Optional.of(Step.of(EtcdState.Settling, learner.trouble()).about(learner.name()))
                    : change(learner.member(), Standing::healthy).map(Step.of(EtcdState.Learning, "")::asking);
        });
    }

    private Optional<Step> tooMany() {
        if (roll.voters() <= spec.size()) {
            return Optional.empty();
        }
        Standing leaving = roll.members().stream().min(FIRST_TO_GO).orElseThrow();
        if (!leaving.leader() || !since(MOVES_LEADER)) {
            return removal(EtcdState.TooMany, "", leaving);
        }
        return roll.those(member -> member.healthy() && !member.leader())
                .max(FIRST_TO_GO)
                .flatMap(successor -> change(successor.member(), Standing::leader))
                .map(Step.of(EtcdState.LeaderLeaving, "").about(leaving.name())::asking);
    }

    private Optional<Step> unwell() {
        return roll.first(member -> !member.well()).map(member -> {
            if (!member.seat().upgrading()) {
                return Step.of(member.seat().started() ? EtcdState.Degraded : EtcdState.Settling, roll.troubles());
            }
            boolean superseded = !member.seat().tag().equals(spec.version())
                    && roll.obstacleTo(spec.version()).isEmpty();
            return upgrade(member)
                    .filter(unused -> superseded)
                    .orElseGet(() -> Step.of(
                                    overdue(member) ? EtcdState.UpgradeFailed : EtcdState.Settling, member.trouble())
                            .about(member.name()));
        });
    }

    private Optional<Step> tooFew() {
        Member newcomer =
                new Member("", spec.peerUrl(spec.memberName(roll.memory().serial())), false, since(HAS_LEARNERS));
        return change(newcomer, Standing::healthy)
                .filter(unused -> staying() < spec.size())
                .map(Step.of(EtcdState.TooFew, "")::asking);
    }

    /** The leader goes last, so that there is one election and not several. */
    private Optional<Step> outdated() {
        return roll.those(member -> !member.seat().tag().equals(spec.version()))
                .min(Comparator.comparing(Standing::leader))
                .flatMap(member -> roll.obstacleTo(spec.version())
                        .map(obstacle -> Step.of(EtcdState.VersionRefused, obstacle))
                        .or(this::settling)
                        .or(() -> upgrade(member)));
    }

    /** Clients reach a member only once the kubelet too finds it ready. */
    private Optional<Step> settling() {
        return roll.first(member -> !member.podReady())
                .map(member -> Step.of(EtcdState.Settling, member.name() + ": its Pod is not ready yet")
                        .about(member.name()));
    }

    private Optional<Step> alarmed() {
        String alarms = roll.members().stream()
                .flatMap(member -> member.answer().stream())
                .flatMap(answer -> answer.alarms().stream())
                .distinct()
                .sorted()
                .collect(joining(", "));
        return Optional.of(Step.of(EtcdState.Alarmed, alarms)).filter(unused -> !alarms.isEmpty());
    }

    private Step running() {
        int exposed = roll.count(member -> !member.durable());
        return Step.of(
                EtcdState.Running,
                "%d of %d members are healthy".formatted(roll.voters(), spec.size())
                        + (exposed == 0 ? "" : ", but %d would lose their data with their Pods".formatted(exposed)));
    }

    private Optional<Step> upgrade(Standing member) {
        return member.pod()
                .filter(MemberPod::live)
                .map(pod -> Step.of(
                                EtcdState.Outdated,
                                "from %s to %s".formatted(member.seat().tag(), spec.version()))
                        .about(member.name())
                        .patching(List.of(Step.Patch.of(
                                pod.object(), pod.upgradeTo(spec.version(), spec.image(spec.version()))))));
    }

    private Optional<Step> removal(EtcdState state, String detail, Standing leaving) {
        return change(leaving.member(), member -> member.healthy() && !member.equals(leaving))
                .map(Step.of(state, detail)::asking);
    }

    private Optional<Change> change(Member member, Predicate<Standing> fit) {
        return roll.those(fit)
                .flatMap(asked -> held.contacts().stream()
                        .filter(contact -> contact.name().equals(asked.name())))
                .findFirst()
                .map(contact -> new Change(contact, roll.memory().clusterId(), member));
    }

    /** A member whose volume has been deleted gets its successor before it goes. */
    private int staying() {
        return roll.count(member -> member.voter() && !member.doomed());
    }

    private boolean overdue(Standing member) {
        Instant since = member.seat().unwellSince();
        return since != null && since.isBefore(impatientOf);
    }

    private boolean since(int minor) {
        return Version.since(minor, roll.floor().orElse(""));
    }
}

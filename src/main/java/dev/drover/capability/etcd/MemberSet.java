package dev.drover.capability.etcd;

import static java.util.stream.Collectors.joining;

import dev.drover.component.etcd.model.MemberProbe;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * This record holds the members of a cluster as one reconcile has observed them.
 *
 * @param memory the stored state from {@code status.memory}, updated with this observation
 * @param hasQuorum whether a member has served a linearizable read, which needs a quorum. Without a quorum, the list of
 *     members may be incomplete.
 */
record MemberSet(EtcdClusterMemory memory, List<MemberStatus> members, boolean hasQuorum) {

    Stream<MemberStatus> matching(Predicate<MemberStatus> test) {
        return members.stream().filter(test);
    }

    Optional<MemberStatus> first(Predicate<MemberStatus> test) {
        return matching(test).findFirst();
    }

    int count(Predicate<MemberStatus> test) {
        return (int) matching(test).count();
    }

    int voters() {
        return count(MemberStatus::voter);
    }

    int quorum() {
        return voters() / 2 + 1;
    }

    boolean contains(String name) {
        return members.stream().map(MemberStatus::name).anyMatch(name::equals);
    }

    /**
     * Returns the lowest version among the members, which a new member is given, because the cluster may refuse any
     * other version.
     */
    Optional<String> lowestVersion() {
        return members.stream()
                .map(member -> member.stored().confirmedVersion())
                .filter(tag -> EtcdVersion.parse(tag).isPresent())
                .min(Comparator.comparing(tag -> EtcdVersion.parse(tag).orElseThrow()));
    }

    /** Returns why the members cannot go to the given version, or empty if they can. */
    Optional<String> upgradeError(String version) {
        List<EtcdVersion> reported = members.stream()
                .flatMap(member -> EtcdVersion.parse(member.stored().reportedVersion()).stream())
                .toList();
        return reported.stream()
                .flatMap(own ->
                        EtcdVersion.parse(version)
                                .flatMap(target -> own.upgradeError(target, Collections.min(reported)))
                                .stream())
                .findFirst();
    }

    /** Returns the alarms that any member reports, in alphabetical order. */
    List<String> alarms() {
        return members.stream()
                .flatMap(member -> member.answer().stream())
                .flatMap(answer -> answer.alarms().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns the highest revision that a member has reported, or 0 if no member has answered. */
    long revision() {
        return members.stream()
                .flatMap(member -> member.answer().stream())
                .mapToLong(MemberProbe.Answer::revision)
                .max()
                .orElse(0);
    }

    MemberSet withMaintenance(MaintenanceRecord record) {
        return new MemberSet(memory.withMaintenance(record), members, hasQuorum);
    }

    String describeUnhealthy() {
        return matching(member -> !member.fullyOperational())
                .map(MemberStatus::describeUnhealthy)
                .collect(joining("; "));
    }
}

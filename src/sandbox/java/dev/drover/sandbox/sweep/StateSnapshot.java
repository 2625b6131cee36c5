package dev.drover.sandbox.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * This record holds the state of one scenario instance after a step. The lines are sorted, and values that differ
 * between runs are masked, so that the snapshots of different instances can be compared.
 *
 * @param state what exists, and how often each Job, stack, release and volume was created and deleted
 * @param repeatableWork the work that Drover may rightly repeat after a kill or a network fault: Helm revisions, and
 *     the calls that the scenario lists under {@code once}
 */
record StateSnapshot(List<String> state, List<String> repeatableWork) {
    static final String NAMESPACE = "copy-%05d";

    // Matches a namespace of the sweep, a UUID, a hash of five or more hexadecimal digits, a loopback address with
    // its port, or the revision and the time in the key of an etcd snapshot.
    private static final Pattern VARYING = Pattern.compile(
            "copy-\\d{5}|(?<![a-zA-Z0-9])(\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|[0-9a-f]{5,})(?![a-zA-Z0-9])|127\\.0\\.0\\.1:\\d+|_v\\d+_[-\\d]{13}:\\d\\d:\\d\\d");

    StateSnapshot {
        state = state.stream().map(StateSnapshot::mask).sorted().toList();
        repeatableWork =
                repeatableWork.stream().map(StateSnapshot::mask).sorted().toList();
    }

    /** Replaces namespaces, UIDs, hashes, ports and the suffixes of snapshots with "*". */
    static String mask(String text) {
        return VARYING.matcher(text).replaceAll("*");
    }

    /** Returns the lines in which this snapshot differs from the baseline's, or an empty list if the two agree. */
    List<String> differencesFrom(StateSnapshot baseline, FaultType faultType) {
        List<String> expected = baseline.lines(faultType);
        List<String> found = lines(faultType);
        return Stream.concat(
                        without(expected, found).map("the baseline has: "::concat),
                        without(found, expected).map("this run has:     "::concat))
                .toList();
    }

    private List<String> lines(FaultType faultType) {
        Stream<String> lines = faultType.strikesAtArbitraryMoments()
                ? state.stream()
                : Stream.concat(state.stream(), repeatableWork.stream());
        // A resource that is created again has no record of its last finished Job, and may leave the Job to expire.
        // An EtcdRestore that is created again must not restore a second time, and its reason says that it has not.
        return (faultType == FaultType.recreate
                        ? lines.map(CreationLog::withoutEarlyDeletion)
                                .map(line -> line.replace(" AlreadyRestored,", " Restored,"))
                        : lines)
                .toList();
    }

    private static Stream<String> without(List<String> lines, List<String> others) {
        List<String> rest = new ArrayList<>(lines);
        others.forEach(rest::remove);
        return rest.stream();
    }
}

package dev.drover.component.etcd.model;

import java.util.List;
import java.util.Optional;

/**
 * What one member says.
 *
 * @param name that of its contact
 * @param fault why it served no linearizable read; empty if it did, which proves a quorum
 * @param answer empty if it gave none
 */
public record Probe(String name, String fault, Optional<Answer> answer) {

    /**
     * A member's view of itself and of its cluster.
     *
     * @param members current if the member is healthy, and else perhaps old. A learner tells none.
     */
    public record Answer(
            String clusterId,
            boolean leader,
            boolean learner,
            String version,
            long revision,
            List<String> alarms,
            List<Member> members) {}

    public static Probe silent(String name, String fault) {
        return new Probe(name, fault, Optional.empty());
    }

    public boolean healthy() {
        return fault.isEmpty();
    }
}

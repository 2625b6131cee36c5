package dev.drover.component.etcd.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This record holds the result of probing one member with {@code etcd:inspect}. */
public record MemberProbe(
        @DataField("The name from the address with which the member was probed.")
        String name,

        @DataField("Why the member did not serve a linearizable read. It is empty if the read succeeded.")
        String fault,

        @DataField("What the member reported. It is absent if the member did not answer.") @Nullable
        Answer answer)
        implements PlainData {

    /** The fault of a learner, which serves no read. */
    public static final String LEARNER = "it is a learner";

    /** This record holds what a member reports about itself and its cluster. */
    public record Answer(
            @DataField("The ID of the member's cluster, in hex.")
            String clusterId,

            @DataField("Whether the member is the leader.") boolean leader,
            @DataField("Whether the member is a learner.") boolean learner,

            @DataField("The version of etcd that the member runs.")
            String version,

            @DataField("The revision that the member has reached.")
            long revision,

            @DataField("The size of the member's database file in bytes, which is what counts towards the quota.")
            long databaseBytes,

            @DataField("The bytes of that file that a defragmentation would free. It is 0 before etcd 3.4.")
            long reclaimableBytes,

            @DataField("The alarms that etcd has raised, such as NOSPACE.")
            List<String> alarms,

            @DataField("The member list. It is current if the member is healthy, and it is empty for a learner.")
            List<EtcdMember> members)
            implements PlainData {}

    public static MemberProbe unanswered(String name, String error) {
        return new MemberProbe(name, error, null);
    }

    @DataField("Whether the member served a linearizable read, which proves that its cluster has a quorum.")
    public boolean healthy() {
        return fault.isEmpty();
    }

    public Optional<Answer> answered() {
        return Optional.ofNullable(answer);
    }
}

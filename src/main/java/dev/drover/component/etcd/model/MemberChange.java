package dev.drover.component.etcd.model;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;

/** This record is the request that every {@code etcd:} operation with a side effect takes. */
public record MemberChange(
        @DataField(
                "The member to send the request to. For etcd:move-leader, and for etcd:promote with authentication on, it must be the leader. It is required.")
        MemberAddress through,

        @DataField(
                "The ID of the etcd cluster, in hex. The change is refused if the member that gets the request has another cluster ID. It is required.")
        String clusterId,

        @DataField("The ID of the member to promote, remove or make the leader, in hex.")
        String memberId,

        @DataField("The peer URL of the member to add.") String peerUrl,

        @DataField("Whether the member is added as a learner. The default is false.")
        boolean learner) {

    public MemberChange {
        if (through == null || clusterId.isEmpty()) {
            throw new DroverException("it needs the fields through and clusterId.");
        }
    }

    /** Returns the name by which messages refer to the changed member, or its ID if the change has no peer URL. A request that names no member concerns the member that gets it. */
    public String memberName() {
        if (!peerUrl.isEmpty()) {
            return EtcdMember.nameIn(peerUrl);
        }
        return memberId.isEmpty() ? through.name() : memberId;
    }
}

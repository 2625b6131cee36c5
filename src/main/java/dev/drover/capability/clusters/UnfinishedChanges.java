package dev.drover.capability.clusters;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * This record is the part of {@link ClusterMemory} that says how far an upgrade or a change of the masters has come.
 *
 * @param checkedVersion the version for which the hosts have passed the upgrade's precheck, until that upgrade begins
 * @param outdatedHosts the hosts that an upgrade which has begun has not finished
 * @param unknownMasters the hosts that a Job failed to add or remove as masters, and that may be members of etcd
 * @param unconfirmedEdit the digest of a version and masters that differed from the cluster's when Drover found the
 *     cluster. Nobody asked this Drover for that change, so it waits for a retry or for another edit.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record UnfinishedChanges(
        String checkedVersion,
        List<ClusterNode> outdatedHosts,
        List<ClusterNode> unknownMasters,
        String unconfirmedEdit) {

    static final UnfinishedChanges NONE = new UnfinishedChanges("", List.of(), List.of(), "");

    UnfinishedChanges withCheckedVersion(String version) {
        return new UnfinishedChanges(version, outdatedHosts, unknownMasters, unconfirmedEdit);
    }

    UnfinishedChanges withOutdatedHosts(List<ClusterNode> hosts) {
        return new UnfinishedChanges(checkedVersion, hosts, unknownMasters, unconfirmedEdit);
    }

    UnfinishedChanges withUnknownMasters(List<ClusterNode> masters) {
        return new UnfinishedChanges(checkedVersion, outdatedHosts, masters, unconfirmedEdit);
    }

    UnfinishedChanges withUnconfirmedEdit(String digest) {
        return new UnfinishedChanges(checkedVersion, outdatedHosts, unknownMasters, digest);
    }

    /** Records that a Job has upgraded, added or removed the hosts, which leaves nothing unfinished on them. */
    UnfinishedChanges without(List<ClusterNode> hosts) {
        return withOutdatedHosts(NodeSets.minus(outdatedHosts, hosts))
                .withUnknownMasters(NodeSets.minus(unknownMasters, hosts));
    }
}

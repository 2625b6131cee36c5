package dev.drover.capability.etcd;

import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Determines which {@link VolumeRecord} each volume of a cluster must carry, and which volumes hold nothing worth
 * keeping.
 */
record VolumeInventory(EtcdObjects ownedObjects, MemberSet memberSet) {

    /** This label is put on a volume with data that the cluster no longer runs on, such as after a restore. */
    static final String REPLACED_LABEL = "drover.dev/replaced";

    /** Returns the patches that bring the members' records up to date, and that label the replaced volumes. */
    List<EtcdClusterObservation.ObjectPatch> patches() {
        Map<String, Object> label = Map.of("metadata", Map.of("labels", Map.of(REPLACED_LABEL, "true")));
        return Stream.concat(
                        memberSet.members().stream().flatMap(member -> recordPatch(member).stream()),
                        volumesWithoutMember()
                                .filter(volume -> !disposable(volume))
                                .map(volume -> EtcdClusterObservation.ObjectPatch.of(volume, label)))
                .toList();
    }

    /** Returns the volumes that belong to no member and may be deleted. */
    List<KubeObject> disposable() {
        return volumesWithoutMember().filter(this::disposable).toList();
    }

    /**
     * Returns the patch that updates a member's record, if that is out of date. For a member with no volume the record
     * goes on the Pod, and only if the cluster has been restored: the running Pod shows everything in the record except
     * the past restores.
     */
    private Optional<EtcdClusterObservation.ObjectPatch> recordPatch(MemberStatus member) {
        if (memberSet.memory().clusterId().isEmpty()) {
            return Optional.empty();
        }
        VolumeRecord record = VolumeRecord.of(memberSet.memory(), member.stored());
        Optional<KubeObject> carrier =
                member.volume().isPresent() || record.restores().isEmpty()
                        ? member.volume()
                        : member.pod().map(MemberPod::object);
        return carrier.filter(object ->
                        !object.deleting() && !VolumeRecord.readFrom(object).equals(Optional.of(record)))
                .map(object -> EtcdClusterObservation.ObjectPatch.of(object, record.patch()));
    }

    /**
     * Returns the volumes that belong to no member. Without a quorum none are returned, because the member list may be
     * incomplete.
     */
    private Stream<KubeObject> volumesWithoutMember() {
        return memberSet.hasQuorum() && memberSet.memory().seed() == null
                ? ownedObjects.volumes().filter(volume -> !memberSet.contains(volume.name()))
                : Stream.empty();
    }

    /**
     * Returns whether a volume that belongs to no member may be deleted. That is so in two cases. Its member has left
     * this same etcd cluster, whose quorum has all the data. Or its member was the first of a new or restored cluster,
     * and was never opened to clients.
     */
    private boolean disposable(KubeObject volume) {
        return ownedObjects.isUnopenedSeed(volume.name())
                || VolumeRecord.readFrom(volume)
                        .filter(record ->
                                record.clusterId().equals(memberSet.memory().clusterId()))
                        .isPresent();
    }
}

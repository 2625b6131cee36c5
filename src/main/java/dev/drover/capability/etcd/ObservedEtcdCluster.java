package dev.drover.capability.etcd;

import dev.drover.component.model.object.KubeObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * This record holds all that one reconcile has concluded about an EtcdCluster. Routes have it in the variable {@code
 * seen}.
 *
 * @param step the cluster's state, with the data that the route's branch for that state needs
 * @param supportingObjects the objects to apply, or null in a state in which they must be left as they are
 * @param warnOfNoVolumes whether this reconcile is the first to see the cluster, and its members get no volumes
 * @param volumePatches the patches that record on each volume which member's data the volume holds
 * @param needsDefaultClass whether the state leads to a new volume of the default storage class
 * @param revision the highest revision that a member has reported, or 0 if no member has answered
 */
public record ObservedEtcdCluster(
        EtcdClusterObservation step,
        EtcdStatus status,
        @Nullable SupportingObjects supportingObjects,
        boolean warnOfNoVolumes,
        List<EtcdClusterObservation.ObjectPatch> volumePatches,
        boolean needsDefaultClass,
        long revision) {

    /** This record holds the objects that every cluster has besides its members' Pods and volumes. */
    public record SupportingObjects(KubeObject peerService, KubeObject clientService, KubeObject budget) {}
}

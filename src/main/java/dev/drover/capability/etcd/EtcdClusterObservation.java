package dev.drover.capability.etcd;

import static java.util.Objects.requireNonNull;

import dev.drover.component.etcd.model.MemberChange;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the state of an EtcdCluster, together with the data that the route's branch for that state needs.
 *
 * @param member the name of the member that the state concerns. Routes get "" if it concerns no single member.
 * @param change the membership change to request from etcd
 * @param objects the Pods and volumes to create, to delete or to expand
 * @param patches the patches to send to Pods and volumes
 */
public record EtcdClusterObservation(
        EtcdState state,
        String detail,
        String member,
        @Nullable MemberChange change,
        List<KubeObject> objects,
        List<ObjectPatch> patches)
        implements Observation {

    /** This record holds a JSON merge patch for a Pod or a volume. */
    public record ObjectPatch(String kind, String name, Map<String, Object> content) {
        static ObjectPatch of(KubeObject object, Map<String, Object> content) {
            return new ObjectPatch(object.kind(), object.name(), KubeObject.of(content));
        }
    }

    static EtcdClusterObservation of(EtcdState state, String detail) {
        return new EtcdClusterObservation(state, detail, "", null, List.of(), List.of());
    }

    /** Returns whether {@link #objects} includes a volume. */
    public boolean deletesVolumes() {
        return objects.stream().anyMatch(object -> !EtcdObjects.isPod(object));
    }

    /**
     * Turns a {@code SuccessorNeeded} or {@code StalePodWithoutVolume} observation, whose {@link #member} is the outdated member, into a {@code
     * TooFewMembers} observation, whose {@link #member} is the new member that will take its place.
     */
    public EtcdClusterObservation addSuccessor() {
        return of(EtcdState.TooFewMembers, "").withChange(requireNonNull(change));
    }

    EtcdClusterObservation withMember(String name) {
        return new EtcdClusterObservation(state, detail, name, change, objects, patches);
    }

    EtcdClusterObservation withChange(MemberChange replacement) {
        return new EtcdClusterObservation(
                state, detail, member.isEmpty() ? replacement.memberName() : member, replacement, objects, patches);
    }

    EtcdClusterObservation withObjects(List<KubeObject> concerned) {
        return new EtcdClusterObservation(state, detail, member, change, concerned, patches);
    }

    EtcdClusterObservation withPatches(List<ObjectPatch> replacement) {
        return new EtcdClusterObservation(state, detail, member, change, objects, replacement);
    }
}

package dev.drover.component.model.dependency;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides whether a dependency or a child is Ready for its latest spec. Workloads are judged as the Kubernetes library
 * kstatus judges them. But where kstatus assumes readiness, as for a running Job or a custom resource without
 * conditions, this class reports not Ready.
 */
public final class Readiness {
    /** These groups are named one by one, because CRDs also use groups under k8s.io, as the Gateway API does. */
    private static final Set<String> BUILT_IN_GROUPS = Set.of(
            "",
            "admissionregistration.k8s.io",
            "apps",
            "autoscaling",
            "batch",
            "certificates.k8s.io",
            "coordination.k8s.io",
            "discovery.k8s.io",
            "events.k8s.io",
            "flowcontrol.apiserver.k8s.io",
            "networking.k8s.io",
            "node.k8s.io",
            "policy",
            "rbac.authorization.k8s.io",
            "resource.k8s.io",
            "scheduling.k8s.io",
            "storage.k8s.io");

    private static final String CRD = "apiextensions.k8s.io/CustomResourceDefinition";

    private Readiness() {}

    public static boolean isReady(KubeObject object) {
        if (object.deleting() || !object.statusIsCurrent()) {
            return false;
        }
        return switch (groupAndKind(object)) {
            case "apps/Deployment" -> isDeploymentReady(object);
            case "apps/StatefulSet" -> isStatefulSetReady(object);
            case "apps/DaemonSet" -> isDaemonSetReady(object);
            case "apps/ReplicaSet", "/ReplicationController" -> isReplicaSetReady(object);
            case "/Service" -> isServiceReady(object);
            case "/PersistentVolumeClaim" -> isClaimReady(object);
            case "batch/Job" -> isTrue(object, "Complete");
            case "/Pod", "/Node", "networking.k8s.io/ServiceCIDR" -> isTrue(object, "Ready");
            case "apiregistration.k8s.io/APIService" -> isTrue(object, "Available");
            case CRD -> isTrue(object, "Established");
            default ->
                readyConditionType(object).map(type -> isTrue(object, type)).orElse(!isCustomResource(object));
        };
    }

    /**
     * Returns words to follow the object's name in a message, if the object is a custom resource with no condition to
     * judge it by, and otherwise "". A wait for such an object may never end, so the user must be able to tell that
     * wait from normal progress.
     */
    static String missingConditionNote(KubeObject object) {
        boolean missing = isCustomResource(object)
                && object.statusIsCurrent()
                && !object.deleting()
                && readyConditionType(object).isEmpty();
        return missing ? " (which has no Ready condition)" : "";
    }

    /** The API server gives every custom resource a generation, so an object without a generation is not one. */
    private static boolean isCustomResource(KubeObject object) {
        return object.generation() != 0
                && !BUILT_IN_GROUPS.contains(object.group())
                && !groupAndKind(object).equals(CRD);
    }

    private static Optional<String> readyConditionType(KubeObject object) {
        return Stream.of("Ready", "Available", "Complete")
                .filter(type -> !object.condition(type).isEmpty())
                .findFirst();
    }

    /** The condition Available is not enough, because it stays true while the Pods of the previous spec serve. */
    private static boolean isDeploymentReady(KubeObject deployment) {
        // The controller writes the condition Progressing only for a Deployment that has a deadline.
        boolean rolledOut =
                number(deployment, Integer.MAX_VALUE, "spec", "progressDeadlineSeconds") == Integer.MAX_VALUE
                        || deployment.condition("Progressing").text("reason").equals("NewReplicaSetAvailable");
        return rolledOut
                && isTrue(deployment, "Available")
                && hasDesiredReplicas(deployment, "updatedReplicas", "readyReplicas", "availableReplicas");
    }

    /**
     * Pods below the partition, and all Pods under the strategy OnDelete, are meant to keep their old revision, so they
     * need not be updated.
     */
    private static boolean isStatefulSetReady(KubeObject set) {
        long toUpdate = updatesOnDelete(set)
                ? 0
                : desiredReplicas(set) - number(set, 0, "spec", "updateStrategy", "rollingUpdate", "partition");
        return hasDesiredReplicas(set, "readyReplicas") && countsReach(set, toUpdate, "updatedReplicas");
    }

    /** Pods under the strategy OnDelete are meant to keep their old revision, so they need not be updated. */
    private static boolean isDaemonSetReady(KubeObject set) {
        long desired = number(set, Long.MAX_VALUE, "status", "desiredNumberScheduled");
        return countsReach(set, desired, "currentNumberScheduled", "numberReady", "numberAvailable")
                && (updatesOnDelete(set) || countsReach(set, desired, "updatedNumberScheduled"));
    }

    private static boolean updatesOnDelete(KubeObject set) {
        return set.text("spec", "updateStrategy", "type").equals("OnDelete");
    }

    /** A load balancer needs an address that clients outside the cluster can use. kstatus asks only for a cluster IP. */
    private static boolean isServiceReady(KubeObject service) {
        return !service.text("spec", "type").equals("LoadBalancer")
                || !Json.array(service.at("spec", "externalIPs")).isEmpty()
                || !Json.array(service.at("status", "loadBalancer", "ingress")).isEmpty();
    }

    /**
     * An unbound claim counts as Ready while it may be waiting for its first Pod, because that Pod may in turn be
     * waiting for the claim to be Ready. Only the StorageClass says whether a claim waits for a Pod, but a claim that
     * names its volume, or has been given a node or a provisioner, certainly does not.
     */
    private static boolean isClaimReady(KubeObject claim) {
        return switch (claim.text("status", "phase")) {
            case "Bound" -> true;
            case "Lost" -> false;
            default ->
                claim.text("spec", "volumeName").isEmpty()
                        && claim.annotation("volume.kubernetes.io/selected-node")
                                .isEmpty()
                        && claim.annotation("volume.kubernetes.io/storage-provisioner")
                                .isEmpty();
        };
    }

    private static boolean isReplicaSetReady(KubeObject set) {
        return !isTrue(set, "ReplicaFailure")
                && hasDesiredReplicas(set, "fullyLabeledReplicas", "readyReplicas", "availableReplicas");
    }

    /** Returns whether the workload has exactly the desired number of Pods, and the named counts include them all. */
    private static boolean hasDesiredReplicas(KubeObject workload, String... counts) {
        long desired = desiredReplicas(workload);
        return number(workload, 0, "status", "replicas") == desired && countsReach(workload, desired, counts);
    }

    /** A new workload has counts of zero, which prove nothing until its controller has set observedGeneration. */
    private static boolean countsReach(KubeObject workload, long minimum, String... counts) {
        return number(workload, -1, "status", "observedGeneration") == workload.generation()
                && Stream.of(counts).allMatch(count -> number(workload, 0, "status", count) >= minimum);
    }

    private static long desiredReplicas(KubeObject workload) {
        return number(workload, 1, "spec", "replicas");
    }

    private static long number(KubeObject object, long ifAbsent, String... path) {
        return object.at(path) instanceof Number number ? number.longValue() : ifAbsent;
    }

    private static boolean isTrue(KubeObject object, String conditionType) {
        return object.condition(conditionType).text("status").equals("True");
    }

    private static String groupAndKind(KubeObject object) {
        return object.group() + "/" + object.kind();
    }
}

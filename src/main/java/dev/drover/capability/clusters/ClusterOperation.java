package dev.drover.capability.clusters;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * This enum lists the operations that a Job can carry out on a cluster's hosts. Each constant holds the names of the
 * operation in annotations, phases, Job names and Events. For the first four, those are the names that
 * gosoon/kubernetes-operator, which Drover replaces, uses.
 */
public enum ClusterOperation {
    Create("creating", "create", "Creating", "create", "CreateKubeJob"),
    ScaleUp("scaling-up", "scale-up", "Scaling", "scale-up", "CreateScaleUpJob"),
    ScaleDown("scaling-down", "scale-down", "Scaling", "scale-down", "CreateScaleDownJob"),
    Delete("terminating", "terminate", "Terminating", "delete", "DeleteKubeJob"),
    CheckUpgrade("checking-upgrade", "check-upgrade", "Upgrading", "check-upgrade", "CreateUpgradeJob"),
    UpgradeMaster("upgrading-master", "upgrade-master", "Upgrading", "upgrade-master", "CreateUpgradeJob"),
    UpgradeNodes("upgrading-nodes", "upgrade-nodes", "Upgrading", "upgrade-nodes", "CreateUpgradeJob"),
    AddMaster("adding-master", "add-master", "Scaling", "add-master", "CreateMasterJob"),
    RemoveMaster("removing-master", "remove-master", "Scaling", "remove-master", "CreateMasterJob"),
    Renew("renewing", "renew", "Renewing", "renew", "CreateRenewalJob");

    static final String ANNOTATION = "app.kubernetes.io/operation";

    final String requestedAnnotation;
    final String finishedAnnotation;
    final String failedAnnotation;
    final String phase;
    final String jobPrefix;
    final String eventPrefix;

    ClusterOperation(String requested, String outcome, String phase, String jobPrefix, String event) {
        this.requestedAnnotation = requested;
        this.finishedAnnotation = outcome + "-finished";
        this.failedAnnotation = outcome + "-failed";
        this.phase = phase;
        this.jobPrefix = jobPrefix;
        this.eventPrefix = event;
    }

    /** Returns the operation's name in the path of a request, such as {@code scaleup}. */
    String pathSegment() {
        return jobPrefix.replace("-", "");
    }

    static Optional<ClusterOperation> ofPathSegment(String segment) {
        return Stream.of(values())
                .filter(operation -> operation.pathSegment().equals(segment))
                .findFirst();
    }

    static Optional<ClusterOperation> ofAnnotation(String value) {
        return Stream.of(values())
                .filter(operation -> List.of(
                                operation.requestedAnnotation, operation.finishedAnnotation, operation.failedAnnotation)
                        .contains(value))
                .findFirst();
    }

    /**
     * Returns the program that the Job runs in place of the image's entry point, if it does. An image that does not know
     * the operation lacks the program, so its container cannot start. Its entry point, in contrast, might take the
     * operation for another, or do nothing and report success.
     */
    Optional<String> program() {
        return switch (this) {
            case Create, ScaleUp, ScaleDown, Delete -> Optional.empty();
            case CheckUpgrade, UpgradeMaster, UpgradeNodes -> Optional.of("provision-upgrade");
            case AddMaster, RemoveMaster -> Optional.of("provision-masters");
            case Renew -> Optional.of("provision-renewal");
        };
    }

    boolean deliversKubeconfig() {
        return this == Create || this == Renew;
    }
}

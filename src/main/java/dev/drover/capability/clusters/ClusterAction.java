package dev.drover.capability.clusters;

/** This enum lists the changes that the REST API accepts. Routes give one of the names as the variable {@code operation}. */
enum ClusterAction {
    Create(ClusterOperation.Create, "create"),
    ScaleUp(ClusterOperation.ScaleUp, "scale-up"),
    ScaleDown(ClusterOperation.ScaleDown, "scale-down"),
    Upgrade(ClusterOperation.CheckUpgrade, "upgrade"),
    ChangeMasters(ClusterOperation.AddMaster, "change of masters"),
    Renew(ClusterOperation.Renew, "renewal"),
    Delete(ClusterOperation.Delete, "delete");

    /** The operation that the annotation {@code app.kubernetes.io/operation} shows until the first Job starts. */
    final ClusterOperation firstOperation;

    final String noun;

    ClusterAction(ClusterOperation firstOperation, String noun) {
        this.firstOperation = firstOperation;
        this.noun = noun;
    }
}

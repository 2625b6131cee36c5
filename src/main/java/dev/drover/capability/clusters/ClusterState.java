package dev.drover.capability.clusters;

/**
 * This enum lists the states of a cluster. Routes compare the variable {@code state} with these names, and
 * docs/reference/kinds/clusters.md describes each state.
 */
public enum ClusterState {
    Inherited,
    Recovered,
    Launching,
    InProgress,
    Succeeded,
    Interrupted,
    Failed,
    RenewalFailed,
    LastAttemptFailed,
    Invalid,
    Unsupported,
    Refused,
    Unconfigured,
    Foreign,
    Waiting,
    MastersDiffer,
    HostsOutdated,
    NodesDiffer,
    Draining,
    OutOfSync,
    InSync,
    NamespaceTerminating,
    Orphaned,
    Terminated
}

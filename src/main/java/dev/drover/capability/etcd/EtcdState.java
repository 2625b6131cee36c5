package dev.drover.capability.etcd;

/**
 * This enum lists the states of an EtcdCluster. Routes compare with these names, and docs/reference/kinds/etcd.md says
 * what the built-in routes do in each state. The seed member is the first member of a new or restored cluster. A
 * learner is a new member that has no vote until it has caught up.
 */
public enum EtcdState {
    /** The resource has been deleted, and its members can be stopped. */
    Terminated,
    /** The resource has been deleted with no deletion policy, and its Pods hold the only copy of the data. */
    DeletedWithoutVolumes,
    /**
     * The spec is invalid, turns TLS on or off, or names a Secret or ConfigMap with the credentials of a Kubernetes
     * cluster.
     */
    Invalid,
    /** A Secret that the spec names is missing or lacks a key. */
    MissingSecret,
    /** The field {@code spec.paused} is set. */
    Paused,
    /** Pods or volumes have the cluster's labels, but nothing shows that an EtcdCluster created them. */
    Foreign,
    /**
     * A Pod or a volume lacks Drover's ownership label, has the wrong owner references, or still has the initial
     * cluster state "new" although the cluster has been bootstrapped.
     */
    Unlabelled,
    /** The cluster has no member yet, and the EtcdRestore of the same name has no approved snapshot to start from. */
    AwaitingRestore,
    /** A new member needs a volume of the default storage class, and no storage class is the default. */
    NoStorageClass,
    /** The cluster has never been bootstrapped, and has no seed member. */
    New,
    /** An EtcdRestore has verified its snapshot, and no seed member has been planned for that attempt yet. */
    RestoreApproved,
    /** The seed member has a Pod, but is not healthy yet. */
    Bootstrapping,
    /** A Pod has ended, a Pod or a volume belongs to no member, or a seed member that failed still has objects. */
    OrphanedObjects,
    /** A member has no Pod, and either still has its data or has never started. */
    PodMissing,
    /** Fewer voting members than a quorum still have their data. */
    QuorumLost,
    /** No member serves a linearizable read, but enough voting members have their data to form a quorum again. */
    NoQuorum,
    /** The member list has a peer URL that belongs to no Pod of this cluster. */
    ForeignMember,
    /** A member has lost its data, or has been unhealthy or a learner for longer than {@code drover.etcd.patience}. */
    MemberDead,
    /** A learner answers, so etcd can be asked to promote it to a voting member. */
    LearnerReady,
    /** The cluster has too many members, and the member that should leave is the leader. */
    LeaderLeaving,
    /** The cluster has more voting members than {@code spec.size}, or has a learner that is no longer needed. */
    TooManyMembers,
    /** A member that was given a new image has not come back within {@code drover.etcd.patience}. */
    UpgradeFailed,
    /** The cluster has a quorum, but a member that has started before is unhealthy. */
    Degraded,
    /**
     * The cluster has fewer voting members than {@code spec.size}, not counting those whose volume is being deleted.
     */
    TooFewMembers,
    /** A member cannot go directly from the version that it runs to {@code spec.version}. */
    VersionRefused,
    /** A member's Pod has a version other than {@code spec.version}, and its image can be changed in place. */
    Outdated,
    /** An outdated member has a volume, and a Pod from coreos/etcd-operator that cannot take a newer image. */
    OutdatedPod,
    /** An outdated member has a Pod from coreos/etcd-operator and no volume, so a new member must take its place. */
    SuccessorNeeded,
    /** A new or upgraded member is starting, or the kubelet does not report a member's Pod as ready yet. */
    MemberStarting,
    /** A member has a volume, and a Pod whose settings differ from those that the spec asks for. */
    StalePod,
    /** A member has such a Pod and no volume, so a new member must take its place. */
    StalePodWithoutVolume,
    /** A member that was restarted with new settings has not come back within {@code drover.etcd.patience}. */
    RollFailed,
    /** The new settings would give a member a quota that its database does not fit in. */
    QuotaTooSmall,
    /** A member's volume is smaller than the spec asks. */
    VolumesTooSmall,
    /** A member's volume has been asked to grow, and does not have its new capacity yet. */
    VolumesExpanding,
    /** A defragmentation would free enough of a member's database. */
    Fragmented,
    /** etcd has raised {@code NOSPACE}, and has history that can be compacted. */
    NoSpaceUncompacted,
    /** etcd has raised {@code NOSPACE}, and a member has not been defragmented since the compaction. */
    NoSpaceFragmented,
    /** etcd has raised {@code NOSPACE}, but every member has room again. */
    NoSpaceResolved,
    /** etcd has raised {@code NOSPACE}, and Drover cannot free enough or is not allowed to. */
    OutOfSpace,
    /** A member reports another alarm, such as {@code CORRUPT}. */
    AlarmRaised,
    /** The cluster has the size and the version that the spec asks for, and all members are healthy. */
    InSync
}

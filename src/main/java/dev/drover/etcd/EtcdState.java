package dev.drover.etcd;

/** Where an EtcdCluster stands, by the names that routes compare with. docs/etcd.md describes them. */
public enum EtcdState {
    Terminated,
    Invalid,
    MissingSecret,
    Paused,
    Foreign,
    Unmarked,
    AwaitingRestore,
    New,
    RestoreDue,
    Seeding,
    Leftovers,
    PodMissing,
    Lost,
    NoQuorum,
    ForeignMember,
    Dead,
    Learning,
    LeaderLeaving,
    TooMany,
    UpgradeFailed,
    Degraded,
    TooFew,
    VersionRefused,
    Outdated,
    Settling,
    Alarmed,
    Running
}

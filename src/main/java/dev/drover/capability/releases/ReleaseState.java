package dev.drover.capability.releases;

/**
 * Lists the states of a Helm release, whether Helm runs as a process or in a Job. Routes compare these names, and
 * docs/reference/releases.md describes them. An outcome is announced when a route reports it, as with an Event, which
 * happens once.
 */
public enum ReleaseState {
    /** The release is deployed as desired. */
    Deployed,
    /** The release is not desired, and does not exist. */
    NotInstalled,
    /** The release is desired, and does not exist. */
    Absent,
    /** The release is deployed with a different chart or different values. */
    Outdated,
    /** The release's only revisions are failed installs. */
    InstallFailed,
    /** The latest revision failed, and the release was installed before. */
    Broken,
    /** A change has been deployed, and the chart's tests have yet to pass. */
    Untested,
    /** The release is deployed as desired, but some of its objects were changed or deleted by hand. */
    Drifted,
    /** The release has drifted, and something undoes each correction. */
    Contested,
    /** The newest version in the chart's range is being looked up. */
    Resolving,
    /** The release's ServiceAccount may not read the release. */
    Forbidden,
    /** The release is not desired, but exists. */
    Unwanted,
    /** An operation of Drover's is queued or running. */
    InProgress,
    /** A queued operation has not begun, and is no longer desired. */
    Withdrawn,
    /** A running install or upgrade is no longer desired, and is only waiting for its objects to become ready. */
    Superseded,
    /** The latest revision is pending, which locks the release, and its Helm process may still be running. */
    Locked,
    /** The latest revision is pending, which locks the release, but its Helm process is gone. */
    StaleLock,
    /** Too many operations in a row were each followed at once by a different request. A wait begins now. */
    Looping,
    /** The wait that began with {@code Looping} has not ended yet. */
    Throttled,
    /** Another tool or another resource made the release. */
    Foreign,
    /** The chart archive, or a Secret or ConfigMap that the request names, is missing or cannot be read. */
    MissingInput,
    /** Helm's record of the release cannot be decoded. */
    Unreadable,
    /** An install has succeeded, and that has not been announced. */
    Installed,
    /** An upgrade has succeeded, and that has not been announced. */
    Upgraded,
    /** A rollback has succeeded, and that has not been announced. */
    RolledBack,
    /** An uninstall has succeeded, and that has not been announced. */
    Uninstalled,
    /** An operation has failed, and that has not been announced. */
    Failed
}

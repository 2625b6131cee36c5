package dev.drover.capability.applications;

/**
 * This enum lists the states that an application has in addition to the states of its release. Routes compare the
 * variable {@code state} with these names.
 */
public enum ApplicationState {
    /** No other state applies, so the state of the release decides. */
    Managed,
    /**
     * cma-operator, which Drover replaces, installed the application, and the user has not asked Drover to adopt it.
     */
    Inherited,
    /** The release was made for an earlier resource of this name. */
    Recovered,
    /** The SDSPackageManager (the account that Helm runs as) or a source of values is not available yet. */
    Waiting,
    /** A Job is over, but its Pod has not ended yet. */
    Draining,

    /** A Job has deployed a revision whose tests did not pass, and the revision is not marked as failed yet. */
    TestsFailed,
    /** The spec is invalid. */
    Invalid,
    /** The image for the Jobs is not set. */
    Unconfigured
}

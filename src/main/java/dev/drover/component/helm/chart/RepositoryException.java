package dev.drover.component.helm.chart;

import dev.drover.component.model.DroverException;

/** Signals that a chart, or the list of a chart's versions, could not be had from its repository. */
public final class RepositoryException extends DroverException {
    private final boolean outage;

    private RepositoryException(String message, boolean outage) {
        super(message);
        this.outage = outage;
    }

    /** Reports a repository that did not answer, or answered that it is in trouble. */
    static RepositoryException ofOutage(String message) {
        return new RepositoryException(message, /* outage= */ true);
    }

    /** Reports a definite answer, such as that there is no such version. */
    static RepositoryException ofRefusal(String message) {
        return new RepositoryException(message, /* outage= */ false);
    }

    /** Whether a cached copy may be used in place of the repository's answer. */
    public boolean outage() {
        return outage;
    }
}

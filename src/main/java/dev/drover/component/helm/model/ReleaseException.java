package dev.drover.component.helm.model;

import dev.drover.component.model.DroverException;

/**
 * This exception reports a failure whose {@link FailureCause} Drover knows at first hand, as when Drover killed Helm or
 * could not download the chart. For any other failure, the cause is inferred from Helm's error message.
 */
public final class ReleaseException extends DroverException {
    private final FailureCause failureCause;

    public ReleaseException(FailureCause failureCause, String message) {
        super(message);
        this.failureCause = failureCause;
    }

    public FailureCause failureCause() {
        return failureCause;
    }
}

package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;

/** This record is the result of {@code helm:progress}. */
public record OperationProgress(
        @DataField(
                "The hook or the objects that the running Helm operation is waiting for. It is empty if that is not known.")
        String waitingFor,

        @DataField(
                "Whether Helm is only waiting for objects to become ready, so that stopping it would interrupt no hook.")
        boolean interruptible)
        implements PlainData {
    public static final OperationProgress UNKNOWN = new OperationProgress("", /* interruptible= */ false);
}

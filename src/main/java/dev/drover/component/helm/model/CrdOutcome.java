package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;

/** This record is the result of {@code helm:apply-crds}. */
public record CrdOutcome(
        @DataField("Why the CRDs were not applied. It is empty if they were.")
        String error,

        @DataField("The cause of that error.") FailureCause cause,

        @DataField("A sentence about the CRDs that differ from the chart's and were left alone, or else empty.")
        String warning)
        implements PlainData {

    public static CrdOutcome applied(String warning) {
        return new CrdOutcome(/* error= */ "", FailureCause.Release, warning);
    }
}

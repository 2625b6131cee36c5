package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** This record is the input of {@code helm:resolve}. */
public record VersionQuery(
        @DataField("The chart, whose version is a range.") ChartSource chart,

        @DataField("The credentials for the chart's repository.") @Nullable
        ChartCredentials credentials,

        @DataField("How old the answer may be, such as 90s or 1h. The default is 10m.")
        String interval,

        @DataField("Whether a tenant chose the repository, so that the egress allow-list applies.")
        boolean tenant) {

    public Duration maxAge() {
        return HelmText.duration("interval", interval.isEmpty() ? "10m" : interval);
    }
}

package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;

/** This record is the result of {@code helm:resolve}. While the first lookup is under way, both fields are empty. */
public record VersionMatch(
        @DataField("The newest version in the range, as far as it is known.")
        String version,

        @DataField("Why the last lookup failed, or found no version in the range.")
        String error)
        implements PlainData {
    public static final VersionMatch PENDING = new VersionMatch("", "");

    public boolean pending() {
        return version.isEmpty() && error.isEmpty();
    }
}

package dev.drover.component.helm.model;

import dev.drover.component.model.data.DataField;
import dev.drover.component.model.data.PlainData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This record is the result of {@code helm:drift}. */
public record DriftReport(
        @DataField("The revision that was compared. It is absent if there is none, or if it could not be read.")
        @Nullable
        DeployedChart deployed,

        @DataField("The objects that differ from that revision's manifest.")
        List<ObjectDrift> objects,

        @DataField(
                "Whether the release itself was uninstalled or given another revision by hand. The field objects then has one entry, for the release.")
        boolean releaseChanged,

        @DataField("Why the release, or some of its objects, could not be compared. It is empty if all were.")
        String error)
        implements PlainData {
    /** Stands for no report, as when the release is changing. It is not an error, and says nothing about drift. */
    public static final DriftReport NOTHING = failed("");

    public static DriftReport failed(String error) {
        return new DriftReport(null, List.of(), /* releaseChanged= */ false, error);
    }

    public static DriftReport ofUninstalled(ReleaseId release) {
        return new DriftReport(
                null, List.of(ObjectDrift.ofMissing("release " + release)), /* releaseChanged= */ true, "");
    }

    public static DriftReport ofOtherRevision(ReleaseId release, DeployedChart found) {
        String name = "release " + release;
        ObjectDrift change = new ObjectDrift(
                name,
                /* missing= */ false,
                List.of("revision"),
                "%s: %s was made by hand".formatted(name, found.describe()));
        return new DriftReport(found, List.of(change), /* releaseChanged= */ true, "");
    }
}

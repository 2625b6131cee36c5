package dev.drover.capability.addons;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.drover.capability.releases.ReleaseProgress;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This record holds what Drover stores about a release between reconciles. It is an entry of {@code status.releases}.
 *
 * @param dependsOn kept so that components (add-ons) that are removed from the Hotplug together are uninstalled in the
 *     right order
 * @param enabledByOverride whether the release exists only because the override, which is the Hotplug named after this
 *     cluster, enabled it
 * @param suspended whether the component had the field {@code suspend} when it was last listed
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ReleaseRecord(
        String name,
        String namespace,
        @JsonUnwrapped ReleaseProgress progress,
        List<String> dependsOn,
        @Nullable Takeover takeover,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean enabledByOverride,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean suspended) {

    /** Says why a change to the release needs the user's confirmation first. The constants are stored by name. */
    public enum Takeover {
        /** KubeCube had the component enabled, so a release that matches the spec is adopted. */
        Inherited,
        /** KubeCube had the component disabled, or the cluster's name has changed. */
        Unconfirmed,
        /**
         * The Hotplug is new, so an existing release was left by an earlier Hotplug of the same name, and the override
         * may be yet to come.
         */
        Retained
    }

    /**
     * This record reads the key {@code setback}, in which Drover 0.1 stored failures.
     *
     * @param failures the number of failures that the release itself caused
     * @param tries the number of all failures, including those that the environment caused
     */
    private record LegacyFailures(
            String key, int failures, int tries, String message, Instant retryAt, boolean interrupted) {}

    static ReleaseRecord of(ReleaseId release) {
        return new ReleaseRecord(
                release.name(),
                release.namespace(),
                ReleaseProgress.NONE,
                List.of(),
                /* takeover= */ null,
                /* enabledByOverride= */ false,
                /* suspended= */ false);
    }

    static ReleaseRecord read(Map<String, Object> stored) {
        ReleaseRecord record = Json.convert(stored, ReleaseRecord.class);
        if (stored.get("setback") == null) {
            return record;
        }
        LegacyFailures legacy = Json.convert(stored.get("setback"), LegacyFailures.class);
        FailureRecord failures = new FailureRecord(
                legacy.key,
                Map.of(
                        FailureCause.Release.name(),
                        legacy.failures,
                        FailureCause.Environment.name(),
                        legacy.tries - legacy.failures),
                (legacy.interrupted ? FailureCause.Interruption : FailureCause.Release).name(),
                legacy.message,
                legacy.retryAt,
                /* permanent= */ false);
        return record.withProgress(record.progress.withFailures(failures));
    }

    ReleaseId release() {
        return new ReleaseId(namespace, name);
    }

    ReleaseRecord withProgress(ReleaseProgress value) {
        return new ReleaseRecord(name, namespace, value, dependsOn, takeover, enabledByOverride, suspended);
    }

    ReleaseRecord withDependsOn(List<String> value) {
        return new ReleaseRecord(name, namespace, progress, value, takeover, enabledByOverride, suspended);
    }

    ReleaseRecord withTakeover(@Nullable Takeover value) {
        return new ReleaseRecord(name, namespace, progress, dependsOn, value, enabledByOverride, suspended);
    }

    ReleaseRecord withEnabledByOverride(boolean value) {
        return new ReleaseRecord(name, namespace, progress, dependsOn, takeover, value, suspended);
    }

    ReleaseRecord withSuspended(boolean value) {
        return new ReleaseRecord(name, namespace, progress, dependsOn, takeover, enabledByOverride, value);
    }
}

package dev.drover.capability.releases;

import dev.drover.settings.SettingRule;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.convert.DurationUnit;

/** This record holds the settings under {@code drover.releases}. */
public record ReleaseSettings(
        int attempts, @DurationUnit(ChronoUnit.SECONDS) Duration retryDelay) {
    public ReleaseSettings {
        SettingRule.check(attempts >= 1, "releases.attempts", attempts, "1 or more");
        SettingRule.positive("releases.retry-delay", retryDelay);
    }
}

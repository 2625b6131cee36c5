package dev.drover.app.settings;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.convert.DurationUnit;

/** {@code drover.applications.*}. */
public record ApplicationSettings(
        String image,
        @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
        @DurationUnit(ChronoUnit.SECONDS) Duration probeInterval) {
    public ApplicationSettings {
        Rule.image("applications.image", image);
        Rule.check(timeout.toSeconds() >= 1, "applications.timeout", timeout, "1s or more");
        Rule.positive("applications.probe-interval", probeInterval);
    }
}

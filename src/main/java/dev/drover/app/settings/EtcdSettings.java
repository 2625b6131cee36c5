package dev.drover.app.settings;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.convert.DurationUnit;

/** {@code drover.etcd.*}. */
public record EtcdSettings(
        @DurationUnit(ChronoUnit.SECONDS) Duration patience,
        @DurationUnit(ChronoUnit.SECONDS) Duration probeInterval,
        String fetchImage) {

    public EtcdSettings {
        Rule.positive("etcd.patience", patience);
        Rule.positive("etcd.probe-interval", probeInterval);
        Rule.check(!fetchImage.isEmpty(), "etcd.fetch-image", fetchImage, "an image with sh and curl");
        Rule.image("etcd.fetch-image", fetchImage);
    }
}

package dev.drover.capability.clusters;

import dev.drover.component.model.DroverException;
import dev.drover.settings.SettingRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.boot.convert.DurationUnit;

/** This record holds the settings under {@code drover.clusters}, which application.yaml describes. */
public record ClusterSettings(
        String image,
        String callbackUrl,
        List<String> callbackCa,
        @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
        boolean kubeconfigConfigMap) {
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----");

    public ClusterSettings {
        SettingRule.image("clusters.image", image);
        SettingRule.check(
                callbackUrl.matches("(https?://[-\\w.:\\[\\]]+(/[-\\w./]*)?)?"),
                "clusters.callback-url",
                callbackUrl,
                "the http:// or https:// URL at which Pods reach server.port");
        SettingRule.check(timeout.toSeconds() >= 1, "clusters.timeout", timeout, "1s or more");
    }

    /** Returns the certificates in the files of {@code callbackCa}. They are read for each Job, since they may be renewed. */
    String readCallbackCa() {
        StringBuilder certificates = new StringBuilder();
        for (Path file : callbackCa.stream().map(Path::of).filter(Files::exists).toList()) {
            try {
                // A file may also hold a private key, which must not reach the Job's manifest.
                CERTIFICATE
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(found -> certificates.append(found.group()).append('\n'));
            } catch (IOException e) {
                throw new DroverException("%s in drover.clusters.callback-ca cannot be read.".formatted(file), e);
            }
        }
        if (certificates.isEmpty() && !callbackCa.isEmpty()) {
            throw new DroverException("No file in drover.clusters.callback-ca holds a certificate in PEM.");
        }
        return certificates.toString();
    }
}

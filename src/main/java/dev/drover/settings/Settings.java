package dev.drover.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.boot.convert.DurationUnit;

/**
 * Holds the {@code drover.*} settings that belong to no single capability, and validates them at start.
 * {@code application.yaml} has the defaults and the descriptions. Spring binds each setting by the name of its record
 * component, and a text setting that is not set is "".
 */
public record Settings(
        List<String> capabilities,
        List<String> namespaces,
        String namespace,
        String name,
        String shard,
        String clusterName,
        List<String> formerClusterIds,
        @DurationUnit(ChronoUnit.SECONDS) Duration resync,
        Crds crds,
        Routes routes,
        Jobs jobs,
        Leader leader,
        Jmx jmx,
        Metrics metrics,
        TraceSettings traces,
        Hooks hooks,
        HelmOptions helm,
        WebhookSettings webhooks,
        Egress egress,
        @DurationUnit(ChronoUnit.SECONDS) Duration teardownPatience) {

    public Settings {
        SettingRule.shortName("name", name);
        SettingRule.shortName("shard", shard);
        namespaces.forEach(listed -> SettingRule.namespace("namespaces", listed));
        if (!namespace.isEmpty()) {
            SettingRule.namespace("namespace", namespace);
        }
        SettingRule.clusterName("cluster-name", clusterName);
        SettingRule.positive("resync", resync);
        SettingRule.positive("teardown-patience", teardownPatience);
    }

    public record Crds(boolean install) {}

    public record Leader(
            String identity,
            @DurationUnit(ChronoUnit.SECONDS) Duration lease) {
        public Leader {
            SettingRule.check(
                    lease.toSeconds() >= 2 && lease.toMillisPart() == 0,
                    "leader.lease",
                    lease.toMillis() + "ms",
                    "whole seconds, 2 or more");
        }

        public String identityOrNew() {
            return identity.isEmpty() ? UUID.randomUUID().toString() : identity;
        }
    }

    public record Jmx(int port, String address, String credentials, String sslBundle) {
        public Jmx {
            SettingRule.check(port >= 0 && port <= 65_535, "jmx.port", port, "a port, or 0 for none");
            SettingRule.check(
                    port == 0 || !credentials.isEmpty(),
                    "jmx.credentials",
                    credentials,
                    "a folder with the files username and password");
        }
    }

    public record Metrics(int notReady) {
        public Metrics {
            SettingRule.check(notReady >= 0, "metrics.not-ready", notReady, "a number of series, or 0 for none");
        }
    }

    public record TraceSettings(String endpoint, double ratio) {
        public TraceSettings {
            SettingRule.check(
                    endpoint.matches("(https?://.+)?"), "traces.endpoint", endpoint, "an http:// or https:// URL");
            SettingRule.check(ratio >= 0 && ratio <= 1, "traces.ratio", ratio, "a number from 0 to 1");
        }
    }

    public record Routes(String dir) {

        public Optional<Path> folder() {
            return dir.isEmpty() ? Optional.empty() : Optional.of(Path.of(dir));
        }
    }

    public record Hooks(@DurationUnit(ChronoUnit.SECONDS) Duration timeout) {
        public Hooks {
            SettingRule.positive("hooks.timeout", timeout);
        }
    }

    public record WebhookSettings(
            @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
            @DurationUnit(ChronoUnit.SECONDS) Duration deletionPatience) {
        public WebhookSettings {
            SettingRule.positive("webhooks.timeout", timeout);
            SettingRule.positive("webhooks.deletion-patience", deletionPatience);
        }
    }

    public record Egress(List<String> allow) {}

    public record Jobs(String pullSecret) {
        public Jobs {
            SettingRule.check(
                    pullSecret.matches("([-a-z0-9]+/[-.a-z0-9]+)?"),
                    "jobs.pull-secret",
                    pullSecret,
                    "the NAMESPACE/NAME of a Secret");
        }
    }
}

package dev.drover.app.settings;

import dev.drover.component.model.Names;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.convert.DurationUnit;

/** Every {@code drover.*} setting, checked at start. {@code application.yaml} has the defaults and the descriptions. */
public record Settings(
        List<String> capabilities,
        List<String> namespaces,
        String namespace,
        String clusterName,
        @DurationUnit(ChronoUnit.SECONDS) Duration resync,
        Crds crds,
        Routes routes,
        Hooks hooks,
        HelmOptions helm,
        AddonSettings addons,
        StackSettings stacks,
        ClusterSettings clusters,
        ApplicationSettings applications,
        WebhookSettings webhooks,
        Egress egress,
        @DurationUnit(ChronoUnit.SECONDS) Duration teardownPatience) {

    public Settings {
        if (enabled(capabilities, stacks).contains(Capability.STACKS)) {
            stacks.checkNames();
        }
        namespaces.forEach(name -> Rule.namespace("namespaces", name));
        if (!namespace.isEmpty()) {
            Rule.namespace("namespace", namespace);
        }
        Rule.clusterName("cluster-name", clusterName);
        Rule.positive("resync", resync);
        Rule.positive("teardown-patience", teardownPatience);
    }

    public record Crds(boolean install) {}

    public record Routes(String dir, String secret) {
        public Routes {
            Rule.check(Names.isSubdomain(secret), "routes.secret", secret, "the name of a Secret");
        }

        public Optional<Path> folder() {
            return dir.isEmpty() ? Optional.empty() : Optional.of(Path.of(dir));
        }
    }

    public record Hooks(@DurationUnit(ChronoUnit.SECONDS) Duration timeout) {
        public Hooks {
            Rule.positive("hooks.timeout", timeout);
        }
    }

    public record WebhookSettings(
            @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
            @DurationUnit(ChronoUnit.SECONDS) Duration deletionPatience) {
        public WebhookSettings {
            Rule.positive("webhooks.timeout", timeout);
            Rule.positive("webhooks.deletion-patience", deletionPatience);
        }
    }

    public record Egress(List<String> allow) {}

    public List<Capability> enabled() {
        return enabled(capabilities, stacks);
    }

    private static List<Capability> enabled(List<String> names, StackSettings stacks) {
        if (names.equals(List.of("auto"))) {
            return Stream.of(Capability.values())
                    .filter(capability ->
                            capability != Capability.STACKS || !stacks.region().isEmpty())
                    .toList();
        }
        return names.stream().map(Capability::named).distinct().toList();
    }
}

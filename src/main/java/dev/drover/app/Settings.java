package dev.drover.app;

import dev.drover.addons.Addons;
import dev.drover.component.model.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.convert.DurationUnit;

/** Every {@code drover.*} setting, checked at start. {@code application.yaml} has the defaults and the descriptions. */
@ConfigurationProperties(prefix = "drover", ignoreUnknownFields = false)
record Settings(
        List<String> capabilities,
        List<String> namespaces,
        String clusterName,
        @DurationUnit(ChronoUnit.SECONDS) Duration resync,
        Crds crds,
        Routes routes,
        Hooks hooks,
        Helm helm,
        AddonSettings addons) {

    private static final String LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
    private static final String NAMESPACE_RULE = "the name of a namespace: lower-case letters, digits and dashes";

    Settings {
        capabilities.forEach(Capability::named);
        namespaces.forEach(namespace -> check(namespace.matches(LABEL), "namespaces", namespace, NAMESPACE_RULE));
        checkClusterName("cluster-name", clusterName);
        checkPositive("resync", resync);
    }

    record Crds(boolean install) {}

    record Routes(String dir) {
        Optional<Path> folder() {
            return dir.isEmpty() ? Optional.empty() : Optional.of(Path.of(dir));
        }
    }

    record Hooks(@DurationUnit(ChronoUnit.SECONDS) Duration timeout) {
        Hooks {
            checkPositive("hooks.timeout", timeout);
        }
    }

    record Helm(
            String program,
            int concurrency,
            int maxProcesses,
            int history,
            @DurationUnit(ChronoUnit.SECONDS) Duration timeout) {
        Helm {
            check(!program.isBlank(), "helm.program", program, "the name or path of the helm program");
            check(concurrency >= 1, "helm.concurrency", concurrency, "1 or more");
            check(maxProcesses >= concurrency, "helm.max-processes", maxProcesses, "drover.helm.concurrency or more");
            check(history >= 2, "helm.history", history, "2 or more, so that a rollback has a target");
            check(timeout.toSeconds() >= 1, "helm.timeout", timeout, "1s or more");
        }
    }

    record AddonSettings(
            String clusterName,
            String charts,
            boolean member,
            String featureNamespace,
            int attempts,
            @DurationUnit(ChronoUnit.SECONDS) Duration retryDelay) {
        AddonSettings {
            checkClusterName("addons.cluster-name (or drover.cluster-name)", clusterName);
            check(!charts.isBlank(), "addons.charts", charts, "the folder of the chart archives");
            check(featureNamespace.matches(LABEL), "addons.feature-namespace", featureNamespace, NAMESPACE_RULE);
            check(attempts >= 1, "addons.attempts", attempts, "1 or more");
            checkPositive("addons.retry-delay", retryDelay);
        }

        /** No shell expands the tilde in a settings file, or after an equals sign. */
        Path chartFolder() {
            return charts.startsWith("~/")
                    ? Path.of(System.getProperty("user.home"), charts.substring(2))
                    : Path.of(charts);
        }
    }

    List<Capability> enabled() {
        return capabilities.stream().map(Capability::named).distinct().toList();
    }

    /** The settings that routes read and that Spring lets users write in more than one way, in Camel's way. */
    Map<String, String> forRoutes() {
        return Map.of(
                "drover.resync", resync.toMillis() + "ms", "drover.addons.member", Boolean.toString(addons.member()));
    }

    private static void checkClusterName(String setting, String name) {
        check(
                name.matches(LABEL + "(\\." + LABEL + ")*") && !name.equals(Addons.COMMON),
                setting,
                name,
                "a name of lower-case letters, digits, dashes and dots, other than \"common\"");
    }

    private static void checkPositive(String setting, Duration value) {
        check(value.toMillis() > 0, setting, value.toMillis() + "ms", "a duration above zero");
    }

    private static void check(boolean valid, String setting, Object value, String wanted) {
        if (!valid) {
            throw new Problem("The setting drover.%s is \"%s\". Give it %s.".formatted(setting, value, wanted));
        }
    }
}

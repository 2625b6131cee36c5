package dev.drover.app;

import dev.drover.addons.Addons;
import dev.drover.component.model.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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
        AddonSettings addons,
        StackSettings stacks,
        ClusterSettings clusters,
        ApplicationSettings applications,
        WebhookSettings webhooks,
        Egress egress,
        @DurationUnit(ChronoUnit.SECONDS) Duration teardownPatience) {

    private static final String LABEL = "[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?";
    private static final String IMAGE = "[-\\w./:@]*";
    private static final String NAMESPACE_RULE = "the name of a namespace: lower-case letters, digits and dashes";

    Settings {
        if (enabled(capabilities, stacks).contains(Capability.STACKS)) {
            check(
                    stacks.region().matches("[a-z]+(-[a-z0-9]+)+"),
                    "stacks.region",
                    stacks.region(),
                    "an AWS region, or set AWS_REGION");
            check(
                    stacks.prefix().matches("[a-zA-Z][-a-zA-Z0-9]{0,58}"),
                    "stacks.prefix (or drover.cluster-name)",
                    stacks.prefix(),
                    "up to 59 letters, digits and dashes, with a letter first");
            for (String queue : List.of(stacks.queue(), stacks.deadLetterQueue())) {
                check(
                        queue.matches("[-\\w]{1,80}"),
                        "stacks.queue (or dead-letter-queue)",
                        queue,
                        "the name of a standard queue, not its URL");
            }
        }
        namespaces.forEach(namespace -> check(namespace.matches(LABEL), "namespaces", namespace, NAMESPACE_RULE));
        checkClusterName("cluster-name", clusterName);
        checkPositive("resync", resync);
        checkPositive("teardown-patience", teardownPatience);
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

    record StackSettings(
            String region,
            String prefix,
            String queue,
            String deadLetterQueue,
            String topic,
            String serviceRole,
            List<String> trustedNamespaces,
            String defaultNamespace,
            String bucket,
            int attempts,
            @DurationUnit(ChronoUnit.SECONDS) Duration retryDelay,
            @DurationUnit(ChronoUnit.SECONDS) Duration poll,
            int requestsPerSecond) {
        StackSettings {
            check(topic.matches("(arn:[-a-z]+:sns:.+)?"), "stacks.topic", topic, "the ARN of an SNS topic");
            check(
                    serviceRole.matches("(arn:[-a-z]+:iam:.+)?"),
                    "stacks.service-role",
                    serviceRole,
                    "the ARN of an IAM role");
            trustedNamespaces.forEach(namespace ->
                    check(namespace.matches(LABEL), "stacks.trusted-namespaces", namespace, NAMESPACE_RULE));
            check(defaultNamespace.matches(LABEL), "stacks.default-namespace", defaultNamespace, NAMESPACE_RULE);
            check(bucket.matches("([-.a-z0-9]{3,63})?"), "stacks.bucket", bucket, "the name of an S3 bucket");
            check(attempts >= 1, "stacks.attempts", attempts, "1 or more");
            check(requestsPerSecond >= 1, "stacks.requests-per-second", requestsPerSecond, "1 or more");
            checkPositive("stacks.retry-delay", retryDelay);
            checkPositive("stacks.poll", poll);
        }
    }

    record ClusterSettings(
            String image,
            String callbackUrl,
            @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
            boolean kubeconfigConfigMap) {
        ClusterSettings {
            check(image.matches(IMAGE), "clusters.image", image, "the name of a container image");
            check(
                    callbackUrl.matches("(https?://[-\\w.:\\[\\]]+(/[-\\w./]*)?)?"),
                    "clusters.callback-url",
                    callbackUrl,
                    "the http:// or https:// URL at which Pods reach server.port");
            check(timeout.toSeconds() >= 1, "clusters.timeout", timeout, "1s or more");
        }
    }

    record ApplicationSettings(
            String image,
            @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
            @DurationUnit(ChronoUnit.SECONDS) Duration probeInterval) {
        ApplicationSettings {
            check(image.matches(IMAGE), "applications.image", image, "the name of a container image");
            check(timeout.toSeconds() >= 1, "applications.timeout", timeout, "1s or more");
            checkPositive("applications.probe-interval", probeInterval);
        }
    }

    record WebhookSettings(
            @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
            @DurationUnit(ChronoUnit.SECONDS) Duration deletionPatience) {
        WebhookSettings {
            checkPositive("webhooks.timeout", timeout);
            checkPositive("webhooks.deletion-patience", deletionPatience);
        }
    }

    record Egress(List<String> allow) {}

    List<Capability> enabled() {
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

    /** The settings that routes read and that Spring lets users write in more than one way, in Camel's way. */
    Map<String, String> forRoutes() {
        return Map.of(
                "drover.resync",
                resync.toMillis() + "ms",
                "drover.stacks.poll",
                stacks.poll().toMillis() + "ms",
                "drover.addons.member",
                Boolean.toString(addons.member()),
                "drover.clusters.kubeconfig-config-map",
                Boolean.toString(clusters.kubeconfigConfigMap()));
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

package dev.drover.library;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.cloudformation.AwsSettings;
import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.helm.HelmSettings;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectNames;
import dev.drover.engine.leader.LeaderCandidate;
import dev.drover.settings.SettingRule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** Reads and validates the {@code drover.*} settings from Camel's properties. Names are given without that prefix. */
final class LibrarySettings {
    /** The defaults that the library shares with the operator. A test compares them with {@code application.yaml}. */
    static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry("shard", "default"),
            Map.entry("cluster-name", "drover"),
            Map.entry("resync", "10m"),
            Map.entry("leader.lease", "15s"),
            Map.entry("hooks.timeout", "10s"),
            Map.entry("webhooks.timeout", "10s"),
            Map.entry("webhooks.deletion-patience", "1m"),
            Map.entry("helm.program", "helm"),
            Map.entry("helm.concurrency", "4"),
            Map.entry("helm.max-processes", "16"),
            Map.entry("helm.memory", "512MB"),
            Map.entry("helm.history", "10"),
            Map.entry("helm.cache", "256MB"),
            Map.entry("helm.drift-poll", "5m"),
            Map.entry("addons.charts", "~/helmchartpkg"),
            Map.entry("addons.attempts", "3"),
            Map.entry("addons.retry-delay", "5s"),
            Map.entry("applications.probe-interval", "30s"),
            Map.entry("stacks.requests-per-second", "5"));

    private static final String PREFIX = "drover.";

    private final CamelContext camel;

    LibrarySettings(CamelContext camel) {
        this.camel = camel;
    }

    /** Lets placeholders such as <code>{{drover.addons.attempts}}</code> find the defaults. */
    void publishDefaults() {
        DEFAULTS.forEach((name, value) -> {
            if (given(name).isEmpty()) {
                camel.getPropertiesComponent().addInitialProperty(PREFIX + name, value);
            }
        });
    }

    /** Returns the value that the application has given, unless it is empty. */
    Optional<String> given(String name) {
        // The ? marks the placeholder as optional, so that a mistake inside its value is still an error.
        return Optional.ofNullable(camel.getCamelContextExtension()
                        .resolvePropertyPlaceholders("{{?" + PREFIX + name + "}}", /* keepUnresolvedOptional= */ false))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    String text(String name) {
        return given(name).orElse(DEFAULTS.getOrDefault(name, ""));
    }

    /** Reads a list with commas, or a YAML list, which Spring Boot presents as NAME[0], NAME[1] and so on. */
    List<String> list(String name) {
        Stream<String> indexed = Stream.iterate(0, index -> index + 1)
                .map(index -> given(name + "[" + index + "]"))
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream);
        return given(name)
                .map(text -> Stream.of(text.split(",", -1)).map(String::strip))
                .orElse(indexed)
                .toList();
    }

    int number(String name, int minimum) {
        String text = text(name);
        SettingRule.check(
                text.matches("\\d{1,9}") && Integer.parseInt(text) >= minimum, name, text, minimum + " or more");
        return Integer.parseInt(text);
    }

    /** The unit is required, because a bare number means seconds to the operator and milliseconds to Camel. */
    Duration duration(String name) {
        String text = text(name);
        SettingRule.check(
                text.matches("[1-9]\\d{0,8}(ms|s|m|h|d)"), name, text, "a duration with a unit, such as 30s or 5m");
        return TimeUtils.toDuration(text);
    }

    long bytes(String name, int minimumMegabytes) {
        String text = text(name);
        long megabytes = text.matches("\\d{1,9}(MB|GB)?")
                ? Long.parseLong(text.replaceFirst(".B$", "")) << (text.endsWith("GB") ? 10 : 0)
                : -1;
        SettingRule.check(megabytes >= minimumMegabytes, name, text, minimumMegabytes + "MB or more");
        return megabytes << 20;
    }

    List<String> namespaces() {
        List<String> namespaces = list("namespaces");
        namespaces.forEach(namespace -> SettingRule.namespace("namespaces", namespace));
        return namespaces;
    }

    String clusterName() {
        SettingRule.clusterName("cluster-name", text("cluster-name"));
        return text("cluster-name");
    }

    EgressPolicy egress() {
        return new EgressPolicy(list("egress.allow"));
    }

    /** Describes this replica for the election. Its Lease is in the client's namespace, unless a setting names one. */
    LeaderCandidate candidate(@Nullable String clientNamespace) {
        String namespace = given("namespace").orElse(requireNonNullElse(clientNamespace, "default"));
        String name = given("name").orElseGet(this::defaultName);
        Duration lease = duration("leader.lease");
        SettingRule.namespace("namespace", namespace);
        SettingRule.shortName("name", name);
        SettingRule.shortName("shard", text("shard"));
        SettingRule.check(
                lease.toSeconds() >= 2 && lease.toMillisPart() == 0,
                "leader.lease",
                text("leader.lease"),
                "whole seconds, 2 or more");
        String identity =
                given("leader.identity").orElseGet(() -> UUID.randomUUID().toString());
        return new LeaderCandidate(name, namespace, text("shard"), identity, lease);
    }

    HelmSettings helm(Optional<Path> kubeconfig) {
        String charts = text("addons.charts");
        int concurrency = number("helm.concurrency", 1);
        return new HelmSettings(
                text("helm.program"),
                kubeconfig,
                charts.startsWith("~/")
                        ? Path.of(System.getProperty("user.home"), charts.substring(2))
                        : Path.of(charts),
                concurrency,
                number("helm.max-processes", concurrency),
                number("helm.history", 2),
                bytes("helm.memory", 64),
                bytes("helm.cache", 0),
                duration("helm.drift-poll"),
                Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** There are no stack kinds, so no notification topics are set up. */
    AwsSettings aws() {
        String region = given("stacks.region")
                .or(() -> Optional.ofNullable(System.getenv("AWS_REGION")))
                .or(() -> Optional.ofNullable(System.getenv("AWS_DEFAULT_REGION")))
                .orElse("");
        SettingRule.check(
                region.matches("[a-z]+(-[a-z0-9]+)+"), "stacks.region", region, "an AWS region, or set AWS_REGION");
        String prefix = given("stacks.prefix").orElseGet(this::clusterName);
        String queue = given("stacks.queue").orElse(prefix + "-cloudformation");
        return new AwsSettings(
                region,
                prefix,
                List::of,
                queue,
                given("stacks.dead-letter-queue").orElse(queue + "-dead"),
                text("stacks.topic"),
                text("stacks.service-role"),
                number("stacks.requests-per-second", 1));
    }

    /** Returns the hosts at which the resources of a namespace may reach an etcd, besides the namespace's own Pods. */
    List<String> etcdHosts(String namespace) {
        List<String> hosts = new ArrayList<>();
        for (String entry : list("etcd.backup-endpoints")) {
            String[] parts = entry.split("=", 2);
            SettingRule.check(
                    parts.length == 2 && EgressPolicy.isEntry(parts[1]),
                    "etcd.backup-endpoints",
                    entry,
                    "NAMESPACE=HOST");
            if (parts[0].equals("*") || parts[0].equals(namespace)) {
                hosts.add(parts[1]);
            }
        }
        return hosts;
    }

    /**
     * Two applications with the same name would share a Lease, and only one of them would work. So the default is
     * neither the operator's name nor Camel's default name, which is the same in every application.
     */
    private String defaultName() {
        RouteLinks links = new RouteLinks(camel);
        Optional<String> firstKind = links.routes().stream()
                .filter(route -> links.startsFrom(route, "reconcile"))
                .map(links::from)
                .sorted()
                .findFirst();
        boolean unnamed = camel.getName().matches("camel-\\d+");
        if (unnamed && firstKind.isEmpty()) {
            throw new DroverException("Set camel.main.name or drover.name, which names the application's Lease.");
        }
        return ObjectNames.labelFrom(unnamed ? firstKind.orElseThrow() : camel.getName());
    }
}

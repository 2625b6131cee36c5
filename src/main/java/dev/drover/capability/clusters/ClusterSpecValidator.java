package dev.drover.capability.clusters;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.IpRange;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the errors in a cluster's spec without connecting to any host. Every value that passes is safe to use in a
 * shell.
 */
final class ClusterSpecValidator {
    // The Job's variable HOSTS_YAML must stay under Linux's limit of 128 KiB for one environment variable.
    private static final int MAX_HOSTS = 500;
    private static final int MAX_ERRORS = 5;
    private static final String HOST_AND_PORT =
            "([A-Za-z0-9][-.A-Za-z0-9]*|[0-9a-fA-F:]+|\\[[0-9a-fA-F:]+])(:\\d{1,5})?";

    private final List<String> errors = new ArrayList<>();

    private ClusterSpecValidator() {}

    /** Returns the first few errors of the resource's spec as one sentence; empty if the spec is valid. */
    static Optional<String> errors(KubeObject resource) {
        ClusterSpecValidator validator = new ClusterSpecValidator();
        List<String> misplaced = resource.object("spec").keySet().stream()
                .filter(field -> !List.of("cluster", "addons").contains(field))
                .sorted()
                .toList();
        if (misplaced.isEmpty()) {
            validator.checkCluster(ClusterSpec.of(resource));
            validator.errors.addAll(SshCredentials.errors(resource));
        } else {
            validator.errors.add(
                    "the fields %s are directly under spec; move them to spec.cluster, and a key to spec.cluster.authConfig"
                            .formatted(String.join(", ", misplaced)));
        }
        return validator.summary();
    }

    /**
     * Returns the errors of a spec that came with a cluster that Drover took over, and that Drover has therefore never
     * validated.
     */
    static Optional<String> errors(ClusterSpec spec) {
        ClusterSpecValidator validator = new ClusterSpecValidator();
        validator.checkCluster(spec);
        return validator.summary();
    }

    private Optional<String> summary() {
        return errors.isEmpty()
                ? Optional.empty()
                : Optional.of(errors.stream().limit(MAX_ERRORS).collect(joining("; ")));
    }

    private void checkCluster(ClusterSpec spec) {
        checkPattern(
                "clusterType", spec.clusterType(), "kubernetes|k3s|kubeedge|kind", "kubernetes, k3s, kubeedge or kind");
        checkPattern("deployMode", spec.deployMode(), "binary", "binary");
        checkPattern(
                "externalLoadBalancer",
                spec.externalLoadBalancer(),
                HOST_AND_PORT,
                "an address or a host name, with or without a port");
        checkPattern("region", spec.region(), "[A-Za-z0-9][-\\w.]*", "letters, digits, dashes, dots and underscores");
        checkPattern("kubeVersion", spec.kubeVersion(), KubeVersion.PATTERN.pattern(), "a version such as v1.34.3");
        checkPattern(
                "imagesRegistry",
                spec.imagesRegistry(),
                HOST_AND_PORT + "(/[-\\w./]*)?",
                "a registry such as registry.example.com/kubernetes");
        // Both "" and "0" mean that the default timeout applies.
        if (!spec.timeoutMins().matches("0?") && spec.timeout().isEmpty()) {
            addError("timeout_mins", spec.timeoutMins(), "a number of minutes under a week");
        }
        List<IpRange> pods = parseRanges("podCIDR", spec.podCIDR());
        if (parseRanges("serviceCIDR", spec.serviceCIDR()).stream()
                .anyMatch(range -> pods.stream().anyMatch(range::overlaps))) {
            errors.add("podCIDR and serviceCIDR overlap");
        }
        if (spec.masterList().isEmpty()) {
            errors.add("spec.cluster.masterList needs at least one host");
        }
        if (spec.hosts().size() > MAX_HOSTS) {
            errors.add("a cluster may have at most %d hosts".formatted(MAX_HOSTS));
        }
        checkNodes("masterList", spec.masterList());
        checkNodes("nodeList", spec.nodeList());
        checkNodes("etcdList", spec.etcdList());
    }

    private void checkNodes(String list, List<ClusterNode> nodes) {
        for (ClusterNode node : nodes) {
            if (IpRange.parse(node.ip()).isEmpty()) {
                addError("an ip in " + list, node.ip(), "an IP address");
            }
            checkPattern(
                    "a role in " + list,
                    node.role(),
                    "control-plane|secondary-control-plane|worker",
                    "control-plane, secondary-control-plane or worker");
        }
    }

    /** Parses a CIDR field. A dual-stack cluster has two ranges, separated by a comma. */
    private List<IpRange> parseRanges(String field, String text) {
        List<Optional<IpRange>> ranges =
                Stream.of(text.split(",", 2)).map(IpRange::parseRange).toList();
        if (!text.isEmpty() && ranges.contains(Optional.empty())) {
            addError(field, text, "a range such as 10.244.0.0/16");
        }
        return ranges.stream().flatMap(Optional::stream).toList();
    }

    private void checkPattern(String field, String value, String pattern, String expected) {
        if (!value.isEmpty() && (value.length() > ObjectNames.MAX_SUBDOMAIN || !value.matches(pattern))) {
            addError(field, value, expected);
        }
    }

    private void addError(String field, String value, String expected) {
        errors.add("%s is \"%s\", not %s"
                .formatted(field, DroverException.shorten(DroverException.oneLine(value), 60), expected));
    }
}

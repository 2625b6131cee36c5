package dev.drover.routing.scaffold;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.ObjectNames;
import io.fabric8.kubernetes.api.Pluralize;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This record describes a new kind, and gives the first files of its operator. */
public record OperatorSkeleton(String kind, String group, boolean clusterScoped) {
    public static final String EXAMPLE_ENDING = ".example.yaml";

    private static final String DEFAULT_GROUP = "example.com";

    // Kubernetes allows 63 characters, also for the name of the list kind, which is four longer.
    private static final int MAX_KIND_LENGTH = 59;

    /**
     * Reads a kind that is written {@code KIND} or {@code KIND.GROUP}.
     *
     * @throws DroverException if Kubernetes would refuse the kind or the group
     */
    public static OperatorSkeleton of(String name, Optional<String> groupOption, boolean clusterScoped) {
        String[] parts = name.split("\\.", 2);
        String kind = parts[0];
        String group = parts.length == 2 ? parts[1] : groupOption.orElse(DEFAULT_GROUP);
        if (!groupOption.orElse(group).equals(group)) {
            throw new DroverException("%s and --group name different groups. Give one.".formatted(name));
        }
        if (!kind.matches("[A-Z][A-Za-z0-9]*") || kind.length() > MAX_KIND_LENGTH) {
            throw new DroverException(
                    "\"%s\" cannot be a kind. A kind starts with a capital letter, and has at most %d letters and digits, as in Tenant or DnsZone."
                            .formatted(kind, MAX_KIND_LENGTH));
        }
        if (Set.of("True", "TRUE", "False", "FALSE", "Null", "NULL", "List").contains(kind)) {
            throw new DroverException(
                    "%s has a meaning of its own in a manifest. Choose another kind.".formatted(kind));
        }
        OperatorSkeleton skeleton = new OperatorSkeleton(kind, group, clusterScoped);
        if (!group.contains(".") || !ObjectNames.isSubdomain(skeleton.plural() + "." + group)) {
            throw new DroverException(
                    "\"%s\" cannot be an API group. A group is a domain name in lower case, such as example.com."
                            .formatted(group));
        }
        if (group.matches("(.*\\.)?(k8s|kubernetes)\\.io")) {
            throw new DroverException(
                    "The API group %s is reserved for Kubernetes. Use a domain of your own.".formatted(group));
        }
        return skeleton;
    }

    /** Returns the text of each file, by name. */
    public Map<String, String> files() {
        Map<String, String> values = Map.of(
                "KIND",
                kind,
                "GROUP",
                group,
                "SINGULAR",
                singular(),
                "PLURAL",
                plural(),
                "SCOPE",
                clusterScoped ? "Cluster" : "Namespaced",
                "RESOURCE_NAMESPACE",
                clusterScoped ? "" : ", namespace: default",
                "CHILD_NAMESPACE",
                clusterScoped ? "\"default\"" : ".metadata.namespace",
                "CHILD_NAME",
                ObjectNames.labelFrom(singular() + "-first"),
                "SCHEMA",
                ScaffoldFolder.SCHEMA_FILE);
        return Stream.of(".crd.yaml", ".camel.yaml", ".case.yaml", EXAMPLE_ENDING)
                .collect(Collectors.toMap(
                        ending -> singular() + ending, ending -> SkeletonFile.fill("operator/kind" + ending, values)));
    }

    private String singular() {
        return kind.toLowerCase(Locale.ROOT);
    }

    private String plural() {
        return Pluralize.toPlural(singular());
    }
}

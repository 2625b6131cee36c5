package dev.drover.capability.stacks;

import static java.util.stream.Collectors.joining;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.LabelSelector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record holds the spec of an AwsAccount, with which an administrator gives namespaces an AWS account.
 *
 * @param regions the regions that the namespaces may use; the first is the default
 * @param namespaceSelector null if the spec has none. As everywhere in Kubernetes, an empty selector matches all.
 * @param allowImports the names of the AWS resources that may be imported, in which a star stands for any text
 */
record AwsAccount(
        String name,
        String roleARN,
        String serviceRoleARN,
        List<String> regions,
        List<String> namespaces,
        @Nullable Map<String, Object> namespaceSelector,
        boolean allowTemplates,
        List<String> allowCapabilities,
        List<String> allowImports) {
    static final String TYPE = "awsaccounts.drover.dev";

    static AwsAccount of(KubeObject object) {
        Map<String, Object> fields = new HashMap<>(object.object("spec"));
        fields.put("name", object.name());
        try {
            return Json.convert(fields, AwsAccount.class);
        } catch (IllegalArgumentException unreadable) {
            // Every new stack lists all accounts, and must not fail because of one that admits nobody.
            return Json.convert(Map.of("name", object.name()), AwsAccount.class);
        }
    }

    /** Returns what is wrong with the spec; empty if it is valid. */
    Optional<String> validationError() {
        try {
            if (regions.isEmpty()) {
                return Optional.of("spec.regions is empty, or a field of the spec has the wrong type");
            }
            if (!serviceRoleARN.isEmpty() && !AwsTarget.isRole(serviceRoleARN)) {
                return Optional.of("spec.serviceRoleARN is not the ARN of an IAM role");
            }
            regions.forEach(this::target);
            selector();
            return Optional.empty();
        } catch (DroverException e) {
            return Optional.of(DroverException.describe(e));
        }
    }

    /** Whether the account admits a namespace, whose object is absent if it could not be read. */
    boolean admits(String namespace, Optional<KubeObject> object) {
        try {
            return namespaces.contains(namespace)
                    || selector()
                            .flatMap(selector ->
                                    object.filter(found -> selector.matches(found.object("metadata", "labels"))))
                            .isPresent();
        } catch (DroverException invalidSelector) {
            // One account's mistake must not stop the namespaces of the others. The AwsAccount itself reports it.
            return false;
        }
    }

    boolean allowsImportOf(String awsName) {
        return allowImports.stream()
                .map(pattern ->
                        Stream.of(pattern.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*")))
                .anyMatch(awsName::matches);
    }

    /** Whether a stack is in one of this account's regions and, as far as the role shows, in this account. */
    boolean mayHold(StackId stack) {
        return regions.contains(stack.region())
                && (roleARN.isEmpty() || roleARN.contains("::" + stack.account() + ":"));
    }

    AwsTarget target(String region) {
        return new AwsTarget(region, roleARN, serviceRoleARN);
    }

    private Optional<LabelSelector> selector() {
        // Ignoring a misspelt key would leave an empty selector, which admits every namespace.
        if (namespaceSelector != null
                && !Set.of("matchLabels", "matchExpressions").containsAll(namespaceSelector.keySet())) {
            throw new DroverException("spec.namespaceSelector takes only matchLabels and matchExpressions");
        }
        if (namespaceSelector != null
                && (!(namespaceSelector.getOrDefault("matchLabels", Map.of()) instanceof Map)
                        || !(namespaceSelector.getOrDefault("matchExpressions", List.of()) instanceof List))) {
            throw new DroverException(
                    "spec.namespaceSelector takes a map as matchLabels, and a list as matchExpressions");
        }
        return Optional.ofNullable(namespaceSelector).map(fields -> LabelSelector.of("spec.namespaceSelector", fields));
    }
}

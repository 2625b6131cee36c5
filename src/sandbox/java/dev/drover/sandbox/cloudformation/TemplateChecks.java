package dev.drover.sandbox.cloudformation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks a template as CloudFormation does before it touches any resource. */
final class TemplateChecks {
    private static final Pattern NEEDS_IAM = Pattern.compile(
            "AWS::IAM::(AccessKey|Group|GroupPolicy|InstanceProfile|ManagedPolicy|Policy|Role|RolePolicy|User|UserPolicy|UserToGroupAddition)");
    private static final Set<String> IAM_NAMES =
            Set.of("RoleName", "UserName", "GroupName", "ManagedPolicyName", "InstanceProfileName");

    /** This record is a finding of early validation, which only DescribeEvents reports. */
    record Finding(String resource, String type, String check, String reason) {}

    private TemplateChecks() {}

    /** Refuses the request unless it acknowledges what the template needs. A change set may run a macro without that. */
    static void requireCapabilities(ResolvedTemplate template, List<String> given, boolean changeSet) {
        List<ResolvedTemplate.Resource> iam = template.resources.values().stream()
                .filter(resource -> NEEDS_IAM.matcher(resource.type()).matches())
                .toList();
        boolean named = iam.stream()
                .anyMatch(
                        resource -> !Collections.disjoint(resource.properties().keySet(), IAM_NAMES));
        List<String> missing = new ArrayList<>();
        if (!iam.isEmpty() && !given.contains("CAPABILITY_NAMED_IAM") && (named || !given.contains("CAPABILITY_IAM"))) {
            missing.add(named ? "CAPABILITY_NAMED_IAM" : "CAPABILITY_IAM");
        }
        if (template.hasTransform() && !changeSet && !given.contains("CAPABILITY_AUTO_EXPAND")) {
            missing.add("CAPABILITY_AUTO_EXPAND");
        }
        if (!missing.isEmpty()) {
            throw new CloudFormationApiException(
                    "InsufficientCapabilitiesException", "Requires capabilities : " + missing);
        }
    }

    /** Checks the properties against their schemas, and that no name is taken, except by the resources to import. */
    static List<Finding> validate(
            FakeStack stack, ResolvedTemplate template, NamedResources named, Set<String> imported) {
        List<Finding> findings = new ArrayList<>();
        template.resources.forEach((id, resource) -> {
            resource.schema()
                    .errorsIn(resource.properties())
                    .forEach(error -> findings.add(new Finding(id, resource.type(), "PROPERTY_VALIDATION", error)));
            if (!imported.contains(id)
                    && named.holder(stack, template, id)
                            .filter(holder -> !holder.equals(stack.id))
                            .isPresent()) {
                findings.add(new Finding(
                        id,
                        resource.type(),
                        "NAME_CONFLICT_VALIDATION",
                        "Resource of type '%s' with identifier '%s' already exists."
                                .formatted(resource.type(), template.physicalName(id))));
            }
        });
        return findings;
    }

    /** Returns the logical IDs that an import names, after checking the rules that make AWS refuse the request. */
    static Set<String> imports(AwsQueryRequest request, FakeStack stack, ResolvedTemplate target, DeploymentDiff diff) {
        Set<String> ids = new HashSet<>();
        for (String member : request.members("ResourcesToImport", ".LogicalResourceId")) {
            String id = request.get(member + ".LogicalResourceId");
            ResolvedTemplate.Resource resource = target.resources.get(id);
            if (resource == null || !resource.retained()) {
                throw CloudFormationApiException.invalid(
                        "The following resources to import [%s] must have DeletionPolicy attribute specified in the template.",
                        id);
            }
            String key = resource.schema().identifier();
            if (!request.get(member + ".ResourceIdentifier.entry.1.key").equals(key)
                    || !request.get(member + ".ResourceIdentifier.entry.1.value")
                            .endsWith(target.physicalName(id))) {
                throw CloudFormationApiException.invalid(
                        "Invalid resource identifier for resource type %s. Expected [%s]", resource.type(), key);
            }
            ids.add(id);
        }
        List<String> changed = new ArrayList<>(diff.all().stream()
                .map(DeploymentDiff.Change::id)
                .filter(id -> !ids.contains(id))
                .toList());
        Map.of(
                        "Outputs",
                        !target.outputs.equals(stack.template.outputs),
                        "Tags",
                        !request.members("Tags", ".Key").isEmpty(),
                        "RoleArn",
                        !List.of("", stack.role).contains(request.get("RoleARN")))
                .forEach((part, differs) -> changed.addAll(differs ? List.of(part) : List.of()));
        if (!ids.isEmpty() && !changed.isEmpty()) {
            throw CloudFormationApiException.invalid(
                    "As part of the import operation, you cannot modify or add %s", changed);
        }
        return ids;
    }
}

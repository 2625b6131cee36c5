package dev.drover.sandbox.cloudformation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/**
 * Evaluates a template with the values of its parameters. It knows the common intrinsic functions, and runs no macro.
 */
final class ResolvedTemplate {
    private static final Object NO_VALUE = new Object();
    private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\{([\\w:.]+)}");

    record Resource(String type, Map<String, Object> properties, boolean retained) {
        ResourceSchema schema() {
            return ResourceSchema.of(type)
                    .orElseThrow(() -> CloudFormationApiException.invalid(
                            "Template format error: Unrecognized resource types: [%s]", type));
        }
    }

    final Map<String, String> parameters = new TreeMap<>();
    final Map<String, Resource> resources = new LinkedHashMap<>();
    final Map<String, String> outputs = new TreeMap<>();
    final String text;
    private final KubeObject template;
    private final String stackName;

    private final AccountRegion location;

    ResolvedTemplate(AccountRegion location, String stackName, String templateText, Map<String, String> given) {
        this.location = location;
        this.stackName = stackName;
        this.text = templateText;
        this.template = KubeObject.of(Json.object(new Yaml(new ShortForms()).load(templateText)));
        Map<String, Object> declared = template.object("Parameters");
        List<String> unknown = given.keySet().stream()
                .filter(name -> !declared.containsKey(name))
                .toList();
        if (!unknown.isEmpty()) {
            throw CloudFormationApiException.invalid("Parameters: %s do not exist in the template", unknown);
        }
        declared.forEach((name, declaration) -> parameters.put(name, parameter(name, Json.object(declaration), given)));
        activeEntries("Resources")
                .forEach((id, resource) -> resources.put(
                        id,
                        new Resource(
                                String.valueOf(resource.get("Type")),
                                Json.object(evaluate(resource.get("Properties"))),
                                String.valueOf(resource.get("DeletionPolicy")).startsWith("Retain"))));
        activeEntries("Outputs")
                .forEach((name, output) -> outputs.put(name, String.valueOf(evaluate(output.get("Value")))));
    }

    boolean hasTransform() {
        return template.containsKey("Transform");
    }

    /** Returns the parameters as DescribeStacks shows them. */
    Map<String, String> shownParameters() {
        Map<String, String> shown = new TreeMap<>(parameters);
        shown.replaceAll(
                (name, value) -> template.text("Parameters", name, "NoEcho").equals("true") ? "****" : value);
        return shown;
    }

    private static String parameter(String name, Map<String, Object> declaration, Map<String, String> given) {
        Object value = given.containsKey(name) ? given.get(name) : declaration.get("Default");
        if (value == null) {
            throw CloudFormationApiException.invalid("Parameters: [%s] must have values", name);
        }
        if (declaration.get("AllowedValues") instanceof List<?> allowed
                && allowed.stream().map(String::valueOf).noneMatch(value.toString()::equals)) {
            throw CloudFormationApiException.invalid("Parameter '%s' must be one of AllowedValues", name);
        }
        if ("Number".equals(declaration.get("Type")) && !value.toString().matches("-?\\d+(\\.\\d+)?")) {
            throw CloudFormationApiException.invalid("Parameter '%s' must be a number.", name);
        }
        return value.toString();
    }

    private Map<String, Map<String, Object>> activeEntries(String section) {
        Map<String, Map<String, Object>> present = new LinkedHashMap<>();
        template.object(section).forEach((name, entry) -> {
            Object condition = Json.object(entry).get("Condition");
            if (condition == null || isConditionTrue(condition)) {
                present.put(name, Json.object(entry));
            }
        });
        return present;
    }

    private boolean isConditionTrue(Object condition) {
        return Boolean.TRUE.equals(evaluate(template.at("Conditions", condition.toString())));
    }

    private Object evaluate(@Nullable Object node) {
        if (node instanceof List<?> items) {
            return items.stream()
                    .map(this::evaluate)
                    .filter(item -> !item.equals(NO_VALUE))
                    .toList();
        }
        if (!(node instanceof Map)) {
            return requireNonNullElse(node, NO_VALUE);
        }
        Map<String, Object> map = Json.object(node);
        String soleKey = map.size() == 1 ? map.keySet().iterator().next() : "";
        if (soleKey.equals("Ref") || soleKey.equals("Condition") || soleKey.startsWith("Fn::")) {
            return call(soleKey, requireNonNull(map.get(soleKey)));
        }
        Map<String, Object> result = new TreeMap<>();
        map.forEach((key, field) -> result.put(key, evaluate(field)));
        result.values().removeIf(NO_VALUE::equals);
        return result;
    }

    private Object call(String function, Object argument) {
        List<?> arguments = Json.array(argument);
        return switch (function) {
            case "Ref" -> ref(argument.toString());
            case "Condition" -> isConditionTrue(argument);
            case "Fn::If" -> evaluate(arguments.get(isConditionTrue(arguments.get(0)) ? 1 : 2));
            case "Fn::Equals" ->
                evaluate(arguments.get(0))
                        .toString()
                        .equals(evaluate(arguments.get(1)).toString());
            case "Fn::Not" -> evaluate(arguments.get(0)).equals(false);
            case "Fn::Or" -> Json.array(evaluate(arguments)).contains(true);
            case "Fn::And" -> !Json.array(evaluate(arguments)).contains(false);
            case "Fn::Join" ->
                Json.array(evaluate(arguments.get(1))).stream()
                        .map(String::valueOf)
                        .collect(joining(arguments.get(0).toString()));
            case "Fn::Sub" ->
                SUBSTITUTION
                        .matcher(argument.toString())
                        .replaceAll(match ->
                                Matcher.quoteReplacement((match.group(1).contains(".")
                                                ? call("Fn::GetAtt", match.group(1))
                                                : ref(match.group(1)))
                                        .toString()));
            case "Fn::GetAtt" -> {
                List<?> path = argument instanceof String dotted ? List.of(dotted.split("\\.", 2)) : arguments;
                yield attribute(path.get(0).toString(), path.get(1).toString());
            }
            default -> throw CloudFormationApiException.invalid("The fake CloudFormation does not know %s", function);
        };
    }

    private Object ref(String name) {
        String parameter = parameters.get(name);
        if (parameter != null) {
            return template.text("Parameters", name, "Type").equals("CommaDelimitedList")
                    ? List.of(parameter.split(",", -1))
                    : parameter;
        }
        return switch (name.startsWith("AWS::") ? name : template.text("Resources", name, "Type")) {
            case "AWS::NoValue" -> NO_VALUE;
            case "AWS::Region" -> location.region();
            case "AWS::AccountId" -> location.account();
            case "AWS::StackName" -> stackName;
            case "AWS::URLSuffix" -> "amazonaws.com";
            case "AWS::Partition" -> "aws";
            case "AWS::SQS::Queue" -> "https://sqs.invalid/" + physicalName(name);
            case "AWS::SNS::Topic", "AWS::SNS::Subscription" -> attribute(name, "Arn");
            default -> physicalName(name);
        };
    }

    private Object attribute(String id, String attribute) {
        if (attribute.endsWith(".Port")) {
            Object port = property(id, "Port");
            return port.equals(NO_VALUE) ? (attribute.startsWith("Redis") ? "6379" : "11211") : port;
        }
        if (attribute.equals("Arn")) {
            // Take the service from the type: AWS::SNS::Topic becomes sns.
            String service = template.text("Resources", id, "Type")
                    .replaceAll("AWS::|::.*", "")
                    .toLowerCase(Locale.ROOT);
            return location.arn(service, physicalName(id));
        }
        return attribute.endsWith("Name") ? physicalName(id) : physicalName(id) + ".aws.invalid";
    }

    String physicalName(String id) {
        return customName(id).orElse(stackName + "-" + id);
    }

    Optional<String> customName(String id) {
        return Stream.of("ClusterName", "BucketName", "TableName", "RepositoryName", "QueueName", "TopicName")
                .map(key -> property(id, key))
                .filter(name -> !name.equals(NO_VALUE))
                .map(String::valueOf)
                .findFirst();
    }

    private Object property(String id, String name) {
        return evaluate(template.at("Resources", id, "Properties", name));
    }
}

package dev.drover.component.cloudformation.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.Amendable;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.SecretRedactor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record describes a stack or a change set to create. Routes may write it as a map, in which an omitted text is
 * "".
 */
public record StackRequest(
        @DataField("The name of the stack to create, or the ID of the stack to change. It is required.")
        String stack,

        @DataField("For a change set, its name, which is required. For a new stack, the client token.")
        String token,

        @DataField(
                "The text of the template. With neither this nor templateUrl, a change set keeps the stack's template.")
        String templateBody,

        @DataField("The URL of a template in S3, which is used in place of templateBody.")
        String templateUrl,

        @DataField("The values of the template's parameters, by name.")
        Map<String, String> parameters,

        @DataField("The names of the parameters that keep their previous values.")
        Set<String> previous,

        @DataField("The complete set of the stack's tags. If it is empty, the stack keeps its current tags.")
        Map<String, String> tags,

        @DataField("The capabilities to acknowledge, such as CAPABILITY_IAM.")
        List<String> capabilities,

        @DataField("The names of the parameters whose values are masked in messages and plans.")
        List<String> secretParameters,

        @DataField("The existing AWS resources that a change set imports. Such a change set may change nothing else.")
        List<ResourceImport> imports)
        implements Amendable {

    /** This record names an existing AWS resource that becomes a resource of the template. */
    public record ResourceImport(
            @DataField("The resource's logical ID in the template.")
            String resource,

            @DataField("CloudFormation's type of the resource.")
            String type,

            @DataField("The properties that identify the resource, such as TableName.")
            Map<String, String> identifier) {}

    /** Creates a request without capabilities, secrets or imports. */
    public StackRequest(
            String stack,
            String token,
            String templateBody,
            String templateUrl,
            Map<String, String> parameters,
            Set<String> previous,
            Map<String, String> tags) {
        this(stack, token, templateBody, templateUrl, parameters, previous, tags, List.of(), List.of(), List.of());
    }

    public StackRequest {
        if (stack.isEmpty()) {
            throw new DroverException("A request needs the field stack.");
        }
        parameters = toStringMap(parameters);
        previous = requireNonNullElse(previous, Set.of());
        tags = toStringMap(tags);
    }

    /** Returns the request for a change set that keeps the stack's current template. */
    public static StackRequest keepingTemplate(
            String stackId,
            String changeSet,
            Map<String, String> parameters,
            Set<String> previous,
            Map<String, String> tags) {
        return new StackRequest(stackId, changeSet, "", "", parameters, previous, tags);
    }

    public boolean keepsTemplate() {
        return templateBody.isEmpty() && templateUrl.isEmpty();
    }

    /**
     * Returns the parts that a hook, which is a custom route that runs before the request is sent, may change. The tags
     * of a change set are not among them: a change set may list no tags, and one added tag would then replace all the
     * tags that the stack has.
     */
    @Override
    public Map<String, Object> amendableParts() {
        return StackId.parse(stack).isPresent()
                ? Map.of("parameters", parameters)
                : Map.of("parameters", parameters, "tags", tags);
    }

    /**
     * Applies a hook's changes. A hook cannot override Drover's tags, which record who owns the stack. Nor can it
     * override a parameter in {@link #previous}, such as an unset parameter of a stack that another tool created.
     */
    @Override
    public StackRequest withParts(Map<String, Object> parts) {
        Map<String, String> amendedParameters = toStringMap(parts.get("parameters"));
        amendedParameters.keySet().removeAll(previous);
        Map<String, String> amendedTags = toStringMap(parts.get("tags"));
        amendedTags.putAll(tags);
        return new StackRequest(
                stack,
                token,
                templateBody,
                templateUrl,
                amendedParameters,
                previous,
                amendedTags,
                capabilities,
                secretParameters,
                imports);
    }

    public StackRequest withToken(String other) {
        return new StackRequest(
                stack,
                other,
                templateBody,
                templateUrl,
                parameters,
                previous,
                tags,
                capabilities,
                secretParameters,
                imports);
    }

    public StackRequest withCapabilities(List<String> acknowledged) {
        return new StackRequest(
                stack,
                token,
                templateBody,
                templateUrl,
                parameters,
                previous,
                tags,
                acknowledged,
                secretParameters,
                imports);
    }

    public StackRequest withSecretParameters(List<String> names) {
        return new StackRequest(
                stack, token, templateBody, templateUrl, parameters, previous, tags, capabilities, names, imports);
    }

    public StackRequest withImport(ResourceImport existing) {
        return new StackRequest(
                stack,
                token,
                templateBody,
                templateUrl,
                parameters,
                previous,
                tags,
                capabilities,
                secretParameters,
                List.of(existing));
    }

    /** Returns a redactor for the values of the secret parameters, which AWS may quote in an error. */
    public SecretRedactor secrets() {
        return SecretRedactor.NONE.and(
                secretParameters.stream().map(parameters::get).filter(Objects::nonNull));
    }

    private static Map<String, String> toStringMap(@Nullable Object fields) {
        Map<String, String> texts = new TreeMap<>();
        Json.object(fields).forEach((name, value) -> {
            if (value == null || value instanceof Map || value instanceof List) {
                throw new DroverException("The parameter or tag %s takes one value.".formatted(name));
            }
            texts.put(name, value.toString());
        });
        return texts;
    }

    /** Summarises the request by the parameters that come from the spec, and by a short digest of the template. */
    public String summary() {
        Stream<String> given = parameters.entrySet().stream()
                .filter(parameter -> !tags.containsKey(parameter.getKey()))
                .map(parameter -> parameter.getKey() + "="
                        + (SecretRedactor.sensitive(parameter.getKey()) || secretParameters.contains(parameter.getKey())
                                ? "***"
                                : parameter.getValue()));
        String template = keepsTemplate() ? "unchanged" : Digest.shortHex(6, templateBody, templateUrl);
        Stream<String> imported = imports.stream()
                .map(existing ->
                        "import " + String.join(" ", existing.identifier().values()));
        return Stream.of(imported, given, Stream.of("template " + template))
                .flatMap(parts -> parts)
                .collect(joining(", "));
    }

    @Override
    public String toString() {
        return stack;
    }
}

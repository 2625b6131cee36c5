package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the parameters of a kind such as SQSQueue, by the rules of its {@code KIND.kind.yaml}. */
final class MappedParameters {
    private MappedParameters() {}

    /** Returns the resources whose outputs become parameters. */
    static Stream<ObjectRef> references(KubeObject resource, List<KubeObject> siblings, StackKind kind) {
        return kind.mapping().parameters().stream()
                .filter(rule -> rule.appliesTo(resource))
                .flatMap(rule -> rule.group(resource, siblings).flatMap(member -> rule.reference(member).stream()));
    }

    static StackInputs.Parameters of(
            KubeObject resource,
            List<KubeObject> siblings,
            FoundObjects found,
            StackKind kind,
            StackTemplate template) {
        Map<String, String> given = new TreeMap<>();
        Map<String, String> fallbacks = new TreeMap<>();
        for (ParameterRule rule : kind.rules(resource)) {
            String fieldValue = validatedValue(rule, resource);
            String name = rule.nameIn(template).orElse("");
            if (name.isEmpty()) {
                // A custom template may omit the parameter for the resource's name, a list that is gathered from
                // several resources, or an unset field.
                if (!ParameterRule.isBlank(fieldValue)
                        && rule.from().startsWith("spec.")
                        && rule.gatherBy().isEmpty()) {
                    throw new DroverException(
                            "%s is set, but the template has no parameter %s".formatted(rule.from(), rule.name()));
                }
            } else if (rule.ofOthers()) {
                given.put(name, rule.digestOfOthers(resource, siblings));
            } else if (fieldValue.isEmpty()) {
                if (!rule.fallback().isEmpty()) {
                    fallbacks.put(name, rule.fallback());
                }
            } else if (rule.lookUp() == null) {
                requireNonNull(template.declared().get(name)).check(rule.from(), fieldValue);
                given.put(name, fieldValue);
            } else if (rule.referencedOutput(resource, found).isEmpty()
                    || rule.group(resource, siblings).anyMatch(member -> rule.refersToUnreconciled(member, found))) {
                throw new StackInputs.InputMissing("the output %s of %s \"%s\""
                        .formatted(rule.lookUp().output(), rule.lookUp().type(), fieldValue));
            } else {
                given.put(
                        name,
                        rule.group(resource, siblings)
                                .map(member -> rule.referencedOutput(member, found))
                                .filter(value -> !value.isEmpty())
                                .distinct()
                                .sorted()
                                .collect(joining(",")));
            }
        }
        return new StackInputs.Parameters(given, fallbacks, /* secretVersions= */ Map.of());
    }

    private static String validatedValue(ParameterRule rule, KubeObject resource) {
        String fieldValue = rule.valueIn(resource);
        if (fieldValue.isEmpty() && rule.required()) {
            throw new DroverException(rule.from() + " is not set");
        }
        if (!fieldValue.isEmpty() && !rule.pattern().isEmpty() && !fieldValue.matches(rule.pattern())) {
            throw new DroverException(
                    "%s is \"%s\", where AWS takes %s".formatted(rule.from(), fieldValue, rule.rule()));
        }
        return fieldValue;
    }
}

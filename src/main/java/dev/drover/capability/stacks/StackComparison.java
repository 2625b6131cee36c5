package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Compares a spec with the parameters and the template of an existing stack, for which the stored state cannot show
 * what was applied. Either another tool created the stack (it is "inherited"), or the resource was created again and
 * found its old stack. Such a stack keeps its template for as long as that template supports the edits, so that an
 * update changes only what was edited.
 */
final class StackComparison {

    private final ObservedStack observed;
    private final StackInputs.Resolved inputs;
    private final StackTemplate deployed;
    private final List<ParameterRule> rules;
    private final List<ParameterRule> editedRules;

    private StackComparison(ObservedStack observed, StackInputs.Resolved inputs, StackTemplate deployed) {
        this.observed = observed;
        this.inputs = inputs;
        this.deployed = deployed;
        this.rules = observed.desired.kind.rules(observed.desired.resource).stream()
                .filter(rule -> !rule.from().equals("metadata.name"))
                .toList();
        this.editedRules = rules.stream().filter(this::isEdited).toList();
    }

    /** Returns the comparison; empty if the stored state is enough, or the stack's template has not been read. */
    static Optional<StackComparison> of(ObservedStack observed, StackInputs.Resolved inputs) {
        if (!observed.needsComparison()) {
            return Optional.empty();
        }
        return observed.deployedTemplate.map(template -> new StackComparison(observed, inputs, template));
    }

    /** Whether the stack already matches the spec, so that it needs no update. */
    boolean matches() {
        return editedRules.isEmpty()
                && StackTags.areApplied(observed, inputs)
                && (inputs.template().sameText(deployed) || keepsTemplate());
    }

    boolean keepsTemplate() {
        return hasOtherTemplate() && !replacesTemplate();
    }

    /** Whether the built-in template must replace the stack's template, which may change more than was edited. */
    boolean replacesTemplate() {
        // A template without the parameter ResourceName was not written for this kind, and may lack the kind's outputs.
        boolean unrelated = inputs.template().parameters().contains("ResourceName")
                && !deployed.parameters().contains("ResourceName");
        return hasOtherTemplate()
                && (unrelated
                        || inputs.extendedTemplate()
                        || hasDroppedList()
                        || editedRules.stream()
                                .anyMatch(rule -> rule.needsBuiltInTemplate()
                                        || rule.nameIn(deployed).isEmpty()));
    }

    /** Returns the spec's values, under the parameter names of the stack's current template. */
    Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>();
        rules.forEach(rule -> rule.nameIn(deployed)
                .ifPresent(name -> desiredValue(rule).ifPresent(value -> parameters.put(name, value))));
        return parameters;
    }

    /**
     * Returns the parameters that tell the kind's template to keep setting properties that the stack's current template
     * sets. See {@code carryOver} in {@link StackKind.Mapping}.
     */
    Map<String, String> carryOverParameters() {
        Map<String, String> carried =
                new TreeMap<>(requireNonNullElse(observed.desired.kind.mapping().carryOver(), Map.of()));
        carried.keySet().retainAll(inputs.template().parameters());
        carried.keySet().removeAll(deployed.parameters());
        carried.replaceAll((parameter, property) -> Boolean.toString(deployed.sets(property)));
        return carried;
    }

    /**
     * Whether the stack's template has a list from an earlier spec, such as lifecycle rules, which this spec lacks. In
     * the template of another tool, such a list is no trace of a spec, and stays.
     */
    private boolean hasDroppedList() {
        return !observed.memory.inherited()
                && observed.desired.kind.mapping().properties().stream()
                        .map(PropertyRule::to)
                        .anyMatch(property ->
                                deployed.sets(property) && !inputs.template().sets(property));
    }

    private boolean hasOtherTemplate() {
        return !inputs.customTemplate() && !observed.memory.originOrUnknown().templateKnown();
    }

    private boolean isEdited(ParameterRule rule) {
        Optional<String> desiredValue = desiredValue(rule);
        Optional<String> deployedValue = rule.nameIn(deployed)
                .map(observed.stack().parameters()::get)
                .map(value -> rule.list() ? value.replaceAll("\\s", "") : value);
        if (desiredValue.isEmpty()) {
            return false;
        }
        // When Kubernetes resources are restored from a backup, those that contribute to one list parameter come back
        // one at a time. So an item that only the stack has is no edit, but an item that the stack lacks is.
        if (!rule.gatherBy().isEmpty() && observed.memory.originOrUnknown().foundAgain()) {
            return !rule.ofOthers()
                    && deployedValue
                            .filter(list -> !items(list).containsAll(items(desiredValue.get())))
                            .isPresent();
        }
        return deployedValue.isEmpty()
                ? !ParameterRule.isBlank(desiredValue.get())
                : !deployedValue.equals(desiredValue);
    }

    /** Returns the value that the rule's parameter should have; empty if the stack may keep its current value. */
    private Optional<String> desiredValue(ParameterRule rule) {
        Optional<String> given = rule.nameIn(inputs.template()).map(inputs.specParameters()::get);
        return given.isPresent() || observed.memory.inherited()
                ? given
                : rule.nameIn(deployed)
                        .map(name -> KeptParameters.formerDefault(rule, observed, inputs)
                                .orElse(rule.fallback().isEmpty() ? deployed.defaultOf(name) : rule.fallback()));
    }

    private static List<String> items(String list) {
        return List.of(list.split(",", -1));
    }
}

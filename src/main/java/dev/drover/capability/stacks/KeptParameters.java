package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the parameters whose values depend on the stack's past, so that an edit changes only what was edited. */
final class KeptParameters {
    /** A stack without this tag was created before the defaults of its kind changed. */
    private static final String CURRENT_DEFAULTS_TAG = "drover.dev/defaults";

    private KeptParameters() {}

    static Map<String, String> tagsOfNewStack(StackKind kind) {
        return kind.mapping().parameters().stream()
                        .anyMatch(rule -> !rule.formerDefault().isEmpty())
                ? Map.of(CURRENT_DEFAULTS_TAG, "2")
                : Map.of();
    }

    /** Returns the value that an unset field has for this stack, if that is not the built-in template's default. */
    static Optional<String> formerDefault(ParameterRule rule, ObservedStack observed, StackInputs.Resolved inputs) {
        boolean applies = !rule.formerDefault().isEmpty()
                && !inputs.customTemplate()
                && !observed.stack().tags().containsKey(CURRENT_DEFAULTS_TAG)
                // A file among the custom routes may have replaced the kind's template, with a default of its own.
                && rule.formerDefault()
                        .equals(observed.stack().parameters().getOrDefault(rule.name(), rule.formerDefault()));
        return applies ? Optional.of(rule.formerDefault()) : Optional.empty();
    }

    /** Returns the former defaults and the latches of {@link StackKind.Mapping} for an update. */
    static Map<String, String> of(ObservedStack observed, StackInputs.Resolved inputs) {
        Map<String, String> kept = new TreeMap<>();
        observed.desired
                .kind
                .rules(observed.desired.resource)
                .forEach(
                        rule -> formerDefault(rule, observed, inputs).ifPresent(value -> kept.put(rule.name(), value)));
        Map<String, String> deployed = observed.stack().parameters();
        requireNonNullElse(observed.desired.kind.mapping().latches(), Map.<String, String>of())
                .forEach((latch, trigger) -> {
                    if ("true".equals(deployed.get(latch)) || "true".equals(deployed.get(trigger))) {
                        kept.put(latch, "true");
                    }
                });
        kept.keySet().retainAll(inputs.template().parameters());
        return kept;
    }
}

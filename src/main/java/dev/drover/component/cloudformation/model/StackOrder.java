package dev.drover.component.cloudformation.model;

import static java.util.stream.Collectors.joining;

import dev.drover.component.model.Digest;
import dev.drover.component.model.Secrets;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A stack to create, or a change set to make.
 *
 * @param stack a name to create, or the id of the stack to change
 * @param token the create's client token, or the change set's name
 * @param templateUrl used in place of the body, if not empty
 * @param previous the parameters that keep the values they have
 */
public record StackOrder(
        String stack,
        String token,
        String templateBody,
        String templateUrl,
        Map<String, String> parameters,
        Set<String> previous,
        Map<String, String> tags) {

    /** The parameters that come from the spec, and a few digits that tell one template from another. */
    public String summary() {
        Stream<String> given = new TreeMap<>(parameters)
                .entrySet().stream()
                        .filter(parameter -> !tags.containsKey(parameter.getKey()))
                        .map(parameter -> parameter.getKey() + "="
                                + (Secrets.sensitive(parameter.getKey()) ? "***" : parameter.getValue()));
        return Stream.concat(given, Stream.of("template " + Digest.brief(6, templateBody, templateUrl)))
                .collect(joining(", "));
    }

    @Override
    public String toString() {
        return stack;
    }
}

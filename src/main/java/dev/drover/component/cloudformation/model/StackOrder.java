package dev.drover.component.cloudformation.model;

import java.util.Map;
import java.util.Set;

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

    @Override
    public String toString() {
        return stack;
    }
}

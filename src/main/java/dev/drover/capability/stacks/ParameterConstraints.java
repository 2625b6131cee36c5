package dev.drover.capability.stacks;

import dev.drover.component.model.DroverException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * This record holds the values that a template's parameter accepts. CloudFormation checks them too, but its error does
 * not name the field of the resource.
 *
 * @param allowed the parameter's AllowedValues; empty if any value is accepted
 * @param min the parameter's MinValue, or "" if it has none
 * @param max the parameter's MaxValue, or "" if it has none
 * @param defaultValue the parameter's Default, or "" if it has none
 * @param required whether the parameter has no Default
 * @param noEcho whether CloudFormation hides the parameter's value
 */
record ParameterConstraints(
        List<String> allowed, String min, String max, String defaultValue, boolean required, boolean noEcho) {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?");

    /** Throws a {@link DroverException} that names the field, unless the value meets these constraints. */
    void check(String field, String value) {
        if (!allowed.isEmpty() && allowed.stream().noneMatch(each -> isSameValue(each, value))) {
            throw violation(
                    field,
                    value,
                    "one of " + allowed.stream().filter(each -> !each.isEmpty()).collect(Collectors.joining(", ")));
        } else if (isLessThan(value, min)) {
            throw violation(field, value, "at least " + min);
        } else if (isLessThan(max, value)) {
            throw violation(field, value, "at most " + max);
        }
    }

    /** Whether both texts are numbers, and the first is smaller than the second. */
    private static boolean isLessThan(String first, String second) {
        return NUMBER.matcher(first).matches()
                && NUMBER.matcher(second).matches()
                && new BigDecimal(first).compareTo(new BigDecimal(second)) < 0;
    }

    /** CloudFormation compares exactly. But it reads True and False in a template as booleans, which are in lower case. */
    private static boolean isSameValue(String allowed, String value) {
        return allowed.equals(value) || (value.matches("true|false") && allowed.equalsIgnoreCase(value));
    }

    private DroverException violation(String field, String value, String expected) {
        return new DroverException(
                "%s is \"%s\", where the template takes %s".formatted(field, noEcho ? "***" : value, expected));
    }

    /** Whether a number above zero becomes smaller, or gives way to a default that is no number and so may be smaller. */
    static boolean isLowered(String before, String after) {
        return isLessThan(isNumber(after) ? after : "0", before);
    }

    static boolean isNumber(String value) {
        return NUMBER.matcher(value).matches();
    }
}

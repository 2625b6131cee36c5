package dev.drover.routing.check;

import dev.drover.routing.source.YamlNode;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the expression that a step such as {@code setBody} or {@code filter} has, in whichever language it is. */
final class StepExpressions {
    // A condition such as ${body[kind]} == 'Tenant' or ${body.kind} in 'A,B'. Group 1 lists the kinds.
    private static final Pattern KIND_CONDITION =
            Pattern.compile("\\s*\\$\\{body(?:\\[kind]|\\.kind)}\\s+(?:==|in)\\s+['\"]([\\w,]+)['\"]\\s*");

    private final CheckScope checked;
    private final NameCheck names;

    StepExpressions(CheckScope checked, NameCheck names) {
        this.checked = checked;
        this.names = names;
    }

    /** Checks the expression of a step, and returns the type of its value. */
    InferredType checkValue(YamlNode step, VariableScope scope) {
        return check(step, /* split= */ false, scope);
    }

    /** Checks the expression of a split, and returns the type of its items. */
    InferredType checkItems(YamlNode step, VariableScope scope) {
        return check(step, /* split= */ true, scope);
    }

    /** Returns whether a {@code filter} or a {@code when} asks for other kinds than the one that is being reconciled. */
    boolean rulesOut(YamlNode step, VariableScope scope) {
        if (!checked.covers(step.location())
                || !step.key().matches("filter|when")
                || !scope.body().equals(scope.origin().resource())) {
            return false;
        }
        String condition = step.get("expression")
                .orElse(step)
                .get("simple")
                .map(StepExpressions::textOf)
                .orElse("");
        return !condition.contains("||")
                && Stream.of(condition.split("&&", -1))
                        .map(KIND_CONDITION::matcher)
                        .filter(Matcher::matches)
                        .map(match -> List.of(match.group(1).split(",", -1)))
                        .anyMatch(kinds -> scope.origin()
                                .reconciledType()
                                .flatMap(checked.schemas()::crd)
                                .filter(crd -> !kinds.contains(crd.kind()))
                                .isPresent());
    }

    private InferredType check(YamlNode step, boolean split, VariableScope scope) {
        InferredType type = InferredType.ANY;
        UnaryOperator<InferredType> result = value -> split ? value.itemType() : value;
        for (YamlNode field : step.fields()) {
            switch (field.key()) {
                case "expression" -> type = check(field, split, scope);
                case "simple" ->
                    type = result.apply(converted(field, names.checkSimple(textOf(field), field.location(), scope)));
                case "jq" -> type = checkJq(field, split, scope);
                case "method" ->
                    type = result.apply(
                            names.checkCall(field.text("ref"), field.text("method"), field.location(), scope));
                case "variable" -> type = result.apply(names.checkVariable(textOf(field), field.location(), scope));
                default -> {}
            }
        }
        return type;
    }

    private InferredType checkJq(YamlNode jq, boolean split, VariableScope scope) {
        if (!checked.covers(jq.location())) {
            return InferredType.ANY;
        }
        // The option source names a variable, unless it has a prefix such as header:.
        String source = jq.text("source").replaceFirst("^variable:", "");
        InferredType input = scope.body();
        if (!source.isEmpty()) {
            input = source.matches("[-\\w]+") ? names.checkVariable(source, jq.location(), scope) : InferredType.ANY;
        }
        return converted(jq, names.checkJq(textOf(jq).strip(), input, split, jq.location(), scope));
    }

    private static InferredType converted(YamlNode expression, InferredType type) {
        return expression.get("resultType").isPresent() ? type.converted() : type;
    }

    private static String textOf(YamlNode expression) {
        return expression.isScalar() ? expression.text() : expression.text("expression");
    }
}

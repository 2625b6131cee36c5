package dev.drover.routing.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.SpellingSuggestions;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks the variables, accessors, bean methods and states (the enum constants that routes branch on) that are
 * referenced in a route's expressions. {@link VariableFlow} calls it once for each path that reaches a step. A route
 * may read a variable that only some of those paths set, so a name is an error only if it is wrong on every path.
 */
final class NameCheck {

    // A function of the Simple language, ${...}, with no other function inside.
    private static final Pattern FUNCTION = Pattern.compile("\\$\\{([^{}]*)}");
    // variable.NAME, variable:NAME or variable[NAME]. Group 2 is the name, and group 3 is the path after the name.
    private static final Pattern VARIABLE = Pattern.compile("variables?(?:[.:]|(\\[))([-\\w]+)(?:])?(?![-\\w:])(.*)");
    // The word body. Group 1 is the path after it.
    private static final Pattern BODY = Pattern.compile("(?:in\\.)?body((?:[.\\[?].*)?)");
    // bean:REF.METHOD, bean:REF?method=METHOD or bean:REF::METHOD. The groups are the bean, the method and the rest.
    private static final Pattern BEAN = Pattern.compile("bean:([-\\w]+)(?:\\.|\\?method=|::)(\\w+)(.*)");
    // Simple's function jq(...) on the body. Group 1 is the jq expression.
    private static final Pattern JQ = Pattern.compile("jq\\((?!(?:header|variable|property|exchangeProperty):)(.*)\\)");
    // variable.observed.state in any spelling. It is checked as variable.state, which holds the same value and whose
    // possible state names are known.
    private static final Pattern OBSERVED_STATE =
            Pattern.compile("^variables?[.:\\[]observed]?\\??(?:\\.state\\b|\\[state])");
    // A comparison such as ${...} == 'text'. The groups are the function, the operator, and the text in single or in
    // double quotes.
    private static final Pattern COMPARISON =
            Pattern.compile("\\$\\{([^{}]*)}\\s+(==|!=|!?in)\\s+(?:'([^']*)'|\"([^\"]*)\")");
    // A method name (group 1), with or without arguments in parentheses (group 2).
    private static final Pattern CALL = Pattern.compile("(?s)\\s*(\\w+)\\s*(?:\\((.*)\\))?\\s*");

    private final Map<String, Object> beans;
    private final NameUses uses;
    private final FieldCheck fields;
    private final PathCheck paths;

    NameCheck(Map<String, Object> beans, CheckScope checked, NameUses uses) {
        this.beans = beans;
        this.uses = uses;
        this.fields = new FieldCheck(checked, uses);
        this.paths = new PathCheck(fields, uses);
    }

    /** Checks a Simple expression, and returns the type of its value. */
    InferredType checkSimple(String text, SourceLocation location, VariableScope scope) {
        Matcher wholeText = FUNCTION.matcher(text.strip());
        if (wholeText.matches()) {
            return checkFunction(wholeText.group(1), location, scope);
        }
        FUNCTION.matcher(text).results().forEach(function -> checkFunction(function.group(1), location, scope));
        COMPARISON.matcher(text).results().forEach(comparison -> {
            InferredType type = checkFunction(comparison.group(1), location, scope);
            String literal = requireNonNullElse(comparison.group(3), comparison.group(4));
            Stream.of(comparison.group(2).endsWith("in") ? literal.split(",", -1) : new String[] {literal})
                    .filter(compared -> !compared.isEmpty() && !compared.contains("{"))
                    .forEach(compared -> checkComparison(comparison.group(1), type, compared, location, scope));
        });
        return hasTextAroundFunctions(text) ? InferredType.of(SplicedText.of(text, location)) : InferredType.ANY;
    }

    /** Checks a jq expression, and returns the type of its value, or for a split the type of the items. */
    InferredType checkJq(String text, InferredType input, boolean split, SourceLocation location, VariableScope scope) {
        return new JqCheck(fields, uses, name -> checkVariable(name, location, scope), text, location, scope)
                .check(input, split);
    }

    private static boolean hasTextAroundFunctions(String text) {
        // Functions may be nested, so they are taken away from the inside out. Each leaves a NUL character behind.
        String rest = text.strip();
        for (String before = ""; !rest.equals(before); ) {
            before = rest;
            rest = FUNCTION.matcher(rest).replaceAll("\0");
        }
        return rest.contains("\0") && rest.length() > 1;
    }

    private void checkComparison(
            String function, InferredType type, String compared, SourceLocation location, VariableScope scope) {
        NameUses.Use use = new NameUses.Use(location, function + " " + compared);
        Set<String> states = type.stateNames();
        if (!type.types().isEmpty()) {
            uses.record(
                    use,
                    states.isEmpty() || states.contains(compared.strip()),
                    () -> location.error(
                            "%s is never '%s'. %s", function, compared, SpellingSuggestions.hint(compared, states)));
        }
        type.fields().forEach(field -> fields.checkText(field, compared.strip(), use, scope));
    }

    /** Checks a bean call such as {@code plan(${body})}, and returns the type of its result. */
    InferredType checkCall(String ref, String call, SourceLocation location, VariableScope scope) {
        checkSimple(call, location, scope);
        Matcher parts = CALL.matcher(call);
        if (ref.contains("{") || ref.contains(":") || ref.isEmpty()) {
            return InferredType.ANY;
        }
        if (parts.matches()) {
            return checkMethod(ref, parts.group(1), Optional.ofNullable(parts.group(2)), location);
        }
        var unused = checkBean(ref, location);
        return InferredType.ANY;
    }

    InferredType checkVariable(String name, SourceLocation location, VariableScope scope) {
        Optional<InferredType> type = scope.variable(name);
        recordResult(
                location,
                name,
                // A name such as global:x is kept outside the exchange, so any route may have set it.
                type.isPresent() || name.contains(":"),
                () -> location.error(
                        "No step before this sets the variable %s. %s",
                        name, SpellingSuggestions.hint(name, scope.variables().keySet())));
        return type.orElse(name.contains(":") ? InferredType.ANY : InferredType.NONE);
    }

    private InferredType checkFunction(String function, SourceLocation location, VariableScope scope) {
        Matcher variable = VARIABLE.matcher(OBSERVED_STATE.matcher(function).replaceFirst("variable.state"));
        // variables.size and variables.length are Simple's own functions, and name no variable.
        if (variable.matches() && !function.startsWith("variables.size") && !function.startsWith("variables.length")) {
            String root = "variable." + variable.group(2);
            // Simple would take everything up to the last bracket as the variable's name, and yield null.
            if (variable.group(1) != null && variable.group(3).matches("\\[.*]")) {
                recordResult(
                        location,
                        function,
                        /* valid= */ false,
                        () -> location.error(
                                "Simple takes ${%s} for one variable's name. Write ${%s%s}.",
                                function, root, variable.group(3)));
            }
            return paths.check(
                    checkVariable(variable.group(2), location, scope), root, variable.group(3), location, scope);
        }
        Matcher body = BODY.matcher(function);
        if (body.matches()) {
            return paths.check(scope.body(), "body", body.group(1), location, scope);
        }
        Matcher jq = JQ.matcher(function);
        if (jq.matches()) {
            return checkJq(jq.group(1), scope.body(), /* split= */ false, location, scope)
                    .converted();
        }
        Matcher bean = BEAN.matcher(function);
        if (bean.matches()) {
            InferredType result = checkMethod(bean.group(1), bean.group(2), Optional.empty(), location);
            return bean.group(3).isEmpty() ? result : InferredType.ANY;
        }
        return InferredType.ANY;
    }

    private Optional<InferredType> checkBean(String ref, SourceLocation location) {
        Optional<InferredType> bean =
                Optional.ofNullable(beans.get(ref)).map(found -> InferredType.of(found.getClass()));
        recordResult(
                location,
                ref,
                bean.isPresent(),
                () -> location.error("There is no bean %s. %s", ref, SpellingSuggestions.hint(ref, beans.keySet())));
        return bean;
    }

    private InferredType checkMethod(String ref, String name, Optional<String> arguments, SourceLocation location) {
        Optional<InferredType> bean = checkBean(ref, location);
        if (bean.isEmpty()) {
            return InferredType.ANY;
        }
        // A declared bean is known only by its class. Its methods may be overloaded, so only the name is checked.
        if (beans.get(ref) instanceof Class<?> declared) {
            Optional<Diagnostic> error =
                    declared == Object.class ? Optional.empty() : BeanCheck.checkMethod(ref, declared, name, location);
            recordResult(location, ref + "." + name, error.isEmpty(), error::orElseThrow);
            return InferredType.ANY;
        }
        List<Method> methods = bean.get()
                .methods()
                .filter(method -> method.getDeclaringClass() != Object.class)
                .toList();
        Optional<Method> method = methods.stream()
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst();
        recordResult(
                location,
                ref + "." + name,
                method.isPresent(),
                () -> location.error(
                        "The bean %s has no method %s. %s",
                        ref,
                        name,
                        SpellingSuggestions.hint(
                                name, methods.stream().map(Method::getName).toList())));
        method.ifPresent(found -> arguments
                .map(NameCheck::countArguments)
                .ifPresent(given -> recordResult(
                        location,
                        ref + "." + name + "()",
                        given == found.getParameterCount(),
                        () -> location.error(
                                "%s.%s takes %d arguments, not %d: %s.",
                                ref,
                                name,
                                found.getParameterCount(),
                                given,
                                Stream.of(found.getParameters())
                                        .map(parameter -> parameter.getName())
                                        .collect(joining(", "))))));
        return method.map(InferredType::of).orElse(InferredType.ANY);
    }

    private static int countArguments(String arguments) {
        // Expressions and quoted texts are replaced by x, so that the commas inside them are not counted.
        return arguments.isBlank()
                ? 0
                : arguments.replaceAll("\\$\\{[^}]*}|'[^']*'|\"[^\"]*\"", "x").split(",", -1).length;
    }

    /** Records whether a name is valid on one path. A name that is valid on any path is not reported. */
    private void recordResult(SourceLocation location, String name, boolean valid, Supplier<Diagnostic> error) {
        uses.record(new NameUses.Use(location, name), valid, error);
    }
}

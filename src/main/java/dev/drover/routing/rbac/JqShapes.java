package dev.drover.routing.rbac;

import static dev.drover.routing.rbac.CommonShapes.NOTHING;
import static dev.drover.routing.rbac.CommonShapes.UNKNOWN;

import dev.drover.routing.rbac.Shape.Fields;
import dev.drover.routing.rbac.Shape.Items;
import dev.drover.routing.rbac.Shape.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out the {@link Shape} of what a jq expression yields. It is a recursive descent parser that evaluates as it
 * reads, and takes every branch. Whatever it does not understand yields {@link Shape.Unknown}.
 */
final class JqShapes {
    private static final Set<String> KEEP_INPUT = Set.of(
            "select",
            "values",
            "sort",
            "sort_by",
            "unique",
            "unique_by",
            "reverse",
            "del",
            "objects",
            "arrays",
            "strings",
            "tojson",
            "debug");
    private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", ">", "<=", ">=", "and", "or", "-", "/", "%");
    private static final Set<String> ASSIGNMENTS = Set.of("=", "|=", "+=", "-=", "*=", "/=", "//=");

    /** This record holds a function that the expression defines, with the position of its body among the tokens. */
    private record Definition(List<String> parameters, int body) {}

    private final JqTokens tokens;
    private final RouteValues values;
    private Map<String, Shape> bindings = new HashMap<>();
    private Map<String, Definition> definitions = new HashMap<>();

    private JqShapes(String expression, RouteValues values) {
        this.tokens = new JqTokens(expression);
        this.values = values;
    }

    static Shape of(String expression, Shape input, RouteValues values) {
        try {
            JqShapes parser = new JqShapes(expression, values);
            Shape result = parser.pipe(input);
            parser.tokens.expect(JqTokens.END);
            return result;
        } catch (JqTokens.UnexpectedToken e) {
            return UNKNOWN;
        }
    }

    private Shape pipe(Shape input) {
        if (tokens.skip("def")) {
            define();
            return pipe(input);
        }
        Shape result = operation(input);
        while (tokens.skip(",")) {
            result = result.or(operation(input));
        }
        return tokens.skip("|") ? pipe(result) : result;
    }

    private void define() {
        String name = tokens.next();
        List<String> parameters = new ArrayList<>();
        if (tokens.skip("(")) {
            do {
                parameters.add(tokens.next());
            } while (tokens.skip(";"));
            tokens.expect(")");
        }
        tokens.expect(":");
        Definition definition = new Definition(parameters, tokens.position());
        // The body is read here only to find its end.
        pipe(UNKNOWN);
        tokens.expect(";");
        definitions.put(name, definition);
    }

    private Shape operation(Shape input) {
        int start = tokens.position();
        Shape result = sum(input);
        while (true) {
            List<String> left = tokens.since(start);
            if (tokens.skip("//")) {
                result = result.or(sum(input));
            } else if (ASSIGNMENTS.contains(tokens.peek())) {
                tokens.next();
                operation(input);
                boolean isPath = left.size() > 1
                        && left.get(0).equals(".")
                        && left.get(1).matches("\\w+");
                result = isPath && !left.contains("|") && !left.contains("//")
                        ? input.map(shape -> plus(shape, new Fields(Map.of(left.get(1), UNKNOWN), NOTHING)))
                        : UNKNOWN;
            } else if (COMPARISONS.contains(tokens.peek())) {
                tokens.next();
                sum(input);
                result = UNKNOWN;
            } else {
                return result;
            }
        }
    }

    private Shape sum(Shape input) {
        Shape result = term(input);
        while (tokens.skip("+") || tokens.skip("*")) {
            Shape left = result;
            Shape right = term(input);
            result = left.equals(NOTHING) || right.equals(NOTHING)
                    ? left.or(right)
                    : left.map(one -> right.map(other -> plus(one, other)));
        }
        return result;
    }

    private static Shape plus(Shape left, Shape right) {
        if (left instanceof Text one && right instanceof Text other) {
            return new Text(one.value() + other.value());
        }
        if (left instanceof Items || right instanceof Items) {
            return new Items(left.element().or(right.element()));
        }
        if (!(right instanceof Fields added) || !added.others().equals(NOTHING)) {
            return UNKNOWN;
        }
        if (left instanceof Shape.Stored && !added.fields().containsKey("kind")) {
            return left;
        }
        Fields base = left instanceof Fields map ? map : new Fields(Map.of(), UNKNOWN);
        Map<String, Shape> fields = new HashMap<>(base.fields());
        fields.putAll(added.fields());
        return new Fields(fields, base.others());
    }

    /** Reads a term with the paths that follow it, and any {@code as $name | …} that binds it. */
    private Shape term(Shape input) {
        Shape result = path(input);
        if (!tokens.skip("as")) {
            return result;
        }
        String name = tokens.variable();
        tokens.expect("|");
        Map<String, Shape> outer = bindings;
        bindings = new HashMap<>(outer);
        bindings.put(name, result);
        result = pipe(input);
        bindings = outer;
        return result;
    }

    private Shape path(Shape input) {
        Shape result = tokens.peek().equals(".") ? input : primary(input);
        while (true) {
            if (tokens.skip(".")) {
                if (tokens.fieldNameFollows()) {
                    result = index(result, nameOf(tokens.next()));
                }
            } else if (tokens.skip("[")) {
                Shape key = tokens.peek().equals("]") || tokens.peek().equals(":") ? UNKNOWN : pipe(input);
                if (!tokens.skip(":")) {
                    result = index(result, key);
                } else if (!tokens.peek().equals("]")) {
                    pipe(input);
                }
                tokens.expect("]");
            } else if (!tokens.skip("?")) {
                return result;
            }
        }
    }

    private static Shape index(Shape container, Shape key) {
        return key.map(name -> name instanceof Text text ? container.field(text.value()) : container.element());
    }

    /** Returns the text of a word or a string. A string with an escape or an interpolation is unknown. */
    private static Shape nameOf(String token) {
        return token.contains("\\") ? UNKNOWN : new Text(token.replace("\"", ""));
    }

    private Shape primary(Shape input) {
        String token = tokens.next();
        return switch (token) {
            case "(" -> before(")", pipe(input));
            case "[" -> before("]", new Items(tokens.peek().equals("]") ? NOTHING : pipe(input)));
            case "{" -> object(input);
            case "if" -> conditional(input);
            case "try" -> path(input).or(tokens.skip("catch") ? path(UNKNOWN) : NOTHING);
            case "-" -> path(input).map(number -> UNKNOWN);
            case "reduce", "foreach" -> {
                path(input);
                tokens.expect("as");
                // What follows reads like a call, and is skipped as one.
                call(tokens.variable(), UNKNOWN);
                yield UNKNOWN;
            }
            default -> {
                if (token.startsWith("\"")) {
                    yield nameOf(token);
                }
                if (!token.matches("[$@]?\\w[\\w.]*")) {
                    throw new JqTokens.UnexpectedToken();
                }
                yield call(token, input);
            }
        };
    }

    private Shape before(String closing, Shape content) {
        tokens.expect(closing);
        return content;
    }

    private Shape conditional(Shape input) {
        before("then", pipe(input));
        Shape result = pipe(input);
        if (tokens.skip("elif")) {
            return result.or(conditional(input));
        }
        return before("end", result.or(tokens.skip("else") ? pipe(input) : input));
    }

    private Shape object(Shape input) {
        Map<String, Shape> fields = new HashMap<>();
        Shape others = NOTHING;
        while (!tokens.skip("}")) {
            String token = tokens.next();
            Shape key = token.equals("(") ? before(")", pipe(input)) : nameOf(token.replaceFirst("^\\$", ""));
            Shape value = token.startsWith("$") ? bindings.getOrDefault(token, UNKNOWN) : index(input, key);
            if (tokens.skip(":")) {
                value = operation(input);
                while (tokens.skip("|")) {
                    value = operation(value);
                }
            }
            if (key instanceof Text name) {
                fields.put(name.value(), value);
            } else {
                others = others.or(value);
            }
            tokens.skip(",");
        }
        return new Fields(fields, others);
    }

    private Shape call(String name, Shape input) {
        List<Shape> arguments = new ArrayList<>();
        if (tokens.skip("(")) {
            do {
                arguments.add(pipe(name.equals("map") ? input.element() : input));
            } while (tokens.skip(";"));
            tokens.expect(")");
        }
        Definition definition = definitions.get(name);
        if (definition != null && definition.parameters().size() == arguments.size()) {
            return evaluate(name, definition, arguments, input);
        }
        Shape last = arguments.isEmpty() ? input.element() : arguments.get(arguments.size() - 1);
        return switch (name) {
            case "null", "empty", "error" -> NOTHING;
            case "map" -> new Items(last);
            case "first", "last", "limit" -> last;
            case "add" -> last.map(item -> item instanceof Items ? item : UNKNOWN);
            case "flatten" -> new Items(flatten(input));
            case "body" -> values.get(RouteValues.BODY);
            case "variable", "header" ->
                last.map(key -> key instanceof Text text ? values.get(name + "." + text.value()) : UNKNOWN);
            default -> bindings.getOrDefault(name, KEEP_INPUT.contains(name) ? input : UNKNOWN);
        };
    }

    private static Shape flatten(Shape value) {
        return value.map(shape -> shape instanceof Items list ? flatten(list.item()) : shape);
    }

    /** Reads the body of a function again, with the given arguments. A call of itself in there is unknown. */
    private Shape evaluate(String name, Definition definition, List<Shape> arguments, Shape input) {
        Map<String, Shape> outerBindings = bindings;
        Map<String, Definition> outerDefinitions = definitions;
        int caller = tokens.position();
        bindings = new HashMap<>(outerBindings);
        definitions = new HashMap<>(outerDefinitions);
        definitions.remove(name);
        for (int index = 0; index < arguments.size(); index++) {
            bindings.put(definition.parameters().get(index), arguments.get(index));
        }
        tokens.moveTo(definition.body());
        Shape result = pipe(input);
        tokens.moveTo(caller);
        bindings = outerBindings;
        definitions = outerDefinitions;
        return result;
    }
}

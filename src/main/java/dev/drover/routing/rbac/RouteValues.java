package dev.drover.routing.rbac;

import static dev.drover.routing.rbac.CommonShapes.UNKNOWN;

import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Holds the {@link Shape}s of the body, the variables and the headers at one step of a route, and evaluates expressions
 * on them. They are named as in Simple: {@code body}, {@code variable.NAME} and {@code header.NAME}.
 */
final class RouteValues {
    static final String BODY = "body";

    private static final Pattern REFERENCE =
            Pattern.compile("\\$\\{(body|(?:variable|header)\\.[-\\w]+)((?:\\??\\.?\\[[-\\w./]+]|\\??\\.\\w+)*)}");
    private static final Pattern PATH_STEP = Pattern.compile("\\[([^]]+)]|\\.(\\w+)");
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{[^{}]*}");
    private static final String MARK = "__expression";

    private final Map<String, Shape> shapes = new HashMap<>();

    Shape get(String name) {
        return shapes.getOrDefault(name, UNKNOWN);
    }

    void set(String name, Shape shape) {
        shapes.put(name, shape);
    }

    RouteValues copy() {
        RouteValues copy = new RouteValues();
        copy.shapes.putAll(shapes);
        return copy;
    }

    /** Adds the values at the end of a branch, which may or may not have been taken. */
    void join(RouteValues branch) {
        branch.shapes.forEach((name, shape) -> shapes.merge(name, shape, Shape::or));
    }

    /** Evaluates the expression of a step such as {@code setVariable}, in any of the ways that Camel lets one write it. */
    Shape evaluate(YamlNode step, UnaryOperator<String> resolvePlaceholders) {
        for (YamlNode field : step.get("expression").orElse(step).fields()) {
            String text = resolvePlaceholders.apply(field.isScalar() ? field.text() : field.text("expression"));
            Optional<Shape> shape = switch (field.key()) {
                case "constant" -> Optional.of(parse(text, RouteValues::literal).orElseGet(() -> literal(text)));
                case "simple" -> Optional.of(simple(text));
                case "variable", "header" -> Optional.of(get(field.key() + "." + text));
                case "jq" -> Optional.of(JqShapes.of(text, source(field.text("source")), this));
                default -> Optional.empty();
            };
            if (shape.isPresent()) {
                return shape.get();
            }
        }
        return UNKNOWN;
    }

    /** Evaluates a Simple expression. If it is YAML with expressions spliced in, the result is the parsed YAML. */
    Shape simple(String text) {
        List<String> expressions = new ArrayList<>();
        String marked = text;
        for (Matcher next = EXPRESSION.matcher(marked); next.find(); next = EXPRESSION.matcher(marked)) {
            expressions.add(next.group());
            marked = next.replaceFirst(MARK + (expressions.size() - 1) + "_");
        }
        return parse(marked, part -> {
                    if (part.matches(MARK + "\\d+_")) {
                        return scalar(expressions.get(Integer.parseInt(part.replaceAll("\\D", ""))));
                    }
                    return part.contains(MARK) ? UNKNOWN : literal(part);
                })
                .orElseGet(() -> scalar(text));
    }

    /** Evaluates a text that may hold Simple expressions, such as one value in a template. */
    Shape scalar(String text) {
        Matcher reference = REFERENCE.matcher(text.strip());
        if (!reference.matches()) {
            return text.contains("${") ? UNKNOWN : literal(text);
        }
        Shape shape = get(reference.group(1));
        for (Matcher step = PATH_STEP.matcher(reference.group(2)); step.find(); ) {
            String key = step.group(1) == null ? step.group(2) : step.group(1);
            shape = key.matches("\\d+") ? shape.element() : shape.field(key);
        }
        return shape;
    }

    private Shape source(String source) {
        return get(source.isEmpty() ? BODY : source.contains(":") ? source.replace(':', '.') : "variable." + source);
    }

    private static Shape literal(String text) {
        return text.contains("{{") ? UNKNOWN : new Shape.Text(text);
    }

    /** Parses a text that is a YAML map or list. */
    private static Optional<Shape> parse(String text, Function<String, Shape> shapeOfText) {
        try {
            YamlNode document = YamlNode.document(new SourceFile("", text));
            return document.isScalar() ? Optional.empty() : Optional.of(Shape.ofData(document.value(), shapeOfText));
        } catch (InvalidFilesException notYaml) {
            return Optional.empty();
        }
    }
}

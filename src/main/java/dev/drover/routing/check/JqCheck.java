package dev.drover.routing.check;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.json.Json;
import dev.drover.routing.source.SourceLocation;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.javacc.ExpressionParser;
import net.thisptr.jackson.jq.internal.misc.Pair;
import net.thisptr.jackson.jq.internal.tree.ArrayConstruction;
import net.thisptr.jackson.jq.internal.tree.AssignPipeComponent;
import net.thisptr.jackson.jq.internal.tree.Conditional;
import net.thisptr.jackson.jq.internal.tree.FieldConstruction;
import net.thisptr.jackson.jq.internal.tree.ForeachExpression;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.IdentifierKeyFieldConstruction;
import net.thisptr.jackson.jq.internal.tree.JsonQueryKeyFieldConstruction;
import net.thisptr.jackson.jq.internal.tree.NegativeExpression;
import net.thisptr.jackson.jq.internal.tree.ObjectConstruction;
import net.thisptr.jackson.jq.internal.tree.PipedQuery;
import net.thisptr.jackson.jq.internal.tree.ReduceExpression;
import net.thisptr.jackson.jq.internal.tree.StringInterpolation;
import net.thisptr.jackson.jq.internal.tree.StringKeyFieldConstruction;
import net.thisptr.jackson.jq.internal.tree.ThisObject;
import net.thisptr.jackson.jq.internal.tree.TransformPipeComponent;
import net.thisptr.jackson.jq.internal.tree.TryCatch;
import net.thisptr.jackson.jq.internal.tree.Tuple;
import net.thisptr.jackson.jq.internal.tree.VariableAccess;
import net.thisptr.jackson.jq.internal.tree.binaryop.AlternativeOperatorExpression;
import net.thisptr.jackson.jq.internal.tree.binaryop.BinaryOperatorExpression;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.Assignment;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.ComplexAssignment;
import net.thisptr.jackson.jq.internal.tree.binaryop.assignment.UpdateAssignment;
import net.thisptr.jackson.jq.internal.tree.binaryop.comparison.CompareEqualTest;
import net.thisptr.jackson.jq.internal.tree.binaryop.comparison.CompareNotEqualTest;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.BracketExtractFieldAccess;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.BracketFieldAccess;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.FieldAccess;
import net.thisptr.jackson.jq.internal.tree.fieldaccess.IdentifierFieldAccess;
import net.thisptr.jackson.jq.internal.tree.literal.LongLiteral;
import net.thisptr.jackson.jq.internal.tree.literal.NullLiteral;
import net.thisptr.jackson.jq.internal.tree.literal.StringLiteral;
import net.thisptr.jackson.jq.internal.tree.matcher.matchers.ValueMatcher;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Checks the paths in one jq expression wherever their input is certain to be a part of a Kubernetes object. It follows
 * the syntax tree of the parser that also runs the expression, and says nothing about a construct that it does not know.
 */
final class JqCheck {
    /** The functions that apply their one argument to each item of a list. */
    private static final Set<String> OVER_ITEMS =
            Set.of("map", "any", "all", "sort_by", "group_by", "unique_by", "min_by", "max_by");

    private final FieldCheck fields;
    private final NameUses uses;
    private final Function<String, InferredType> variables;
    private final String text;
    private final SourceLocation location;
    private final VariableScope scope;
    private Map<String, InferredType> bindings = new HashMap<>();
    // The nodes are visited in the same order on every path, so a node's number identifies its use of a name.
    private int visited;
    private boolean yieldsSeveral;

    /** The function {@code variables} checks the name of a route's variable, and returns its type. */
    JqCheck(
            FieldCheck fields,
            NameUses uses,
            Function<String, InferredType> variables,
            String text,
            SourceLocation location,
            VariableScope scope) {
        this.fields = fields;
        this.uses = uses;
        this.variables = variables;
        this.text = text;
        this.location = location;
        this.scope = scope;
    }

    /**
     * Checks the expression, and returns the type of its value.
     *
     * @param split whether a split takes the value apart. The result is then the type of the items.
     */
    InferredType check(InferredType input, boolean split) {
        Expression expression;
        try {
            expression = ExpressionParser.compile(text, Versions.JQ_1_7);
        } catch (JsonQueryException e) {
            // LanguageCheck reports a syntax error, at its exact line.
            return InferredType.ANY;
        }
        // Camel parses an input that is text, and the CRD does not say what that text holds.
        boolean mayBeText = input.fields().stream()
                .flatMap(field -> fields.schemasOf(field, location).orElse(List.of()).stream())
                .anyMatch(FieldSchema::isScalar);
        InferredType result =
                visit(expression, mayBeText ? InferredType.ANY : input).withFromJq(true);
        if (split) {
            return yieldsSeveral ? result : result.itemType();
        }
        return yieldsSeveral ? InferredType.ANY : result;
    }

    private InferredType visit(@Nullable Object node, InferredType input) {
        if (node instanceof ThisObject) {
            return input;
        } else if (node instanceof FieldAccess access) {
            return visitAccess(access, input);
        } else if (node instanceof PipedQuery) {
            return visitPipe(parts(node, "components"), input);
        } else if (node instanceof BinaryOperatorExpression operator) {
            return visitOperator(operator, input);
        } else if (node instanceof FunctionCall call) {
            return visitCall(call, input);
        } else if (node instanceof VariableAccess) {
            return bindings.getOrDefault(String.valueOf(part(node, "name")), InferredType.ANY);
        } else if (node instanceof ArrayConstruction array) {
            visitInner(array.q, input);
            return array.q == null ? InferredType.NONE : InferredType.ANY;
        } else if (node instanceof ObjectConstruction object) {
            object.fields.forEach(field -> visitField(field, input));
            return object.fields.isEmpty() ? InferredType.NONE : InferredType.ANY;
        } else if (node instanceof Tuple tuple) {
            yieldsSeveral = true;
            return tuple.qs.stream().map(item -> visit(item, input)).reduce(InferredType.NONE, InferredType::or);
        } else if (node instanceof TryCatch) {
            InferredType tried = visit(part(node, "tryExpr"), input);
            return part(node, "catchExpr") == null ? tried : InferredType.ANY;
        } else if (node instanceof Conditional) {
            parts(node, "switches").forEach(branch -> visitPair(branch, input));
            visit(part(node, "otherwise"), input);
        } else if (node instanceof StringInterpolation) {
            parts(node, "interpolations").forEach(interpolation -> visitPair(interpolation, input));
        } else if (node instanceof ReduceExpression || node instanceof ForeachExpression) {
            visit(part(node, "iterExpr"), input);
        } else if (node instanceof NegativeExpression) {
            visit(part(node, "value"), input);
        }
        // Nothing can be read from null, [] or {}, so they add nothing to a type, as in ".spec.members // []".
        return node instanceof NullLiteral ? InferredType.NONE : InferredType.ANY;
    }

    /** Visits a node whose values do not become values of the whole expression. */
    private void visitInner(@Nullable Object node, InferredType input) {
        boolean before = yieldsSeveral;
        visit(node, input);
        yieldsSeveral = before;
    }

    private void visitPair(Object pair, InferredType input) {
        visit(((Pair<?, ?>) pair)._1, input);
        visit(((Pair<?, ?>) pair)._2, input);
    }

    private InferredType visitAccess(FieldAccess access, InferredType input) {
        InferredType target = visit(part(access, "target"), input);
        if (access instanceof BracketExtractFieldAccess) {
            yieldsSeveral = true;
            return target.itemType();
        }
        if (access instanceof IdentifierFieldAccess) {
            return checkKey(target, String.valueOf(part(access, "field")));
        }
        if (access instanceof BracketFieldAccess && Boolean.TRUE.equals(part(access, "isRange"))) {
            return target;
        }
        Object key = part(access, access instanceof BracketFieldAccess ? "startExpr" : "field");
        visit(key, input);
        return (key instanceof LongLiteral index ? Optional.of(index.value().asText()) : literal(key))
                .map(name -> checkKey(target, name))
                .orElse(InferredType.ANY);
    }

    private InferredType visitPipe(List<?> components, InferredType input) {
        Map<String, InferredType> outer = bindings;
        bindings = new HashMap<>(outer);
        InferredType current = input;
        for (Object component : components) {
            if (component instanceof TransformPipeComponent transform) {
                current = visit(transform.expr, current);
            } else if (component instanceof AssignPipeComponent binding) {
                InferredType value = visit(binding.expr, current);
                if (binding.matcher instanceof ValueMatcher) {
                    bindings.put(String.valueOf(part(binding.matcher, "name")), value);
                } else {
                    // A pattern such as {a: $x} may bind any name anew.
                    bindings.clear();
                }
            }
        }
        bindings = outer;
        return current;
    }

    private InferredType visitOperator(BinaryOperatorExpression operator, InferredType input) {
        Object left = part(operator, "lhs");
        Object right = part(operator, "rhs");
        if (operator instanceof UpdateAssignment) {
            return InferredType.ANY;
        }
        // The left side of an assignment may name a new field.
        boolean assigns = operator instanceof Assignment || operator instanceof ComplexAssignment;
        InferredType leftType = assigns ? InferredType.ANY : visit(left, input);
        InferredType rightType = visit(right, input);
        if (operator instanceof CompareEqualTest || operator instanceof CompareNotEqualTest) {
            literal(right).ifPresent(compared -> checkText(leftType, compared));
            literal(left).ifPresent(compared -> checkText(rightType, compared));
        }
        return operator instanceof AlternativeOperatorExpression ? leftType.or(rightType) : InferredType.ANY;
    }

    private InferredType visitCall(FunctionCall call, InferredType input) {
        String name = String.valueOf(part(call, "name"));
        List<?> arguments = parts(call, "args");
        if (arguments.size() != 1) {
            return arguments.isEmpty() && name.matches("first|last") ? input.itemType() : InferredType.ANY;
        }
        if (name.equals("variable")) {
            return literal(arguments.get(0)).map(variables).orElse(InferredType.ANY);
        }
        if (name.equals("select") || OVER_ITEMS.contains(name)) {
            visitInner(arguments.get(0), name.equals("select") ? input : input.itemType());
        }
        return name.matches("select|sort_by|unique_by") ? input : InferredType.ANY;
    }

    private void visitField(FieldConstruction field, InferredType input) {
        if (field instanceof IdentifierKeyFieldConstruction named && named.value == null) {
            // {name} is short for {name: .name}.
            checkKey(input, named.key);
        } else if (field instanceof IdentifierKeyFieldConstruction named) {
            visit(named.value, input);
        } else if (field instanceof StringKeyFieldConstruction || field instanceof JsonQueryKeyFieldConstruction) {
            visit(part(field, "key"), input);
            visit(part(field, "value"), input);
        }
    }

    private InferredType checkKey(InferredType parent, String key) {
        NameUses.Use use = nextUse(parent);
        return parent.fields().stream()
                .map(field -> fields.checkKey(field, key, use, scope))
                .reduce(parent.types().isEmpty() ? InferredType.NONE : InferredType.ANY, InferredType::or);
    }

    private void checkText(InferredType value, String compared) {
        NameUses.Use use = nextUse(value);
        value.fields().forEach(field -> fields.checkText(field, compared, use, scope));
    }

    /** Returns the next use of a name, which is accepted if the value may be something that no CRD describes. */
    private NameUses.Use nextUse(InferredType value) {
        NameUses.Use use = new NameUses.Use(location, List.of(text, visited++));
        if (!value.types().isEmpty()) {
            uses.accept(use);
        }
        return use;
    }

    private static Optional<String> literal(@Nullable Object node) {
        return node instanceof StringLiteral literal
                        && !literal.value().asText().contains("{{")
                ? Optional.of(literal.value().asText())
                : Optional.empty();
    }

    private static List<?> parts(Object node, String name) {
        return Json.array(part(node, name));
    }

    /** Reads a field of a node. The library has no visitor, and most of its nodes have no accessors. */
    private static @Nullable Object part(Object node, String name) {
        Field field = requireNonNull(ReflectionUtils.findField(node.getClass(), name), name);
        ReflectionUtils.makeAccessible(field);
        return ReflectionUtils.getField(field, node);
    }
}

package dev.drover.routing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.ObjectNames;
import java.util.List;
import java.util.Map;
import net.thisptr.jackson.jq.Scope;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.language.jq.JqFunctions;
import org.apache.camel.language.jq.JqLanguage;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.ExpressionAdapter;
import org.jspecify.annotations.Nullable;

/**
 * This is Camel's jq, adapted to building Kubernetes objects. The function {@code variable} gives an object or a list
 * as data, the function {@code dnslabel} makes a valid name from any text, and a condition must yield a boolean.
 */
public final class DataJqLanguage extends JqLanguage {
    @Override
    public void init() {
        super.init();
        JsonNodeConverter.install(getCamelContext().getTypeConverterRegistry());
        Scope functions = getRootScope();
        functions.addFunction(
                "variable",
                1,
                (scope, arguments, input, path, output, version) ->
                        arguments.get(0).apply(scope, input, name -> output.emit(variable(name.asText()), null)));
        functions.addFunction("dnslabel", 0, (scope, arguments, input, path, output, version) -> {
            if (!input.isTextual()) {
                throw new DroverException("The jq function dnslabel needs a string.");
            }
            output.emit(TextNode.valueOf(ObjectNames.labelFrom(input.asText())), null);
        });
    }

    /** Camel itself converts a map for jq, but not a list, such as the result of {@code kube:list}. */
    @Override
    public Expression createExpression(Expression source, String text, Object[] properties) {
        Expression input = new ExpressionAdapter() {
            @Override
            public @Nullable Object evaluate(Exchange exchange) {
                Object value = source.evaluate(exchange, Object.class);
                return value instanceof List || value instanceof Boolean ? Json.convert(value, JsonNode.class) : value;
            }
        };
        Expression jq = super.createExpression(input, text, properties);
        return new ExpressionAdapter() {
            @Override
            public void init(CamelContext camel) {
                jq.init(camel);
            }

            @Override
            public @Nullable Object evaluate(Exchange exchange) {
                return withPlainBoolean(jq.evaluate(exchange, Object.class));
            }

            @Override
            public String toString() {
                return jq.toString();
            }
        };
    }

    /** Camel takes any other value for false, even one that jq takes for true, and so would skip a step in silence. */
    @Override
    public Predicate createPredicate(Expression source, String text, Object[] properties) {
        Expression expression = createExpression(source, text, properties);
        return exchange -> {
            Object value = Json.plain(expression.evaluate(exchange, Object.class));
            if (value != null && !(value instanceof Boolean)) {
                throw new DroverException(
                        "The jq condition must yield true or false. Compare its value, as in \".spec.name != null\".");
            }
            return Boolean.TRUE.equals(value);
        };
    }

    /** In a Simple condition, any object but a Boolean counts as true, even jq's own false. */
    static @Nullable Object withPlainBoolean(@Nullable Object value) {
        return value instanceof BooleanNode node ? node.booleanValue() : value;
    }

    private static JsonNode variable(String name) {
        Exchange exchange = JqFunctions.EXCHANGE_LOCAL.get();
        Object value = ExchangeHelper.getVariable(exchange, name);
        if (value == null) {
            return NullNode.getInstance();
        }
        boolean isData = value instanceof Map
                || value instanceof List
                || value instanceof Record
                || value instanceof JsonNode
                || value instanceof Number
                || value instanceof Boolean;
        return isData
                ? Json.convert(value, JsonNode.class)
                : TextNode.valueOf(ExchangeHelper.getVariable(exchange, name, String.class));
    }
}

package dev.drover.routing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.collect.Streams;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.model.language.JqExpression;
import org.apache.camel.support.ExpressionAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@code split} the items of its jq expression as a list. Camel cannot tell a stream of one result from a value
 * to take apart. So it would split the only member of {@code .spec.members[]} into its fields, or a text at its commas.
 */
final class JqItems extends ExpressionAdapter {
    private final JqExpression definition;
    private @Nullable Expression jq;

    private JqItems(JqExpression definition) {
        this.definition = definition;
    }

    static void useInSplits(RouteDefinition route) {
        for (SplitDefinition split :
                ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), SplitDefinition.class)) {
            if (split.getExpression() instanceof JqExpression jq) {
                Expression items = new JqItems(jq);
                split.setExpression(new ExpressionDefinition(items));
            }
        }
    }

    @Override
    public void init(CamelContext camel) {
        jq = definition.createExpression(camel);
        jq.init(camel);
    }

    @Override
    public Object evaluate(Exchange exchange) {
        Object value = requireNonNull(jq).evaluate(exchange, Object.class);
        if (value instanceof ArrayNode || value instanceof List) {
            return Streams.stream((Iterable<?>) value)
                    .map(DataJqLanguage::withPlainBoolean)
                    .toList();
        }
        return value == null ? List.of() : List.of(value);
    }

    @Override
    public String toString() {
        return definition.toString();
    }
}

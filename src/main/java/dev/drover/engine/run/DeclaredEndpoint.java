package dev.drover.engine.run;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataFieldReader;
import dev.drover.component.model.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.CamelContextHelper;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.EndpointHelper;
import org.apache.camel.support.PropertyBindingSupport;
import org.apache.camel.support.component.PropertyConfigurerSupport;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** This base class lets an endpoint take its declared {@link EndpointOption}s from the URI, without setters. */
public abstract class DeclaredEndpoint extends DefaultEndpoint {
    private static final LoadSettings YAML_SETTINGS = LoadSettings.builder().build();

    private final List<EndpointOption<?>> options;
    private final Map<String, Object> values = new HashMap<>();

    protected DeclaredEndpoint(String uri, Component component, List<EndpointOption<?>> options) {
        super(uri, component);
        this.options = options;
    }

    /**
     * Takes the declared options out of the parameters. Camel then binds its own options, such as lazyStartProducer,
     * and refuses any that are left.
     */
    @Override
    public final void configureProperties(Map<String, Object> parameters) {
        PropertyBindingSupport.build()
                .withIgnoreCase(true)
                .withConfigurer((camel, target, name, value, ignoreCase) -> {
                    Optional<EndpointOption<?>> declared = options.stream()
                            .filter(option -> option.name().equalsIgnoreCase(name))
                            .findFirst();
                    Object given = value instanceof String text ? OptionEscapes.unescape(text) : value;
                    declared.ifPresent(option -> values.put(option.name(), parse(option, given)));
                    return declared.isPresent();
                })
                .bind(getCamelContext(), this, parameters);
    }

    /** Returns the parsed expression of a Simple option, or the value of a literal option. */
    protected Object parse(EndpointOption<?> option, Object given) {
        CamelContext camel = getCamelContext();
        if (option instanceof EndpointOption.Literal) {
            // Camel's configurers read any text as a duration where a number is wanted, so "ten" would be 0.
            return option.type() == Integer.class && !EndpointHelper.isReferenceParameter(given.toString())
                    ? CamelContextHelper.mandatoryConvertTo(camel, Integer.class, given)
                    : PropertyConfigurerSupport.property(camel, option.type(), given);
        }
        Expression expression = camel.resolveLanguage("simple")
                .createExpression(PropertyConfigurerSupport.property(camel, String.class, given));
        expression.init(camel);
        return expression;
    }

    /** Returns whether the URI gives the option. */
    public boolean has(EndpointOption<?> option) {
        return values.containsKey(option.name());
    }

    /** Returns the option's value or its default, or empty if the URI does not give it and it has no default. */
    public <T> Optional<T> option(EndpointOption.Literal<T> option) {
        return Optional.ofNullable(values.get(option.name()))
                .map(option.type()::cast)
                .or(option::defaultValue);
    }

    /**
     * Evaluates the option, or returns empty if the URI does not give it. An expression that yields nothing is an error
     * in the route.
     */
    public <T> Optional<T> option(EndpointOption.Simple<T> option, Exchange exchange) {
        Optional<T> value = optionOrNothing(option, exchange);
        if (value.isEmpty() && has(option)) {
            throw new DroverException("The option %s of %s yields no %s. Check the names in it."
                    .formatted(option.name(), this, option.type().getSimpleName()));
        }
        return value;
    }

    /**
     * Evaluates an option whose expression may yield nothing. If the option's type is a record with {@code @DataField}
     * components, the expression may also yield a map or YAML text, which is converted to that record.
     */
    public <T> Optional<T> optionOrNothing(EndpointOption.Simple<T> option, Exchange exchange) {
        if (!(values.get(option.name()) instanceof Expression expression)) {
            return Optional.empty();
        }
        Class<T> type = option.type();
        if (DataFieldReader.of(type).isEmpty()) {
            return evaluate(expression, exchange, type);
        }
        return evaluate(expression, exchange, Object.class)
                .map(value -> type.isInstance(value)
                        ? type.cast(value)
                        : Json.convertStrictly(
                                tree(value), type, "The option %s of %s".formatted(option.name(), this)));
    }

    /**
     * Evaluates an expression, and throws the exception of any bean that it calls. Camel itself leaves such an
     * exception on the exchange and yields null.
     */
    private static <T> Optional<T> evaluate(Expression expression, Exchange exchange, Class<T> type) {
        T value = expression.evaluate(exchange, type);
        if (value == null && exchange.getException() != null) {
            throw RuntimeCamelException.wrapRuntimeException(exchange.getException());
        }
        return Optional.ofNullable(type == Object.class ? type.cast(Json.plain(value)) : value);
    }

    public <T> T required(EndpointOption.Literal<T> option) {
        return option(option).orElseThrow(() -> missing(option));
    }

    public <T> T required(EndpointOption.Simple<T> option, Exchange exchange) {
        return option(option, exchange).orElseThrow(() -> missing(option));
    }

    /** Converts the value of an option that takes a map, a record or YAML text to a JSON tree. */
    public Map<String, Object> tree(Object value) {
        try {
            return Json.tree(value instanceof String text ? new Load(YAML_SETTINGS).loadFromString(text) : value);
        } catch (RuntimeException e) {
            // The parser's message is not shown, because it quotes the text, which may come from a Secret.
            throw new DroverException(this + " was given something that is not a YAML or JSON object.", e);
        }
    }

    private DroverException missing(EndpointOption<?> option) {
        return new DroverException("%s needs the option %s.".formatted(this, option.name()));
    }
}

package dev.drover.routing;

import java.util.function.UnaryOperator;
import org.apache.camel.spi.PropertiesFunction;

/** The placeholder <code>{{secret:NAME/KEY}}</code>. It takes the place of Camel's, which would read at any moment and mask nothing. */
public record SecretFunction(UnaryOperator<String> values) implements PropertiesFunction {

    @Override
    public String getName() {
        return "secret";
    }

    @Override
    public String apply(String reference) {
        return values.apply(reference);
    }
}

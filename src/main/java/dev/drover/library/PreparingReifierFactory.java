package dev.drover.library;

import org.apache.camel.CamelContext;
import org.apache.camel.ErrorHandlerFactory;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.DataFormat;
import org.apache.camel.spi.ModelReifierFactory;
import org.apache.camel.spi.Transformer;
import org.apache.camel.spi.Validator;

/**
 * Calls the {@link RoutePreparer} around the building of each route, and leaves everything else to Camel's factory.
 * Every route passes through here, whatever its DSL, and whether it is added before or after the start.
 */
record PreparingReifierFactory(ModelReifierFactory delegate, RoutePreparer preparer) implements ModelReifierFactory {
    @Override
    public Route createRoute(CamelContext camel, Object definition) {
        preparer.beforeBuilding((RouteDefinition) definition);
        Route route = delegate.createRoute(camel, definition);
        preparer.afterBuilding((RouteDefinition) definition);
        return route;
    }

    @Override
    public DataFormat createDataFormat(CamelContext camel, Object definition) {
        return delegate.createDataFormat(camel, definition);
    }

    @Override
    public Processor createErrorHandler(Route route, Processor processor) throws Exception {
        return delegate.createErrorHandler(route, processor);
    }

    @Override
    public Processor createErrorHandler(Route route, ErrorHandlerFactory factory, Processor processor)
            throws Exception {
        return delegate.createErrorHandler(route, factory, processor);
    }

    @Override
    public ErrorHandlerFactory createDefaultErrorHandler() {
        return delegate.createDefaultErrorHandler();
    }

    @Override
    public Expression createExpression(CamelContext camel, Object definition) {
        return delegate.createExpression(camel, definition);
    }

    @Override
    public Predicate createPredicate(CamelContext camel, Object definition) {
        return delegate.createPredicate(camel, definition);
    }

    @Override
    public Transformer createTransformer(CamelContext camel, Object definition) {
        return delegate.createTransformer(camel, definition);
    }

    @Override
    public Validator createValidator(CamelContext camel, Object definition) {
        return delegate.createValidator(camel, definition);
    }
}

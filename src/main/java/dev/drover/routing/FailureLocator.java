package dev.drover.routing;

import dev.drover.engine.run.StepFailure;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/** Adds the file, the line and a plain cause to each failure of a step in a custom route; see {@link StepFailure}. */
final class FailureLocator implements InterceptStrategy {
    /** The route property that marks a custom route. A built-in route's failures are about the resource, not the route. */
    static final String CUSTOM_ROUTE = "drover.custom";

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode node, Processor target, Processor next) {
        if (!(node instanceof ProcessorDefinition<?> step) || !isCustom(ProcessorDefinitionHelper.getRoute(step))) {
            return target;
        }
        return new DelegateAsyncProcessor(target) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                return super.process(exchange, synchronous -> {
                    Exception failure = exchange.getException();
                    if (failure != null) {
                        StepFailure.locate(failure, StepLocation.of(step), FailureWording.of(failure));
                    }
                    callback.done(synchronous);
                });
            }
        };
    }

    private static boolean isCustom(@Nullable RouteDefinition route) {
        return route != null
                && route.getRouteProperties() != null
                && route.getRouteProperties().stream()
                        .anyMatch(property -> property.getKey().equals(CUSTOM_ROUTE));
    }
}

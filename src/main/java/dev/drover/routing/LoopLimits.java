package dev.drover.routing;

import dev.drover.component.model.DroverException;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.StepBudget;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Expression;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.model.DynamicRouterDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.RoutingSlipDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.reifier.DynamicRouterReifier;
import org.apache.camel.reifier.ProcessorReifier;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Intercepts every step of every route, and ends an exchange that loops without end or whose {@link StepBudget} has
 * been cancelled. The budget counts an exchange's steps, and lets another thread cancel the remaining steps.
 */
final class LoopLimits implements InterceptStrategy {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_ROUNDS = 10_000;
    private static final int MAX_STEPS = 1_000_000;
    // This limit is low because Camel keeps a few stack frames for each hop of a dynamicRouter.
    private static final int MAX_HOPS = 500;
    private static final String DEPTH_PROPERTY = "DroverCallDepth";

    static {
        ProcessorReifier.registerReifier(DynamicRouterDefinition.class, LimitedRouter::new);
    }

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode node, Processor target, Processor next) {
        return node instanceof ProcessorDefinition<?> step ? new LimitedStep(step, target) : target;
    }

    /** Wraps one step, and checks the limits before the step runs. */
    private static final class LimitedStep extends DelegateAsyncProcessor {
        private final ProcessorDefinition<?> step;
        private final Supplier<String> location;
        private final boolean sends;

        LimitedStep(ProcessorDefinition<?> step, Processor target) {
            super(target);
            this.step = step;
            this.location = () -> StepLocation.of(step);
            this.sends = step instanceof SendDefinition
                    || step instanceof ToDynamicDefinition
                    || step instanceof EnrichDefinition
                    || step instanceof RecipientListDefinition
                    || step instanceof RoutingSlipDefinition
                    || step instanceof DynamicRouterDefinition;
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            StepBudget budget = StepBudget.of(exchange);
            int depth = sends ? exchange.getProperty(DEPTH_PROPERTY, 0, Integer.class) : 0;
            if (budget.cancellation().isEmpty()) {
                checkLimits(exchange, budget, depth);
            }
            if (endIfCancelled(exchange, budget)) {
                callback.done(true);
                return true;
            }
            if (sends) {
                // A copy of the exchange that continues on another thread, through wireTap or seda:, keeps the
                // increased depth.
                exchange.setProperty(DEPTH_PROPERTY, depth + 1);
            }
            return super.process(exchange, synchronous -> {
                if (sends) {
                    exchange.setProperty(DEPTH_PROPERTY, depth);
                }
                // Check again, so that a cancelled step's failure bypasses the error handlers. A cancelled
                // dynamicRouter ends without an exception, and gets its failure here.
                if (exchange.getException() != null || step instanceof DynamicRouterDefinition) {
                    var unused = endIfCancelled(exchange, budget);
                }
                callback.done(synchronous);
            });
        }

        /**
         * Fails the exchange if its budget has been cancelled, and returns whether the budget was cancelled. The
         * failure bypasses error handlers, because a handler's steps would be cancelled too, and the handler could
         * redeliver without end.
         */
        private static boolean endIfCancelled(Exchange exchange, StepBudget budget) {
            Optional<String> cancellation = budget.cancellation();
            cancellation.ifPresent(reason -> {
                exchange.setException(new DroverException(reason));
                exchange.getExchangeExtension().setRedeliveryExhausted(true);
                exchange.setRouteStop(true);
            });
            return cancellation.isPresent();
        }

        private void checkLimits(Exchange exchange, StepBudget budget, int depth) {
            long steps = budget.begin(location);
            if (depth >= MAX_DEPTH) {
                budget.cancelLoop("Routes call each other more than %d deep. Break the cycle that this step is part of."
                        .formatted(MAX_DEPTH));
            } else if (step.getParent() instanceof LoopDefinition loop
                    && exchange.getProperty(ExchangePropertyKey.LOOP_INDEX, 0, Integer.class) >= MAX_ROUNDS) {
                // The error names the location of the last step begun, which should be the loop itself.
                var unused = budget.begin(() -> StepLocation.of(loop));
                budget.cancelLoop("This loop has not ended after %d rounds. To wait for something, use reconcile:hold."
                        .formatted(MAX_ROUNDS));
            } else if (steps > MAX_STEPS && ReconcileContext.of(exchange).isPresent()) {
                budget.cancelLoop(
                        "The run has taken more than %d steps. Look for a loop around this one.".formatted(MAX_STEPS));
            }
        }
    }

    /**
     * Limits the hops of a dynamicRouter. Hops are not steps, so they are counted each time that the router evaluates
     * its expression for the next endpoint.
     */
    private static final class LimitedRouter extends DynamicRouterReifier {
        LimitedRouter(Route route, ProcessorDefinition<?> step) {
            super(route, step);
        }

        @Override
        protected Expression createExpression(ExpressionDefinition expression) {
            Expression next = super.createExpression(expression);
            String hopsProperty = "DroverHops-" + definition.getIndex();
            return new ExpressionAdapter() {
                @Override
                public @Nullable Object evaluate(Exchange exchange) {
                    // Camel's reifiers are global to the JVM, so this one also sees routers that no LimitedStep wraps.
                    if (exchange.getProperty(DEPTH_PROPERTY) == null) {
                        return next.evaluate(exchange, Object.class);
                    }
                    StepBudget budget = StepBudget.of(exchange);
                    int hops = exchange.getProperty(hopsProperty, 0, Integer.class);
                    if (hops >= MAX_HOPS) {
                        // The error names the location of the last step begun, which should be the router itself.
                        var unused = budget.begin(() -> StepLocation.of(definition));
                        budget.cancelLoop(
                                "This dynamicRouter has not ended after %d hops. Let it yield null at the end."
                                        .formatted(MAX_HOPS));
                    }
                    Object uri = budget.cancellation().isPresent() ? null : next.evaluate(exchange, Object.class);
                    exchange.setProperty(hopsProperty, uri == null ? 0 : hops + 1);
                    return uri;
                }
            };
        }
    }
}

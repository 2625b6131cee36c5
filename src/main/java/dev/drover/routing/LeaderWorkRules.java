package dev.drover.routing;

import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.OperationGuard;
import java.util.List;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.language.jq.JqLanguage;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.AsyncProcessorConverterHelper;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/**
 * Applies Drover's rules for routes in a Camel context that also does other work. The guard, the loop limits, the
 * locations of failures and Drover's jq apply only to the exchanges that {@link LeadershipTerm#covers} accepts. The
 * choice is made for each exchange, because one route may serve both a reconcile and the application's other work.
 */
public final class LeaderWorkRules {
    private LeaderWorkRules() {}

    /** Applies the rules in the routes that are built from now on. */
    public static void install(CamelContext camel, OperationGuard guard) {
        CamelComponentGuard.installFor(camel, guard, LeadershipTerm::covers);
        camel.getCamelContextExtension().addInterceptStrategy(forLeaderWork(new LoopLimits()));
        camel.getCamelContextExtension().addInterceptStrategy(forLeaderWork(new FailureLocator()));
        camel.getCamelContextExtension().addInterceptStrategy(forLeaderWork(new CircuitBreakers()));
        if (camel.getRegistry().lookupByName("jq-language") == null) {
            camel.getRegistry().bind("jq-language", new SwitchingJqLanguage());
        }
    }

    /** Lets the failures of a route that is not built yet name their file and line. */
    public static void locateFailures(RouteDefinition route) {
        route.routeProperty(FailureLocator.CUSTOM_ROUTE, "true");
    }

    /** Lets the error handlers of a route that is not built yet see the failures of its circuit breakers. */
    public static void reportBreakerFailures(RouteDefinition route) {
        CircuitBreakers.inheritErrorHandler(route);
    }

    private static InterceptStrategy forLeaderWork(InterceptStrategy rule) {
        return (camel, step, target, next) -> {
            AsyncProcessor plain = AsyncProcessorConverterHelper.convert(target);
            return new DelegateAsyncProcessor(rule.wrapProcessorInInterceptors(camel, step, target, next)) {
                @Override
                public boolean process(Exchange exchange, AsyncCallback callback) {
                    return LeadershipTerm.covers(exchange)
                            ? super.process(exchange, callback)
                            : plain.process(exchange, callback);
                }
            };
        };
    }

    /** Is {@link DataJqLanguage} for a leader's work, and Camel's own jq for any other exchange. */
    private static final class SwitchingJqLanguage extends JqLanguage {
        private final JqLanguage camelJq = new JqLanguage();
        private final JqLanguage droverJq = new DataJqLanguage();

        @Override
        public void init() {
            super.init();
            for (JqLanguage language : List.of(camelJq, droverJq)) {
                language.setCamelContext(getCamelContext());
                language.init();
            }
        }

        @Override
        public Expression createExpression(Expression source, String text, Object[] properties) {
            Expression plain = camelJq.createExpression(source, text, properties);
            Expression data = droverJq.createExpression(source, text, properties);
            return new Expression() {
                @Override
                public <T> T evaluate(Exchange exchange, Class<T> type) {
                    return (LeadershipTerm.covers(exchange) ? data : plain).evaluate(exchange, type);
                }
            };
        }

        @Override
        public Predicate createPredicate(Expression source, String text, Object[] properties) {
            Predicate plain = camelJq.createPredicate(source, text, properties);
            Predicate strict = droverJq.createPredicate(source, text, properties);
            return exchange -> (LeadershipTerm.covers(exchange) ? strict : plain).matches(exchange);
        }
    }
}

package dev.drover.routing;

import dev.drover.component.model.DroverException;
import dev.drover.engine.run.LeadershipTerm;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.CircuitBreakerDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Fits Camel's {@code circuitBreaker} to a leader's work. Without a fallback, Camel carries on as if the steps had
 * succeeded when the breaker is open, and after an exception that the breaker does not count. The resource would then
 * become Ready although the work was not done, and the outbox would drop a message that was never sent.
 */
final class CircuitBreakers implements InterceptStrategy {

    /** The exchange property that is set inside a breaker. {@code errors.camel.yaml} leaves exceptions to the breaker. */
    private static final String PROPERTY = "DroverCircuitBreaker";

    /** Collects what the steps inside a breaker do in one call, which may be on another thread. */
    private static final class Attempt {
        volatile @Nullable Exchange lastSeen;
        volatile boolean abandoned;
    }

    /** Lets the route's error handling see a breaker's failure, as it sees the failure of any other step. */
    static void inheritErrorHandler(RouteDefinition route) {
        ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), CircuitBreakerDefinition.class).stream()
                .filter(breaker -> breaker.getInheritErrorHandler() == null && !isInsideTryOrBreaker(breaker))
                .forEach(breaker -> breaker.setInheritErrorHandler(true));
    }

    private static boolean isInsideTryOrBreaker(ProcessorDefinition<?> step) {
        return Stream.<ProcessorDefinition<?>>iterate(
                        step.getParent(), Objects::nonNull, ProcessorDefinition::getParent)
                .anyMatch(parent -> parent instanceof TryDefinition || parent instanceof CircuitBreakerDefinition);
    }

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode node, Processor target, Processor next) {
        Processor step = node instanceof CircuitBreakerDefinition ? new Breaker(target) : target;
        return node.getParent() instanceof CircuitBreakerDefinition breaker
                ? new InnerStep(step, /* inFallback= */ !breaker.getOutputs().contains(node))
                : step;
    }

    /** Wraps the breaker itself. */
    private static final class Breaker extends DelegateAsyncProcessor {

        Breaker(Processor target) {
            super(target);
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            if (!LeadershipTerm.covers(exchange)) {
                return super.process(exchange, callback);
            }
            // A step that outlives the breaker's timeout still writes its result back, so it must get a copy.
            Exchange copy = exchange.copy();
            Object outer = exchange.getProperty(PROPERTY);
            Attempt attempt = new Attempt();
            copy.setProperty(PROPERTY, attempt);
            copy.removeProperty(ExchangePropertyKey.CIRCUIT_BREAKER_RESPONSE_REJECTED);
            copy.removeProperty(ExchangePropertyKey.CIRCUIT_BREAKER_RESPONSE_FROM_FALLBACK);
            return super.process(copy, synchronous -> {
                attempt.abandoned = true;
                ExchangeHelper.copyResults(exchange, copy);
                exchange.setProperty(PROPERTY, outer);
                conclude(exchange, copy, attempt.lastSeen);
                callback.done(synchronous);
            });
        }

        private static void conclude(Exchange exchange, Exchange result, @Nullable Exchange inner) {
            Exception failure = result.getException();
            if (failure instanceof TimeoutException) {
                exchange.setException(
                        new TimeoutException("The steps in this circuit breaker did not end within its timeout."));
            }
            if (failure != null) {
                return;
            }
            Exchange last = result;
            if (!result.getProperty(ExchangePropertyKey.CIRCUIT_BREAKER_RESPONSE_FROM_FALLBACK, false, Boolean.class)) {
                if (inner == null) {
                    if (result.getProperty(
                            ExchangePropertyKey.CIRCUIT_BREAKER_RESPONSE_REJECTED, false, Boolean.class)) {
                        exchange.setException(new DroverException(
                                "This circuit breaker is open after earlier failures, so its steps were not run."));
                    }
                    return;
                }
                exchange.setException(inner.getException());
                last = inner;
            }
            // Camel copies back the variables that were set, but not the removal of one, as by a kube:get that finds
            // nothing.
            Set<String> kept = Set.copyOf(last.getVariables().keySet());
            Set.copyOf(exchange.getVariables().keySet()).stream()
                    .filter(name -> !kept.contains(name))
                    .forEach(exchange::removeVariable);
        }
    }

    /** Wraps a step directly inside a breaker or its fallback. */
    private static final class InnerStep extends DelegateAsyncProcessor {

        private final boolean inFallback;

        InnerStep(Processor target, boolean inFallback) {
            super(target);
            this.inFallback = inFallback;
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            if (exchange.getProperty(PROPERTY) instanceof Attempt attempt) {
                if (inFallback) {
                    attempt.abandoned = true;
                } else if (attempt.abandoned) {
                    exchange.setException(new DroverException("This step came after its circuit breaker's timeout."));
                    callback.done(true);
                    return true;
                } else {
                    attempt.lastSeen = exchange;
                }
            }
            return super.process(exchange, callback);
        }
    }
}

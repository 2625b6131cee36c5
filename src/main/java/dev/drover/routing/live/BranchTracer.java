package dev.drover.routing.live;

import dev.drover.component.model.data.ObservedState;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.run.Lazy;
import dev.drover.engine.run.LogScope;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.TraceEntry;
import dev.drover.routing.RouteBranch;
import dev.drover.routing.StepLocation;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.LogDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SetVariableDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/**
 * Adds three things to a reconcile's trace, which {@code drover explain} prints: each value that the routes give the
 * variable {@code state}, each branch that the routes take, and each report with the step that made it. A branch's
 * condition is recorded as it is written, and never with its values.
 */
final class BranchTracer implements InterceptStrategy {

    // A route may put any text into the variable, so only a value that looks like a state name is recorded.
    private static final Pattern STATE = Pattern.compile("[A-Z][A-Za-z_]{1,50}");

    private static final Pattern REPORTING_STEP =
            Pattern.compile("reconcile:(//)?(ready|progressing|hold|failed|stalled|attempt|count-failure)\\b");

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode node, Processor target, Processor next) {
        if (!(node instanceof ProcessorDefinition<?> step)) {
            return target;
        }
        Processor traced = setsStateVariable(step)
                ? afterState(target, RouteBranch.locationOf(step).toString())
                : reports(step)
                        ? afterReport(target, new Lazy<>(() -> StepLocation.of(step)))
                        : logs(step) ? inLogScope(target) : target;
        return RouteBranch.startedBy(step)
                .map(branch -> inBranch(traced, branch))
                .orElse(traced);
    }

    private static boolean setsStateVariable(ProcessorDefinition<?> step) {
        return (step instanceof SetVariableDefinition set && set.getName().equals(ObservedState.STATE_VARIABLE))
                || (step instanceof ToDefinition to && to.getEndpointUri().startsWith("reconcile:observe"));
    }

    private static boolean reports(ProcessorDefinition<?> step) {
        return step instanceof ToDefinition to
                && REPORTING_STEP.matcher(to.getEndpointUri()).lookingAt();
    }

    private static Processor afterReport(Processor step, Supplier<String> location) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                String item = ReconcileContext.itemOf(exchange);
                Optional<ReconcileContext> context = ReconcileContext.of(exchange);
                int before = context.map(ReconcileContext::reportCount).orElse(0);
                return super.process(exchange, synchronous -> {
                    // An exception is reported by the shared error handler, whose line says nothing about the cause.
                    context.flatMap(current -> current.reportSince(before, item))
                            .filter(report -> !report.reason().equals(ReconcileResult.ERROR))
                            .ifPresent(
                                    report -> trace(exchange, TraceEntry.Kind.REPORT, report.reason(), location.get()));
                    callback.done(synchronous);
                });
            }
        };
    }

    private static boolean logs(ProcessorDefinition<?> step) {
        return step instanceof LogDefinition
                || (step instanceof ToDefinition to && to.getEndpointUri().startsWith("log:"));
    }

    /**
     * Adds the reconcile's log context to a logging step. The routes of a {@code hook:} endpoint and the parts of a
     * parallel split run on threads of their own, which do not have that context.
     */
    private static Processor inLogScope(Processor step) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                Optional<LogScope> scope = ReconcileContext.of(exchange).map(LogScope::of);
                try {
                    return super.process(exchange, callback);
                } finally {
                    scope.ifPresent(LogScope::close);
                }
            }
        };
    }

    private static Processor inBranch(Processor step, RouteBranch branch) {
        String location = branch.location().toString();
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                trace(exchange, TraceEntry.Kind.BRANCH, branch.condition(), location);
                return super.process(exchange, callback);
            }
        };
    }

    private static Processor afterState(Processor step, String location) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                return super.process(exchange, synchronous -> {
                    if (exchange.getVariable(ObservedState.STATE_VARIABLE) instanceof String state
                            && STATE.matcher(state).matches()) {
                        trace(exchange, TraceEntry.Kind.STATE, state, location);
                    }
                    callback.done(synchronous);
                });
            }
        };
    }

    private static void trace(Exchange exchange, TraceEntry.Kind kind, String text, String location) {
        ReconcileContext.of(exchange)
                .ifPresent(context -> context.trace(
                        new TraceEntry(kind, ReconcileContext.itemOf(exchange), text, location, /* micros= */ 0)));
    }
}

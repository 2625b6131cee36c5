package dev.drover.routing.live;

import dev.drover.component.model.Problem;
import dev.drover.component.run.LogScope;
import dev.drover.component.run.Moment;
import dev.drover.component.run.Run;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.FilterDefinition;
import org.apache.camel.model.LogDefinition;
import org.apache.camel.model.OptionalIdentifiedDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.SetVariableDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.model.language.MethodCallExpression;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/**
 * Notes in a run's trace the states that it names and the branches that it takes. Camel shows an interceptor no
 * {@code when}, so a branch is known by its first step. Conditions are noted as they are written, never their values.
 */
final class Tracing implements InterceptStrategy {

    private static final Set<String> STATE_VARIABLES = Set.of("state", "status");
    private static final Pattern STATE = Pattern.compile("[A-Z][A-Za-z_]{1,50}");

    private record Branch(String condition, String place) {}

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode node, Processor target, Processor next) {
        if (!(node instanceof ProcessorDefinition<?> step)) {
            return target;
        }
        Processor traced = step instanceof SetVariableDefinition set && STATE_VARIABLES.contains(set.getName())
                ? afterState(target, set.getName(), place(set))
                : logs(step) ? inLogScope(target) : target;
        return branchOf(step).map(branch -> inBranch(traced, branch)).orElse(traced);
    }

    private static boolean logs(ProcessorDefinition<?> step) {
        return step instanceof LogDefinition
                || (step instanceof ToDefinition to && to.getEndpointUri().startsWith("log:"));
    }

    /** Hooks and the items of a parallel split have threads of their own. */
    private static Processor inLogScope(Processor step) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                Optional<LogScope> scope = Run.of(exchange).map(LogScope::of);
                try {
                    return super.process(exchange, callback);
                } finally {
                    scope.ifPresent(LogScope::close);
                }
            }
        };
    }

    private static Processor inBranch(Processor step, Branch branch) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                note(exchange, Moment.Kind.BRANCH, branch.condition, branch.place);
                return super.process(exchange, callback);
            }
        };
    }

    private static Processor afterState(Processor step, String variable, String place) {
        return new DelegateAsyncProcessor(step) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                return super.process(exchange, synchronous -> {
                    if (exchange.getVariable(variable) instanceof String word
                            && STATE.matcher(word).matches()) {
                        note(exchange, Moment.Kind.STATE, word, place);
                    }
                    callback.done(synchronous);
                });
            }
        };
    }

    private static void note(Exchange exchange, Moment.Kind kind, String text, String place) {
        Run.of(exchange).ifPresent(run -> run.trace(new Moment(kind, Run.itemOf(exchange), text, place, 0)));
    }

    private static Optional<Branch> branchOf(ProcessorDefinition<?> step) {
        Predicate<List<ProcessorDefinition<?>>> leads = steps -> steps.indexOf(step) == 0;
        if (step.getParent() instanceof ChoiceDefinition choice) {
            return choice.getWhenClauses().stream()
                    .filter(when -> leads.test(when.getOutputs()))
                    .map(when -> new Branch("when " + words(when.getExpression()), place(when)))
                    .findFirst()
                    .or(() -> Optional.ofNullable(choice.getOtherwise())
                            .filter(otherwise -> leads.test(otherwise.getOutputs()))
                            .map(otherwise -> new Branch("otherwise", place(otherwise))));
        }
        if (step.getParent() instanceof FilterDefinition filter && leads.test(filter.getOutputs())) {
            return Optional.of(new Branch("filter " + words(filter.getExpression()), place(filter)));
        }
        if (step.getParent() instanceof CatchDefinition caught && leads.test(caught.getOutputs())) {
            return Optional.of(new Branch("doCatch", place(caught)));
        }
        return Optional.empty();
    }

    private static String words(ExpressionDefinition condition) {
        return Problem.oneLine(
                condition instanceof MethodCallExpression call
                        ? call.getRef() + "." + call.getMethod()
                        : String.valueOf(condition.getExpression()));
    }

    /** Camel counts the line of a mapping from zero. */
    private static String place(OptionalIdentifiedDefinition<?> mapping) {
        return mapping.getLocation() + ":" + (mapping.getLineNumber() + 1);
    }
}

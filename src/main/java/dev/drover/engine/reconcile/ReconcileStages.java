package dev.drover.engine.reconcile;

import static dev.drover.engine.reconcile.ResourceEndpoint.TIMEOUT;
import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ReconcileOutcome;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.ReconcileEpilogue;
import dev.drover.engine.run.RouteGate;
import dev.drover.engine.run.StepBudget;
import dev.drover.engine.run.StepFailure;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Sends a resource through the three routes of a reconcile: {@code direct:before-run}, the kind's own route, and
 * {@code direct:after-run}. All kinds share the first and the last.
 */
final class ReconcileStages {

    private static final String EVICTED = "The reconcile was stopped for a change to the routes, and will be repeated.";
    /** The {@link RouteGate} permit of the worker's current reconcile. A dry run has no permit. */
    private static final ThreadLocal<RouteGate.Permit> PERMIT = new ThreadLocal<>();

    private final ResourceEndpoint options;
    private final Consumer consumer;
    private final InstantSource clock;
    private final ProducerTemplate producerTemplate;
    private @Nullable ScheduledExecutorService deadlines;

    ReconcileStages(ResourceEndpoint options, Consumer consumer, InstantSource clock) {
        this.clock = clock;
        this.options = options;
        this.consumer = consumer;
        this.producerTemplate = options.getCamelContext().createProducerTemplate(4);
    }

    void start(String name) {
        deadlines = options.getCamelContext()
                .getExecutorServiceManager()
                .newSingleThreadScheduledExecutor(consumer, name + "-deadlines");
        producerTemplate.start();
    }

    void stop() {
        producerTemplate.stop();
        options.getCamelContext().getExecutorServiceManager().shutdownNow(requireNonNull(deadlines));
    }

    /**
     * Runs a reconcile in the calling thread under a gate permit, so that its routes stop if the gate evicts (cancels)
     * the reconcile to let the routes be replaced.
     */
    void runWithPermit(RouteGate.Permit permit, Runnable work) {
        PERMIT.set(permit);
        try {
            work.run();
        } finally {
            PERMIT.remove();
        }
    }

    /**
     * Calls {@code direct:before-run} and then, unless that route has reported a wait or a problem, the kind's own
     * route.
     */
    void runMainRoutes(ReconcileContext context, Optional<KubeObject> overlay) {
        Map<String, Object> variables = overlay.<Map<String, Object>>map(
                        object -> Map.of(InitialVariable.OVERLAY.variableName(), object))
                .orElse(Map.of());
        runRoute(context, variables, exchange -> producerTemplate.send(ReconcileComponent.BEFORE, exchange));
        // direct:before-run reports only waits and problems, so a state without a report is not an error there. Such
        // states are discarded here.
        context.takeUnreportedStates();
        if (context.converged()) {
            RetryBudgets.resetIfAsked(context);
            runRoute(context, variables, consumer.getProcessor());
            stallOnUnknownStates(context);
            RetryBudgets.forgetSucceeded(context);
        }
    }

    /**
     * Stalls the resource, or an item of a split, if a route observed its state but no branch then reported a result.
     * Without a report it would count as Ready. A reconcile that was ended early already has its reason, and is left
     * alone.
     */
    private static void stallOnUnknownStates(ReconcileContext context) {
        boolean failed = context.results().stream()
                .anyMatch(result -> result.item().isEmpty() && result.reason().equals(ReconcileResult.ERROR));
        if (!context.skipped() && !context.blocked() && !failed) {
            context.takeUnreportedStates()
                    .forEach((item, state) -> context.report(new ReconcileResult(
                            ReconcileResult.Level.STALLED,
                            item,
                            "UnknownState",
                            "no branch has reported on the state " + state)));
        }
    }

    /**
     * Calls the endpoint in the option {@code afterRun} and then {@code direct:after-run}, with the outcome of the
     * reconcile. The status fields that those two set are stored in the same write as the conditions.
     */
    void runAfterRoutes(ReconcileContext context) {
        ReconcileResult verdict = Conditions.verdict(context.results(), context.intent());
        KubeObject withNewStatus = context.resource().patched(Map.of("status", context.status()));
        ReconcileOutcome outcome = ReconcileOutcome.of(
                withNewStatus,
                verdict,
                Conditions.isTransitionForHook(context.resource(), verdict),
                context.intent().deleting()
                        && outbox().filter(outbox -> outbox.holdsDeletion(context))
                                .isPresent());
        runRoute(context, Map.of(InitialVariable.OUTCOME.variableName(), outcome), exchange -> {
            options.option(ResourceEndpoint.AFTER_RUN)
                    .ifPresent(afterRunUri -> producerTemplate.send(afterRunUri, exchange));
            if (!exchange.isFailed()) {
                producerTemplate.send(ReconcileComponent.AFTER, exchange);
            }
        });
        // These two are not steps of direct:after-run, because a hook that holds or stalls ends that route.
        StalledItems.announce(context, options.getCamelContext(), this::callStallHook);
        outbox().ifPresent(outbox -> outbox.conclude(context, outcome));
    }

    void startDeliveries(ReconcileContext context) {
        outbox().ifPresent(outbox -> outbox.startDeliveries(context));
    }

    private Optional<ReconcileEpilogue> outbox() {
        return options.getCamelContext().hasComponent("outbox") instanceof ReconcileEpilogue outbox
                ? Optional.of(outbox)
                : Optional.empty();
    }

    private void callStallHook(ReconcileContext context, ReconcileResult stall) {
        runRoute(context, Map.of(InitialVariable.STALL.variableName(), stall), exchange -> {
            ReconcileContext.enterItem(exchange, stall.item());
            producerTemplate.send(HookComponent.AFTER_STALL, exchange);
        });
    }

    /**
     * Sends the resource through one route. An exception from the route is reported as a failure of the reconcile.
     *
     * @throws DroverException if the gate evicts the reconcile, which may then enter no other route and must not write
     *     its conditions
     */
    private void runRoute(ReconcileContext context, Map<String, Object> variables, Processor route) {
        Optional<RouteGate.Permit> permit = Optional.ofNullable(PERMIT.get());
        if (permit.filter(RouteGate.Permit::evicted).isPresent()) {
            throw new DroverException(EVICTED);
        }
        Exchange exchange = consumer.createExchange(/* autoRelease= */ false);
        context.attachTo(exchange);
        exchange.getMessage().setBody(context.resource());
        exchange.setVariable(InitialVariable.INTENT.variableName(), context.intent());
        exchange.setVariable(
                InitialVariable.DELETING.variableName(), context.intent().deleting());
        exchange.setVariable(
                InitialVariable.ADOPT.variableName(), context.intent().adopt());
        exchange.setVariable(InitialVariable.NOW.variableName(), clock.instant());
        exchange.setVariable(
                InitialVariable.WORKING.variableName(),
                options.required(ResourceEndpoint.FINISH_WORK) && isWorking(context.resource()));
        variables.forEach(exchange::setVariable);
        StepBudget budget = StepBudget.of(exchange);
        try (RouteDeadline deadline = new RouteDeadline(requireNonNull(deadlines), options.required(TIMEOUT), budget)) {
            permit.ifPresent(current -> current.onEviction(() -> deadline.expire(EVICTED)));
            route.process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        } catch (StackOverflowError e) {
            // An uncaught Error would end the worker's thread for good.
            budget.cancel("The route has overflowed the stack. Look for a loop around this step.");
        }
        Optional<String> failure = budget.cancellation()
                .or(() -> Optional.ofNullable(exchange.getException()).map(StepFailure::describe));
        consumer.releaseExchange(exchange, /* autoRelease= */ false);
        if (permit.filter(RouteGate.Permit::evicted).isPresent()) {
            throw new DroverException(budget.cancellation().orElse(EVICTED));
        }
        failure.ifPresent(message -> fail(context, message));
    }

    private static boolean isWorking(KubeObject resource) {
        return Stream.concat(
                        Stream.of(resource.condition("Ready").text("reason")),
                        ItemStatuses.of(resource).stream().map(ItemStatuses.Entry::reason))
                .anyMatch("Progressing"::equals);
    }

    private static void fail(ReconcileContext context, String message) {
        context.report(new ReconcileResult(
                ReconcileResult.Level.FAILED, ReconcileResult.WHOLE_RESOURCE, ReconcileResult.ERROR, message));
        context.backOff();
    }
}

package dev.drover.engine.reconcile;

import static dev.drover.engine.reconcile.ReconcileOperation.FIELD;
import static dev.drover.engine.reconcile.ReconcileOperation.KEY;
import static dev.drover.engine.reconcile.ReconcileOperation.MESSAGE;
import static dev.drover.engine.reconcile.ReconcileOperation.NAME;
import static dev.drover.engine.reconcile.ReconcileOperation.OBJECT;
import static dev.drover.engine.reconcile.ReconcileOperation.RETRY;
import static dev.drover.engine.reconcile.ReconcileOperation.TYPE;
import static dev.drover.engine.reconcile.ReconcileOperation.VALUE;
import static dev.drover.engine.reconcile.ReconcileOperation.WARNING;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.Amendable;
import dev.drover.component.model.data.Observation;
import dev.drover.component.model.data.ObservedState;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.component.model.result.SplitItem;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.StepFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.util.TimeUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out the steps of {@code reconcile:} on the {@link ReconcileContext} that an exchange belongs to. */
final class ReconcileStepProducer extends GuardedProducer {
    private static final Logger LOG = LoggerFactory.getLogger(ReconcileStepProducer.class);
    private static final Duration HOLD_RETRY = Duration.ofSeconds(30);

    private final ReconcileStepEndpoint endpoint;
    private final StatusWriter statusWriter;
    private final Controllers controllers;
    private final InstantSource clock;
    private final RetrySteps retries;

    ReconcileStepProducer(ReconcileStepEndpoint endpoint, ReconcileEngine engine, Controllers controllers) {
        super(endpoint, engine.guard());
        this.endpoint = endpoint;
        this.statusWriter = new StatusWriter(engine.cluster(), engine.guard());
        this.clock = engine.clock();
        this.controllers = controllers;
        this.retries = new RetrySteps(endpoint, statusWriter, clock);
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        return Optional.of(
                new Action(endpoint.describeCall(ReconcileContext.itemOf(exchange)), () -> perform(exchange)));
    }

    private void perform(Exchange exchange) {
        switch (endpoint.operation()) {
            case OBSERVE -> observe(exchange);
            case ATTEMPT -> retries.attempt(exchange, contextOutsideHook(exchange));
            case COUNT_FAILURE ->
                retries.countFailure(
                        exchange, contextOutsideHook(exchange), resultOf(exchange, ReconcileResult.Level.FAILED));
            case AMEND -> amend(exchange);
            case ITEM -> enterItem(exchange);
            case READY -> report(exchange, ReconcileResult.Level.READY);
            case PROGRESSING -> report(exchange, ReconcileResult.Level.PROGRESSING);
            case HOLD -> hold(exchange);
            case HOLD_NEW_WORK ->
                contextOutsideHook(exchange).holdNewWork(resultOf(exchange, ReconcileResult.Level.HELD));
            case FAILED -> fail(exchange);
            case STALLED -> report(exchange, ReconcileResult.Level.STALLED);
            case KEEP ->
                contextOf(exchange).keep(ReconcileContext.itemOf(exchange), endpoint.required(VALUE, exchange));
            case COLLECT -> endpoint.setOutput(exchange, contextOf(exchange).itemResults());
            case STATUS -> setStatus(exchange);
            case CONDITION -> setCondition(exchange);
            case CHECKPOINT -> statusWriter.checkpoint(contextOutsideHook(exchange), endpoint.option(FIELD));
            case EVENT -> addEvent(exchange);
            case REQUEUE -> retryTime(exchange).ifPresent(contextOf(exchange)::requeueAt);
            case SKIP -> skip(exchange);
            case DEPENDENCIES -> endpoint.setOutput(exchange, controllers.dependencies(contextOf(exchange)));
            case INDEX -> controllers.index(contextOf(exchange).ref(), endpoint.required(KEY, exchange));
            case FIND -> endpoint.setOutput(exchange, controllers.find(endpoint.required(KEY, exchange)));
            case WAKE -> wake(exchange);
        }
    }

    private void observe(Exchange exchange) {
        Object value = endpoint.required(VALUE, exchange);
        ObservedState observed = value instanceof Observation observation
                ? ObservedState.of(observation)
                : observedStateFrom(KubeObject.of(endpoint.tree(value)));
        exchange.setVariable(ObservedState.VARIABLE, observed);
        exchange.setVariable(ObservedState.STATE_VARIABLE, observed.state());
        contextOf(exchange).awaitReport(ReconcileContext.itemOf(exchange), observed.state());
    }

    private ObservedState observedStateFrom(KubeObject map) {
        if (map.text("state").isEmpty()) {
            throw new DroverException(endpoint + " needs a value with the field state.");
        }
        return new ObservedState(
                map.text("state"),
                map.text("detail"),
                map.text("retryAt").isEmpty() ? null : Instant.parse(map.text("retryAt")));
    }

    private void amend(Exchange exchange) {
        if (!(exchange.getVariable(Amendable.VARIABLE) instanceof Amendable request)) {
            throw new DroverException(endpoint + " needs the variable request, which is not set at this point.");
        }
        exchange.setVariable(
                Amendable.VARIABLE,
                request.amended(
                        endpoint.option(ReconcileOperation.DEFAULTS, exchange)
                                .map(endpoint::tree)
                                .orElse(Map.of()),
                        endpoint.option(ReconcileOperation.OVERRIDES, exchange)
                                .map(endpoint::tree)
                                .orElse(Map.of())));
    }

    /**
     * Moves the current element of a split, called the item, from the body to a variable, and makes the resource the
     * body again.
     */
    private void enterItem(Exchange exchange) {
        Object item = Json.plain(exchange.getMessage().getBody());
        Object name = item instanceof SplitItem named
                ? named.itemName()
                : item instanceof Map<?, ?> map ? map.get("name") : item;
        if (name == null) {
            throw new DroverException("reconcile:item needs a body that is a name, or an object with a \"name\".");
        }
        ReconcileContext.enterItem(exchange, name.toString());
        endpoint.setOutput(exchange, item);
        exchange.getMessage().setBody(contextOf(exchange).resource());
    }

    private void hold(Exchange exchange) {
        if (!report(exchange, ReconcileResult.Level.HELD)) {
            contextOf(exchange).requeueAt(clock.instant().plus(HOLD_RETRY));
        }
        exchange.setRouteStop(true);
    }

    private void skip(Exchange exchange) {
        contextOutsideHook(exchange).skip();
        exchange.setRouteStop(true);
    }

    private void fail(Exchange exchange) {
        if (!report(exchange, ReconcileResult.Level.FAILED)) {
            contextOf(exchange).backOff();
        }
    }

    /** Records the step's report, and returns whether the step says when to reconcile again. */
    private boolean report(Exchange exchange, ReconcileResult.Level level) {
        ReconcileContext context = contextOf(exchange);
        Optional<Instant> retry = retryTime(exchange);
        context.report(resultOf(exchange, level));
        retry.ifPresent(context::requeueAt);
        return retry.isPresent();
    }

    private void addEvent(Exchange exchange) {
        contextOf(exchange)
                .addEvent(resultOf(
                        exchange,
                        endpoint.required(WARNING) ? ReconcileResult.Level.FAILED : ReconcileResult.Level.READY));
    }

    private ReconcileResult resultOf(Exchange exchange, ReconcileResult.Level level) {
        String message = endpoint.option(MESSAGE, exchange)
                .or(() -> caughtExceptionMessage(exchange))
                .orElse(endpoint.reason(exchange));
        return new ReconcileResult(level, ReconcileContext.itemOf(exchange), endpoint.reason(exchange), message);
    }

    private Optional<String> caughtExceptionMessage(Exchange exchange) {
        Optional<Throwable> caught =
                Optional.ofNullable(exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class));
        caught.ifPresent(failure -> LOG.debug("The {} caught an exception", contextOf(exchange), failure));
        return caught.map(StepFailure::describe);
    }

    private Optional<Instant> retryTime(Exchange exchange) {
        return endpoint.optionOrNothing(RETRY, exchange).map(when -> {
            if (when instanceof Instant time) {
                return time;
            }
            return clock.instant().plus(when instanceof Duration delay ? delay : TimeUtils.toDuration(when.toString()));
        });
    }

    private void setStatus(Exchange exchange) {
        Object value = endpoint.required(VALUE, exchange);
        String field = endpoint.option(FIELD).orElse("");
        contextOutsideHook(exchange).setStatus(Json.tree(field.isEmpty() ? value : Map.of(field, value)));
    }

    private void setCondition(Exchange exchange) {
        String type = endpoint.required(ReconcileOperation.CONDITION_TYPE);
        Optional<ReconcileResult> finding = endpoint.required(ReconcileOperation.IS_TRUE, exchange)
                ? Optional.of(new ReconcileResult(
                        ReconcileResult.Level.READY,
                        ReconcileContext.itemOf(exchange),
                        type,
                        endpoint.option(MESSAGE, exchange).orElse("")))
                : Optional.empty();
        contextOutsideHook(exchange).setCondition(type, finding);
    }

    private void wake(Exchange exchange) {
        String cause = "route " + exchange.getFromRouteId();
        Optional<KubeObject> object = endpoint.option(OBJECT, exchange);
        if (object.isPresent()) {
            controllers.enqueue(object.get(), cause);
            return;
        }
        controllers.enqueue(
                new ObjectRef(
                        endpoint.option(TYPE).orElse(""),
                        endpoint.namespace(exchange),
                        endpoint.required(NAME, exchange)),
                cause);
    }

    private ReconcileContext contextOutsideHook(Exchange exchange) {
        ReconcileContext context = contextOf(exchange);
        if (context.inHook()) {
            throw new DroverException(
                    endpoint + " has no effect in a hook, from which only a hold or a stall comes back.");
        }
        return context;
    }

    private ReconcileContext contextOf(Exchange exchange) {
        return ReconcileContext.of(exchange)
                .orElseThrow(() -> new DroverException(
                        endpoint + " can only be used in a reconcile, which reconcile:PLURAL.GROUP starts."));
    }
}

package dev.drover.engine.hook;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.Amendable;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationBlockedException;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.StepBudget;
import dev.drover.engine.run.StepFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/**
 * Calls a hook's routes in turn, until a route holds (makes the caller wait) or stalls (stops the caller until someone
 * acts). If a route fails or times out, a before-hook holds the caller, and an after-hook records a Warning Event. A
 * stopped route holds the caller of either kind of hook, so that stopping an approval route does not grant the
 * approval.
 */
final class HookProducer extends GuardedProducer {
    private static final Duration STOPPED_RETRY = Duration.ofSeconds(2);

    private final HookEndpoint hook;
    private final Duration timeout;
    private @Nullable ExecutorService threads;

    HookProducer(HookEndpoint hook, OperationGuard guard, Duration timeout) {
        super(hook, guard);
        this.hook = hook;
        this.timeout = timeout;
    }

    @Override
    protected void doStart() {
        threads = hook.getCamelContext().getExecutorServiceManager().newCachedThreadPool(this, hook.name());
    }

    @Override
    protected void doStop() {
        hook.getCamelContext().getExecutorServiceManager().shutdownNow(requireNonNull(threads));
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        Optional<ReconcileResult> hold = ReconcileContext.of(exchange)
                .flatMap(ReconcileContext::holdOfNewWork)
                .filter(unused -> hook.name().startsWith("before-"));
        if (hold.isPresent()) {
            return Optional.of(new Action(
                    new OperationCall("hook:" + hook.name(), OperationAccess.READ, ReconcileContext.itemOf(exchange)),
                    () -> {
                        throw new OperationBlockedException(hold.get());
                    }));
        }
        List<Route> routes = hook.routes();
        if (routes.isEmpty()) {
            return Optional.empty();
        }
        ReconcileContext context = ReconcileContext.of(exchange)
                .orElseThrow(() -> new DroverException("hook:" + hook.name() + " can only be called in a reconcile."));
        // A custom route may do anything, so calling it counts as a side effect.
        OperationCall call =
                new OperationCall("hook:" + hook.name(), OperationAccess.EFFECT, ReconcileContext.itemOf(exchange));
        return Optional.of(new Action(call, () -> routes.forEach(route -> call(route, context, exchange))));
    }

    private void call(Route route, ReconcileContext context, Exchange exchange) {
        String routeLabel = "Route %s on hook %s".formatted(route.getRouteId(), hook.name());
        if (!hook.getCamelContext()
                .getRouteController()
                .getRouteStatus(route.getRouteId())
                .isStarted()) {
            context.requeueAt(Instant.now().plus(STOPPED_RETRY));
            throw new OperationBlockedException("HookStopped", routeLabel + " is stopped. Start it or remove it.");
        }
        ReconcileContext hookContext = context.forHook();
        Optional<String> failure = process(route, hookContext, exchange);
        // If the calling route has been cancelled as well, the reason for that cancellation is reported in place of a
        // hook failure.
        StepBudget.of(exchange).cancellation().ifPresent(reason -> {
            throw new DroverException(reason);
        });
        Optional<ReconcileResult> stall = firstResult(hookContext, ReconcileResult.Level.STALLED);
        Optional<String> error = failure.or(() ->
                        firstResult(hookContext, ReconcileResult.Level.FAILED).map(ReconcileResult::message))
                .map(cause -> routeLabel + " failed: " + cause);
        // A stall stays unannounced until its hook has succeeded, so the caller must learn of the failure.
        boolean mustSucceed =
                hook.name().startsWith("before-") || HookComponent.AFTER_STALL.equals("hook:" + hook.name());
        if (error.isPresent() && mustSucceed) {
            context.backOff();
            // If the hook's route stalls and then fails in a later step, such as a call to a pager, the failure must
            // not hide the stall from the alerts.
            if (stall.isEmpty()) {
                throw new OperationBlockedException(HookComponent.FAILED, error.get());
            }
        }
        error.ifPresent(message -> context.addEvent(new ReconcileResult(
                ReconcileResult.Level.FAILED, ReconcileContext.itemOf(exchange), HookComponent.FAILED, message)));
        if (stall.isPresent()) {
            // Unlike a hold, a stall needs no back-off. The hook shares its caller's ReconcileTrigger, so a change to
            // an object that the hook has read triggers the next reconcile.
            hookContext.requeueAt().ifPresent(context::requeueAt);
            throw new OperationBlockedException(stall.get());
        }
        firstResult(hookContext, ReconcileResult.Level.HELD).ifPresent(hold -> {
            hookContext.requeueAt().ifPresentOrElse(context::requeueAt, context::backOff);
            throw new OperationBlockedException(hold);
        });
    }

    private static Optional<ReconcileResult> firstResult(ReconcileContext hookContext, ReconcileResult.Level level) {
        return hookContext.results().stream()
                .filter(result -> result.level() == level)
                .findFirst();
    }

    /** Runs the route on a copy of the exchange. Returns the error message, or empty if the route succeeded. */
    private Optional<String> process(Route route, ReconcileContext hookContext, Exchange exchange) {
        Exchange copy = ExchangeHelper.createCorrelatedCopy(exchange, /* handover= */ false);
        hookContext.attachTo(copy);
        copy.setProperty(HookComponent.PROPERTY, hook.name());
        StepBudget budget = StepBudget.of(exchange).forHook();
        budget.attachTo(copy);
        Future<?> routeTask = requireNonNull(threads).submit(() -> {
            route.getConsumer().getProcessor().process(copy);
            return null;
        });
        try {
            routeTask.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            // Pass the request back to the caller, because the route may have changed it with reconcile:amend.
            if (copy.getVariable(Amendable.VARIABLE) instanceof Amendable request) {
                exchange.setVariable(Amendable.VARIABLE, request);
            }
            return budget.cancellation()
                    .or(() -> Optional.ofNullable(copy.getException()).map(StepFailure::describe));
        } catch (ExecutionException e) {
            return Optional.of(DroverException.describe(e));
        } catch (TimeoutException e) {
            budget.cancel("no answer within %d ms (drover.hooks.timeout)".formatted(timeout.toMillis()));
            return budget.cancellation();
        } catch (InterruptedException e) {
            budget.cancel("The reconcile was interrupted.");
            Thread.currentThread().interrupt();
            throw new DroverException("The reconcile was interrupted during hook " + hook.name(), e);
        } finally {
            hookContext.end();
            routeTask.cancel(true);
        }
    }
}

package dev.drover.engine.run;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.ownership.UserIntent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * This class is the guard, through which every read and side effect of a route passes. It traces each call. It blocks
 * side effects while {@code drover.dev/suspend} is set on the resource (suspended) or on its capability's Lease
 * (paused), and after the reconcile or the {@link LeadershipTerm} has ended.
 */
public final class OperationGuard {

    /** An interceptor observes calls or blocks them. */
    @FunctionalInterface
    public interface Interceptor {
        /**
         * Makes the call by running {@code proceed}.
         *
         * @param context null for a call from a route that is not part of a reconcile
         * @throws OperationBlockedException to block the call, in place of running {@code proceed}
         */
        void intercept(@Nullable ReconcileContext context, OperationCall call, Runnable proceed);
    }

    private final List<Interceptor> interceptors = new ArrayList<>(
            List.of(OperationGuard::trace, OperationGuard::blockIfNotAllowed, OperationGuard::requireLeadership));

    /** Creates a guard. The given interceptors see, in order, the calls that the guard's own checks let through. */
    public OperationGuard(Interceptor... additional) {
        interceptors.addAll(List.of(additional));
    }

    /**
     * Makes a call for an exchange. If the call is blocked, the reconcile reports why and the route ends.
     *
     * @throws OperationBlockedException if the call is blocked and the exchange is not part of a reconcile
     */
    public void pass(Exchange exchange, OperationCall call, Runnable action) {
        ReconcileContext context = ReconcileContext.of(exchange).orElse(null);
        StepBudget.of(exchange).cancellation().ifPresent(reason -> {
            throw new DroverException(reason);
        });
        try {
            pass(
                    context,
                    call,
                    context != null ? action : () -> LeadershipTerm.of(exchange).runInTerm(call, action));
        } catch (ExchangeFailed failed) {
            exchange.setException(failed.getCause());
        } catch (OperationBlockedException blocked) {
            if (context == null) {
                throw blocked;
            }
            context.block(blocked.toResult(ReconcileContext.itemOf(exchange)));
            exchange.setRouteStop(true);
        }
    }

    /**
     * Runs one of Camel's own processors as the action of a call. The processor's exception reaches the route
     * unchanged.
     */
    public static void delegate(Processor processor, Exchange exchange) {
        try {
            processor.process(exchange);
        } catch (Exception e) {
            throw new ExchangeFailed(e);
        }
        if (exchange.getException() != null) {
            throw new ExchangeFailed(exchange.getException());
        }
    }

    public void pass(@Nullable ReconcileContext context, OperationCall call, Runnable action) {
        pass(0, context, call, action);
    }

    private void pass(int index, @Nullable ReconcileContext context, OperationCall call, Runnable action) {
        if (index == interceptors.size()) {
            action.run();
        } else {
            interceptors.get(index).intercept(context, call, () -> pass(index + 1, context, call, action));
        }
    }

    private static void trace(@Nullable ReconcileContext context, OperationCall call, Runnable proceed) {
        long start = System.nanoTime();
        boolean completed = false;
        try {
            proceed.run();
            completed = true;
        } finally {
            if (context != null) {
                context.trace(TraceEntry.of(call, System.nanoTime() - start, completed));
            }
        }
    }

    private static void blockIfNotAllowed(@Nullable ReconcileContext context, OperationCall call, Runnable proceed) {
        if (context == null) {
            proceed.run();
            return;
        }
        // A route may call Camel's components after the reconcile on purpose, through wireTap or seda:. Such
        // calls are therefore let through here. After a timeout, the cancelled StepBudget stops them.
        if (context.ended() && !call.isOfCamelComponent()) {
            // A thread that outlived a timeout must not act at the same time as the resource's next reconcile.
            throw new OperationBlockedException("TimedOut", call + " came after its reconcile had ended");
        }
        boolean effect = call.access() == OperationAccess.EFFECT || call.access() == OperationAccess.EXTERNAL;
        if (effect && context.intent().suspend()) {
            throw new OperationBlockedException(
                    "Suspended",
                    "%s is held back. Remove %s to go on.".formatted(call.operation(), UserIntent.SUSPEND));
        }
        if (effect && context.term().paused()) {
            // The next reconcile can be due at once, because the queue hands out no resource until the pause ends.
            context.requeueAt(Instant.now());
            throw new OperationBlockedException(
                    "Paused",
                    "%s is held back. Remove %s from the capability's Leases to go on."
                            .formatted(call.operation(), UserIntent.SUSPEND));
        }
        proceed.run();
    }

    private static void requireLeadership(@Nullable ReconcileContext context, OperationCall call, Runnable proceed) {
        if (context == null) {
            proceed.run();
        } else {
            context.term().runInTerm(call, proceed);
        }
    }

    /** Carries a checked exception through the interceptors, so that they count the call as not completed. */
    private static final class ExchangeFailed extends RuntimeException {
        ExchangeFailed(Exception cause) {
            super(cause);
        }
    }
}

package dev.drover.component.run;

import dev.drover.component.model.Finding;
import dev.drover.component.model.Problem;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultProducer;

/** A producer whose work can only be done by way of the guard. */
public abstract class GuardedProducer extends DefaultProducer {

    /** The work that an exchange calls for. */
    public record Action(Call call, Runnable work) {}

    private final Guard guard;

    protected GuardedProducer(Endpoint endpoint, Guard guard) {
        super(endpoint);
        this.guard = guard;
    }

    /** Says what there is to do, without doing it. Empty if the world is already as asked. */
    protected abstract Optional<Action> prepare(Exchange exchange);

    @Override
    public final void process(Exchange exchange) {
        Run run = Run.of(exchange).orElse(null);
        try {
            prepare(exchange)
                    .ifPresent(action -> guard.pass(
                            run,
                            action.call(),
                            run != null
                                    ? action.work()
                                    : () -> Term.of(exchange).cover(action.call(), action.work())));
        } catch (HeldBack held) {
            if (run == null) {
                throw held;
            }
            run.report(new Finding(Finding.Level.HELD, Run.itemOf(exchange), held.reason(), Problem.describe(held)));
            exchange.setRouteStop(true);
        }
    }
}

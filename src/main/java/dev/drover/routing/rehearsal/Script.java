package dev.drover.routing.rehearsal;

import dev.drover.component.run.OperationEndpoint;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** The answers that a rehearsal gets from a test case, in place of the outside world. */
public interface Script {

    /** No answers: reads are real, and what an endpoint would have replied stays unknown. */
    Script NONE = new Script() {};

    /** Whether it answers the reads of a component of Drover's. */
    default boolean observes(String scheme) {
        return false;
    }

    default @Nullable Object observe(OperationEndpoint<?> endpoint, Exchange exchange) {
        return null;
    }

    /** Puts the reply of an endpoint that is not Drover's into the exchange, and returns whether there is one. */
    default boolean reply(String target, Exchange exchange) {
        return false;
    }
}

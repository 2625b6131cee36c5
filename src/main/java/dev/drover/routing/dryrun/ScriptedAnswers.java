package dev.drover.routing.dryrun;

import dev.drover.component.model.json.SecretRedactor;
import dev.drover.engine.run.OperationEndpoint;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * Supplies the answers that a {@link DryRunContext} gets from a test case (a {@code *.case.yaml} file) in place of the
 * outside world.
 */
public interface ScriptedAnswers {

    /** Supplies no answers. Reads are real, and the reply of an endpoint that is not Drover's stays unknown. */
    ScriptedAnswers NONE = new ScriptedAnswers() {};

    /**
     * Returns whether the test case simulates the system, such as Helm, behind Drover's Camel component with this
     * scheme.
     */
    default boolean simulates(String scheme) {
        return false;
    }

    /**
     * Answers a read, or simulates a side effect that the {@code OperationGuard} has allowed. The result becomes the
     * endpoint's output.
     */
    default @Nullable Object answer(OperationEndpoint<?> endpoint, Exchange exchange) {
        return null;
    }

    /**
     * Puts the reply of an endpoint that is not Drover's into the exchange, and returns whether the route may continue
     * as if the endpoint had replied. If not, a read is made in the real system.
     */
    default boolean reply(String target, Exchange exchange) {
        return false;
    }

    /** Returns the value of <code>{{secret:NAME/KEY}}</code>. */
    default String secret(String reference) {
        return "***";
    }

    /** Returns a redactor for the real values that {@link #secret} has returned. */
    default SecretRedactor redactor() {
        return SecretRedactor.NONE;
    }
}

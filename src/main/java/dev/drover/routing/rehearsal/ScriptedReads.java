package dev.drover.routing.rehearsal;

import dev.drover.component.run.Access;
import dev.drover.component.run.Guard;
import dev.drover.component.run.GuardedProducer;
import dev.drover.component.run.OperationEndpoint;
import java.util.Optional;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.EndpointStrategy;
import org.apache.camel.support.DefaultEndpoint;

/** Has a script answer the reads of the components that it observes. Their options are still the real endpoint's. */
record ScriptedReads(Script script, Guard guard) implements EndpointStrategy {

    @Override
    public Endpoint registerEndpoint(String uri, Endpoint endpoint) {
        if (!(endpoint instanceof OperationEndpoint<?> real)
                || real.access() != Access.READ
                || !script.observes(uri.replaceFirst("(?s):.*", ""))) {
            return endpoint;
        }
        return new DefaultEndpoint(uri, endpoint.getComponent()) {
            @Override
            public Producer createProducer() {
                return new GuardedProducer(this, guard) {
                    @Override
                    protected Optional<Action> prepare(Exchange exchange) {
                        return Optional.of(new Action(
                                real.call(""), () -> real.deliver(exchange, script.observe(real, exchange))));
                    }
                };
            }

            @Override
            public Consumer createConsumer(Processor processor) {
                return real.createConsumer(processor);
            }
        };
    }
}

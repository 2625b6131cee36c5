package dev.drover.routing.dryrun;

import dev.drover.engine.run.Lazy;
import java.util.HashMap;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.spi.Registry;

/**
 * Makes the reads of a plan in the real outside systems. The real components live in a Camel context of their own,
 * which has no routes, so the dry run's routes can reach them in no other way.
 */
final class OutsideReads implements AutoCloseable {
    private final Lazy<ProducerTemplate> sender;

    /** Takes the dry run's beans, to which an endpoint's options may refer. */
    OutsideReads(Supplier<Registry> beans) {
        sender = new Lazy<>(() -> {
            DefaultCamelContext camel = new DefaultCamelContext(beans.get());
            camel.disableJMX();
            camel.start();
            return camel.createProducerTemplate();
        });
    }

    /** Sends the exchange's message to the real endpoint, and puts the reply or the failure into the exchange. */
    void read(String uri, Exchange exchange) {
        Exchange real = sender.get().send(uri, request -> {
            request.getMessage().setHeaders(new HashMap<>(exchange.getMessage().getHeaders()));
            request.getMessage().setBody(exchange.getMessage().getBody());
        });
        exchange.setException(real.getException());
        exchange.getMessage().setHeaders(new HashMap<>(real.getMessage().getHeaders()));
        exchange.getMessage().setBody(real.getMessage().getBody());
    }

    @Override
    public void close() {
        sender.ifCreated(created -> created.getCamelContext().stop());
    }
}

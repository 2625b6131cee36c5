package dev.drover.routing;

import dev.drover.component.model.DroverException;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;

/**
 * This Camel component provides the prefixes {@code read:URI} and {@code effect:URI}, with which a route says what a
 * call of one of Camel's components does. The {@link CamelComponentGuard} then treats the call accordingly. The prefix
 * has no influence on Drover's own endpoints, which know what they do.
 */
public final class AccessMarkComponent extends DefaultComponent {
    private static final String PROPERTY = "DroverAccess";

    private final OperationAccess access;
    private final OperationGuard guard;

    /** Takes the access that the prefix stands for: {@code READ} or {@code EXTERNAL}. */
    public AccessMarkComponent(OperationAccess access, OperationGuard guard) {
        this.access = access;
        this.guard = guard;
    }

    /** Returns the access that a prefix has given to the call that the exchange is making. */
    static Optional<OperationAccess> markOf(Exchange exchange) {
        return Optional.ofNullable(exchange.getProperty(PROPERTY, OperationAccess.class));
    }

    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String prefixAndPath, Map<String, Object> parameters) {
        // The options belong to the inner URI. Camel would refuse them as unknown options of this endpoint.
        parameters.clear();
        Endpoint inner = getCamelContext().getEndpoint(uri.replaceFirst("^\\w+:(//)?", ""));
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                return new MarkingProducer(this, inner);
            }

            @Override
            public Consumer createConsumer(Processor processor) {
                throw new DroverException("A route cannot start from read: or effect:. Use it in a \"to\" step.");
            }
        };
    }

    /** Sends the exchange to the inner endpoint, with the mark set for the time of that call. */
    private final class MarkingProducer extends GuardedProducer {
        private final Endpoint inner;
        private final ProducerTemplate sender;

        MarkingProducer(Endpoint endpoint, Endpoint inner) {
            super(endpoint, guard);
            this.inner = inner;
            this.sender = endpoint.getCamelContext().createProducerTemplate(/* maximumCacheSize= */ 1);
        }

        @Override
        protected void doStart() {
            sender.start();
        }

        @Override
        protected void doStop() {
            sender.stop();
        }

        /** Setting the mark changes nothing by itself. The inner endpoint's producer passes the guard again. */
        @Override
        protected Optional<Action> prepare(Exchange exchange) {
            return Optional.of(new Action(
                    new OperationCall("camel:mark", OperationAccess.READ, /* subject= */ ""), () -> {
                        Object outer = exchange.getProperty(PROPERTY);
                        exchange.setProperty(PROPERTY, access);
                        try {
                            sender.send(inner, exchange);
                        } finally {
                            exchange.setProperty(PROPERTY, outer);
                        }
                    }));
        }
    }
}

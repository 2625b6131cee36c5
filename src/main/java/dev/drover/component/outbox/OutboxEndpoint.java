package dev.drover.component.outbox;

import dev.drover.component.model.retry.Backoff;
import dev.drover.engine.run.DeclaredEndpoint;
import dev.drover.engine.run.EndpointOption;
import java.time.Duration;
import java.util.List;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultConsumer;

/**
 * This endpoint is {@code outbox:QUEUE}. A step sends a message to it, and the one route that starts from it delivers
 * that message.
 */
public final class OutboxEndpoint extends DeclaredEndpoint {
    private static final EndpointOption.Literal<Duration> FIRST_DELAY = EndpointOption.literal(
                    "firstDelay",
                    Duration.class,
                    "The wait after a message's first failure. It doubles with each further failure.")
            .byDefault(Duration.ofSeconds(1));
    private static final EndpointOption.Literal<Duration> MAX_DELAY = EndpointOption.literal(
                    "maxDelay", Duration.class, "The longest wait between two attempts.")
            .byDefault(Duration.ofMinutes(10));
    public static final List<EndpointOption<?>> OPTIONS = List.of(FIRST_DELAY, MAX_DELAY);
    static final Backoff DEFAULT_BACKOFF = new Backoff(
            FIRST_DELAY.defaultValue().orElseThrow(), MAX_DELAY.defaultValue().orElseThrow());

    private final OutboxComponent component;
    private final String queue;

    OutboxEndpoint(String uri, OutboxComponent component, String queue) {
        super(uri, component, OPTIONS);
        this.component = component;
        this.queue = queue;
    }

    String queue() {
        return queue;
    }

    Backoff backoff() {
        return new Backoff(required(FIRST_DELAY), required(MAX_DELAY));
    }

    @Override
    public Producer createProducer() {
        return component.producer(this);
    }

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        Consumer consumer = new DefaultConsumer(this, processor);
        configureConsumer(consumer);
        return consumer;
    }
}

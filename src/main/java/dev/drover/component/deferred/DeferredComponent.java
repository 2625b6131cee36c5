package dev.drover.component.deferred;

import dev.drover.component.model.Problem;
import java.util.Map;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;

/**
 * {@code deferred:URI} consumes from another endpoint, which it makes in the background until that works. Some
 * endpoints, {@code aws2-sqs} among them, call their service when they are made, and an outage would fail the start.
 */
public final class DeferredComponent extends DefaultComponent {

    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        parameters.clear();
        String target = uri.replaceFirst("^deferred:(//)?", "");
        return new DefaultEndpoint(uri, this) {
            @Override
            public Consumer createConsumer(Processor processor) {
                return new DeferredConsumer(this, processor, target);
            }

            @Override
            public Producer createProducer() {
                throw new Problem("deferred: can only start a route. To defer a producer, use toD.");
            }
        };
    }
}

package dev.drover.routing.dryrun;

import dev.drover.component.model.json.Json;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.routing.CamelComponentGuard;
import dev.drover.routing.HttpCall;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.PollingConsumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.RestConfiguration;
import org.apache.camel.spi.RestConsumerFactory;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.ProcessorPollingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a Camel component in a dry run (see {@link DryRunContext}). The fake records each side effect and opens no connection for
 * it. A read is answered by the test case or, in a plan, by the real system.
 */
final class FakeComponent extends DefaultComponent implements RestConsumerFactory {

    /** This record holds a REST path and the route that serves it. */
    record RestPath(String verb, String template, Processor route) {}

    private final OperationGuard guard;
    private final DryRunInterceptor interceptor;
    private final ScriptedAnswers script;
    private final OutsideReads outsideReads;
    private final List<RestPath> paths;

    FakeComponent(
            OperationGuard guard,
            DryRunInterceptor interceptor,
            ScriptedAnswers script,
            OutsideReads outsideReads,
            List<RestPath> paths) {
        this.outsideReads = outsideReads;
        this.guard = guard;
        this.interceptor = interceptor;
        this.script = script;
        this.paths = paths;
        // Camel would otherwise try to autowire the options of the real component.
        setAutowiredEnabled(false);
    }

    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    public Endpoint createEndpoint(String uri, Map<String, Object> properties) {
        return new FakeEndpoint(uri);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        return new FakeEndpoint(uri);
    }

    @Override
    public Consumer createConsumer(
            CamelContext context,
            Processor processor,
            String verb,
            String basePath,
            @Nullable String uriTemplate,
            String consumes,
            String produces,
            RestConfiguration configuration,
            Map<String, Object> parameters) {
        paths.add(new RestPath(verb, basePath + Objects.toString(uriTemplate, ""), processor));
        return new FakeEndpoint("platform-http:" + basePath).createConsumer(processor);
    }

    /**
     * Records a send, and applies the scripted reply. In a route that starts from a {@code hook:} endpoint, a send that
     * has no scripted reply stops the route, because the remaining steps would act on a reply that never came.
     */
    private void send(String uri, Exchange exchange) {
        interceptor.record(describe(uri, exchange));
        if (!script.reply(target(uri), exchange)
                && ReconcileContext.of(exchange)
                        .filter(ReconcileContext::inHook)
                        .isPresent()) {
            exchange.setRouteStop(true);
        }
    }

    private void read(String uri, Exchange exchange) {
        interceptor.recordRead(describe(uri, exchange));
        if (!script.reply(target(uri), exchange)) {
            outsideReads.read(uri, exchange);
        }
    }

    private static PlannedEffect describe(String uri, Exchange exchange) {
        Message message = exchange.getMessage();
        return PlannedEffect.ofSend(target(uri), HttpCall.of(uri, message), text(message));
    }

    /** Camel normalises scheme:path to scheme://path. This undoes that, except in HTTP URLs. */
    private static String target(String uri) {
        return uri.replaceFirst("^(?!https?:)([^:]+)://", "$1:");
    }

    private static String text(Message message) {
        Object body = message.getBody();
        return body instanceof Map || body instanceof List
                ? Json.text(body)
                : Objects.toString(message.getBody(String.class), "");
    }

    /** This endpoint accepts any URI and any option. Its consumer never delivers a message. */
    private final class FakeEndpoint extends DefaultEndpoint implements MultipleConsumersSupport {

        FakeEndpoint(String uri) {
            super(uri, FakeComponent.this);
        }

        @Override
        public Producer createProducer() {
            return new GuardedProducer(this, guard) {
                @Override
                protected Optional<Action> prepare(Exchange exchange) {
                    OperationCall call = CamelComponentGuard.sendCallFor(getEndpointUri(), exchange);
                    return Optional.of(new Action(
                            call,
                            call.access() == OperationAccess.READ
                                    ? () -> read(getEndpointUri(), exchange)
                                    : () -> send(getEndpointUri(), exchange)));
                }
            };
        }

        @Override
        public Consumer createConsumer(Processor processor) {
            return new DefaultConsumer(this, processor);
        }

        @Override
        public PollingConsumer createPollingConsumer() {
            return new ProcessorPollingConsumer(this, exchange -> send(getEndpointUri(), exchange));
        }

        @Override
        public boolean isMultipleConsumersSupported() {
            return true;
        }

        @Override
        public boolean isLenientProperties() {
            return true;
        }
    }
}

package dev.drover.routing;

import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProducer;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.PollDefinition;
import org.apache.camel.model.PollEnrichDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.apache.camel.processor.DefaultInternalProcessorFactory;
import org.apache.camel.spi.InterceptSendToEndpoint;
import org.apache.camel.spi.InternalProcessorFactory;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.apache.camel.support.service.ServiceHelper;

/**
 * Makes Camel's own components pass through the {@link OperationGuard}, as Drover's components do. The guard blocks
 * side effects, for example while a resource is suspended. Camel creates the producers of {@code to}, {@code toD},
 * {@code enrich}, {@code recipientList} and similar steps in this one factory, so even a URI that is computed at run
 * time is guarded.
 */
public final class CamelComponentGuard extends DefaultInternalProcessorFactory {
    /** The schemes of the Camel components that change nothing outside the exchange, and so need no guard. */
    public static final Set<String> UNGUARDED_SCHEMES = Set.of("direct", "log", "bean", "dataformat", "language");

    private final OperationGuard guard;
    private final Predicate<Exchange> guarded;

    private CamelComponentGuard(OperationGuard guard, Predicate<Exchange> guarded) {
        this.guarded = guarded;
        this.guard = guard;
    }

    /** Installs the guard. The context must not have any routes yet. */
    public static void install(CamelContext camel, OperationGuard guard) {
        installFor(camel, guard, exchange -> true);
        camel.addComponent("read", new AccessMarkComponent(OperationAccess.READ, guard));
        camel.addComponent("effect", new AccessMarkComponent(OperationAccess.EXTERNAL, guard));
    }

    /** Guards only the matching exchanges, in the routes that are built from now on. It adds no component. */
    static void installFor(CamelContext camel, OperationGuard guard, Predicate<Exchange> guarded) {
        CamelComponentGuard factory = new CamelComponentGuard(guard, guarded);
        camel.getCamelContextExtension().addContextPlugin(InternalProcessorFactory.class, factory);
        camel.getCamelContextExtension()
                .addInterceptStrategy((context, step, target, next) -> factory.guardStep(step, target));
    }

    /**
     * Describes a send to a URI for the guard. The send is a read if the route marks it so, or else if it is an HTTP GET
     * or HEAD. The description names only the scheme, because the rest of the URI may hold a secret or text from a
     * resource.
     */
    public static OperationCall sendCallFor(String uri, Exchange exchange) {
        OperationAccess access = AccessMarkComponent.markOf(exchange)
                .orElseGet(() -> HttpCall.of(uri, exchange.getMessage())
                                .filter(HttpCall::isRead)
                                .isPresent()
                        ? OperationAccess.READ
                        : OperationAccess.EXTERNAL);
        return new OperationCall(
                schemeOf(uri) + (access == OperationAccess.READ ? ":read" : ":send"), access, /* subject= */ "");
    }

    @Override
    public AsyncProducer createAsyncProducer(Endpoint endpoint) throws Exception {
        AsyncProducer producer = super.createAsyncProducer(endpoint);
        Endpoint real = endpoint instanceof InterceptSendToEndpoint proxy ? proxy.getOriginalEndpoint() : endpoint;
        // Drover's own producers call the guard themselves, and know which of their operations only read.
        return real.getClass().getName().startsWith("dev.drover.")
                        || UNGUARDED_SCHEMES.contains(schemeOf(real.getEndpointUri()))
                ? producer
                : new GuardedSend(producer);
    }

    /**
     * Guards the steps that cannot be guarded at their producer. A poll has no producer. A wire tap has a producer, but
     * sends on another thread, so the reconcile could already have removed the resource's finalizer by the time that
     * the guard blocks the send.
     */
    private Processor guardStep(NamedNode step, Processor target) {
        if (!(step instanceof PollDefinition
                || step instanceof PollEnrichDefinition
                || (step instanceof WireTapDefinition<?> tap && !tap.getUri().startsWith("log:")))) {
            return target;
        }
        OperationCall call =
                new OperationCall("camel:" + step.getShortName(), OperationAccess.EXTERNAL, /* subject= */ "");
        return new DelegateAsyncProcessor(target) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                if (!guarded.test(exchange)) {
                    return super.process(exchange, callback);
                }
                try {
                    guard.pass(exchange, call, () -> OperationGuard.delegate(target, exchange));
                } catch (RuntimeException e) {
                    exchange.setException(e);
                }
                callback.done(true);
                return true;
            }
        };
    }

    private static String schemeOf(String uri) {
        int colon = uri.indexOf(':');
        return colon < 0 ? uri : uri.substring(0, colon);
    }

    /** Wraps a Camel producer so that each send passes through the guard. */
    private final class GuardedSend extends GuardedProducer implements AsyncProducer {
        private final AsyncProducer producer;

        GuardedSend(AsyncProducer producer) {
            super(producer.getEndpoint(), guard);
            this.producer = producer;
        }

        @Override
        protected Optional<Action> prepare(Exchange exchange) {
            return Optional.of(new Action(
                    sendCallFor(getEndpoint().getEndpointUri(), exchange),
                    () -> OperationGuard.delegate(producer, exchange)));
        }

        /** A guarded send is synchronous. Any other send stays as asynchronous as its producer. */
        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            if (!guarded.test(exchange)) {
                return producer.process(exchange, callback);
            }
            try {
                process(exchange);
            } catch (RuntimeException e) {
                exchange.setException(e);
            }
            callback.done(true);
            return true;
        }

        @Override
        public CompletableFuture<Exchange> processAsync(Exchange exchange) {
            CompletableFuture<Exchange> result = new CompletableFuture<>();
            process(exchange, synchronous -> result.complete(exchange));
            return result;
        }

        @Override
        public boolean isSingleton() {
            return producer.isSingleton();
        }

        @Override
        protected void doBuild() {
            ServiceHelper.buildService(producer);
        }

        @Override
        protected void doInit() {
            ServiceHelper.initService(producer);
        }

        @Override
        protected void doStart() {
            ServiceHelper.startService(producer);
        }

        @Override
        protected void doStop() {
            ServiceHelper.stopService(producer);
        }

        @Override
        protected void doShutdown() {
            ServiceHelper.stopAndShutdownService(producer);
        }
    }
}

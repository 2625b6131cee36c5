package dev.drover.sandbox.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.Problem;
import dev.drover.component.run.Access;
import dev.drover.component.run.Call;
import dev.drover.component.run.Guard;
import dev.drover.component.run.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Runs inside the operator, and asks the {@link Switchboard} before and after each effect whether to go on. This one
 * class is all that the operator gets of the sandbox, so it uses no other.
 */
public final class Tripwire implements Guard.Interceptor, InterceptStrategy {
    /** The system property with the switchboard's URL. */
    static final String URL = "drover-sweep.url";

    static final String BEFORE = "/before";
    static final String AFTER = "/after";

    private static final Pattern INERT = Pattern.compile("(direct|seda|bean|log):.*");
    // An Event may be lost, and changes nothing. A checkpoint's write, if it has one, is a call of its own.
    private static final List<String> UNCOUNTED = List.of("reconcile:write-event", "reconcile:checkpoint");
    private static final String OWN = "dev.drover.";

    @Override
    public void intercept(@Nullable Run run, Call call, Runnable proceed) {
        if (call.access() == Access.READ || UNCOUNTED.contains(call.operation())) {
            proceed.run();
            return;
        }
        ask(BEFORE, run, call.toString());
        proceed.run();
        ask(AFTER, run, call.toString());
    }

    /** Camel's own components do not pass the guard. Any call of one counts as an effect. */
    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode step, Processor target, @Nullable Processor next) {
        String uri = step instanceof SendDefinition<?> to
                ? to.getEndpointUri()
                : step instanceof ToDynamicDefinition to ? to.getUri() : "";
        String scheme = uri.replaceFirst("(?s):.*", "");
        if (!scheme.matches("[-a-z0-9]+")
                || INERT.matcher(uri).lookingAt()
                || context.getComponent(scheme).getClass().getName().startsWith(OWN)) {
            return target;
        }
        return exchange -> {
            Run run = Run.of(exchange).orElse(null);
            String call = scheme + " at " + step.getId();
            ask(BEFORE, run, call);
            target.process(exchange);
            if (exchange.getException() == null) {
                ask(AFTER, run, call);
            }
        };
    }

    private static void ask(String moment, @Nullable Run run, String call) {
        try {
            HttpURLConnection request = (HttpURLConnection)
                    URI.create(System.getProperty(URL) + moment).toURL().openConnection();
            request.setDoOutput(true);
            request.getOutputStream().write(((run == null ? "" : run.ref()) + "\n" + call).getBytes(UTF_8));
            if (request.getResponseCode() != HttpURLConnection.HTTP_NO_CONTENT) {
                throw new Problem("The sweep has cut off " + call);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

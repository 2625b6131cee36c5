package dev.drover.sandbox.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.DroverException;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationCall;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs inside the operator, and asks the {@link InjectionServer} before and after each side effect whether to continue.
 * This is the only sandbox class on the operator's class path, so it must use no other sandbox class.
 */
public final class FaultInterceptor implements OperationGuard.Interceptor {
    /** The system property that holds the URL of the {@link InjectionServer}. */
    static final String URL = "drover-sweep.url";

    static final String BEFORE = "/before";
    static final String AFTER = "/after";

    // No fault is injected at these calls. An Event may be lost without harm. If a checkpoint writes anything, that
    // write is intercepted as a separate call. Each reconcile of an AwsAccount connects, which does nothing but once an
    // hour, so counting those calls would make an idle Drover look busy.
    private static final List<String> UNCOUNTED =
            List.of("reconcile:write-event", "reconcile:checkpoint", "aws2-cloudformation:connect");

    @Override
    public void intercept(@Nullable ReconcileContext context, OperationCall call, Runnable proceed) {
        if (call.access() == OperationAccess.READ || UNCOUNTED.contains(call.operation())) {
            proceed.run();
            return;
        }
        askToContinue(BEFORE, context, call.toString());
        proceed.run();
        askToContinue(AFTER, context, call.toString());
    }

    private static void askToContinue(String path, @Nullable ReconcileContext context, String call) {
        try {
            HttpURLConnection request = (HttpURLConnection)
                    URI.create(System.getProperty(URL) + path).toURL().openConnection();
            request.setDoOutput(true);
            request.getOutputStream().write(((context == null ? "" : context.ref()) + "\n" + call).getBytes(UTF_8));
            if (request.getResponseCode() != HttpURLConnection.HTTP_NO_CONTENT) {
                throw new DroverException("The sweep has cut off " + call);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

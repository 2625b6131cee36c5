package dev.drover.engine.hook;

import dev.drover.component.model.DroverException;
import dev.drover.engine.run.OperationGuard;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultComponent;

/**
 * This Camel component provides hooks, the named points at which custom routes extend the built-in routes. A step
 * {@code hook:NAME} calls every route that starts from that hook. Only three things come back to the caller: a hold
 * (wait and try again), a stall (wait until someone acts), and any change that {@code reconcile:amend} has made to the
 * variable {@code request}.
 */
public final class HookComponent extends DefaultComponent {
    /** The hook that is called once for each item that stalls. No route calls it; the reconcile itself does. */
    public static final String AFTER_STALL = "hook:after-stall";

    /** The reason of the report or the Event that says that a route on a hook has failed. */
    public static final String FAILED = "HookFailed";

    /** The exchange property that has the name of the hook whose route is running. */
    static final String PROPERTY = "DroverHook";

    private static final Pattern NAME = Pattern.compile("(before|after)(-[a-z0-9]+)+");

    private final OperationGuard guard;
    private final Duration timeout;

    /** Takes the timeout that applies to each route that starts from a hook. */
    public HookComponent(OperationGuard guard, Duration timeout) {
        this.guard = guard;
        this.timeout = timeout;
    }

    /** Returns the hook whose route the exchange is in, directly or through another route, such as {@code hook:after-stall}. */
    public static Optional<String> hookOf(Exchange exchange) {
        return Optional.ofNullable(exchange.getProperty(PROPERTY, String.class)).map(name -> "hook:" + name);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        if (!NAME.matcher(remaining).matches()) {
            throw new DroverException("hook:%s is not a hook's name. It starts with before- or after-, in lower case."
                    .formatted(remaining));
        }
        return new HookEndpoint(uri, this, remaining, guard, timeout);
    }
}

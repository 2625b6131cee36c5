package dev.drover.component.api;

import static dev.drover.component.api.ApiOperation.BODY;
import static dev.drover.component.api.ApiOperation.MESSAGE;
import static dev.drover.component.api.ApiOperation.STATUS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.drover.component.api.model.ApiRequest;
import dev.drover.component.api.model.HttpErrorException;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.StepFailure;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out the operations of {@code api:}. Camel's {@code platform-http} mixes HTTP headers, query parameters and
 * path parameters into one set of message headers, and sends them all back. So {@code api:read} gives the route an
 * {@link ApiRequest} that keeps them apart, and empties the message.
 */
final class ApiProducer extends GuardedProducer {
    private static final Logger LOG = LoggerFactory.getLogger(ApiProducer.class);

    /** This property marks an exchange whose exceptions must be turned into HTTP replies. */
    private static final String REPLY_TO_EXCEPTIONS = "DroverApi";

    private final OperationEndpoint<ApiOperation> endpoint;

    ApiProducer(OperationEndpoint<ApiOperation> endpoint, OperationGuard guard) {
        super(endpoint, guard);
        this.endpoint = endpoint;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        return Optional.of(new Action(endpoint.describeCall(""), () -> {
            switch (endpoint.operation()) {
                case READ -> read(exchange);
                case REPLY -> reply(exchange);
                case FAIL -> fail(exchange);
            }
        }));
    }

    private void read(Exchange exchange) {
        exchange.setProperty(REPLY_TO_EXCEPTIONS, true);
        Message http = exchange.getMessage();
        // The path begins with a slash, so its first segment is empty and is skipped.
        List<String> path = Stream.of(
                        http.getHeader(Exchange.HTTP_URI, "", String.class).split("/", -1))
                .skip(1)
                .map(ApiProducer::decode)
                .toList();
        Map<String, String> query = new HashMap<>();
        for (String pair : http.getHeader(Exchange.HTTP_QUERY, "", String.class).split("&", -1)) {
            // The added "=" gives a parameter without a value the value "".
            String[] parts = (pair + "=").split("=", -1);
            if (!pair.isEmpty()) {
                query.put(decode(parts[0]), decode(parts[1]));
            }
        }
        Object content = http.getBody();
        Supplier<byte[]> body = () -> requireNonNullElse(
                exchange.getContext().getTypeConverter().convertTo(byte[].class, exchange, content), new byte[0]);
        endpoint.setOutput(
                exchange, new ApiRequest(path, query, http.getHeader("Authorization", "", String.class), body));
        exchange.setIn(new DefaultMessage(exchange));
    }

    private void reply(Exchange exchange) {
        Object body = endpoint.option(BODY, exchange)
                .orElseGet(() -> ApiReply.of(
                        endpoint.required(STATUS),
                        endpoint.option(MESSAGE, exchange).orElse("success")));
        send(exchange, endpoint.required(STATUS), body);
    }

    /**
     * Replies to the caught exception. The reply gives the cause only if the request itself is at fault. Any other
     * cause may reveal how Drover is set up, and so goes only to the log.
     */
    private void fail(Exchange exchange) {
        Throwable failure = exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class);
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof HttpErrorException httpError) {
                send(
                        exchange,
                        httpError.status(),
                        ApiReply.of(httpError.status(), DroverException.describe(httpError)));
                return;
            }
            if (cause instanceof KubeApiException apiError && apiError.permanent()) {
                int status = apiError.notFound() ? 404 : 400;
                send(exchange, status, ApiReply.of(status, DroverException.describe(apiError)));
                return;
            }
        }
        LOG.warn("Route {}: {}", exchange.getFromRouteId(), StepFailure.describe(failure));
        LOG.debug("The request failed", failure);
        send(
                exchange,
                503,
                ApiReply.of(503, "The request could not be carried out; Drover's log has the cause. Try again."));
    }

    private static void send(Exchange exchange, int status, Object body) {
        Message reply = new DefaultMessage(exchange);
        reply.setHeader(Exchange.CONTENT_TYPE, "application/json");
        if (status == 401) {
            reply.setHeader("WWW-Authenticate", "Bearer");
        }
        reply.setHeader(Exchange.HTTP_RESPONSE_CODE, status);
        reply.setBody(Json.text(body).getBytes(UTF_8));
        exchange.setMessage(reply);
        exchange.setRouteStop(true);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw HttpErrorException.badRequest("The URL has a % that two hex digits do not follow.");
        }
    }
}

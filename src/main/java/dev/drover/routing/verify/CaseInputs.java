package dev.drover.routing.verify;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.SpellingSuggestions;
import dev.drover.routing.source.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.jspecify.annotations.Nullable;

/**
 * Delivers to the routes the inputs of one step of a test case ({@link RouteCase}): a message, an HTTP request or a
 * {@link JobCallback}.
 */
record CaseInputs(DryRunContext dryRun, RouteCase.Step step, YamlNode source) {

    /**
     * Sends the step's inputs into the routes, and returns the exchange of the request or callback, if the step has
     * either.
     */
    Optional<Exchange> deliver(Optional<ObjectRef> resource) {
        Optional.ofNullable(step.message()).ifPresent(this::send);
        return Optional.ofNullable(step.callback())
                .map(body -> JobCallback.of(dryRun, resource, body, locationOf("callback")))
                .or(() -> Optional.ofNullable(step.request()))
                .map(this::request);
    }

    private void send(RouteCase.Message message) {
        if (dryRun.camel().getRoute(message.route()) == null) {
            dryRun.buildAllRoutes();
        }
        if (dryRun.camel().getRoute(message.route()) == null) {
            List<String> ids =
                    dryRun.camel().getRoutes().stream().map(Route::getId).toList();
            throw new InvalidFilesException(locationOf("message")
                    .error(
                            "There is no route %s. %s",
                            message.route(), SpellingSuggestions.hint(message.route(), ids)));
        }
        Exception failure = dryRun.send(message.route(), exchange -> fill(exchange, message.headers(), message.body()))
                .getException();
        if (failure == null && !message.failsWith().isEmpty()) {
            throw new InvalidFilesException(locationOf("message").error("The message did not fail."));
        }
        if (failure != null
                && (message.failsWith().isEmpty()
                        || !DroverException.describe(failure).contains(message.failsWith()))) {
            throw new InvalidFilesException(
                    locationOf("message").error("The message failed: %s", DroverException.describe(failure)));
        }
    }

    private Exchange request(RouteCase.Request request) {
        // The added ? ensures that there are two parts, the path and the query, even if the query is empty.
        String[] target = (request.path() + "?").split("\\?", -1);
        return dryRun.request(request.method(), target[0], exchange -> {
                    fill(exchange, request.headers(), request.body());
                    exchange.getMessage().setHeader(Exchange.HTTP_URI, target[0]);
                    exchange.getMessage().setHeader(Exchange.HTTP_QUERY, target[1]);
                })
                .orElseThrow(() -> new InvalidFilesException(
                        locationOf("request").error("No route serves %s %s.", request.method(), target[0])));
    }

    private static void fill(Exchange exchange, @Nullable Map<String, Object> headers, @Nullable Object body) {
        Json.object(headers).forEach(exchange.getMessage()::setHeader);
        exchange.getMessage().setBody(RouteCase.text(body));
    }

    private SourceLocation locationOf(String field) {
        return CaseRunner.locationOf(source, field);
    }
}

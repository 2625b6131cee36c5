package dev.drover.routing;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.drover.component.model.DroverException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.NoTypeConversionAvailableException;
import org.apache.camel.http.base.HttpOperationFailedException;
import org.apache.camel.language.bean.RuntimeBeanExpressionException;
import org.apache.camel.support.processor.PredicateValidationException;

/**
 * Words the failure of a step for the route's author. Camel's own messages name Java classes, and some of them quote
 * the data or the whole URL, either of which may be secret.
 */
public final class FailureWording {
    // Matches a class name with its package. Group 1 is the name alone.
    private static final Pattern CLASS_NAME =
            Pattern.compile("\\b(?:java|javax|org|com|io|net|dev)(?:\\.[a-z]\\w*)+\\.([A-Z]\\w*)");
    private static final Pattern EXCHANGE = Pattern.compile("\\.? ?(on |on the exchange: )?Exchange\\[[^]]*]");
    // In jq's messages, the offending value follows its type in parentheses.
    private static final Pattern JQ_VALUE =
            Pattern.compile("(?s)\\b(string|object|array) \\(.*?\\)(?= and | cannot| is | has |$)");

    private FailureWording() {}

    public static String of(Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        if (causes.stream().anyMatch(DroverException.class::isInstance)) {
            return DroverException.describe(failure);
        }
        return causes.stream()
                .flatMap(cause -> known(cause).stream())
                .findFirst()
                .map(DroverException::oneLine)
                .orElseGet(() -> withoutJava(DroverException.describe(failure)));
    }

    private static Optional<String> known(Throwable cause) {
        if (cause instanceof HttpOperationFailedException http) {
            return Optional.of("%s answered with the status %d."
                    .formatted(HttpCall.withoutCredentials(http.getUri()), http.getStatusCode()));
        }
        if (cause instanceof RuntimeBeanExpressionException path) {
            return Optional.of(
                    "%s cannot be read, because a field on the way is missing or is not an object. Write a field as [name], and an optional field as ?.[name]."
                            .formatted(path.getMethod()));
        }
        if (cause instanceof JsonQueryException) {
            return Optional.of(
                    "jq: " + JQ_VALUE.matcher(DroverException.describe(cause)).replaceAll("$1"));
        }
        if (cause instanceof JsonProcessingException json && json.getLocation() != null) {
            return Optional.of("The text is not the JSON that this step expects, at line %d, column %d."
                    .formatted(
                            json.getLocation().getLineNr(), json.getLocation().getColumnNr()));
        }
        if (cause instanceof NoTypeConversionAvailableException conversion) {
            return Optional.of(
                    conversion.getValue() instanceof Map || conversion.getValue() instanceof List
                            ? "This step needs text, but got an object or a list. Put \"marshal: {json: {}}\" before it, or build the body with jq."
                            : "This step cannot use a %s where it needs a %s."
                                    .formatted(
                                            conversion.getFromType() == null
                                                    ? "null"
                                                    : conversion.getFromType().getSimpleName(),
                                            conversion.getToType().getSimpleName()));
        }
        if (cause instanceof InvalidPayloadException && cause.getCause() == null) {
            return Optional.of("This step has no body or variable that it can read.");
        }
        if (cause instanceof PredicateValidationException validation) {
            return Optional.of("The condition %s is not met.".formatted(validation.getPredicate()));
        }
        if (cause instanceof UnknownHostException) {
            return Optional.of("The host is not known: " + cause.getMessage());
        }
        if (cause instanceof ConnectException) {
            return Optional.of("There is no connection: " + cause.getMessage());
        }
        return cause instanceof SocketTimeoutException
                ? Optional.of("The other system did not answer in time.")
                : Optional.empty();
    }

    private static String withoutJava(String message) {
        return CLASS_NAME.matcher(EXCHANGE.matcher(message).replaceAll("")).replaceAll("$1");
    }
}

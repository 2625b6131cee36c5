package dev.drover.routing;

import dev.drover.component.model.DroverException;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.http.HttpEndpointUriFactory;
import org.apache.camel.util.URISupport;

/**
 * This record describes the request that Camel's http component makes for an exchange. It is worked out from the URI's
 * text, so that a dry run, which has no real endpoint, gets the same answer as the operator.
 *
 * @param url the URL without credentials and without its query
 */
public record HttpCall(String method, String url, Map<String, Object> options) {
    private static final Set<String> READING_METHODS = Set.of("GET", "HEAD");
    private static final HttpEndpointUriFactory CATALOG = new HttpEndpointUriFactory();

    /** Returns the request, or empty if the URI is not that of an HTTP endpoint. */
    public static Optional<HttpCall> of(String uri, Message message) {
        if (!uri.startsWith("http:") && !uri.startsWith("https:")) {
            return Optional.empty();
        }
        Map<String, Object> options = optionsOf(uri);
        Function<String, Optional<String>> controlHeader = name -> "true".equals(options.get("skipControlHeaders"))
                ? Optional.empty()
                : Optional.ofNullable(message.getHeader(name, String.class));
        Optional<String> otherUri = controlHeader.apply(Exchange.HTTP_URI);
        boolean hasQuery = controlHeader.apply(Exchange.HTTP_QUERY).isPresent()
                || otherUri.filter(other -> other.contains("?")).isPresent()
                || options.keySet().stream().anyMatch(name -> !isOptionOfCamel(name));
        String method = Optional.ofNullable(options.get("httpMethod"))
                .map(Object::toString)
                .or(() -> controlHeader.apply(Exchange.HTTP_METHOD))
                .orElse(hasQuery || message.getBody() == null ? "GET" : "POST");
        String base = withoutCredentials(otherUri.orElse(uri));
        String url = controlHeader
                .apply(Exchange.HTTP_PATH)
                .map(path -> base.replaceFirst("/$", "") + "/" + path.replaceFirst("^/", ""))
                .orElse(base);
        return Optional.of(new HttpCall(method.toUpperCase(Locale.ROOT), url, options));
    }

    /** Drops a URI's query, which may hold a credential, and a user:password@ before the host. */
    public static String withoutCredentials(String uri) {
        return uri.replaceFirst("(?s)\\?.*", "").replaceFirst("//[^/@]*@", "//");
    }

    public boolean isRead() {
        return READING_METHODS.contains(method);
    }

    public String path() {
        String path = url.replaceFirst("^[^/]*//[^/]*", "");
        return path.isEmpty() ? "/" : path;
    }

    /** Returns whether a reply with this status fails the step. */
    public boolean failsWith(int status) {
        return !"false".equals(options.get("throwExceptionOnFailure"))
                && Stream.of(options.getOrDefault("okStatusCodeRange", "200-299")
                                .toString()
                                .split(",", -1))
                        .map(range -> range.strip().split("-", -1))
                        .noneMatch(range -> Integer.parseInt(range[0]) <= status
                                && status <= Integer.parseInt(range[range.length - 1]));
    }

    /** Camel sends any parameter that is not one of its options as part of the request's query. */
    private static boolean isOptionOfCamel(String name) {
        return CATALOG.propertyNames().contains(name)
                || CATALOG.multiValuePrefixes().values().stream().anyMatch(name::startsWith);
    }

    /** Camel takes {@code httpmethod} and {@code http-method} for {@code httpMethod}. */
    private static String canonicalName(String name) {
        return CATALOG.propertyNames().stream()
                .filter(name.replace("-", "")::equalsIgnoreCase)
                .findFirst()
                .orElse(name);
    }

    private static Map<String, Object> optionsOf(String uri) {
        try {
            Map<String, Object> options = new LinkedHashMap<>();
            URISupport.parseQuery(URISupport.extractQuery(uri), /* useRaw= */ false, /* lenient= */ true)
                    .forEach((name, value) -> options.merge(canonicalName(name), value, List::of));
            return options;
        } catch (URISyntaxException e) {
            throw new DroverException("The options of %s cannot be read.".formatted(withoutCredentials(uri)), e);
        }
    }

    @Override
    public String toString() {
        return method + " " + url;
    }
}

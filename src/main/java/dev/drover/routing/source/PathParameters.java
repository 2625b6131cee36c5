package dev.drover.routing.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.component.model.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.camel.impl.engine.DefaultComponentResolver;

/**
 * Moves the path of an endpoint from {@code parameters} into its URI. Kaoto saves {@code kube:get} as {@code uri: kube}
 * with the parameter {@code operation: get}. After this change, Camel and every check see the short form.
 */
final class PathParameters {

    // Matches a URI that has only a scheme. Group 1 is the prefix read: or effect:, if there is one.
    private static final Pattern ONLY_SCHEME = Pattern.compile("((?:read:|effect:)?)([-+\\w]+)(?::|://)?");
    // Matches one part of a catalog entry's syntax, such as ":port" in sftp:host:port/directoryName.
    private static final Pattern SYNTAX_PART = Pattern.compile("(\\W*)(\\w+)");

    private PathParameters() {}

    static YamlNode intoUris(YamlNode tree) {
        return YamlEdits.mapEndpoints(tree, (step, unused) -> intoUri(step));
    }

    private static YamlNode intoUri(YamlNode step) {
        Matcher uri = ONLY_SCHEME.matcher(step.text("uri").strip());
        Optional<YamlNode> given = step.get("parameters");
        if (given.isEmpty() || !uri.matches()) {
            return step;
        }
        String scheme = uri.group(2);
        YamlNode parameters = given.get();
        StringBuilder path = new StringBuilder();
        for (Matcher part = SYNTAX_PART.matcher(pathSyntax(scheme, parameters)); part.find(); ) {
            String value = parameters.text(part.group(2));
            if (!value.isEmpty()) {
                path.append(path.isEmpty() ? "" : part.group(1)).append(value);
                parameters = YamlEdits.without(parameters, part.group(2));
            }
        }
        if (path.isEmpty()) {
            return step;
        }
        String whole = uri.group(1) + withScheme(scheme, path.toString());
        if (whole.matches("(?s)[^?]*\\?[-.\\w]+=.*")) {
            // Camel refuses parameters beside a URI that has a query.
            return YamlEdits.withUri(
                    step,
                    parameters.fields().stream()
                            .map(option -> "&" + option.key() + "=" + option.text())
                            .collect(Collectors.joining("", whole, "")));
        }
        return YamlEdits.with(
                YamlEdits.with(step, YamlEdits.withText(step.get("uri").orElseThrow(), whole)), parameters);
    }

    private static String withScheme(String scheme, String path) {
        if (!scheme.matches("https?")) {
            return scheme + ":" + path;
        }
        // The parameter httpUri is often given as a whole URL.
        return path.matches("(?s)https?://.*") ? path : scheme + "://" + path;
    }

    /** Returns the names of the parts of a component's path, with the separators between them. */
    private static String pathSyntax(String scheme, YamlNode parameters) {
        if (EndpointUri.DROVER_SCHEMES.contains(scheme)) {
            return parameters.get("operation").isPresent() ? "operation" : "target";
        }
        if (scheme.equals(Kamelets.SCHEME)) {
            return "templateId/routeId";
        }
        return catalogEntry(scheme)
                .map(entry -> entry.at("/component/syntax").asText().replaceFirst("^[^:]*:?", ""))
                .orElse("");
    }

    /** Reads the catalog entry in a component's jar, which lies in a folder named after the component's package. */
    private static Optional<JsonNode> catalogEntry(String scheme) {
        ClassLoader jars = PathParameters.class.getClassLoader();
        try (InputStream service = jars.getResourceAsStream(DefaultComponentResolver.RESOURCE_PATH + scheme)) {
            if (service == null) {
                return Optional.empty();
            }
            Properties component = new Properties();
            component.load(service);
            String folder = component
                    .getProperty("class", "")
                    .replaceFirst("[^.]*$", "")
                    .replace('.', '/');
            try (InputStream entry = jars.getResourceAsStream("META-INF/" + folder + scheme + ".json")) {
                return entry == null ? Optional.empty() : Optional.of(Json.parse(entry.readAllBytes(), JsonNode.class));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

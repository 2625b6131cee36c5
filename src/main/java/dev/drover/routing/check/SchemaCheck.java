package dev.drover.routing.check;

import dev.drover.component.model.DroverException;
import dev.drover.routing.RouteLoader;
import dev.drover.routing.catalog.EditorSchema;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.SpellingSuggestions;
import dev.drover.routing.source.YamlNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/**
 * Parses a {@link RouteElement} with Camel's own parser, and turns a failure into a diagnostic with a line and a
 * suggestion. The parser stops at the first error, so only an element that it accepts goes on to
 * {@link LanguageCheck} or {@link BeanCheck}. Each element gets at most one diagnostic.
 */
final class SchemaCheck {

    // Matches the messages in which Camel's parser rejects a key. Group 1 is the key.
    private static final Pattern UNKNOWN = Pattern.compile(
            "(?:Unsupported field|Unknown node id|Field): (.*?)(?: has already been configured as an expression)?");

    private SchemaCheck() {}

    /** Also declares the element's beans to the loader, so that the checks which follow know them. */
    static Optional<Diagnostic> check(RouteElement element, RouteLoader loader) {
        for (RouteElement part : element.withItsBeans().toList()) {
            try {
                loader.parse(part);
            } catch (RuntimeException e) {
                return Optional.of(toDiagnostic(part, e));
            }
        }
        List<Diagnostic> nameErrors = InvalidFilesException.errorsOf(() -> loader.declareBeans(element));
        if (!nameErrors.isEmpty()) {
            return nameErrors.stream().findFirst();
        }
        if (element.kind() == RouteElement.Kind.BEAN) {
            return BeanCheck.check(element, loader.context()).findFirst();
        }
        if (element.kind() == RouteElement.Kind.ROUTE && element.steps().isEmpty()) {
            return Optional.of(element.location().error("Route %s needs a from, with a uri and steps.", element.id()));
        }
        return LanguageCheck.check(element.body(), element, loader).findFirst();
    }

    private static Diagnostic toDiagnostic(RouteElement element, RuntimeException failure) {
        SourceLocation location = element.location();
        String message = DroverException.describe(failure);
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof MarkedYamlEngineException marked) {
                location = marked.getProblemMark()
                        .map(mark -> new SourceLocation(mark.getName(), mark.getLine() + 1))
                        .orElse(location);
                message = marked.getCause() == null ? marked.getProblem() : message;
            }
        }
        Matcher unknown = UNKNOWN.matcher(message);
        // In an expression, Camel reports any second field as a second language, even if the field is only misspelt.
        // That message starts with "Field", and is passed on only if the field's name is valid.
        if (!unknown.matches()
                || (message.startsWith("Field") && EditorSchema.fieldNames().contains(unknown.group(1)))) {
            return location.error("Camel cannot read this: %s", message);
        }
        String name = unknown.group(1);
        Set<String> names = EditorSchema.fieldNames();
        return locationOfKey(element, name, location)
                .error(
                        "Camel has no step or field \"%s\" here. %s",
                        name, names.contains(name) ? "Check its indentation." : SpellingSuggestions.hint(name, names));
    }

    /**
     * Finds the line of a key. Camel reports the location of the key's value, or of the mapping that contains the key,
     * so the nearest key with that name is taken.
     */
    private static SourceLocation locationOfKey(RouteElement element, String key, SourceLocation near) {
        return element.item()
                .all()
                .filter(node -> node.key().equals(key))
                .map(YamlNode::location)
                .min(Comparator.comparingInt(location -> Math.abs(location.line() - near.line())))
                .orElse(near);
    }
}

package dev.drover.routing.check;

import dev.drover.component.model.data.DataFieldReader;
import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.SourceLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Warns of {@link SplicedText} that is then parsed as YAML or JSON. A quote, a backslash or a line break in one of its
 * values changes that value or the structure around it.
 */
final class SpliceCheck {
    /** The options that parse text, besides those whose type is a record with data fields. */
    private static final Set<String> PARSED_OPTIONS =
            Set.of("object", "objects", "patch", "manifest", "defaults", "overrides", "refs", "members", "pruneGroups");

    /** The route that parses the variables {@link #RELEASE_VARIABLES}, for a kind that manages a Helm release. */
    static final String RELEASE_ROUTE = "direct:release-converge";

    private static final List<String> RELEASE_VARIABLES = List.of("desired", "values");

    private final CheckScope checked;
    private final Map<SourceLocation, Diagnostic> warnings = new HashMap<>();

    SpliceCheck(CheckScope checked) {
        this.checked = checked;
    }

    /** Checks the value of a Simple option of one of Drover's endpoints. */
    void checkOption(EndpointUri call, String name, InferredType value) {
        if (value.splices().isEmpty()) {
            return;
        }
        boolean parsed = ComponentScheme.named(call.scheme()).flatMap(scheme -> scheme.operation(call.path())).stream()
                .flatMap(operation -> operation.options().stream())
                .filter(option -> option.name().equals(name))
                .anyMatch(option -> PARSED_OPTIONS.contains(name)
                        || !DataFieldReader.of(option.type()).isEmpty());
        if (parsed || call.target().equals("reconcile:observe")) {
            checkParsed(value, call.target(), call.location());
        } else if (call.scheme().equals("api") && name.equals("body")) {
            checkSent(value, call);
        }
    }

    /** Checks the body or the variables that a call takes. */
    void checkCall(EndpointUri call, InferredType body, VariableScope scope) {
        if (call.target().equals(RELEASE_ROUTE)) {
            RELEASE_VARIABLES.forEach(name ->
                    scope.variable(name).ifPresent(value -> checkParsed(value, RELEASE_ROUTE, call.location())));
        } else if (!body.splices().isEmpty()
                && (call.scheme().equals("outbox")
                        || (ComponentScheme.named(call.scheme()).isEmpty()
                                && !call.scheme().matches("direct|seda|log")))) {
            checkSent(body, call);
        }
    }

    void checkParsed(InferredType value, String parser, SourceLocation location) {
        value.splices().forEach(text -> warn(text, "%s (%s) parses as YAML or JSON".formatted(parser, location)));
    }

    List<Diagnostic> diagnostics() {
        return List.copyOf(warnings.values());
    }

    private void checkSent(InferredType value, EndpointUri call) {
        value.splices().stream()
                .filter(SplicedText::looksLikeJson)
                .forEach(text -> warn(text, "is sent as JSON (%s)".formatted(call.location())));
    }

    private void warn(SplicedText text, String use) {
        if (checked.covers(text.location())) {
            warnings.putIfAbsent(
                    text.location(),
                    text.location()
                            .warning(
                                    "This splices values into text that %s, so a quote or a line break in a value changes the result. Build it as data, with jq or template:fill.",
                                    use));
        }
    }
}

package dev.drover.routing.check;

import dev.drover.component.model.object.DataTemplate;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.SpellingSuggestions;
import dev.drover.routing.source.YamlNode;
import dev.drover.routing.template.TemplateOperation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;

/** Reads the templates that {@code template:fill} steps name, and finds the Simple expressions in them. */
final class TemplateCheck {
    private final RouteSet routes;
    private final Map<String, List<SimpleExpressionSource>> expressionsByFile = new TreeMap<>();
    private final Set<Diagnostic> errors = new LinkedHashSet<>();

    TemplateCheck(RouteSet routes) {
        this.routes = routes;
    }

    /** Returns the expressions in the template that a call fills in, or an empty list for any other call. */
    List<SimpleExpressionSource> expressionsOf(EndpointUri call) {
        Optional<String> name = TemplateOperation.fileNamedBy(call).filter(file -> !file.contains("{"));
        if (name.isEmpty()) {
            return List.of();
        }
        SourceFile file = routes.nonRouteFiles().get(name.get());
        if (file == null) {
            List<String> templates = routes.customFiles().stream()
                    .map(SourceFile::name)
                    .filter(other -> other.endsWith(SourceFile.Role.TEMPLATE.ending()))
                    .toList();
            errors.add(call.location()
                    .error(
                            "There is no file %s beside the routes. %s",
                            name.get(), SpellingSuggestions.hint(name.get(), templates)));
            return List.of();
        }
        return expressionsByFile.computeIfAbsent(name.get(), unused -> read(file));
    }

    /** Returns the errors in the files, and in the syntax of their expressions. */
    List<Diagnostic> diagnostics(CamelContext camel) {
        return Stream.concat(
                        errors.stream(),
                        expressionsByFile.values().stream()
                                .flatMap(List::stream)
                                .flatMap(expression -> expression.check(camel).stream()))
                .toList();
    }

    private List<SimpleExpressionSource> read(SourceFile file) {
        List<SimpleExpressionSource> found = new ArrayList<>();
        List<String> lines = file.text().lines().toList();
        errors.addAll(InvalidFilesException.errorsOf(() -> {
            for (YamlNode document : YamlNode.parse(file)) {
                // This throws for a tag that the step could not read either.
                var unused = document.value();
                document.all()
                        .forEach(node ->
                                Stream.of(node.key(), node.text()).forEach(text -> collect(text, node, lines, found)));
            }
        }));
        return found;
    }

    private void collect(String text, YamlNode node, List<String> lines, List<SimpleExpressionSource> found) {
        for (String function : DataTemplate.placeholdersIn(text)) {
            String expression = "${" + function + "}";
            SourceLocation location = locationOf(expression, node, lines);
            if (function.contains("${")) {
                errors.add(location.error(
                        "A template cannot have one ${…} inside another. Set a variable in the route, and name that."));
            } else {
                found.add(new SimpleExpressionSource(expression, /* predicate= */ false, location));
            }
        }
    }

    /** Returns the line of an expression, which differs from that of its node in a text of several lines. */
    private static SourceLocation locationOf(String expression, YamlNode node, List<String> lines) {
        int first = node.location().line();
        int last = Math.min(
                lines.size(),
                node.node().getEndMark().map(mark -> mark.getLine() + 1).orElse(first));
        int line = IntStream.rangeClosed(first, last)
                .filter(number -> lines.get(number - 1).contains(expression))
                .findFirst()
                .orElse(first);
        return new SourceLocation(node.location().file(), line);
    }
}

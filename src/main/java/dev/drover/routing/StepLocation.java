package dev.drover.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.routing.source.SourceLocation;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.Resource;

/** Finds the place in a route file where a step is written. */
public final class StepLocation {
    private StepLocation() {}

    public static String of(ProcessorDefinition<?> step) {
        RouteDefinition route = ProcessorDefinitionHelper.getRoute(step);
        if (step.getLocation() == null || step.getLineNumber() < 0) {
            return route == null ? "Step " + step.getShortName() : "Route " + route.getRouteId();
        }
        int line = Optional.ofNullable(route)
                .map(RouteDefinition::getResource)
                .filter(file -> file.getLocation().equals(step.getLocation()))
                .flatMap(StepLocation::textOf)
                .map(text -> lineOf(step, text))
                .orElse(step.getLineNumber());
        return new SourceLocation(step.getLocation(), line).toString();
    }

    /**
     * Returns the line of a step. If the step's mapping starts on the line of its key, Camel reports the line before,
     * so this method looks at the file's text to correct the number.
     */
    static int lineOf(ProcessorDefinition<?> step, String fileText) {
        int line = step.getLineNumber();
        List<String> lines = fileText.lines().toList();
        if (line < 1 || line > lines.size()) {
            return Math.max(1, line);
        }
        // A kamelet step has become a "to" step.
        String key = step.getShortName().equals("to") ? "(to|kamelet)" : step.getShortName();
        boolean fits = Pattern.compile("\\b" + key + ":(?! *\\{)")
                .matcher(lines.get(line - 1))
                .find();
        boolean nextFits = line < lines.size()
                && Pattern.compile("\\b" + key + ": *\\{")
                        .matcher(lines.get(line))
                        .find();
        return !fits || (nextFits && followsStepOnSameLine(step)) ? line + 1 : line;
    }

    private static boolean followsStepOnSameLine(ProcessorDefinition<?> step) {
        return step.getParent() != null
                && step.getParent().getOutputs().stream()
                        .takeWhile(sibling -> !sibling.equals(step))
                        .anyMatch(sibling -> sibling.getLineNumber() == step.getLineNumber()
                                && sibling.getShortName().equals(step.getShortName()));
    }

    private static Optional<String> textOf(Resource resource) {
        try (InputStream file = resource.getInputStream()) {
            return Optional.of(new String(file.readAllBytes(), UTF_8));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}

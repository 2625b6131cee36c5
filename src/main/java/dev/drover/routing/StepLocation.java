package dev.drover.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.routing.source.SourceLocation;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;

/** Finds the place in a route file where a step is written. */
final class StepLocation {
    private StepLocation() {}

    /**
     * Returns the file and line of a step. If the step's mapping is written on one line, Camel reports the line before
     * the step, so this method looks at the file's text to correct the number.
     */
    static String of(ProcessorDefinition<?> step) {
        int line = step.getLineNumber();
        RouteDefinition route = ProcessorDefinitionHelper.getRoute(step);
        if (step.getLocation() == null || line < 1) {
            return route == null ? "Step " + step.getShortName() : "Route " + route.getRouteId();
        }
        boolean reportedOneLineEarly = route != null
                && textOf(route, line)
                        .filter(text -> !text.contains(step.getShortName() + ":"))
                        .isPresent();
        return new SourceLocation(step.getLocation(), reportedOneLineEarly ? line + 1 : line).toString();
    }

    private static Optional<String> textOf(RouteDefinition route, int line) {
        if (route.getResource() == null) {
            return Optional.empty();
        }
        try (InputStream file = route.getResource().getInputStream()) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .skip(line - 1L)
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}

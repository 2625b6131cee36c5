package dev.drover.routing.manual;

import dev.drover.component.model.DroverException;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SpellingSuggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Draws a route as a Mermaid flowchart, in which the condition of a branch is the label of an edge. */
public final class RouteDiagram {
    private RouteDiagram() {}

    public static String of(RouteSet routes, String id) {
        RouteElement route = routes.route(id)
                .orElseThrow(() -> new DroverException("There is no route %s. %s"
                        .formatted(
                                id,
                                SpellingSuggestions.hint(
                                        id,
                                        routes.routes().stream()
                                                .map(RouteElement::id)
                                                .toList()))));
        RouteGraph graph = RouteGraph.of(route);
        List<RouteGraph.Step> steps = graph.steps();
        List<RouteGraph.Step> drawn = steps.stream()
                .filter(step -> step.type() != RouteGraph.StepType.BRANCH)
                .toList();
        List<String> lines = new ArrayList<>(List.of("flowchart LR"));
        for (RouteGraph.Step step : drawn) {
            lines.add("  n" + drawn.indexOf(step) + formatOf(step.type()).formatted(quoted(step.label())));
            for (RouteGraph.Edge edge : edgesTo(step, graph)) {
                RouteGraph.Step from = steps.get(edge.from());
                boolean isBranch = from.type() == RouteGraph.StepType.BRANCH;
                String label = isBranch ? from.label() : edge.bypass() ? "otherwise" : "";
                lines.add("  n%d -->%s n%d"
                        .formatted(
                                drawn.indexOf(
                                        isBranch
                                                ? steps.get(edgesTo(from, graph)
                                                        .get(0)
                                                        .from())
                                                : from),
                                label.isEmpty() ? "" : "|" + quoted(label) + "|",
                                drawn.indexOf(step)));
            }
        }
        return String.join("\n", lines);
    }

    private static List<RouteGraph.Edge> edgesTo(RouteGraph.Step step, RouteGraph graph) {
        return graph.edges().stream().filter(edge -> edge.to() == step.id()).toList();
    }

    private static String formatOf(RouteGraph.StepType shape) {
        return switch (shape) {
            case START -> "([%s])";
            case FORK -> "{%s}";
            case BLOCK -> "[/%s/]";
            case CALL -> "[[%s]]";
            case HOOK -> "{{%s}}";
            case BRANCH, ENDPOINT -> "[%s]";
        };
    }

    /** Quotes a label, and writes each character that is special in Mermaid as an entity code such as {@code #34;}. */
    private static String quoted(String text) {
        return '"'
                + Pattern.compile("[\"#<>&`|]")
                        .matcher(text)
                        .replaceAll(match -> "#" + (int) match.group().charAt(0) + ";")
                + '"';
    }
}

package dev.drover.routing.manual;

import dev.drover.component.model.DroverException;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Holds a route's branches and endpoints as a graph, for a diagram. Steps that only compute values are left out. */
public final class RouteGraph {
    /** The value of {@link Step#branch} for a step that is in no branch. */
    public static final int NO_BRANCH = -1;

    /** This enum says what a step of the graph stands for. */
    public enum StepType {
        START,
        /** A choice or a filter, from which the branches leave. */
        FORK,
        /** The condition of a branch. */
        BRANCH,
        /** A step that holds other steps, such as a split. */
        BLOCK,
        /** A call of another route. */
        CALL,
        HOOK,
        ENDPOINT
    }

    /**
     * This record is a vertex of the graph.
     *
     * @param id the step's index in {@link #steps}
     * @param lastLine the last line of the step, including the steps inside it
     * @param branch the id of the innermost branch that the step is in
     */
    public record Step(int id, StepType type, String label, int line, int lastLine, int branch) {
        public boolean covers(int someLine) {
            return line <= someLine && someLine <= lastLine;
        }
    }

    /** This record is an edge. It is a bypass if it is taken when none of a fork's conditions is met. */
    public record Edge(int from, int to, boolean bypass) {}

    /** This record is an edge that leaves a step, and that will be connected to the next step to be added. */
    private record OpenEdge(int from, boolean bypass) {}

    private final List<Step> steps = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private int currentBranch = NO_BRANCH;

    private RouteGraph() {}

    public static RouteGraph of(RouteElement route) {
        RouteGraph graph = new RouteGraph();
        graph.addSteps(route.steps(), graph.add(StepType.START, route.id(), route.item(), List.of()));
        return graph;
    }

    /** Returns the steps in the order of the file. */
    public List<Step> steps() {
        return List.copyOf(steps);
    }

    public List<Edge> edges() {
        return List.copyOf(edges);
    }

    /** Returns the innermost branch that a line belongs to. */
    public Optional<Step> branchAround(int line) {
        return steps.stream()
                .filter(step -> step.type == StepType.BRANCH && step.covers(line))
                .reduce((outer, inner) -> inner);
    }

    private List<OpenEdge> addSteps(List<YamlNode> items, List<OpenEdge> start) {
        List<OpenEdge> ends = start;
        for (YamlNode step :
                items.stream().flatMap(item -> item.fields().stream()).toList()) {
            ends = addStep(step, ends);
        }
        return ends;
    }

    private List<OpenEdge> addStep(YamlNode step, List<OpenEdge> before) {
        Optional<EndpointUri> uri = EndpointUri.of(step);
        if (uri.isPresent()) {
            return addEndpoint(step, uri.get(), before);
        }
        return switch (step.key()) {
            case "choice" -> addFork(step, step.items("when"), step.get("otherwise"), before);
            case "filter" -> addFork(step, List.of(step), Optional.empty(), before);
            case "stop" -> List.of();
            case "doTry" -> {
                List<OpenEdge> start = add(StepType.ENDPOINT, "try", step, before);
                List<OpenEdge> ends = new ArrayList<>(addSteps(step.items("steps"), start));
                step.items("doCatch").forEach(caught -> ends.addAll(addBranch("on an exception", caught, start)));
                yield ends;
            }
            default -> {
                if (step.items("steps").isEmpty()) {
                    yield before;
                }
                List<OpenEdge> start =
                        add(StepType.BLOCK, (step.key() + " " + expression(step).orElse("")).strip(), step, before);
                List<OpenEdge> ends = new ArrayList<>(addSteps(step.items("steps"), start));
                step.get("onFallback").ifPresent(fallback -> ends.addAll(addBranch("on a failure", fallback, start)));
                yield ends;
            }
        };
    }

    private List<OpenEdge> addEndpoint(YamlNode step, EndpointUri uri, List<OpenEdge> before) {
        // These steps only move data, so they are not drawn.
        if (uri.target().matches("reconcile:(status|keep|collect|item|index)")) {
            return before;
        }
        String reason =
                uri.parameter("reason").map(option -> " " + option.value()).orElse("");
        List<OpenEdge> after = uri.scheme().equals("direct")
                ? add(StepType.CALL, uri.target().substring("direct:".length()), step, before)
                : add(
                        uri.scheme().equals("hook") ? StepType.HOOK : StepType.ENDPOINT,
                        uri.target() + reason,
                        step,
                        before);
        // These steps end the route, so no edge leaves them.
        return uri.target().matches("reconcile:(hold|skip)|api:reply") ? List.of() : after;
    }

    private List<OpenEdge> addFork(
            YamlNode step, List<YamlNode> conditional, Optional<YamlNode> otherwise, List<OpenEdge> before) {
        List<OpenEdge> fork = add(StepType.FORK, "?", step, before);
        List<OpenEdge> ends = new ArrayList<>();
        conditional.forEach(branch -> ends.addAll(addBranch(expression(branch).orElse("if"), branch, fork)));
        ends.addAll(otherwise
                .map(branch -> addBranch("otherwise", branch, fork))
                .orElse(List.of(new OpenEdge(fork.get(0).from, /* bypass= */ true))));
        return ends;
    }

    private List<OpenEdge> addBranch(String condition, YamlNode branch, List<OpenEdge> fork) {
        List<OpenEdge> start = add(StepType.BRANCH, condition, branch, fork);
        int outer = currentBranch;
        currentBranch = start.get(0).from;
        List<OpenEdge> ends = addSteps(branch.items("steps"), start);
        currentBranch = outer;
        return ends;
    }

    private List<OpenEdge> add(StepType type, String label, YamlNode source, List<OpenEdge> before) {
        int id = steps.size();
        steps.add(new Step(
                id, type, DroverException.oneLine(label), source.location().line(), source.lastLine(), currentBranch));
        before.forEach(end -> edges.add(new Edge(end.from, id, end.bypass)));
        return List.of(new OpenEdge(id, /* bypass= */ false));
    }

    private static Optional<String> expression(YamlNode step) {
        YamlNode holder = step.get("expression").orElse(step);
        Function<YamlNode, String> text = field -> field.isScalar() ? field.text() : field.text("expression");
        return holder.get("simple")
                .map(text)
                .or(() -> holder.get("method").map(call -> call.text("ref") + "." + call.text("method")))
                .map(RouteGraph::inWords)
                .or(() -> holder.get("jq").or(() -> holder.get("jsonpath")).map(text));
    }

    /** Shortens Simple: ${variable.x} becomes x, ${body[spec][x]} becomes spec.x, and ${variable.state} == 'Absent' becomes Absent. */
    private static String inWords(String simple) {
        return simple.replaceAll("\\$\\{(?:variable\\.)?([^}]*)}", "$1")
                .replaceAll("(?:\\?\\.)?\\[([A-Za-z_]\\w*)]", ".$1")
                .replaceAll("\\bbody\\.(?=spec|status|metadata)", "")
                .replace("?.", ".")
                .replaceAll("(?<![.\\w])state (==|in) |'", "")
                .replace("&&", "and")
                .replace("||", "or")
                .replaceAll(", ?", ", ");
    }
}

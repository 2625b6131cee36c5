package dev.drover.app.page;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.drover.routing.manual.RouteGraph;
import dev.drover.routing.source.RouteElement;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** This record holds the diagram of a route and its source, with the branches of one reconcile marked. */
record RouteDrawing(
        String id,
        String description,
        String file,
        boolean traced,
        int width,
        int height,
        List<Arrow> arrows,
        List<Figure> figures,
        List<SourceLine> source) {
    // An open page asks for the same diagram every few seconds, and a layout takes far longer than the rest of the
    // page.
    private static final LoadingCache<RouteElement, DiagramLayout> LAYOUTS = CacheBuilder.newBuilder()
            .weakKeys()
            .maximumSize(20)
            .build(CacheLoader.from(route -> DiagramLayout.of(RouteGraph.of(route))));

    /** This record is an edge. Its classes are those of status.css. */
    record Arrow(String points, String classes) {}

    /** This record is a step, which links to its line in the source or to the route that it calls. */
    record Figure(
            int x,
            int y,
            int width,
            int height,
            int radius,
            String classes,
            String title,
            String link,
            List<TextLine> text) {}

    record TextLine(int x, int y, String text) {}

    /** This record is a line of the source. Its indent is kept apart, so that a long line wraps below its own start. */
    record SourceLine(int number, String indent, String text, String classes, boolean decided) {}

    /**
     * Draws a route.
     *
     * @param branchLines the lines of the branches that the reconcile took in this route
     * @param decidingLine the line of the deciding step, or 0 if that step is not in this route
     * @param linkTo gives the address of the page that draws the route behind a {@code direct:} endpoint
     */
    static RouteDrawing of(
            RouteElement route, Set<Integer> branchLines, int decidingLine, Function<String, Optional<String>> linkTo) {
        RouteGraph graph = RouteGraph.of(route);
        List<RouteGraph.Step> steps = graph.steps();
        Set<Integer> taken = new HashSet<>();
        Stream.concat(branchLines.stream(), Stream.of(decidingLine))
                .flatMap(line -> graph.branchAround(line).stream())
                .forEach(branch -> IntStream.iterate(
                                branch.id(),
                                id -> id != RouteGraph.NO_BRANCH,
                                id -> steps.get(id).branch())
                        .forEach(taken::add));
        Optional<RouteGraph.Step> deciding = steps.stream()
                .filter(step -> step.type() != RouteGraph.StepType.START && step.covers(decidingLine))
                .reduce((outer, inner) -> inner);
        Predicate<RouteGraph.Step> isTaken =
                step -> taken.contains(step.type() == RouteGraph.StepType.BRANCH ? step.id() : step.branch());
        DiagramLayout layout = LAYOUTS.getUnchecked(route);
        return new RouteDrawing(
                route.id(),
                route.description(),
                route.file().path(),
                !taken.isEmpty() || deciding.isPresent(),
                layout.width(),
                layout.height(),
                layout.lines().stream()
                        .map(line -> new Arrow(
                                line.points(),
                                line.edge().bypass()
                                        ? "bypass"
                                        : isTaken.test(steps.get(line.edge().to())) ? "taken" : ""))
                        // Edges overlap, so those that were taken are drawn last.
                        .sorted(Comparator.comparing(arrow -> arrow.classes.equals("taken")))
                        .toList(),
                layout.boxes().stream()
                        .map(box -> figure(
                                box,
                                deciding.equals(Optional.of(box.step()))
                                        ? "deciding"
                                        : isTaken.test(box.step()) ? "taken" : "",
                                linkTo))
                        .toList(),
                source(route, line -> graph.branchAround(line).filter(isTaken).isPresent(), decidingLine));
    }

    private static Figure figure(DiagramLayout.Box box, String mark, Function<String, Optional<String>> linkTo) {
        RouteGraph.Step step = box.step();
        boolean rounded = EnumSet.of(RouteGraph.StepType.START, RouteGraph.StepType.FORK, RouteGraph.StepType.BRANCH)
                .contains(step.type());
        Optional<String> called =
                step.type() == RouteGraph.StepType.CALL ? linkTo.apply("direct:" + step.label()) : Optional.empty();
        return new Figure(
                box.x(),
                box.y(),
                box.width(),
                box.height(),
                rounded ? 14 : 3,
                (step.type().name().toLowerCase(Locale.ROOT) + " " + mark).strip(),
                "%s, line %d%s".formatted(step.label(), step.line(), mark.isEmpty() ? "" : " (" + mark + ")"),
                called.orElse("#L" + step.line()),
                IntStream.range(0, box.text().size())
                        .mapToObj(index -> new TextLine(
                                box.x() + box.width() / 2,
                                box.y() + DiagramLayout.PADDING + (index + 1) * DiagramLayout.LINE_HEIGHT - 4,
                                box.text().get(index)))
                        .toList());
    }

    /** Returns the route's lines as they are written, so a placeholder shows its name and never a Secret's value. */
    private static List<SourceLine> source(RouteElement route, IntPredicate isTaken, int decidingLine) {
        List<String> lines = route.file().text().lines().toList();
        return IntStream.rangeClosed(route.firstLine(), Math.min(route.lastLine(), lines.size()))
                .mapToObj(number -> new SourceLine(
                        number,
                        lines.get(number - 1).replaceFirst("\\S.*", ""),
                        lines.get(number - 1).stripLeading(),
                        number == decidingLine ? "deciding" : isTaken.test(number) ? "taken" : "",
                        number == decidingLine))
                .toList();
    }
}

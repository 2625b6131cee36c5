package dev.drover.status;

import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.engine.run.TraceEntry;
import dev.drover.routing.manual.RouteGraph;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceLocation;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * This record says where the routes have decided how a resource, or one of its items, ends its reconcile. Its
 * components are keys in the JSON output of {@code drover explain}.
 *
 * @param branch the condition of the innermost branch that led to the deciding step, or "" if there is none
 */
public record RouteDecision(String route, String file, int line, String branch) {
    // A failure of a custom route starts with its file and line.
    private static final Pattern LOCATED_FAILURE = Pattern.compile("(?:^|failed: )(\\S+\\.ya?ml:\\d+): ");

    /** Finds the step that has reported a row's reason or, if no step has, the last branch that the row's item took. */
    public static Optional<RouteDecision> of(StatusRow row, ReconcileReport last, RouteSet routes) {
        List<TraceEntry> trace = last.trace().stream()
                .filter(entry -> !entry.place().isEmpty() && entry.item().equals(row.item()))
                .toList();
        int report = IntStream.range(0, trace.size())
                .filter(index -> trace.get(index).kind() == TraceEntry.Kind.REPORT
                        && trace.get(index).text().equals(row.reason()))
                .findFirst()
                .orElse(trace.size());
        List<String> branchesLastFirst = IntStream.iterate(report - 1, index -> index >= 0, index -> index - 1)
                .mapToObj(trace::get)
                .filter(entry -> entry.kind() == TraceEntry.Kind.BRANCH)
                .map(TraceEntry::place)
                .toList();
        Matcher failure = LOCATED_FAILURE.matcher(row.message());
        Stream<String> places = Stream.of(
                        failure.find() ? Stream.of(failure.group(1)) : Stream.<String>empty(),
                        report < trace.size() ? Stream.of(trace.get(report).place()) : Stream.<String>empty(),
                        // The routes that all kinds share decide nothing about a resource that their reports leave
                        // alone.
                        branchesLastFirst.stream().filter(place -> !place.startsWith("routes/common/")))
                .flatMap(some -> some);
        return places.map(SourceLocation::parse)
                .flatMap(place -> at(place, routes).stream())
                .findFirst()
                .map(found -> found.branch.isEmpty() ? found.withBranchAt(branchesLastFirst, routes) : found);
    }

    private static Optional<RouteDecision> at(SourceLocation place, RouteSet routes) {
        return routes.routeAt(place)
                .map(route -> new RouteDecision(
                        route.id(),
                        place.file(),
                        place.line(),
                        RouteGraph.of(route)
                                .branchAround(place.line())
                                .map(RouteGraph.Step::label)
                                .orElse("")));
    }

    /** A step outside any branch of its own route was reached through a branch of the calling route. */
    private RouteDecision withBranchAt(List<String> places, RouteSet routes) {
        return places.stream()
                .filter(place -> !place.startsWith("routes/common/"))
                .flatMap(place -> at(SourceLocation.parse(place), routes).stream())
                .filter(caller -> !caller.route.equals(route))
                .findFirst()
                .map(caller -> new RouteDecision(route, file, line, caller.branch))
                .orElse(this);
    }

    public String place() {
        return file + ":" + line;
    }
}

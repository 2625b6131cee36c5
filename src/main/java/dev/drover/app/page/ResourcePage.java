package dev.drover.app.page;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.rollout.RolloutGrid;
import dev.drover.engine.reconcile.Explanation;
import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.engine.run.TraceEntry;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceLocation;
import dev.drover.status.DeployedPart;
import dev.drover.status.Diagnosis;
import dev.drover.status.ExplainFormatter;
import dev.drover.status.RouteDecision;
import dev.drover.status.StatusRow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record is the content of the page {@code /resource}, about one resource or one of its items.
 *
 * @param elsewhere says where the traces are, or is "" if this replica has them
 * @param decision null if no reconcile is remembered
 * @param routesPassed the routes in which the last reconcile took a branch, for the row's item
 * @param otherRows the rows of all the resource's items, or none if it has no items
 */
record ResourcePage(
        RowView view,
        String elsewhere,
        String next,
        @Nullable RouteDecision decision,
        String decisionHref,
        List<PageLink> routesPassed,
        @Nullable RouteDrawing drawing,
        @Nullable RolloutView rollout,
        List<RowView> otherRows,
        List<Condition> conditions,
        List<ResourceRelations.Related> dependencies,
        List<ResourceRelations.Related> dependents,
        List<String> watched,
        List<Part> parts,
        List<Event> events,
        List<Run> runs) {
    private static final int MAX_WATCHED = 20;

    record Condition(String type, String status, String reason, String message, String since) {}

    /** This record holds a release or a stack, and what has drifted in it. */
    record Part(DeployedPart part, String drift) {}

    record Event(String at, boolean warning, String reason, String message) {}

    /** This record holds one reconcile, with the entries of its trace that concern the row's item. */
    record Run(
            String id, String at, long millis, String triggers, String outcome, String repeats, List<String> trace) {}

    /** Returns the page, or empty if there is no such resource. An item that is gone gives the resource's first row. */
    static Optional<ResourcePage> of(StatusSources sources, UnaryOperator<String> parameter) {
        return sources.find(parameter.apply("type"), parameter.apply("namespace"), parameter.apply("name"))
                .map(found -> {
                    List<StatusRow> rows =
                            found.rows().stream().sorted(StatusRow.ORDER).toList();
                    StatusRow row = rows.stream()
                            .filter(one -> one.item().equals(parameter.apply("item")))
                            .findFirst()
                            .orElse(rows.get(0));
                    return of(sources, found, rows, row, parameter.apply("route"));
                });
    }

    private static ResourcePage of(
            StatusSources sources, StatusSources.Found found, List<StatusRow> rows, StatusRow row, String chosenRoute) {
        RouteSet routes = sources.routes().get();
        Explanation explanation = sources.reconcile().explain(row.type(), row.namespace(), row.name());
        Optional<RouteDecision> decision =
                Optional.ofNullable(Diagnosis.of(row, explanation, routes).decision());
        Map<String, Set<Integer>> branches = branchesByRoute(explanation, row, routes);
        decision.ifPresent(made -> branches.putIfAbsent(made.route(), Set.of()));
        Optional<RouteElement> drawn =
                routes.route(chosenRoute).or(() -> decision.flatMap(made -> routes.route(made.route())));
        ResourceRelations relations = new ResourceRelations(sources.kinds().get());
        KubeObject resource = found.resource();
        return new ResourcePage(
                RowView.of(row),
                ExplainFormatter.whereTheTracesAre(explanation),
                ExplainFormatter.nextReconcile(explanation, RowView::readableTime),
                decision.orElse(null),
                decision.map(made -> PageLink.addressOf(
                                        row,
                                        drawn.filter(route -> route.id().equals(chosenRoute))
                                                        .isPresent()
                                                ? made.route()
                                                : "")
                                + "#L" + made.line())
                        .orElse(""),
                branches.keySet().stream()
                        .map(id -> new PageLink(
                                id,
                                PageLink.addressOf(row, id) + "#route",
                                drawn.filter(route -> route.id().equals(id)).isPresent()))
                        .toList(),
                drawn.map(route -> RouteDrawing.of(
                                route,
                                branches.getOrDefault(route.id(), Set.of()),
                                decision.filter(made -> made.route().equals(route.id()))
                                        .map(RouteDecision::line)
                                        .orElse(0),
                                target -> routes.consumersOf(target).stream()
                                        .findFirst()
                                        .map(called -> PageLink.addressOf(row, called.id()) + "#route")))
                        .orElse(null),
                RolloutGrid.of(resource)
                        .map(grid -> RolloutView.of(grid, resource.namespace()))
                        .orElse(null),
                rows.size() > 1 || !row.item().isEmpty()
                        ? rows.stream().map(RowView::of).toList()
                        : List.of(),
                conditions(resource),
                Stream.concat(
                                ResourceRelations.dependenciesOfItem(resource, rows, row.item()),
                                relations.dependenciesOf(resource).stream())
                        .toList(),
                Stream.concat(
                                ResourceRelations.dependentsOfItem(resource, rows, row.item()),
                                relations.dependentsOf(found.type(), resource).stream())
                        .toList(),
                explanation.watched().stream().limit(MAX_WATCHED).toList(),
                DeployedPart.of(resource).stream()
                        .map(part -> new Part(part, driftOf(part, resource, rows)))
                        .toList(),
                newestFirst(explanation.events())
                        .map(event -> new Event(
                                RowView.readableTime(event.at()), event.warning(), event.reason(), event.message()))
                        .toList(),
                newestFirst(explanation.runs()).map(report -> run(report, row)).toList());
    }

    /** Returns the lines of the branches that the last reconcile took, by route, in the order in which it took them. */
    private static Map<String, Set<Integer>> branchesByRoute(Explanation explanation, StatusRow row, RouteSet routes) {
        Map<String, Set<Integer>> lines = new LinkedHashMap<>();
        explanation.lastRun().stream()
                .flatMap(last -> traceOf(last, row))
                .filter(entry -> entry.kind() == TraceEntry.Kind.BRANCH)
                .map(TraceEntry::place)
                .distinct()
                .map(SourceLocation::parse)
                .forEach(place -> routes.routeAt(place)
                        .ifPresent(route -> lines.computeIfAbsent(route.id(), unused -> new HashSet<>())
                                .add(place.line())));
        return lines;
    }

    private static Stream<TraceEntry> traceOf(ReconcileReport report, StatusRow row) {
        return report.trace().stream()
                .filter(entry -> entry.item().isEmpty() || entry.item().equals(row.item()));
    }

    private static Run run(ReconcileReport report, StatusRow row) {
        return new Run(
                "run-" + report.startedAt().toEpochMilli(),
                RowView.readableTime(report.startedAt()),
                report.millis(),
                String.join(", ", report.wokenBy()),
                report.verdict() == null
                        ? "nothing is known yet"
                        : report.verdict().reason(),
                report.times() > 1 ? "the last of %d alike".formatted(report.times()) : "",
                traceOf(report, row).map(ExplainFormatter::line).toList());
    }

    private static List<Condition> conditions(KubeObject resource) {
        return Json.array(resource.at("status", "conditions")).stream()
                .map(condition -> KubeObject.of(Json.object(condition)))
                .map(condition -> new Condition(
                        condition.text("type"),
                        condition.text("status"),
                        condition.text("reason"),
                        condition.text("message"),
                        RowView.readableTime(condition.text("lastTransitionTime"))))
                .toList();
    }

    private static String driftOf(DeployedPart part, KubeObject resource, List<StatusRow> rows) {
        return part.item().isEmpty()
                ? resource.condition("Drifted").text("message")
                : rows.stream()
                        .filter(row ->
                                row.item().equals(part.item()) && row.reason().startsWith("Drift"))
                        .map(StatusRow::message)
                        .findFirst()
                        .orElse("");
    }

    private static <T> Stream<T> newestFirst(List<T> oldestFirst) {
        return IntStream.range(0, oldestFirst.size())
                .mapToObj(index -> oldestFirst.get(oldestFirst.size() - 1 - index));
    }
}

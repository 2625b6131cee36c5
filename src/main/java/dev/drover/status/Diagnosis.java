package dev.drover.status;

import dev.drover.engine.reconcile.Explanation;
import dev.drover.routing.source.RouteSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * This record answers why a resource or an item is in its state, and what to do. Its components are keys in the JSON
 * output of {@code drover explain}.
 *
 * @param decision null if this replica remembers no reconcile of the resource
 * @param advice what to do, or "" if nothing needs attention
 */
public record Diagnosis(StatusRow status, @Nullable RouteDecision decision, String advice) {
    /** Returns a diagnosis for each row of a resource, in the order of the overview. */
    public static List<Diagnosis> of(List<StatusRow> rows, Explanation explanation, RouteSet routes) {
        return rows.stream()
                .sorted(StatusRow.ORDER)
                .map(row -> of(row, explanation, routes))
                .toList();
    }

    public static Diagnosis of(StatusRow row, Explanation explanation, RouteSet routes) {
        return new Diagnosis(
                row,
                explanation
                        .lastRun()
                        .flatMap(last -> RouteDecision.of(row, last, routes))
                        .orElse(null),
                TroubleshootingAdvice.about(row));
    }
}

package dev.drover.status;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.reconcile.Explanation;
import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.engine.run.TraceEntry;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Formats what {@code drover explain} prints: the answer and, on request, the trace of the last reconciles. */
public final class ExplainFormatter {
    private static final int MAX_WATCHED = 20;

    private ExplainFormatter() {}

    /** Returns the state, the cause, the deciding branch and the next step of each row that needs attention. */
    public static List<String> answer(Explanation explanation, List<Diagnosis> diagnoses, Instant now) {
        List<String> lines = new ArrayList<>();
        List<Diagnosis> shown = diagnoses.size() == 1
                ? diagnoses
                : diagnoses.stream()
                        .filter(diagnosis -> diagnosis.status().health() != ResourceHealth.Ready)
                        .toList();
        shown.forEach(diagnosis -> lines.addAll(linesOf(diagnosis)));
        if (diagnoses.isEmpty()) {
            return List.of("There is no %s. Check the name and the namespace.".formatted(explanation.resource()));
        }
        if (shown.size() < diagnoses.size()) {
            lines.add("%s has %d item(s) that are Ready."
                    .formatted(explanation.resource(), diagnoses.size() - shown.size()));
        }
        Optional.of(whereTheTracesAre(explanation))
                .filter(text -> !text.isEmpty())
                .ifPresent(lines::add);
        lines.add("Next reconcile: "
                + nextReconcile(
                        explanation,
                        at -> "%s, in %d s"
                                .formatted(
                                        time(at),
                                        Math.max(Duration.between(now, at).toSeconds(), 0))));
        return lines;
    }

    /** Returns the last reconciles, oldest first, with each state, branch, side effect and report. */
    public static List<String> trace(Explanation explanation) {
        List<String> lines = new ArrayList<>(
                List.of("", "The last reconciles, as the replica %s remembers them:".formatted(explanation.replica())));
        explanation.runs().forEach(report -> lines.addAll(linesOf(report)));
        if (explanation.runs().isEmpty()) {
            lines.add("No reconcile is remembered.");
        }
        if (!explanation.watched().isEmpty()) {
            lines.addAll(List.of(
                    "",
                    "Triggered by changes to: " + DroverException.listSome(explanation.watched(), MAX_WATCHED, ", ")));
        }
        return lines;
    }

    /** Says which replica has the traces, or returns "" if the replica that answers has them. */
    public static String whereTheTracesAre(Explanation explanation) {
        return switch (explanation.role()) {
            case OWNER, PAUSED -> "";
            case STANDBY ->
                explanation.leader().isEmpty()
                        ? "No replica leads at the moment, so nothing reconciles the resource."
                        : "The replica %s does not lead. The traces and the Events are on the replica %s, so forward the port of that Pod."
                                .formatted(explanation.replica(), explanation.leader());
            case OTHER_SHARD ->
                "The traces and the Events are on the leader of the shard %s, which is the holder of that shard's Lease."
                        .formatted(explanation.shard());
        };
    }

    public static String nextReconcile(Explanation explanation, Function<Instant, String> formatTime) {
        Explanation.Next next = explanation.next();
        return switch (explanation.role()) {
            case PAUSED -> "none while its kind is paused";
            case STANDBY -> "none here, as this replica is a standby";
            case OTHER_SHARD -> "none here, as it belongs to shard " + explanation.shard();
            case OWNER ->
                next == null ? "none is planned" : "%s (%s)".formatted(formatTime.apply(next.at()), next.cause());
        };
    }

    public static String line(TraceEntry entry) {
        return "%-7s %s%s  %s"
                .formatted(
                        entry.kind().name().toLowerCase(Locale.ROOT),
                        entry.item().isEmpty() ? "" : entry.item() + ": ",
                        entry.text(),
                        entry.place().isEmpty()
                                ? String.format(Locale.ROOT, "%.1f ms", entry.micros() / 1000.0)
                                : entry.place());
    }

    private static List<String> linesOf(Diagnosis diagnosis) {
        List<String> lines = new ArrayList<>(List.of(StatusFormatter.headline(diagnosis.status())));
        if (!diagnosis.status().message().isEmpty()) {
            lines.add("  Cause:      "
                    + StatusFormatter.printable(diagnosis.status().message()));
        }
        RouteDecision decision = diagnosis.decision();
        if (decision != null) {
            lines.add("  Decided at: %s, in the route %s%s"
                    .formatted(
                            decision.place(),
                            decision.route(),
                            decision.branch().isEmpty() ? "" : ", in the branch " + decision.branch()));
        }
        if (!diagnosis.advice().isEmpty()) {
            lines.add("  Next step:  " + diagnosis.advice());
        }
        return lines;
    }

    private static List<String> linesOf(ReconcileReport report) {
        List<String> lines = new ArrayList<>(List.of(
                "",
                "Reconciled at %s, %d ms%s. Triggered by: %s"
                        .formatted(
                                time(report.startedAt()),
                                report.millis(),
                                report.times() > 1 ? ", the last of %d alike".formatted(report.times()) : "",
                                String.join(", ", report.wokenBy()))));
        report.trace().forEach(entry -> lines.add("  " + StatusFormatter.printable(line(entry))));
        ReconcileResult result = report.verdict();
        lines.add("  ends    "
                + (result == null
                        ? "with nothing known yet"
                        : result.reason() + ": " + StatusFormatter.printable(result.message())));
        return lines;
    }

    private static Instant time(Instant exact) {
        return exact.truncatedTo(ChronoUnit.SECONDS);
    }
}

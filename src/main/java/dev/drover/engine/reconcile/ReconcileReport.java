package dev.drover.engine.reconcile;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.run.ReconcileContext;
import dev.drover.engine.run.TraceEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Summarises one reconcile. Consecutive reconciles with no side effects and equal verdicts share a report. The report
 * is sent as JSON to {@code drover explain}.
 *
 * @param wokenBy the causes that triggered the reconcile
 * @param trace the trace of the reconcile, without its reads
 * @param verdict the combined result, from which the conditions are set; null for a reconcile that was skipped
 * @param events the Events that the reconcile has recorded
 * @param times how many reconciles the report stands for; the other components describe the last of them
 */
public record ReconcileReport(
        Instant startedAt,
        long millis,
        List<String> wokenBy,
        List<TraceEntry> trace,
        @Nullable ReconcileResult verdict,
        @JsonIgnore List<ReconcileResult> events,
        int times) {

    private static final int MAX_TRACE_ENTRIES = 2_000;
    // A checkpoint is left out of the trace, because its write, if it makes one, has an entry of its own.
    private static final String CHECKPOINT = "reconcile:checkpoint";

    static ReconcileReport of(ReconcileContext context, Instant startedAt, List<String> wokenBy) {
        List<TraceEntry> trace = new ArrayList<>(context.trace());
        trace.removeIf(entry ->
                entry.kind() == TraceEntry.Kind.READ || entry.operation().equals(CHECKPOINT));
        return new ReconcileReport(
                startedAt,
                Duration.between(startedAt, Instant.now()).toMillis(),
                wokenBy,
                List.copyOf(trace),
                context.skipped() ? null : Conditions.verdict(context.results(), context.intent()),
                context.events(),
                1);
    }

    /**
     * Returns this report with a trace that is short enough to keep or export. The first side effect past the limit is
     * kept, so that {@link #mergedWith} can still tell that the reconcile had a side effect. The reports are kept too, because they say which step has decided.
     */
    public ReconcileReport withShortenedTrace() {
        if (trace.size() <= MAX_TRACE_ENTRIES) {
            return this;
        }
        List<TraceEntry> kept = new ArrayList<>(trace.subList(0, MAX_TRACE_ENTRIES));
        trace.stream()
                .skip(MAX_TRACE_ENTRIES)
                .filter(entry -> entry.kind() == TraceEntry.Kind.EFFECT)
                .findFirst()
                .ifPresent(kept::add);
        trace.stream()
                .skip(MAX_TRACE_ENTRIES)
                .filter(entry -> entry.kind() == TraceEntry.Kind.REPORT)
                .limit(MAX_TRACE_ENTRIES)
                .forEach(kept::add);
        int omitted = trace.size() - kept.size();
        if (omitted > 0) {
            kept.add(new TraceEntry(
                    TraceEntry.Kind.GAP, /* item= */ "", omitted + " more steps are left out", /* place= */ "", 0));
        }
        return new ReconcileReport(startedAt, millis, wokenBy, List.copyOf(kept), verdict, events, times);
    }

    /** Returns how the reconcile ended, in one word. */
    public String outcome() {
        return verdict == null ? "skipped" : verdict.level().name().toLowerCase(Locale.ROOT);
    }

    /**
     * Merges this report with the previous report, if neither reconcile had a side effect and their verdicts are equal.
     */
    Optional<ReconcileReport> mergedWith(ReconcileReport earlier) {
        return hadNoSideEffect() && earlier.hadNoSideEffect() && Objects.equals(verdict, earlier.verdict)
                ? Optional.of(
                        new ReconcileReport(startedAt, millis, wokenBy, trace, verdict, events, earlier.times + 1))
                : Optional.empty();
    }

    private boolean hadNoSideEffect() {
        return trace.stream().noneMatch(entry -> entry.kind() == TraceEntry.Kind.EFFECT);
    }
}

package dev.drover.engine.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.engine.run.TraceEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests how the report of a reconcile with a very long trace is shortened and merged. */
class ReconcileReportTest {
    @Test
    void aSideEffectPastTheTraceLimitPreventsAMerge() {
        List<TraceEntry> trace = new ArrayList<>(Collections.nCopies(3_000, entry(TraceEntry.Kind.BRANCH)));
        ReconcileReport withoutSideEffect = shortenedReport(trace);
        trace.add(entry(TraceEntry.Kind.EFFECT));
        ReconcileReport withSideEffect = shortenedReport(trace);

        assertThat(withSideEffect.trace()).hasSize(2_002);
        assertThat(withoutSideEffect.mergedWith(withoutSideEffect)).isPresent();
        assertThat(withoutSideEffect.mergedWith(withSideEffect)).isEmpty();
        assertThat(withSideEffect.mergedWith(withoutSideEffect)).isEmpty();
    }

    private static TraceEntry entry(TraceEntry.Kind kind) {
        return new TraceEntry(kind, /* item= */ "", "text", /* place= */ "", 0);
    }

    private static ReconcileReport shortenedReport(List<TraceEntry> trace) {
        return new ReconcileReport(
                        Instant.EPOCH,
                        0,
                        List.of(),
                        List.copyOf(trace),
                        /* verdict= */ null,
                        /* events= */ List.of(),
                        1)
                .withShortenedTrace();
    }
}

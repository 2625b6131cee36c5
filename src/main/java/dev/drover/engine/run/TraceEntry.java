package dev.drover.engine.run;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * This record is one entry in the trace of a reconcile, which {@code drover explain} shows.
 *
 * @param item the name of the item (an element of a split), or "" for the resource as a whole
 * @param place the file and line of a state, a branch or a report
 * @param micros how long a call took
 * @param at when the entry was made, which for a call is when the call ended
 */
public record TraceEntry(Kind kind, String item, String text, String place, long micros, Instant at) {
    public TraceEntry(Kind kind, String item, String text, String place, long micros) {
        this(kind, item, text, place, micros, Instant.now());
    }

    public enum Kind {
        /** A variable was given the name of a state. */
        STATE,
        /** A branch was taken. */
        BRANCH,
        /** A step reported on the resource or an item. The text is the reason. */
        REPORT,
        READ,
        EFFECT,
        /** A call failed, or {@link OperationGuard} blocked it. */
        UNDONE,
        /** Some entries were left out here. */
        GAP
    }

    static TraceEntry of(OperationCall call, long nanos, boolean completed) {
        Kind kind = call.access() == OperationAccess.READ ? Kind.READ : Kind.EFFECT;
        return new TraceEntry(
                completed ? kind : Kind.UNDONE,
                /* item= */ "",
                call.toString(),
                /* place= */ "",
                TimeUnit.NANOSECONDS.toMicros(nanos));
    }

    /** Returns whether the entry records a call of an operation. */
    @JsonIgnore
    public boolean isCall() {
        return kind == Kind.READ || kind == Kind.EFFECT || kind == Kind.UNDONE;
    }

    /** Returns the operation of a call, without its subject. */
    public String operation() {
        // The text is "OPERATION SUBJECT". Drop everything from the first space.
        return text.replaceFirst("(?s) .*", "");
    }
}

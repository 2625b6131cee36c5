package dev.drover.component.run;

import java.util.concurrent.TimeUnit;

/**
 * One entry in the trace of a run.
 *
 * @param item empty for the resource as a whole
 * @param place the file and line of a state or a branch
 * @param micros how long a call took
 */
public record Moment(Kind kind, String item, String text, String place, long micros) {

    public enum Kind {
        /** A variable was given the name of a state. */
        STATE,
        /** A branch was taken. */
        BRANCH,
        READ,
        EFFECT,
        /** A call that failed or was held back. */
        UNDONE
    }

    static Moment of(Call call, long nanos, boolean completed) {
        Kind kind = call.access() == Access.READ ? Kind.READ : Kind.EFFECT;
        return new Moment(
                completed ? kind : Kind.UNDONE, "", call.toString(), "", TimeUnit.NANOSECONDS.toMicros(nanos));
    }
}

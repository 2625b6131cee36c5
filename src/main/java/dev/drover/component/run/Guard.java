package dev.drover.component.run;

import dev.drover.component.model.Intent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one place that every read and effect of Drover's components passes. */
public final class Guard {

    /** Watches calls or holds them back. */
    @FunctionalInterface
    public interface Interceptor {
        /**
         * Makes the call by running {@code proceed}.
         *
         * @param run null for a call from a route that no resource started
         * @throws HeldBack in place of proceeding
         */
        void intercept(@Nullable Run run, Call call, Runnable proceed);
    }

    private final List<Interceptor> interceptors = new ArrayList<>(List.of(Guard::trace, Guard::holdBack, Guard::lead));

    /** The given interceptors see, in order, the calls that suspension and the Lease let by. */
    public Guard(Interceptor... further) {
        interceptors.addAll(List.of(further));
    }

    public void pass(@Nullable Run run, Call call, Runnable action) {
        pass(0, run, call, action);
    }

    private void pass(int index, @Nullable Run run, Call call, Runnable action) {
        if (index == interceptors.size()) {
            action.run();
        } else {
            interceptors.get(index).intercept(run, call, () -> pass(index + 1, run, call, action));
        }
    }

    private static void trace(@Nullable Run run, Call call, Runnable proceed) {
        long start = System.nanoTime();
        boolean completed = false;
        try {
            proceed.run();
            completed = true;
        } finally {
            if (run != null) {
                run.trace(Moment.of(call, System.nanoTime() - start, completed));
            }
        }
    }

    private static void holdBack(@Nullable Run run, Call call, Runnable proceed) {
        if (run != null && run.ended()) {
            // A thread that outlived a timeout must not act beside the resource's next run.
            throw new HeldBack("TimedOut", call + " came after its run had ended");
        }
        if (run != null && run.intent().suspend() && call.access() == Access.EFFECT) {
            throw new HeldBack(
                    "Suspended", "%s is held back. Remove %s to go on.".formatted(call.operation(), Intent.SUSPEND));
        }
        proceed.run();
    }

    private static void lead(@Nullable Run run, Call call, Runnable proceed) {
        if (run == null) {
            proceed.run();
        } else {
            run.term().cover(call, proceed);
        }
    }
}

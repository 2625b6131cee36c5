package dev.drover.component.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Lets work into the routes, and can be shut so that they are empty while they change. Work waits, and is not lost. */
public final class Gate {

    private static final long RECHECK_MILLIS = 50;

    private final List<String> inside = new ArrayList<>();
    private boolean shut;

    /**
     * Waits while the gate is shut. Whoever gets in must {@link #leave}.
     *
     * @return false if the work stopped being wanted meanwhile, as when its route is removed
     */
    public synchronized boolean enter(String who, BooleanSupplier wanted) throws InterruptedException {
        while (shut) {
            if (!wanted.getAsBoolean()) {
                return false;
            }
            wait(RECHECK_MILLIS);
        }
        inside.add(who);
        return true;
    }

    public synchronized void leave(String who) {
        inside.remove(who);
        if (shut) {
            notifyAll();
        }
    }

    /** Shuts it, and waits for those inside to leave. Returns who has not. It stays shut either way. */
    public synchronized List<String> shut(Duration patience) throws InterruptedException {
        shut = true;
        long deadline = System.nanoTime() + patience.toNanos();
        while (!inside.isEmpty() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return List.copyOf(inside);
    }

    public synchronized void open() {
        shut = false;
        notifyAll();
    }
}

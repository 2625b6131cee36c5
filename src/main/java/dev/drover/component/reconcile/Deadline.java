package dev.drover.component.reconcile;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Interrupts the thread that made it, unless that thread closes it in time. No interrupt outlasts the close. */
final class Deadline implements AutoCloseable {
    private final Thread thread = Thread.currentThread();
    private final Future<?> alarm;
    private boolean closed;
    private boolean passed;

    Deadline(ScheduledExecutorService clock, Duration timeout) {
        alarm = clock.schedule(this::pass, timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    synchronized boolean passed() {
        return passed;
    }

    private synchronized void pass() {
        if (!closed) {
            passed = true;
            thread.interrupt();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        alarm.cancel(false);
        if (passed) {
            Thread.interrupted();
        }
    }
}

package dev.drover.engine.run;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Exchange;

/**
 * This class represents one unbroken period in which this replica leads a capability. Each side effect needs a valid
 * term. Validity is read from the clock, so a process that resumes after a long freeze finds at once that its term is
 * over, without waiting for the election's thread to notice.
 */
public final class LeadershipTerm {
    private static final String PROPERTY = "DroverTerm";
    private static final Duration FOREVER = Duration.ofDays(36_500);

    /** This is work that ends early, and stops any process that it has started, if its thread is interrupted. */
    @FunctionalInterface
    public interface Work {
        void run() throws InterruptedException;
    }

    private final boolean cachesMayBeStale;
    private final List<BackgroundWork> backgroundWork = new ArrayList<>();
    private final List<Thread> threadsRunningSideEffects = new ArrayList<>();
    private long untilNanos;
    private boolean paused;
    private boolean aborted;
    private boolean ended;

    /**
     * Starts a leadership term that is valid until {@code untilNanos}.
     *
     * @param untilNanos a time on the scale of {@link System#nanoTime}
     * @param cachesMayBeStale whether another replica may have led since this replica filled its caches
     */
    public LeadershipTerm(long untilNanos, boolean cachesMayBeStale) {
        this.untilNanos = untilNanos;
        this.cachesMayBeStale = cachesMayBeStale;
    }

    /** Returns a term that never expires, for work that no other replica competes for. */
    public static LeadershipTerm endless() {
        return new LeadershipTerm(System.nanoTime() + FOREVER.toNanos(), /* cachesMayBeStale= */ false);
    }

    /**
     * Returns the term of the exchange's reconcile, or of the {@code leader:} route that the exchange came from. Any
     * other exchange gets an endless term.
     */
    public static LeadershipTerm of(Exchange exchange) {
        return ReconcileContext.of(exchange)
                .map(ReconcileContext::term)
                .or(() -> Optional.ofNullable(exchange.getProperty(PROPERTY, LeadershipTerm.class)))
                .orElseGet(LeadershipTerm::endless);
    }

    /** Returns whether an exchange is a leader's work: a reconcile, a delivery of the outbox, or from {@code leader:}. */
    public static boolean covers(Exchange exchange) {
        return ReconcileContext.of(exchange).isPresent() || exchange.getProperty(PROPERTY) != null;
    }

    public void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }

    public boolean cachesMayBeStale() {
        return cachesMayBeStale;
    }

    public synchronized boolean valid() {
        return !ended && untilNanos - System.nanoTime() > 0;
    }

    /**
     * Extends the term. Returns false if the term has already expired or ended, because such a term never becomes valid
     * again.
     */
    public synchronized boolean extend(long newUntilNanos) {
        if (valid()) {
            untilNanos = newUntilNanos;
        }
        return valid();
    }

    /** Makes a call within this term. A read is always made, and any other call is blocked once the term is over. */
    public void runInTerm(OperationCall call, Runnable action) {
        if (call.access() == OperationAccess.READ) {
            action.run();
            return;
        }
        synchronized (this) {
            if (!valid()) {
                throw new OperationBlockedException("NotLeader", call + " is left to the next leader");
            }
            threadsRunningSideEffects.add(Thread.currentThread());
        }
        try {
            action.run();
        } finally {
            synchronized (this) {
                threadsRunningSideEffects.remove(Thread.currentThread());
                if (aborted) {
                    // The interrupt was meant for this side effect, and not for what the thread does next.
                    var unused = Thread.interrupted();
                }
                notifyAll();
            }
        }
    }

    /**
     * Registers work that continues after its reconcile, such as a Helm process. The caller must later call
     * {@link BackgroundWork#run} or {@link BackgroundWork#drop}.
     *
     * @param owner identifies the resource that the work is for
     */
    public synchronized BackgroundWork registerWork(ReconcileTrigger owner) {
        BackgroundWork work = new BackgroundWork(owner);
        backgroundWork.add(work);
        return work;
    }

    /** Returns whether the resource that the trigger identifies has background work that is queued or under way. */
    public synchronized boolean hasWorkFor(ReconcileTrigger owner) {
        return backgroundWork.stream().anyMatch(work -> work.owner.equals(owner));
    }

    /** Ends the term, so that no further work starts. Work that is under way continues. */
    public synchronized void end() {
        ended = true;
    }

    /**
     * Pauses or resumes the term. During a pause, {@link OperationGuard} blocks the side effects of reconciles, and
     * background work that has not begun is dropped.
     */
    public synchronized void setPaused(boolean paused) {
        this.paused = paused;
    }

    public synchronized boolean paused() {
        return paused;
    }

    /**
     * Ends the term and interrupts the work that is under way, so that no request is retried during another replica's
     * term.
     */
    public synchronized void abort() {
        ended = true;
        aborted = true;
        threadsRunningSideEffects.forEach(Thread::interrupt);
        backgroundWork.forEach(work -> work.thread.ifPresent(Thread::interrupt));
    }

    /** Waits until all work that is under way has ended. Returns false if the deadline comes first. */
    public synchronized boolean awaitIdle(Instant deadline) throws InterruptedException {
        while (!threadsRunningSideEffects.isEmpty()
                || backgroundWork.stream().anyMatch(work -> work.thread.isPresent())) {
            long left = Duration.between(Instant.now(), deadline).toMillis();
            if (left <= 0) {
                return false;
            }
            wait(left);
        }
        return true;
    }

    /** This class represents work for a resource that continues after the reconcile that asked for it. */
    public final class BackgroundWork {
        private final ReconcileTrigger owner;
        private Optional<Thread> thread = Optional.empty();

        private BackgroundWork(ReconcileTrigger owner) {
            this.owner = owner;
        }

        /** Does the work in the calling thread, or drops it if the term is over or paused. */
        public void run(Work work) throws InterruptedException {
            try {
                if (begin()) {
                    work.run();
                }
            } finally {
                drop();
            }
        }

        public void drop() {
            synchronized (LeadershipTerm.this) {
                backgroundWork.remove(this);
                LeadershipTerm.this.notifyAll();
            }
        }

        /**
         * Assigns the work to the calling thread. Returns false, and assigns nothing, if the term is over or paused.
         */
        boolean begin() {
            synchronized (LeadershipTerm.this) {
                thread = valid() && !paused ? Optional.of(Thread.currentThread()) : Optional.empty();
                return thread.isPresent();
            }
        }
    }
}

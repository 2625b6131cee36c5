package dev.drover.component.helm;

import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tracks one Helm operation, from the reconcile that requests it to the end of its Helm
 * process. The operation can be cancelled until that process begins, even during its chart's download.
 */
final class QueuedOperation {
    private enum Stage {
        QUEUED,
        CANCELLED,
        BEGUN
    }

    private final HelmVerb verb;
    private final AcceptedReleaseRequest acceptedRequest;
    private final ReconcileTrigger trigger;
    private final LeadershipTerm.BackgroundWork backgroundWork;
    private Stage stage = Stage.QUEUED;
    /** The thread that is inside {@link #prepare}, which a cancellation interrupts. */
    private @Nullable Thread preparingThread;

    private @Nullable Instant begunAt;
    private volatile boolean awaitsChart;
    private volatile boolean stopRequested;

    QueuedOperation(
            HelmVerb verb,
            AcceptedReleaseRequest acceptedRequest,
            ReconcileTrigger trigger,
            LeadershipTerm.BackgroundWork backgroundWork) {
        this.verb = verb;
        this.acceptedRequest = acceptedRequest;
        this.trigger = trigger;
        this.backgroundWork = backgroundWork;
    }

    HelmVerb verb() {
        return verb;
    }

    AcceptedReleaseRequest acceptedRequest() {
        return acceptedRequest;
    }

    /** Returns the trigger that identifies the resource which requested the operation. */
    ReconcileTrigger trigger() {
        return trigger;
    }

    LeadershipTerm.BackgroundWork backgroundWork() {
        return backgroundWork;
    }

    /** Whether the operation is waiting for its chart's download, which may take any length of time. */
    boolean awaitsChart() {
        return awaitsChart;
    }

    void setAwaitsChart(boolean awaitsChart) {
        this.awaitsChart = awaitsChart;
    }

    synchronized ReleaseStatus.ActiveOperation describe() {
        return new ReleaseStatus.ActiveOperation(
                verb, acceptedRequest.digest(), acceptedRequest.owner(), begunAt, stopRequested);
    }

    /** Asks for the operation's Helm process to be stopped. */
    void requestStop() {
        stopRequested = true;
    }

    boolean stopRequested() {
        return stopRequested;
    }

    synchronized boolean cancelled() {
        return stage == Stage.CANCELLED;
    }

    /** Runs a step that changes no release, unless the operation is cancelled. A cancellation interrupts the step. */
    void prepare(LeadershipTerm.Work work) throws InterruptedException {
        synchronized (this) {
            if (cancelled()) {
                return;
            }
            preparingThread = Thread.currentThread();
        }
        try {
            work.run();
        } finally {
            synchronized (this) {
                preparingThread = null;
            }
        }
    }

    /** Marks the operation as begun. Returns false if it has been cancelled. */
    synchronized boolean begin() {
        if (stage == Stage.QUEUED) {
            stage = Stage.BEGUN;
            begunAt = Instant.now();
        }
        return stage == Stage.BEGUN;
    }

    /** Cancels the operation. Returns false if its Helm process has already begun. */
    synchronized boolean cancel() {
        if (stage == Stage.QUEUED) {
            stage = Stage.CANCELLED;
            backgroundWork.drop();
            Optional.ofNullable(preparingThread).ifPresent(Thread::interrupt);
        }
        return cancelled();
    }
}

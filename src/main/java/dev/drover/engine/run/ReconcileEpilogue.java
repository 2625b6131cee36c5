package dev.drover.engine.run;

import dev.drover.component.model.result.ReconcileOutcome;

/** This interface is implemented by the component {@code outbox:}, which has work to do at the end of each reconcile. */
public interface ReconcileEpilogue {
    /** Is called after all the routes of a reconcile, and before its conditions are stored or its finalizer is removed. */
    void conclude(ReconcileContext context, ReconcileOutcome outcome);

    /** Returns whether the routes have finished the resource's deletion in an earlier reconcile, and it only waits for this. */
    boolean holdsDeletion(ReconcileContext context);

    /** Is called last in a reconcile, once its status has been written. */
    void startDeliveries(ReconcileContext context);
}

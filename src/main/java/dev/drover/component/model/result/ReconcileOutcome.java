package dev.drover.component.model.result;

import dev.drover.component.model.data.OneOf;
import dev.drover.component.model.object.KubeObject;

/**
 * This record tells {@code direct:after-run}, in the variable {@code outcome}, how a reconcile has ended.
 *
 * @param transition whether the outcome differs from the stored conditions. A report of progress is not a transition,
 *     and neither is a changed message with an unchanged reason.
 * @param phase the value that {@code status.phase} is about to get
 * @param log the value that {@code status.log} is about to get
 */
public record ReconcileOutcome(
        State state, String reason, String message, boolean transition, String phase, String log) {

    /** Routes compare {@code outcome.is} with these names. */
    public enum State {
        Ready,
        Reconciling,
        Stalled,
        Deleting,
        Deleted
    }

    /**
     * Creates the outcome. The given resource must already have the status fields that the reconcile has set.
     *
     * @param deletedBefore whether an earlier reconcile has already ended as {@code Deleted}
     */
    public static ReconcileOutcome of(
            KubeObject resource, ReconcileResult verdict, boolean transition, boolean deletedBefore) {
        State state = switch (verdict.level()) {
            case STALLED -> State.Stalled;
            case READY -> resource.deleting() ? State.Deleted : State.Ready;
            case PROGRESSING, HELD, FAILED -> resource.deleting() ? State.Deleting : State.Reconciling;
        };
        return new ReconcileOutcome(
                state,
                verdict.reason(),
                verdict.message(),
                state == State.Deleted ? !deletedBefore : transition,
                resource.text("status", "phase"),
                resource.text("status", "log"));
    }

    @OneOf(State.class)
    public String is() {
        return state.name();
    }
}

package dev.drover.engine.reconcile;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ReconcileOutcome;
import dev.drover.component.model.result.ReconcileResult;
import java.time.Instant;
import java.util.Locale;

/** This enum declares the route variables that are set before a reconcile enters its routes. */
public enum InitialVariable {
    DELETING(
            Boolean.class,
            "Whether the resource is being deleted under the policy `delete`. Under `retain`, the kind's route is not called."),
    ADOPT(Boolean.class, "Whether `drover.dev/adopt` is set."),
    INTENT(UserIntent.class, "What all of Drover's annotations ask for."),
    NOW(Instant.class, "When the reconcile began. Beans have no clock of their own, and a case can set this time."),
    WORKING(
            Boolean.class,
            "Whether the entry route has `finishWork`, and the last reconcile reported `Progressing` for the resource or an item."),
    OVERLAY(KubeObject.class, "The second object, if the route's `reconcile:` endpoint has the option `overlay`."),
    OUTCOME(
            ReconcileOutcome.class,
            "How the reconcile has ended. It is set only for the endpoint in `afterRun`, for `direct:after-run` and for the hook `after-transition`."),
    STALL(
            ReconcileResult.class,
            "The item that has stalled, with the reason and the message. It is set only for the hook `after-stall`.");

    private final Class<?> type;
    private final String description;

    InitialVariable(Class<?> type, String description) {
        this.type = type;
        this.description = description;
    }

    public String variableName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Class<?> type() {
        return type;
    }

    public String description() {
        return description;
    }
}

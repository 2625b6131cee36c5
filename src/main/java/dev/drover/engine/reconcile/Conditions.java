package dev.drover.engine.reconcile;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.component.model.result.ReconcileResult;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns the reports of a reconcile into the kstatus conditions {@code Ready}, {@code Reconciling} and {@code Stalled}.
 */
final class Conditions {
    private static final String READY = "Ready";
    private static final String RECONCILING = "Reconciling";
    private static final String STALLED = "Stalled";
    private static final int MAX_LINES = 5;

    private Conditions() {}

    /**
     * Combines the reports of a reconcile into its verdict, the single result from which the conditions are set. The
     * reports must be sorted with the most severe first.
     */
    static ReconcileResult verdict(List<ReconcileResult> results, UserIntent intent) {
        List<ReconcileResult> notReady =
                results.stream().filter(result -> !result.ready()).toList();
        if (!notReady.isEmpty()) {
            return new ReconcileResult(
                    notReady.get(0).level(),
                    ReconcileResult.WHOLE_RESOURCE,
                    notReady.get(0).reason(),
                    messageOf(notReady));
        }
        if (intent.suspend()) {
            return new ReconcileResult(
                    ReconcileResult.Level.READY,
                    "",
                    "Suspended",
                    "Nothing is waiting, but " + UserIntent.SUSPEND + " is set.");
        }
        return results.stream()
                .filter(result -> result.item().isEmpty())
                .findFirst()
                .orElse(new ReconcileResult(
                        ReconcileResult.Level.READY,
                        ReconcileResult.WHOLE_RESOURCE,
                        "Reconciled",
                        "Everything is as the spec asks."));
    }

    /**
     * Returns the stored conditions with Ready, Reconciling and Stalled brought up to date. Conditions that a route or
     * another controller has written are kept.
     *
     * @param further the findings of {@code reconcile:condition}, by the type of their condition
     */
    static List<Object> update(
            KubeObject stored,
            ReconcileResult verdict,
            Map<String, List<ReconcileResult>> further,
            long generation,
            Instant now) {
        boolean stalled = verdict.level() == ReconcileResult.Level.STALLED;
        List<Object> conditions = new ArrayList<>();
        conditions.add(condition(stored, READY, verdict.ready(), verdict, generation, now));
        conditions.add(condition(stored, RECONCILING, !verdict.ready() && !stalled, verdict, generation, now));
        conditions.add(condition(stored, STALLED, stalled, verdict, generation, now));
        conditionsOf(stored)
                .filter(other -> !List.of(READY, RECONCILING, STALLED).contains(String.valueOf(other.get("type"))))
                .filter(other -> !further.containsKey(String.valueOf(other.get("type"))))
                .forEach(conditions::add);
        further.forEach((type, findings) -> {
            if (!findings.isEmpty() && !List.of(READY, RECONCILING, STALLED).contains(type)) {
                ReconcileResult combined = new ReconcileResult(
                        ReconcileResult.Level.READY, ReconcileResult.WHOLE_RESOURCE, type, messageOf(findings));
                conditions.add(condition(stored, type, /* isTrue= */ true, combined, generation, now));
            }
        });
        return conditions;
    }

    private static String messageOf(List<ReconcileResult> results) {
        return DroverException.listSome(
                results.stream().map(ReconcileResult::messageWithItem).toList(), MAX_LINES, "; ");
    }

    /**
     * Returns whether a verdict is a transition, which changes the status or the reason of the stored condition
     * {@code Ready}. A verdict of progress is never a transition, and neither is a new message under the same reason.
     */
    static boolean isTransition(KubeObject stored, ReconcileResult verdict) {
        Map<String, Object> ready = stored.condition(READY);
        return verdict.level() != ReconcileResult.Level.PROGRESSING
                && !(verdict.reason().equals(ready.get("reason"))
                        && statusText(verdict.ready()).equals(ready.get("status")));
    }

    /**
     * Returns whether the hook {@code after-transition} must be called. Besides a transition, that is the case when a
     * stalled resource would become held or failed under the same reason. The hook may be what stalled the resource,
     * and a hook's stall lasts only as long as the hook is called again in each reconcile.
     */
    static boolean isTransitionForHook(KubeObject stored, ReconcileResult verdict) {
        boolean stalled = statusText(true).equals(stored.condition(STALLED).get("status"));
        return isTransition(stored, verdict)
                || (stalled
                        && (verdict.level() == ReconcileResult.Level.HELD
                                || verdict.level() == ReconcileResult.Level.FAILED));
    }

    private static Map<String, Object> condition(
            KubeObject stored, String type, boolean isTrue, ReconcileResult verdict, long generation, Instant now) {
        Map<String, Object> before = stored.condition(type);
        Object since = statusText(isTrue).equals(before.get("status")) ? before.get("lastTransitionTime") : null;
        return Map.of(
                "type",
                type,
                "status",
                statusText(isTrue),
                "reason",
                verdict.reason(),
                "message",
                isTrue || type.equals(READY) ? verdict.message() : "",
                "observedGeneration",
                generation,
                "lastTransitionTime",
                requireNonNullElse(since, now.truncatedTo(ChronoUnit.SECONDS).toString()));
    }

    private static Stream<Map<String, Object>> conditionsOf(KubeObject stored) {
        return Json.array(stored.at("status", "conditions")).stream().map(Json::object);
    }

    private static String statusText(boolean isTrue) {
        return isTrue ? "True" : "False";
    }
}

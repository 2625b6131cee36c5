package dev.drover.engine.reconcile;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.hook.HookRoutes;
import dev.drover.engine.run.ReconcileContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;

/**
 * Calls the hook {@code after-stall} once for each item that stalls, and for the resource as a whole. The items that
 * have been announced are stored in the status, with their reasons, but only while a route starts from the hook.
 */
final class StalledItems {
    private static final String FIELD = "stalledItems";

    /** This record is one entry of {@code status.stalledItems}. The item is "" for the resource as a whole. */
    private record Announced(String item, String reason) {}

    private StalledItems() {}

    /**
     * Announces the new stalls of a reconcile.
     *
     * @param callHook calls the hook for one stall, in the given context
     */
    static void announce(
            ReconcileContext context, CamelContext camel, BiConsumer<ReconcileContext, ReconcileResult> callHook) {
        List<Announced> before = Json.array(context.resource().at("status", FIELD)).stream()
                .map(entry -> Json.convert(entry, Announced.class))
                .toList();
        List<ReconcileResult> results = context.results();
        boolean anyStall = !results.isEmpty() && results.get(0).level() == ReconcileResult.Level.STALLED;
        if ((before.isEmpty() && !anyStall) || context.intent().suspend()) {
            return;
        }
        List<Announced> after = new ArrayList<>();
        if (HookRoutes.exist(camel, HookComponent.AFTER_STALL)) {
            Map<String, ReconcileResult> byItem = new TreeMap<>();
            results.forEach(result -> byItem.putIfAbsent(result.item(), result));
            before.stream().filter(entry -> isUndecided(entry.item(), byItem)).forEach(after::add);
            for (ReconcileResult result : byItem.values()) {
                Announced entry = new Announced(result.item(), result.reason());
                if (result.level() == ReconcileResult.Level.STALLED
                        && (before.contains(entry) || call(context, result, callHook))) {
                    after.add(entry);
                }
            }
            after.sort(Comparator.comparing(Announced::item));
        }
        context.setStatus(Json.tree(Collections.singletonMap(FIELD, after.isEmpty() ? null : after)));
    }

    /**
     * Returns whether the reconcile has not found out if the item is still stalled, because of an error or because it
     * ended before it came to the item.
     */
    private static boolean isUndecided(String item, Map<String, ReconcileResult> byItem) {
        ReconcileResult own = byItem.get(item);
        ReconcileResult whole = byItem.get(ReconcileResult.WHOLE_RESOURCE);
        return own == null
                ? whole != null && !whole.ready()
                : own.level() == ReconcileResult.Level.FAILED && own.reason().equals(ReconcileResult.ERROR);
    }

    /**
     * Returns whether the hook has succeeded. Otherwise a later reconcile calls it again. The hook's own reports do not
     * reach the conditions, where they would hide the stall.
     */
    private static boolean call(
            ReconcileContext context, ReconcileResult stall, BiConsumer<ReconcileContext, ReconcileResult> callHook) {
        ReconcileContext own = context.forHook();
        callHook.accept(own, stall);
        if (own.converged()) {
            return true;
        }
        own.results().stream()
                .filter(result -> result.reason().equals(HookComponent.FAILED))
                .forEach(result -> context.addEvent(new ReconcileResult(
                        ReconcileResult.Level.FAILED, stall.item(), result.reason(), result.message())));
        own.requeueAt().ifPresentOrElse(context::requeueAt, context::backOff);
        return false;
    }
}

package dev.drover.engine.reconcile;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.result.ReconcileResult;
import dev.drover.engine.run.ReconcileContext;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds {@code status.itemStatuses}, which has an entry for each item of a reconcile, such as each add-on. The
 * conditions name only the first few items that are not Ready, and give them all one reason.
 */
public final class ItemStatuses {
    static final String FIELD = "itemStatuses";

    // These limits keep the status small. The entries that need attention come first.
    private static final int MAX_ENTRIES = 500;
    private static final int MAX_MESSAGE_LENGTH = 400;

    /** This enum has the names of the conditions that an item would have if it were a resource. */
    public enum State {
        Stalled,
        Reconciling,
        Ready
    }

    /**
     * This record is one entry. Its components are stored as JSON keys.
     *
     * @param name the item's name, or "" for a report about the resource as a whole that is not Ready
     * @param reason for an item that is Ready and has a further condition, such as Drifted, the type of that condition
     * @param message empty for an item that is Ready and has no further condition
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record Entry(String name, State state, String reason, String message) {}

    private ItemStatuses() {}

    /** Returns the stored entries. The list is empty if the resource's last reconcile reported on no item. */
    public static List<Entry> of(KubeObject resource) {
        return Json.array(resource.at("status", FIELD)).stream()
                .flatMap(ItemStatuses::parse)
                .toList();
    }

    /** Sets the field from the reports of a reconcile. */
    static void store(ReconcileContext context) {
        List<ReconcileResult> results = context.results();
        if (results.stream().allMatch(result -> result.item().isEmpty())) {
            if (context.resource().at("status", FIELD) != null) {
                context.setStatus(Collections.singletonMap(FIELD, null));
            }
            return;
        }
        Map<String, ReconcileResult> findings = new HashMap<>();
        context.conditions()
                .values()
                .forEach(some -> some.forEach(finding -> findings.putIfAbsent(finding.item(), finding)));
        Map<String, Entry> byItem = new LinkedHashMap<>();
        results.stream()
                .filter(result -> !result.item().isEmpty() || !result.ready())
                .forEach(result -> byItem.computeIfAbsent(result.item(), item -> entry(result, findings.get(item))));
        context.setStatus(Json.tree(
                Map.of(FIELD, byItem.values().stream().limit(MAX_ENTRIES).toList())));
    }

    private static Entry entry(ReconcileResult result, @Nullable ReconcileResult finding) {
        if (result.ready()) {
            return finding == null
                    ? new Entry(result.item(), State.Ready, result.reason(), /* message= */ "")
                    : new Entry(result.item(), State.Ready, finding.reason(), shortMessageOf(finding));
        }
        State state = result.level() == ReconcileResult.Level.STALLED ? State.Stalled : State.Reconciling;
        return new Entry(result.item(), state, result.reason(), shortMessageOf(result));
    }

    private static String shortMessageOf(ReconcileResult result) {
        return DroverException.shorten(result.message(), MAX_MESSAGE_LENGTH);
    }

    /** An entry that someone else has written may have any form, and must not keep the others from being shown. */
    private static Stream<Entry> parse(@Nullable Object stored) {
        KubeObject fields = KubeObject.of(Json.object(stored));
        return Stream.of(State.values())
                .filter(state -> state.name().equals(fields.text("state")))
                .map(state -> new Entry(fields.text("name"), state, fields.text("reason"), fields.text("message")));
    }
}

package dev.drover.status;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.MergePatch;
import dev.drover.routing.manual.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Formats the rows of the overview for {@code drover status}. */
public final class StatusFormatter {
    private StatusFormatter() {}

    public static String text(List<StatusRow> rows, List<RolloutTable> rollouts, boolean withReady) {
        if (rows.isEmpty()) {
            return "There are no resources.";
        }
        List<String> parts = new ArrayList<>();
        rows.stream()
                .filter(row -> row.health() != ResourceHealth.Ready)
                .forEach(row -> parts.add(String.join(
                        "\n",
                        headline(row),
                        "  Cause:      " + printable(row.message()),
                        "  Next step:  " + TroubleshootingAdvice.about(row))));
        if (parts.isEmpty()) {
            parts.add("Everything is Ready.");
        }
        List<String> ready = rows.stream()
                .filter(row -> withReady && row.health() == ResourceHealth.Ready)
                .map(StatusFormatter::headline)
                .toList();
        if (!ready.isEmpty()) {
            parts.add(String.join("\n", ready));
        }
        rollouts.forEach(table -> parts.add(table.text(withReady)));
        parts.add(counts(rows));
        return String.join("\n\n", parts);
    }

    public static String json(List<StatusRow> rows, List<RolloutTable> rollouts) {
        return Json.text(Map.of(
                "rollouts",
                rollouts,
                "resources",
                rows.stream()
                        .map(row ->
                                MergePatch.apply(Json.tree(row), Map.of("advice", TroubleshootingAdvice.about(row))))
                        .toList()));
    }

    /** Returns a line such as {@code Hotplug common/logging is stalled (ForeignRelease)}. */
    static String headline(StatusRow row) {
        return printable("%s %s is %s (%s)"
                .formatted(row.kind(), row.path(), row.health().label().toLowerCase(Locale.ROOT), row.reason()));
    }

    /** Replaces control characters, with which a resource's text could move the cursor or forge a line. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    private static String counts(List<StatusRow> rows) {
        Map<String, Map<ResourceHealth, Long>> byKind = rows.stream()
                .collect(Collectors.groupingBy(
                        StatusRow::kind,
                        TreeMap::new,
                        Collectors.groupingBy(StatusRow::health, Collectors.counting())));
        return TextTable.of(
                Stream.concat(
                                Stream.of("KIND"),
                                Stream.of(ResourceHealth.values())
                                        .map(health -> health.label().toUpperCase(Locale.ROOT)))
                        .toList(),
                byKind.entrySet().stream()
                        .map(kind -> Stream.concat(
                                        Stream.of(kind.getKey()),
                                        Stream.of(ResourceHealth.values())
                                                .map(health -> kind.getValue()
                                                        .getOrDefault(health, 0L)
                                                        .toString()))
                                .toList())
                        .toList());
    }
}

package dev.drover.status;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.engine.reconcile.ReconciledKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Answers which resources are in which health, from this replica's caches. A standby has the same caches as the leader.
 * The index takes no memory until it is first asked.
 */
public final class StatusIndex {
    /** This record holds the number of a kind's rows in each health. */
    public record KindCounts(ResourceType type, Map<ResourceHealth, Integer> counts) {
        public int of(ResourceHealth health) {
            return counts.getOrDefault(health, 0);
        }
    }

    /** This record holds some of the rows that match a filter, and the number of all rows that match. */
    public record Matches(List<StatusRow> rows, int total) {}

    private final Supplier<List<ReconciledKind>> kinds;
    private final Map<ReconciledKind, KindRows> rowsByKind = new HashMap<>();

    public StatusIndex(Supplier<List<ReconciledKind>> kinds) {
        this.kinds = kinds;
    }

    /** Returns the counts of each kind that has a route, in order of kind. */
    public synchronized List<KindCounts> counts() {
        Map<ResourceType, Map<ResourceHealth, Integer>> byType =
                new TreeMap<>(Comparator.comparing(ResourceType::kind).thenComparing(ResourceType::name));
        for (KindRows kind : current(/* kindOrType= */ "")) {
            Map<ResourceHealth, Integer> counts =
                    byType.computeIfAbsent(kind.type(), unused -> new EnumMap<>(ResourceHealth.class));
            Stream.of(ResourceHealth.values())
                    .forEach(health -> counts.merge(health, kind.rows(health).size(), Integer::sum));
        }
        return byType.entrySet().stream()
                .map(entry -> new KindCounts(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Returns up to {@code limit} rows that match, in the {@linkplain StatusRow#ORDER order of the overview}. */
    public synchronized Matches find(RowFilter filter, int offset, int limit) {
        List<KindRows> selected = current(filter.kind());
        Predicate<StatusRow> scan = filter.scan();
        long wanted = (long) offset + limit;
        List<StatusRow> first = new ArrayList<>();
        int total = 0;
        for (ResourceHealth health : filter.health().map(List::of).orElse(List.of(ResourceHealth.values()))) {
            long missing = Math.max(wanted - first.size(), 0);
            for (KindRows kind : selected) {
                Collection<StatusRow> matching = filter.needsNoScan()
                        ? kind.rows(health)
                        : kind.rows(health).stream().filter(scan).toList();
                total += matching.size();
                matching.stream().limit(missing).forEach(first::add);
            }
        }
        return new Matches(
                first.stream().sorted(StatusRow.ORDER).skip(offset).limit(limit).toList(), total);
    }

    private List<KindRows> current(String kindOrType) {
        List<KindRows> current = kinds.get().stream()
                .filter(kind -> kindOrType.isEmpty() || kind.type().matchesName(kindOrType))
                .map(kind -> rowsByKind.computeIfAbsent(kind, KindRows::watching))
                .toList();
        current.forEach(KindRows::refresh);
        return current;
    }
}

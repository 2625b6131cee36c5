package dev.drover.status;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.reconcile.ReconciledKind;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps the rows of one kind, sorted. A change only marks its resource, and the next reader brings the marked resources
 * up to date, so reading costs little however many resources there are.
 */
final class KindRows {
    // Without a reader, the marks of deleted resources would pile up. Past this number, everything is read again.
    private static final int MAX_MARKS = 10_000;

    private final ReconciledKind kind;
    private final Set<ObjectRef> changed = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean allChanged = new AtomicBoolean(true);
    private final Map<ObjectRef, List<StatusRow>> byResource = new HashMap<>();
    private final Map<ResourceHealth, NavigableSet<StatusRow>> byHealth = new EnumMap<>(ResourceHealth.class);

    private KindRows(ReconciledKind kind) {
        this.kind = kind;
    }

    static KindRows watching(ReconciledKind kind) {
        KindRows rows = new KindRows(kind);
        kind.cache().onChange((ref, author) -> kind.selection().primaryOf(ref).ifPresent(rows::mark));
        return rows;
    }

    private void mark(ObjectRef primary) {
        if (changed.size() < MAX_MARKS) {
            changed.add(primary);
        } else {
            allChanged.set(true);
        }
    }

    /** Takes the changes since the last call into account. */
    void refresh() {
        if (allChanged.getAndSet(false)) {
            changed.clear();
            byResource.clear();
            byHealth.clear();
            kind.primaries().forEach(this::read);
        }
        for (ObjectRef primary : List.copyOf(changed)) {
            // The mark is removed first, so that a change during the read leaves a new mark.
            changed.remove(primary);
            read(primary);
        }
    }

    ResourceType type() {
        return kind.type();
    }

    NavigableSet<StatusRow> rows(ResourceHealth health) {
        return byHealth.computeIfAbsent(health, unused -> new TreeSet<>(StatusRow.ORDER));
    }

    private void read(ObjectRef primary) {
        Optional.ofNullable(byResource.remove(primary))
                .ifPresent(before -> before.forEach(row -> rows(row.health()).remove(row)));
        kind.resource(primary)
                .map(resource -> StatusRow.of(kind.type(), resource))
                .ifPresent(now -> {
                    byResource.put(primary, now);
                    now.forEach(row -> rows(row.health()).add(row));
                });
    }
}

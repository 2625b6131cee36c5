package dev.drover.engine.reconcile;

import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the last reconciles of each resource in memory, for {@code drover explain}. When the history is full, it
 * forgets the resources that have gone longest without a reconcile.
 */
final class ReconcileHistory implements ReconcileListener {

    private static final int REPORTS_PER_RESOURCE = 5;
    private static final int EVENTS_PER_RESOURCE = 20;
    private static final ResourceHistory NONE = new ResourceHistory(/* uid= */ "", List.of(), List.of());

    private record ResourceHistory(String uid, List<ReconcileReport> runs, List<Explanation.Event> events) {
        int size() {
            return events.size()
                    + runs.stream()
                            .mapToInt(report -> 1 + report.trace().size())
                            .sum();
        }
    }

    private final int capacity;
    private final Map<ObjectRef, ResourceHistory> runs = new LinkedHashMap<>();
    private int size;

    /** Takes the capacity, in which each reconcile counts as one, and so does each Event and each entry of a trace. */
    ReconcileHistory(int capacity) {
        this.capacity = capacity;
    }

    /** Adds a reconcile to the history. A new object with the name of a deleted object starts with no history. */
    @Override
    public synchronized void reconciled(ObjectRef resource, KubeObject object, ReconcileReport fullReport) {
        ReconcileReport report = fullReport.withShortenedTrace();
        ResourceHistory previous = historyOf(resource).uid().equals(object.uid()) ? historyOf(resource) : NONE;
        List<ReconcileReport> resourceReports = new ArrayList<>(previous.runs());
        List<Explanation.Event> events = new ArrayList<>(previous.events());
        report.events()
                .forEach(event -> events.add(new Explanation.Event(
                        report.startedAt(), event.failing(), event.reason(), event.messageWithItem())));
        forget(resource);
        Optional<ReconcileReport> merged = resourceReports.isEmpty()
                ? Optional.empty()
                : report.mergedWith(resourceReports.get(resourceReports.size() - 1));
        if (merged.isPresent()) {
            resourceReports.set(resourceReports.size() - 1, merged.get());
        } else {
            resourceReports.add(report);
        }
        ResourceHistory kept = new ResourceHistory(
                object.uid(), last(REPORTS_PER_RESOURCE, resourceReports), last(EVENTS_PER_RESOURCE, events));
        runs.put(resource, kept);
        size += kept.size();
        while (size > capacity) {
            forget(runs.keySet().iterator().next());
        }
    }

    /** Returns a resource's last reconciles, oldest first. */
    synchronized List<ReconcileReport> of(ObjectRef resource) {
        return historyOf(resource).runs();
    }

    /** Returns the last Events that a resource's reconciles have recorded, oldest first. */
    synchronized List<Explanation.Event> eventsOf(ObjectRef resource) {
        return historyOf(resource).events();
    }

    private ResourceHistory historyOf(ObjectRef resource) {
        return runs.getOrDefault(resource, NONE);
    }

    private void forget(ObjectRef resource) {
        size -= historyOf(resource).size();
        runs.remove(resource);
    }

    private static <T> List<T> last(int count, List<T> all) {
        return List.copyOf(all.subList(Math.max(all.size() - count, 0), all.size()));
    }
}

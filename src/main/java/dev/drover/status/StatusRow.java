package dev.drover.status;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.engine.reconcile.ItemStatuses;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * This record is one line of the overview: a resource, or one item of a resource, such as an add-on. Its components are
 * keys in the JSON output of {@code drover status}.
 *
 * @param type the PLURAL.GROUP of the resource
 * @param item the item's name, or "" for the resource as a whole
 * @param since when the resource last became Ready or stopped being Ready, in RFC 3339
 */
public record StatusRow(
        String kind,
        String type,
        String namespace,
        String name,
        String item,
        ResourceHealth health,
        String reason,
        String message,
        String since) {
    /** The reason of a resource whose conditions describe an earlier spec, or that has no conditions yet. */
    public static final String UNSEEN = "NotReconciledYet";

    private static final String DRIFTED = "Drifted";

    /** Puts the rows that need attention first, and among those the rows that have waited longest. */
    public static final Comparator<StatusRow> ORDER = Comparator.comparing(StatusRow::health)
            .thenComparing(row -> row.health.isReady() ? "" : row.since)
            .thenComparing(StatusRow::kind)
            .thenComparing(StatusRow::namespace)
            .thenComparing(StatusRow::name)
            .thenComparing(StatusRow::item)
            .thenComparing(StatusRow::type);

    /** Returns a row for each item of the resource, or else one row for the resource. */
    public static List<StatusRow> of(ResourceType type, KubeObject resource) {
        KubeObject ready = resource.condition("Ready");
        if (ready.isEmpty() || !resource.statusIsCurrent()) {
            return List.of(row(
                    type,
                    resource,
                    "",
                    ResourceHealth.NotReady,
                    UNSEEN,
                    "Drover has not reconciled the latest spec yet."));
        }
        List<ItemStatuses.Entry> items = ItemStatuses.of(resource);
        if (!items.isEmpty()) {
            return items.stream().map(item -> itemRow(type, resource, item)).toList();
        }
        Optional<KubeObject> further = furtherCondition(resource).filter(condition -> isTrue(ready));
        KubeObject cause = further.orElse(ready);
        ResourceHealth health;
        if (isTrue(resource.condition("Stalled"))) {
            health = ResourceHealth.Stalled;
        } else if (!isTrue(ready)) {
            health = ResourceHealth.NotReady;
        } else if (further.isPresent() && !cause.text("reason").equals(DRIFTED)) {
            health = ResourceHealth.Degraded;
        } else {
            health = healthIfReady(resource, cause.text("reason"));
        }
        return List.of(row(type, resource, /* item= */ "", health, cause.text("reason"), cause.text("message")));
    }

    /** Returns the resource's namespace and name, followed by the item if there is one, as in {@code common/logging}. */
    public String path() {
        return ObjectRef.key(namespace, name) + (item.isEmpty() ? "" : "/" + item);
    }

    /** Finds a condition that {@code reconcile:condition} has set. Such a condition has its type as its reason. */
    private static Optional<KubeObject> furtherCondition(KubeObject resource) {
        return Json.array(resource.at("status", "conditions")).stream()
                .map(condition -> KubeObject.of(Json.object(condition)))
                .filter(condition -> isTrue(condition)
                        && condition.text("type").equals(condition.text("reason"))
                        && !condition.text("type").equals("Ready"))
                .findFirst();
    }

    private static StatusRow itemRow(ResourceType type, KubeObject resource, ItemStatuses.Entry item) {
        ResourceHealth health = switch (item.state()) {
            case Stalled -> ResourceHealth.Stalled;
            case Reconciling -> ResourceHealth.NotReady;
            case Ready -> healthIfReady(resource, item.reason());
        };
        return row(type, resource, item.name(), health, item.reason(), item.message());
    }

    private static ResourceHealth healthIfReady(KubeObject resource, String reason) {
        if (reason.equals(DRIFTED)) {
            return ResourceHealth.Drifted;
        }
        return reason.equals("Suspended")
                        || resource.condition("Ready").text("reason").equals("Suspended")
                ? ResourceHealth.Suspended
                : ResourceHealth.Ready;
    }

    private static StatusRow row(
            ResourceType type, KubeObject resource, String item, ResourceHealth health, String reason, String message) {
        String changed = resource.condition("Ready").text("lastTransitionTime");
        return new StatusRow(
                type.kind(),
                type.name(),
                resource.namespace(),
                resource.name(),
                item,
                health,
                reason,
                message,
                changed.isEmpty() ? resource.text("metadata", "creationTimestamp") : changed);
    }

    private static boolean isTrue(KubeObject condition) {
        return condition.text("status").equals("True");
    }
}

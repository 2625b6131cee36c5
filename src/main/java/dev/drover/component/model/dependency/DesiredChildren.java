package dev.drover.component.model.dependency;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares the children that a resource should have with the objects that exist, for {@code kube:apply-children}. A
 * child has the resource's ownership labels and no owner reference. The child therefore stays when the resource is
 * deleted under the policy {@code retain}, and a resource that is created again finds it.
 */
public final class DesiredChildren {
    private final UserIntent intent;
    private final Function<KubeObject, String> groupOf;
    private final Predicate<String> prunable;
    private final Map<String, KubeObject> desired = new LinkedHashMap<>();
    private final Map<String, String> digests = new HashMap<>();

    /**
     * Adds the ownership labels to the desired objects.
     *
     * @param groupOf gives the group of a child; a child that is no longer desired waits only for the desired children
     *     of its own group to be Ready
     * @param prunable whether children may be deleted from a group while the resource exists
     */
    public DesiredChildren(
            KubeObject resource,
            UserIntent intent,
            List<KubeObject> objects,
            Function<KubeObject, String> groupOf,
            Predicate<String> prunable) {
        this.intent = intent;
        this.groupOf = groupOf;
        this.prunable = prunable;
        Map<String, String> labels = labelsOf(resource);
        for (KubeObject object : objects) {
            if (desired.put(key(object), object.patched(Map.of("metadata", Map.of("labels", labels)))) != null) {
                throw new DroverException("%s is listed twice among the children.".formatted(object));
            }
        }
    }

    /** Returns the labels that make an object a child of the resource. */
    public static Map<String, String> labelsOf(KubeObject resource) {
        Map<String, String> labels = new HashMap<>(ManagedObjectLabels.of(resource));
        labels.put(OwnerLabels.RESOURCE, OwnerLabels.digestOf(resource));
        return labels;
    }

    /**
     * Returns whether an object was made for this resource or for an earlier resource of the same name. An object that
     * Drover 0.1 wrote (stored format 1) is labelled only with the resource's UID, and not with the digest of its name.
     */
    public static boolean isOwn(KubeObject object, ResourceIdentity identity) {
        return identity.hadUid(object.label(ManagedObjectLabels.OWNER))
                || object.label(OwnerLabels.RESOURCE).equals(identity.labels().resource());
    }

    /** Returns the label selectors that together find all objects for which {@link #isOwn} is true. */
    public static List<String> selectors(ResourceIdentity identity) {
        String uids = Stream.concat(Stream.of(identity.labels().uid()), identity.formerUids().stream())
                .sorted()
                .collect(Collectors.joining(","));
        return List.of(
                "%s in (%s)".formatted(ManagedObjectLabels.OWNER, uids),
                OwnerLabels.RESOURCE + "=" + identity.labels().resource());
    }

    /**
     * Returns the desired objects with their labels, except those whose names are taken by someone else's objects. If
     * that is true of a Namespace, the objects that were meant for that Namespace are left out too.
     */
    public List<KubeObject> toApply(Collection<KubeObject> existing) {
        Set<String> taken = foreign(existing).map(DesiredChildren::key).collect(Collectors.toSet());
        Set<String> takenNamespaces = foreign(existing)
                .filter(object -> object.group().isEmpty() && object.kind().equals("Namespace"))
                .map(KubeObject::name)
                .collect(Collectors.toSet());
        return desired.values().stream()
                .filter(object -> !taken.contains(key(object)) && !takenNamespaces.contains(object.namespace()))
                .toList();
    }

    /**
     * Returns whether an existing object with the name of a desired child may be overwritten. An object that belongs to
     * another resource is never adopted.
     */
    public boolean mayOverwrite(KubeObject existing) {
        return isOwn(existing, intent.identity())
                || (intent.adopt() && existing.label(ManagedObjectLabels.OWNER).isEmpty());
    }

    public List<KubeObject> toDelete(Collection<KubeObject> existing) {
        return prunableChildren(existing).stream()
                .filter(object -> !object.deleting())
                .toList();
    }

    public ChildrenStatus observe(Collection<KubeObject> existing) {
        List<KubeObject> foreign = foreign(existing).toList();
        List<KubeObject> pruned = prunableChildren(existing);
        List<KubeObject> waiting =
                Stream.concat(pruned.stream(), unready(existing)).toList();
        List<KubeObject> stalled = waiting.stream()
                .filter(object -> object.statusIsCurrent()
                        && object.condition("Stalled").text("status").equals("True"))
                .toList();
        Set<String> deletingKeys = pruned.stream().map(DesiredChildren::key).collect(Collectors.toSet());
        List<ChildrenStatus.Child> kept = toChildren(noLongerDesired(existing)
                .filter(object -> !deletingKeys.contains(key(object)))
                .toList());
        if (!foreign.isEmpty()) {
            return new ChildrenStatus(
                    ChildrenStatus.State.Foreign, ChildrenStatus.names(toChildren(foreign)), toChildren(waiting), kept);
        }
        if (!stalled.isEmpty()) {
            String detail = ChildrenStatus.names(toChildren(stalled)) + ": "
                    + stalled.get(0).condition("Stalled").text("message");
            return new ChildrenStatus(ChildrenStatus.State.Stalled, detail, toChildren(waiting), kept);
        }
        return waiting.isEmpty()
                ? new ChildrenStatus(
                        ChildrenStatus.State.Ready, desired.size() + " resource(s) are Ready", List.of(), kept)
                : new ChildrenStatus(ChildrenStatus.State.InProgress, describe(waiting), toChildren(waiting), kept);
    }

    /**
     * Describes the children as one group.
     *
     * @param objects the desired children, without the ownership labels
     * @param edited says whether an existing object lacks something of the desired child that it was last applied as
     */
    public ChildGroup asGroup(
            String name,
            List<KubeObject> objects,
            Collection<KubeObject> existing,
            BiPredicate<KubeObject, KubeObject> edited) {
        Map<String, KubeObject> own = existing.stream()
                .filter(this::mayOverwrite)
                .collect(Collectors.toMap(DesiredChildren::key, one -> one));
        boolean changed = false;
        boolean needsApply = false;
        for (KubeObject child : toApply(existing)) {
            KubeObject current = own.get(key(child));
            boolean applied = current != null && wasAppliedAs(current, child);
            changed |= current != null && !applied && !contentOf(current).equals(contentOf(child));
            needsApply |= current == null || !applied || edited.test(current, child);
        }
        ChildrenStatus status = observe(existing);
        boolean prunable = !toDelete(existing).isEmpty();
        return new ChildGroup(
                name,
                status.state(),
                status.detail(),
                objects,
                /* exists= */ !own.isEmpty(),
                /* missing= */ !own.keySet().containsAll(desired.keySet()),
                changed,
                noLongerDesired(existing)
                        .filter(object -> !object.deleting())
                        .map(object -> object.kind() + " " + object.name())
                        .toList(),
                prunable,
                /* needsWrite= */ needsApply || prunable);
    }

    private boolean wasAppliedAs(KubeObject current, KubeObject child) {
        return current.annotation(ManagedObjectLabels.APPLIED)
                .equals(digests.computeIfAbsent(key(child), unused -> Digest.of(child)));
    }

    private static Map<String, Object> contentOf(KubeObject object) {
        Map<String, Object> content = new HashMap<>(object);
        content.keySet().removeAll(Set.of("metadata", "status"));
        return content;
    }

    private String describe(List<KubeObject> waiting) {
        return ChildrenStatus.firstFew(waiting.stream()
                .map(object -> object.kind() + " " + object.name()
                        + (desired.containsKey(key(object)) ? Readiness.missingConditionNote(object) : ""))
                .toList());
    }

    /**
     * Returns the children that are no longer desired and may be deleted. Any desired child may be the replacement for
     * one of them, so nothing is deleted from a group until all desired children of that group are Ready.
     */
    private List<KubeObject> prunableChildren(Collection<KubeObject> existing) {
        if (intent.deleting()) {
            return intent.deletionPolicy() == DeletionPolicy.RETAIN
                    ? List.of()
                    : noLongerDesired(existing).toList();
        }
        Set<String> unreadyGroups = unready(existing).map(groupOf).collect(Collectors.toSet());
        return noLongerDesired(existing)
                .filter(object ->
                        prunable.test(groupOf.apply(object)) && !unreadyGroups.contains(groupOf.apply(object)))
                .toList();
    }

    /**
     * Returns the children that were applied and are no longer desired. A Job from {@code job:start} and the Endpoints
     * of a Service have the resource's labels too, but they were not applied and do not count.
     */
    private Stream<KubeObject> noLongerDesired(Collection<KubeObject> existing) {
        return existing.stream()
                .filter(object -> isOwn(object, intent.identity())
                        && !object.annotation(ManagedObjectLabels.APPLIED).isEmpty()
                        && !desired.containsKey(key(object)));
    }

    private Stream<KubeObject> foreign(Collection<KubeObject> existing) {
        return existing.stream().filter(object -> desired.containsKey(key(object)) && !mayOverwrite(object));
    }

    /**
     * Returns the desired children that are not Ready. If the existing object does not have the desired content yet,
     * that object's status is out of date, so the result has the desired object instead.
     */
    private Stream<KubeObject> unready(Collection<KubeObject> existing) {
        Map<String, KubeObject> byKey = existing.stream().collect(Collectors.toMap(DesiredChildren::key, one -> one));
        return desired.values().stream().flatMap(child -> {
            KubeObject current = byKey.get(key(child));
            if (current == null || !mayOverwrite(current) || !wasAppliedAs(current, child)) {
                return Stream.of(child);
            }
            return Readiness.isReady(current) ? Stream.empty() : Stream.of(current);
        });
    }

    private List<ChildrenStatus.Child> toChildren(List<KubeObject> objects) {
        return objects.stream()
                .map(object -> new ChildrenStatus.Child(
                        object.kind(), object.namespace(), object.name(), groupOf.apply(object)))
                .toList();
    }

    private static String key(KubeObject object) {
        return object.group() + " " + object;
    }
}

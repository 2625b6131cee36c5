package dev.drover.component.helm.model;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.JsonPointer;
import dev.drover.component.model.json.MergePatch;
import dev.drover.component.model.object.KubeObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares an object as it should be with the object in the cluster, field by field. For each difference, it finds the
 * field managers in the {@code metadata.managedFields} of the object in the cluster.
 */
public final class ObjectComparison {
    /** The API server writes these fields itself, and they differ after any write. */
    private static final Set<String> BOOKKEEPING_PATHS = Set.of(
            "status",
            "metadata.managedFields",
            "metadata.resourceVersion",
            "metadata.generation",
            "metadata.annotations.deprecated.daemonset.template.generation");

    /**
     * This record holds the position of the comparison in both objects.
     *
     * @param owners for each manager that owns something here, the part of its {@code fieldsV1} that describes it
     */
    private record Position(String path, JsonPointer pointer, Map<FieldChange.FieldOwner, Map<String, Object>> owners) {
        Position field(String key) {
            return step(path.isEmpty() ? key : path + "." + key, key, ("f:" + key)::equals);
        }

        Position item(String label, int index, @Nullable Object actual) {
            return step("%s[%s]".formatted(path, label), index, entry -> identifies(entry, actual));
        }

        private Position step(String nextPath, Object step, Predicate<String> isEntry) {
            Map<FieldChange.FieldOwner, Map<String, Object>> nextOwners = new LinkedHashMap<>();
            // A manager with nothing listed inside a map or a list owns the whole of it, unless another lists the
            // entry.
            boolean listed = owners.values().stream()
                    .anyMatch(fields -> fields.keySet().stream().anyMatch(isEntry));
            owners.forEach((owner, fields) -> fields.keySet().stream()
                    .filter(isEntry)
                    .findFirst()
                    .map(entry -> Json.object(fields.get(entry)))
                    .or(() -> fields.isEmpty() && !listed ? Optional.of(fields) : Optional.empty())
                    .ifPresent(inner -> nextOwners.put(owner, inner)));
            return new Position(nextPath, pointer.child(step), nextOwners);
        }
    }

    private final boolean declaredOnly;
    private final List<FieldChange> changes = new ArrayList<>();

    private ObjectComparison(boolean declaredOnly) {
        this.declaredOnly = declaredOnly;
    }

    /** Compares two complete objects, such as the result of a dry run and the object in the cluster. */
    public static List<FieldChange> ofAllFields(KubeObject expected, KubeObject actual) {
        return new ObjectComparison(/* declaredOnly= */ false).run(expected, actual);
    }

    /** Compares only the fields that a manifest sets, so that defaults and other managers' fields do not count. */
    public static List<FieldChange> ofDeclaredFields(KubeObject manifest, KubeObject actual) {
        return new ObjectComparison(/* declaredOnly= */ true).run(manifest, actual);
    }

    /** Returns the managers of an object, each with its {@code fieldsV1}. Writers of the status are left out. */
    public static Map<FieldChange.FieldOwner, Map<String, Object>> managersOf(KubeObject object) {
        Map<FieldChange.FieldOwner, Map<String, Object>> owners = new LinkedHashMap<>();
        for (Object item : Json.array(object.at("metadata", "managedFields"))) {
            KubeObject entry = KubeObject.of(Json.object(item));
            if (!entry.text("subresource").equals("status")) {
                owners.merge(
                        new FieldChange.FieldOwner(entry.text("manager"), entry.text("subresource")),
                        entry.object("fieldsV1"),
                        MergePatch::overlay);
            }
        }
        return owners;
    }

    private List<FieldChange> run(KubeObject expected, KubeObject actual) {
        compare(new Position("", JsonPointer.ROOT, managersOf(actual)), expected, actual);
        return List.copyOf(changes);
    }

    private void compare(Position position, @Nullable Object expected, @Nullable Object actual) {
        if (Objects.equals(expected, actual)
                || BOOKKEEPING_PATHS.contains(position.path())
                || (declaredOnly && (expected == null || (actual == null && isEmpty(expected))))) {
            return;
        }
        if (Stream.of(expected, actual).allMatch(node -> node == null || node instanceof Map)) {
            Set<String> keys = new TreeSet<>(Json.object(expected).keySet());
            keys.addAll(Json.object(actual).keySet());
            keys.forEach(key -> compare(
                    position.field(key),
                    Json.object(expected).get(key),
                    Json.object(actual).get(key)));
        } else if (expected instanceof List<?> wanted
                && actual instanceof List<?> found
                && hasUniqueNames(wanted)
                && hasUniqueNames(found)) {
            compareByName(position, wanted, found);
        } else if (expected instanceof List<?> wanted
                && actual instanceof List<?> found
                && wanted.size() == found.size()) {
            for (int i = 0; i < wanted.size(); i++) {
                compare(position.item(Integer.toString(i), i, found.get(i)), wanted.get(i), found.get(i));
            }
        } else {
            record(position, expected, actual);
        }
    }

    private void compareByName(Position position, List<?> expected, List<?> actual) {
        Map<String, Object> unmatched = new LinkedHashMap<>();
        actual.forEach(item -> unmatched.put(nameOf(item), item));
        for (int i = 0; i < expected.size(); i++) {
            Object found = unmatched.remove(nameOf(expected.get(i)));
            Position item = position.item("name=" + nameOf(expected.get(i)), i, found);
            if (found == null) {
                record(item, expected.get(i), null);
            } else {
                compare(item, expected.get(i), found);
            }
        }
        if (!declaredOnly) {
            unmatched.forEach((name, item) -> record(position.item("name=" + name, expected.size(), item), null, item));
        }
    }

    private void record(Position position, @Nullable Object expected, @Nullable Object actual) {
        changes.add(new FieldChange(
                position.path(),
                position.pointer(),
                expected,
                actual,
                List.copyOf(position.owners().keySet())));
    }

    /** The API server does not store an empty text, list or map in most fields. */
    public static boolean isEmpty(@Nullable Object node) {
        return "".equals(node) || List.of().equals(node) || Map.of().equals(node);
    }

    private static boolean hasUniqueNames(List<?> items) {
        return !items.isEmpty()
                && items.stream()
                                .map(ObjectComparison::nameOf)
                                .filter(name -> !name.isEmpty())
                                .distinct()
                                .count()
                        == items.size();
    }

    private static String nameOf(@Nullable Object item) {
        return Objects.toString(Json.object(item).get("name"), "");
    }

    /** Whether a key of {@code fieldsV1}, such as {@code k:{"port":80}}, stands for a list's item. */
    private static boolean identifies(String entry, @Nullable Object item) {
        return entry.startsWith("k:")
                && Json.object(item)
                        .entrySet()
                        .containsAll(Json.object(Json.parse(entry.substring(2))).entrySet());
    }
}

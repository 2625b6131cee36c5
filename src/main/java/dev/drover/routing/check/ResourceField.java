package dev.drover.routing.check;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * This record names a Kubernetes object, or a value inside one, that a route holds. It is only a name, so following it
 * through the routes reads no CRD. {@link ResourceSchemas} looks it up once an expression has to be checked.
 *
 * @param type the object's PLURAL.GROUP, or "" if that is not known
 * @param isListOfObjects whether the value is a list of objects of the type, as {@code kube:list} gives it
 * @param path the keys that lead from the object to the value
 * @param fromJq whether jq has yielded the value, which is then one of Jackson's nodes and has that node's methods
 */
record ResourceField(String type, boolean isListOfObjects, List<String> path, boolean fromJq) {
    /** Stands in a path for each item of a list. */
    static final String ITEM = "[]";

    static ResourceField objectOf(String type) {
        return new ResourceField(type, /* isListOfObjects= */ false, List.of(), /* fromJq= */ false);
    }

    static ResourceField listOf(String type) {
        return new ResourceField(type, /* isListOfObjects= */ true, List.of(), /* fromJq= */ false);
    }

    boolean isItem() {
        return !path.isEmpty() && path.get(path.size() - 1).equals(ITEM);
    }

    boolean isWholeObject() {
        return path.isEmpty() && !isListOfObjects;
    }

    ResourceField child(String key) {
        if (isListOfObjects && FieldSchema.isListIndex(key)) {
            return objectOf(type).withFromJq(fromJq);
        }
        return new ResourceField(
                type,
                isListOfObjects,
                Stream.concat(path.stream(), Stream.of(key)).toList(),
                fromJq);
    }

    ResourceField withFromJq(boolean value) {
        return new ResourceField(type, isListOfObjects, path, value);
    }

    /** Returns the path as Kubernetes writes it, such as {@code spec.members[].name}. */
    @Override
    public String toString() {
        return path.stream()
                .map(key -> FieldSchema.isListIndex(key) ? ITEM : "." + key)
                .collect(joining())
                .replaceFirst("^\\.", "");
    }
}

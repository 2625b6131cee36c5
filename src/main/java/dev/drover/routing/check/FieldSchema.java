package dev.drover.routing.check;

import dev.drover.component.model.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This record holds one node of a CRD's OpenAPI schema, and says which keys the API server keeps under that node. */
record FieldSchema(Map<String, Object> node, boolean isKubernetesObject) {
    private static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
    // A number, or Simple's "last" and "last-1".
    private static final Pattern LIST_INDEX = Pattern.compile("-?\\d+|last(\\s*-\\s*\\d+)?|\\[]");

    /** The schema of a value that may be anything. */
    static final FieldSchema OPEN = new FieldSchema(Map.of(PRESERVE, true), /* isKubernetesObject= */ false);

    /** The schema of a Kubernetes object of which only the fields that all objects share are known. */
    static final FieldSchema ANY_OBJECT = new FieldSchema(OPEN.node, /* isKubernetesObject= */ true);

    static final FieldSchema ANY_LIST = of(listOf(OPEN.node));

    private static final Map<String, Object> TEXT = Map.of("type", "string");
    private static final Map<String, Object> NUMBER = Map.of("type", "integer");
    private static final Map<String, Object> BOOLEAN = Map.of("type", "boolean");
    private static final Map<String, Object> TEXT_BY_KEY = Map.of("type", "object", "additionalProperties", TEXT);

    // The API server uses its own schema for these fields, whatever the CRD says.
    private static final Map<String, Object> COMMON_FIELDS = Map.of(
            "apiVersion", TEXT,
            "kind", TEXT,
            "metadata",
                    object(
                            "name generateName namespace selfLink uid resourceVersion creationTimestamp deletionTimestamp",
                            Map.of(
                                    "generation", NUMBER,
                                    "deletionGracePeriodSeconds", NUMBER,
                                    "labels", TEXT_BY_KEY,
                                    "annotations", TEXT_BY_KEY,
                                    "finalizers", listOf(TEXT),
                                    "ownerReferences",
                                            listOf(object(
                                                    "apiVersion kind name uid",
                                                    Map.of("controller", BOOLEAN, "blockOwnerDeletion", BOOLEAN))),
                                    "managedFields",
                                            listOf(object(
                                                    "manager operation apiVersion time fieldsType subresource",
                                                    Map.of("fieldsV1", OPEN.node))))));

    static boolean isListIndex(String key) {
        return LIST_INDEX.matcher(key).matches();
    }

    /** Returns the schema of the value under a key or a list index, or empty if there can be no such value. */
    Optional<FieldSchema> child(String key) {
        if (isList()) {
            // The items of a list that preserves unknown fields preserve them too.
            return isListIndex(key) ? Optional.of(is(PRESERVE) ? OPEN : of(node.get("items"))) : Optional.empty();
        }
        if (key.equals(ResourceField.ITEM)) {
            // A split also takes text and maps apart, into values that no schema describes.
            return Optional.of(OPEN);
        }
        if (isScalar()) {
            return Optional.empty();
        }
        Object declared = properties().getOrDefault(key, node.get("additionalProperties"));
        if (declared != null && !Boolean.FALSE.equals(declared)) {
            return Optional.of(of(declared));
        }
        return is(PRESERVE) ? Optional.of(OPEN) : Optional.empty();
    }

    /** Returns the fields that the schema declares by name. */
    Set<String> fieldNames() {
        return properties().keySet();
    }

    /** Returns the only texts that the value can have, or an empty set if the schema lists none. */
    Set<String> allowedTexts() {
        return type().equals("string")
                ? Json.array(node.get("enum")).stream().map(String::valueOf).collect(Collectors.toSet())
                : Set.of();
    }

    boolean isList() {
        return type().equals("array");
    }

    boolean isScalar() {
        return type().matches("string|integer|number|boolean") || is("x-kubernetes-int-or-string");
    }

    /** Returns the Java classes that the value may have in a route. Simple's dot calls their methods. */
    List<Class<?>> javaClasses() {
        return switch (type()) {
            case "object" -> List.of(Map.class);
            case "array" -> List.of(List.class);
            case "string" -> List.of(String.class);
            case "boolean" -> List.of(Boolean.class);
            case "integer", "number" -> List.of(Long.class, Double.class);
            default -> List.of(Map.class, List.class, String.class, Boolean.class, Long.class, Double.class);
        };
    }

    /** Returns OpenAPI's name for the type, or "" if the schema has none. */
    String type() {
        return Objects.toString(node.get("type"), "");
    }

    private Map<String, Object> properties() {
        Map<String, Object> declared = new HashMap<>(Json.object(node.get("properties")));
        if (isKubernetesObject) {
            declared.putAll(COMMON_FIELDS);
        }
        return declared;
    }

    private boolean is(String flag) {
        return Boolean.TRUE.equals(node.get(flag));
    }

    private static FieldSchema of(@Nullable Object schema) {
        Map<String, Object> node = Json.object(schema);
        return node.isEmpty()
                ? OPEN
                : new FieldSchema(node, Boolean.TRUE.equals(node.get("x-kubernetes-embedded-resource")));
    }

    private static Map<String, Object> object(String textFields, Map<String, Object> otherFields) {
        Map<String, Object> properties = new HashMap<>(otherFields);
        Stream.of(textFields.split(" ", -1)).forEach(name -> properties.put(name, TEXT));
        return Map.of("type", "object", "properties", properties);
    }

    private static Map<String, Object> listOf(Map<String, Object> item) {
        return Map.of("type", "array", "items", item);
    }
}

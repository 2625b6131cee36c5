package dev.drover.component.model.json;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.drover.component.model.DroverException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between records, JSON text and JSON trees, which are plain maps, lists and scalars. */
public final class Json {
    private static final TypeReference<Map<String, Object>> TREE = new TypeReference<>() {};

    // Sorted keys and Jackson's own number printer make the text, and so every digest, the same on any JDK.
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .withConfigOverride(String.class, Json::absentAsEmpty)
            .withConfigOverride(List.class, Json::absentAsEmpty)
            .build();

    private Json() {}

    /**
     * Drover replaces several operators written in Go. For an unset field, those operators stored "", [], null or
     * nothing. A record gets the empty value in all four cases.
     */
    private static void absentAsEmpty(MutableConfigOverride type) {
        type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
    }

    /** Returns a modifiable deep copy of a record or map. */
    public static Map<String, Object> tree(Object value) {
        return MAPPER.convertValue(value, TREE);
    }

    public static <T> T convert(Object tree, Class<T> type) {
        return MAPPER.convertValue(tree, type);
    }

    /**
     * Converts a tree that comes from a route, and refuses unknown fields. An error message names the field but not its
     * value, which may be secret.
     *
     * @param subject words that name the tree, with which an error message begins
     */
    public static <T> T convertStrictly(Map<String, Object> tree, Class<T> type, String subject) {
        try {
            return MAPPER.readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                    .readValue(MAPPER.<JsonNode>valueToTree(tree));
        } catch (UnrecognizedPropertyException e) {
            throw new DroverException("%s has no field %s. Use: %s."
                    .formatted(
                            subject,
                            pathOf(e),
                            e.getKnownPropertyIds().stream()
                                    .map(Object::toString)
                                    .sorted()
                                    .collect(joining(", "))));
        } catch (JsonMappingException e) {
            if (e.getCause() instanceof DroverException invalid) {
                throw new DroverException("%s is wrong: %s".formatted(subject, invalid.getMessage()), invalid);
            }
            throw new DroverException("%s lacks a field, or has one of the wrong type%s. The reference gives its shape."
                    .formatted(subject, e.getPath().isEmpty() ? "" : ", at " + pathOf(e)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String pathOf(JsonMappingException error) {
        return error.getPath().stream()
                .map(part -> requireNonNullElse(part.getFieldName(), Integer.toString(part.getIndex())))
                .collect(joining("."));
    }

    public static <T> T parse(byte[] text, Class<T> type) throws IOException {
        return MAPPER.readValue(text, type);
    }

    /** Parses text that is known to be JSON. */
    public static Object parse(String text) {
        try {
            return MAPPER.readValue(text, Object.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String text(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the node if it is a JSON object, and otherwise an empty map. */
    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    public static Map<String, Object> object(@Nullable Object node) {
        return node instanceof Map<?, ?> map ? (Map<String, Object>) map : Map.of();
    }

    /** Returns the node if it is a JSON array, and otherwise an empty list. */
    public static List<?> array(@Nullable Object node) {
        return node instanceof List<?> list ? list : List.of();
    }

    /** Returns how deeply objects and arrays are nested in the node, which is 0 for a scalar. */
    public static int depth(@Nullable Object node) {
        if (!(node instanceof Map) && !(node instanceof List)) {
            return 0;
        }
        int deepest = 0;
        for (Object child : node instanceof List<?> items ? items : object(node).values()) {
            deepest = Math.max(deepest, depth(child));
        }
        return deepest + 1;
    }

    /** Returns a tree that is equal and cannot change. It shares the branches that are already frozen. */
    public static Map<String, Object> freeze(Map<String, Object> tree) {
        if (tree instanceof FrozenMap) {
            return tree;
        }
        String[] keys = new String[tree.size()];
        @Nullable Object[] values = new Object[keys.length];
        int position = 0;
        for (Map.Entry<String, Object> field : tree.entrySet()) {
            keys[position] = field.getKey();
            values[position++] = freezeNode(field.getValue());
        }
        return new FrozenMap(List.of(keys), values);
    }

    private static @Nullable Object freezeNode(@Nullable Object node) {
        if (node instanceof List<?> list) {
            return list.stream().map(Json::freezeNode).toList();
        }
        if (node instanceof Long number && number == number.intValue()) {
            // A parser reads a small number as an Integer, which never equals a Long. Narrow the Long, so that a tree
            // built in Java equals the same tree after parsing.
            return number.intValue();
        }
        return node instanceof Map ? freeze(object(node)) : node;
    }

    /** Turns the result of a jq expression into maps, lists and scalars. Any other value is returned as it is. */
    public static @Nullable Object plain(@Nullable Object value) {
        boolean fromJq = value instanceof JsonNode
                || (value instanceof List<?> results && !results.isEmpty() && results.get(0) instanceof JsonNode);
        return fromJq ? MAPPER.convertValue(value, Object.class) : value;
    }
}

package dev.drover.routing.rbac;

import static dev.drover.routing.rbac.CommonShapes.NOTHING;
import static dev.drover.routing.rbac.CommonShapes.UNKNOWN;

import dev.drover.component.model.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes what is known about a value before any route runs. */
sealed interface Shape {
    /** The value could be anything. */
    record Unknown() implements Shape {}

    record Text(String value) implements Shape {}

    /**
     * The value is a map.
     *
     * @param others the shape of any field that is not listed
     */
    record Fields(Map<String, Shape> fields, Shape others) implements Shape {}

    /** The value is a list. */
    record Items(Shape item) implements Shape {}

    /** The value is an object that was read from the cluster, whose type is given as {@code PLURAL.GROUP}. */
    record Stored(String type) implements Shape {}

    /** The value has one of several shapes, none of which is itself an {@code AnyOf}. */
    record AnyOf(Set<Shape> shapes) implements Shape {}

    static Shape anyOf(Stream<Shape> shapes) {
        Set<Shape> all = shapes.flatMap(Shape::alternatives).collect(Collectors.toUnmodifiableSet());
        return all.size() == 1 ? all.iterator().next() : new AnyOf(all);
    }

    /** Returns the shape of the values that an OpenAPI schema allows. */
    static Shape ofSchema(Map<String, Object> schema) {
        if (schema.containsKey("enum")) {
            return anyOf(Json.array(schema.get("enum")).stream().map(value -> new Text(String.valueOf(value))));
        }
        if (schema.containsKey("items")) {
            return new Items(ofSchema(Json.object(schema.get("items"))));
        }
        if (!schema.containsKey("properties") && !schema.containsKey("additionalProperties")) {
            return UNKNOWN;
        }
        Map<String, Shape> fields = new HashMap<>();
        Json.object(schema.get("properties")).forEach((name, field) -> fields.put(name, ofSchema(Json.object(field))));
        return new Fields(fields, ofSchema(Json.object(schema.get("additionalProperties"))));
    }

    /** Returns the shape of plain data, given the shape of each text in it. */
    static Shape ofData(@Nullable Object data, Function<String, Shape> shapeOfText) {
        if (data instanceof Map<?, ?> map) {
            Map<String, Shape> fields = new HashMap<>();
            map.forEach((name, value) -> fields.put(String.valueOf(name), ofData(value, shapeOfText)));
            return new Fields(fields, NOTHING);
        }
        if (data instanceof List<?> list) {
            return new Items(anyOf(list.stream().map(item -> ofData(item, shapeOfText))));
        }
        return data == null ? NOTHING : shapeOfText.apply(data.toString());
    }

    default Stream<Shape> alternatives() {
        return this instanceof AnyOf any ? any.shapes.stream() : Stream.of(this);
    }

    default Shape or(Shape other) {
        return anyOf(Stream.of(this, other));
    }

    default Shape map(UnaryOperator<Shape> function) {
        return anyOf(alternatives().map(function));
    }

    default Shape field(String name) {
        return map(shape -> shape instanceof Fields map ? map.fields.getOrDefault(name, map.others) : UNKNOWN);
    }

    /** Returns the shape of any item of a list, or of any value of a map. */
    default Shape element() {
        return map(shape -> {
            if (shape instanceof Fields map) {
                return anyOf(map.fields.values().stream()).or(map.others);
            }
            return shape instanceof Items list ? list.item : UNKNOWN;
        });
    }

    /** Returns the texts that the value can be, or empty if it can also be something else. */
    default Optional<List<String>> texts() {
        return !equals(NOTHING) && alternatives().allMatch(Text.class::isInstance)
                ? Optional.of(alternatives()
                        .map(shape -> ((Text) shape).value)
                        .sorted()
                        .toList())
                : Optional.empty();
    }
}

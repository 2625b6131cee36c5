package dev.drover.routing.check;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The body and the variables that an exchange may have at some step. */
final class Scope {

    private final Map<String, Shape> variables = new TreeMap<>();
    private final boolean open;
    private Shape body = Shape.ANY;

    /** @param open whether it may have variables that no step shows, as where it is not known who calls */
    Scope(boolean open) {
        this.open = open;
    }

    Scope copy() {
        Scope copy = new Scope(open);
        copy.variables.putAll(variables);
        copy.body = body;
        return copy;
    }

    /** Takes in what a branch may have left. */
    void join(Scope branch) {
        branch.variables.forEach((name, shape) -> variables.merge(name, shape, Shape::or));
        body = body.or(branch.body);
    }

    Optional<Shape> variable(String name) {
        return Optional.ofNullable(variables.get(name))
                .or(() -> Optional.of(Shape.ANY).filter(any -> open));
    }

    void set(String name, Shape shape) {
        variables.put(name, shape);
    }

    Map<String, Shape> variables() {
        return Collections.unmodifiableMap(variables);
    }

    Shape body() {
        return body;
    }

    void setBody(Shape shape) {
        body = shape;
    }
}

package dev.drover.routing.check;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Holds the types of the body and of the variables that an exchange may have at one step. */
final class VariableScope {

    private final Map<String, InferredType> variables = new TreeMap<>();
    private final boolean allowsUnknown;
    private ExchangeOrigin origin;
    private InferredType body;
    private InferredType everyBody;

    /**
     * Creates a scope with no variables. The body is the resource, if the exchange belongs to a reconcile.
     *
     * @param allowsUnknown whether the exchange may have variables that no step sets, as when the caller of a
     *     route is not known
     */
    VariableScope(boolean allowsUnknown, ExchangeOrigin origin) {
        this.origin = origin;
        this.body = origin.reconciledType().isPresent() ? origin.resource() : InferredType.ANY;
        this.everyBody = body;
        this.allowsUnknown = allowsUnknown;
    }

    /** Returns the scope of an exchange about which nothing is known. */
    static VariableScope unknown() {
        return new VariableScope(/* allowsUnknown= */ true, ExchangeOrigin.UNKNOWN);
    }

    VariableScope copy() {
        VariableScope copy = new VariableScope(allowsUnknown, origin);
        copy.variables.putAll(variables);
        copy.body = body;
        copy.everyBody = everyBody;
        return copy;
    }

    /** Merges in the variables and the body that a branch may have left behind. */
    void join(VariableScope branch) {
        branch.variables.forEach((name, type) -> variables.merge(name, type, InferredType::or));
        body = body.or(branch.body);
        everyBody = everyBody.or(branch.everyBody);
    }

    Optional<InferredType> variable(String name) {
        if (allowsUnknown && !variables.containsKey(name)) {
            return Optional.of(InferredType.ANY);
        }
        return Optional.ofNullable(variables.get(name));
    }

    void set(String name, InferredType type) {
        variables.put(name, type);
    }

    Map<String, InferredType> variables() {
        return Collections.unmodifiableMap(variables);
    }

    InferredType body() {
        return body;
    }

    void setBody(InferredType type) {
        body = type;
        everyBody = everyBody.or(type);
    }

    /** Returns the type of any body that the exchange has had, which is what a handler of an exception may find. */
    InferredType everyBody() {
        return everyBody;
    }

    ExchangeOrigin origin() {
        return origin;
    }

    void setOrigin(ExchangeOrigin changed) {
        origin = changed;
    }
}

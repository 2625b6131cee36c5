package dev.drover.routing.check;

import dev.drover.component.model.data.ObservedState;
import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.source.EndpointUri;

/** Works out the types of the variables and the body that one of Drover's endpoints sets. */
final class EndpointResults {
    private EndpointResults() {}

    static void apply(EndpointUri call, VariableScope scope, NameCheck names) {
        InferredType declared = ComponentScheme.named(call.scheme())
                .flatMap(scheme -> scheme.operation(call.path()))
                .map(operation -> InferredType.of(operation.signature()))
                .orElse(InferredType.ANY);
        InferredType result = switch (call.target()) {
            case "kube:get" -> call.parameter("refs").isPresent() ? declared : objectOf(call, scope);
            case "kube:modify" -> objectOf(call, scope);
            case "kube:list" -> InferredType.of(ResourceField.listOf(typeOf(call, scope)));
            case "reconcile:item" -> scope.body().withFromJq(false);
            default -> declared;
        };
        // reconcile:item moves a split's current element from the body to a variable, and makes the resource the body.
        if (call.target().equals("reconcile:item")) {
            scope.setBody(scope.origin().resource());
        }
        if (call.target().equals("reconcile:observe")) {
            InferredType value = call.parameter("value")
                    .map(given -> names.checkSimple(given.value(), given.location(), scope))
                    .orElse(InferredType.ANY);
            scope.set(ObservedState.VARIABLE, declared);
            scope.set(ObservedState.STATE_VARIABLE, value.member("state").orElse(InferredType.ANY));
        }
        call.parameter("output")
                .map(EndpointUri.Parameter::value)
                .filter(name -> !name.isEmpty())
                .ifPresent(name -> scope.set(name, result));
    }

    /** Returns the type of the object that a call of {@code kube:} names. */
    static InferredType objectOf(EndpointUri call, VariableScope scope) {
        return InferredType.of(ResourceField.objectOf(typeOf(call, scope)));
    }

    private static String typeOf(EndpointUri call, VariableScope scope) {
        // A target cluster has CRDs of its own, which may differ from those that are known here.
        return call.parameter("cluster").isPresent()
                ? ""
                : call.parameter("type")
                        .map(EndpointUri.Parameter::value)
                        .or(scope.origin()::reconciledType)
                        .orElse("");
    }
}

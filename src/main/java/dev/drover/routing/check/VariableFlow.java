package dev.drover.routing.check;

import dev.drover.component.model.data.ObservedState;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.reconcile.InitialVariable;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.YamlNode;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * Works out which variables are set at each step and each {@code hook:} endpoint, by following an exchange through
 * every branch from every entry route (a route that no other route calls, such as a {@code reconcile:} route). This
 * class passes each expression on the way to {@link NameCheck}.
 */
public final class VariableFlow {

    /** This record holds the Simple expressions and the endpoint of one step. */
    private record ParsedStep(List<SimpleExpressionSource> texts, Optional<EndpointUri> uri) {}

    // Parsed steps are cached, because a step is reached from many entry routes and parsing is most of the work.
    private final IdentityHashMap<Node, ParsedStep> parsedSteps = new IdentityHashMap<>();
    private final RouteSet routes;
    private final NameCheck names;
    private final Map<String, VariableScope> scopesByHook = new TreeMap<>();
    private final Set<String> visited = new HashSet<>();
    private final Set<String> routesOnCallStack = new HashSet<>();

    public VariableFlow(RouteSet routes, Map<String, Object> beans) {
        this.routes = routes;
        this.names = new NameCheck(beans);
        routes.routes().stream().filter(RouteElement::isEntry).forEach(this::walkEntry);
        routes.elements(RouteElement.Kind.REST)
                .forEach(rest ->
                        rest.calls().forEach(uri -> walkEndpoint(uri, new VariableScope(/* allowsUnknown= */ false))));
        routes.elements(RouteElement.Kind.CONFIGURATION)
                .forEach(
                        configuration -> walkParts(configuration.body(), new VariableScope(/* allowsUnknown= */ true)));
        routes.routes().stream()
                .filter(route -> !visited.contains(route.id()))
                .forEach(route -> walk(route, new VariableScope(/* allowsUnknown= */ true)));
    }

    /** Returns the variables that the routes on each hook may find. The keys have the form {@code hook:NAME}. */
    public Map<String, Map<String, InferredType>> hookVariables() {
        Map<String, Map<String, InferredType>> variables = new TreeMap<>();
        scopesByHook.forEach((hook, scope) -> variables.put(hook, scope.variables()));
        return variables;
    }

    List<Diagnostic> errors() {
        return names.errors();
    }

    private void walkEntry(RouteElement route) {
        String scheme = route.from().orElseThrow().scheme();
        if (!scheme.equals("reconcile")) {
            // An exchange that arrives through seda: keeps the variables of its sender, which are not known here.
            walk(route, new VariableScope(/* allowsUnknown= */ scheme.equals("seda")));
            return;
        }
        VariableScope scope = new VariableScope(/* allowsUnknown= */ false);
        scope.setBody(InferredType.of(KubeObject.class));
        Stream.of(InitialVariable.values())
                .filter(variable -> variable != InitialVariable.OUTCOME && variable != InitialVariable.STALL)
                .forEach(variable -> scope.set(variable.variableName(), InferredType.of(variable.type())));
        routes.consumersOf(ReconcileComponent.BEFORE).forEach(before -> walk(before, scope.copy()));
        walk(route, scope.copy());
        VariableScope stalled = scope.copy();
        stalled.set(InitialVariable.STALL.variableName(), InferredType.of(InitialVariable.STALL.type()));
        walkHook(HookComponent.AFTER_STALL, stalled);
        scope.set(InitialVariable.OUTCOME.variableName(), InferredType.of(InitialVariable.OUTCOME.type()));
        route.from().flatMap(EndpointUri::afterRun).ifPresent(afterRun -> walkEndpoint(afterRun, scope));
        routes.consumersOf(ReconcileComponent.AFTER).forEach(after -> walk(after, scope));
    }

    private void walk(RouteElement route, VariableScope scope) {
        if (routesOnCallStack.add(route.id())) {
            visited.add(route.id());
            route.body().get("from").ifPresent(from -> applyVariableOptions(from, scope));
            walkSteps(route.steps(), scope);
            routesOnCallStack.remove(route.id());
        }
    }

    private void walkSteps(List<YamlNode> steps, VariableScope scope) {
        steps.stream().flatMap(step -> step.fields().stream()).forEach(step -> walkStep(step, scope));
    }

    private void walkStep(YamlNode step, VariableScope scope) {
        switch (step.key()) {
            case "setVariable" -> scope.set(step.text("name"), checkValue(step, scope));
            case "setVariables" ->
                step.items("variables")
                        .forEach(variable -> scope.set(variable.text("name"), checkValue(variable, scope)));
            case "convertVariableTo" ->
                scope.set(step.get("toName").map(YamlNode::text).orElse(step.text("name")), InferredType.ANY);
            case "setBody", "transform" -> scope.setBody(checkValue(step, scope));
            case "split" -> {
                // Variables that are set inside a split do not return to the calling exchange.
                VariableScope item = scope.copy();
                item.setBody(checkValue(step, scope).itemType());
                walkSteps(step.items("steps"), item);
            }
            case "bean" ->
                scope.setBody(names.checkCall(step.text("ref"), step.text("method"), step.location(), scope));
            case "loop" -> {
                // The body of the loop is followed twice, because a later iteration sees what an earlier iteration has
                // set.
                walkParts(step, scope);
                walkParts(step, scope);
            }
            default -> walkOtherStep(step, scope);
        }
        applyVariableOptions(step, scope);
    }

    private void walkOtherStep(YamlNode step, VariableScope scope) {
        ParsedStep parsed = parsedSteps.computeIfAbsent(
                step.node(),
                unused ->
                        new ParsedStep(SimpleExpressionSource.at(step, /* predicate= */ false), EndpointUri.of(step)));
        parsed.texts.forEach(text -> names.checkSimple(text.text(), text.location(), scope));
        parsed.uri.ifPresentOrElse(found -> walkEndpoint(found, scope), () -> walkParts(step, scope));
        if (step.key()
                .matches(
                        "convertBodyTo|marshal|unmarshal|process|enrich|pollEnrich|aggregate|multicast|recipientList")) {
            scope.setBody(InferredType.ANY);
        }
    }

    /**
     * Follows the parts of a step: its condition, its nested steps, which may be skipped, and its branches, of which at
     * most one is taken.
     */
    private void walkParts(YamlNode step, VariableScope scope) {
        checkValue(step, scope);
        VariableScope inside = scope.copy();
        walkSteps(step.items("steps"), inside);
        scope.join(inside);
        VariableScope before = scope.copy();
        step.fields().stream()
                .filter(field -> !field.key().equals("steps") && !field.isScalar())
                .flatMap(field -> field.isList() ? field.items().stream() : Stream.of(field))
                .forEach(branch -> {
                    VariableScope taken = before.copy();
                    walkParts(branch, taken);
                    scope.join(taken);
                });
    }

    /** Checks the expression of a step, and returns the type of its value. */
    private InferredType checkValue(YamlNode step, VariableScope scope) {
        InferredType type = InferredType.ANY;
        for (YamlNode field : step.fields()) {
            switch (field.key()) {
                case "expression" -> type = checkValue(field, scope);
                case "simple" ->
                    type = names.checkSimple(
                            SimpleExpressionSource.at(field, /* predicate= */ false)
                                    .get(0)
                                    .text(),
                            field.location(),
                            scope);
                case "method" ->
                    type = names.checkCall(field.text("ref"), field.text("method"), field.location(), scope);
                case "variable" ->
                    type = names.checkVariable(
                            field.isScalar() ? field.text() : field.text("expression"), field.location(), scope);
                default -> {}
            }
        }
        return type;
    }

    private void walkEndpoint(EndpointUri uri, VariableScope scope) {
        // kube:modify calls the endpoint in its option "using" with the object to edit as the body.
        uri.usingEndpoint().ifPresent(editor -> {
            VariableScope editorScope = scope.copy();
            editorScope.setBody(InferredType.of(KubeObject.class));
            walkEndpoint(editor, editorScope);
        });
        if (uri.scheme().equals("direct")) {
            routes.consumersOf(uri.target()).forEach(route -> walk(route, scope));
        } else if (uri.scheme().equals("hook")) {
            walkHook(uri.target(), scope);
        } else if (ComponentScheme.named(uri.scheme()).isPresent()) {
            applyOutput(uri, scope);
        } else if (!uri.scheme().equals("log")) {
            scope.setBody(InferredType.ANY);
        }
    }

    private void walkHook(String hook, VariableScope scope) {
        scopesByHook.computeIfAbsent(hook, unused -> scope.copy()).join(scope);
        routes.consumersOf(hook).forEach(route -> walk(route, scope.copy()));
    }

    /** Applies the variables that one of Drover's endpoints sets. */
    private void applyOutput(EndpointUri uri, VariableScope scope) {
        InferredType type = ComponentScheme.named(uri.scheme())
                .flatMap(scheme -> scheme.operation(uri.path()))
                .map(operation -> InferredType.of(operation.signature()))
                .orElse(InferredType.ANY);
        // reconcile:item moves a split's current element from the body to a variable, and makes the resource the body.
        if (uri.target().equals("reconcile:item")) {
            type = scope.body();
            scope.setBody(InferredType.of(KubeObject.class));
        }
        if (uri.target().equals("reconcile:observe")) {
            InferredType value = uri.parameter("value")
                    .map(given -> names.checkSimple(given.value(), given.location(), scope))
                    .orElse(InferredType.ANY);
            scope.set(ObservedState.VARIABLE, type);
            scope.set(ObservedState.STATE_VARIABLE, value.member("state").orElse(InferredType.ANY));
        }
        Optional<String> output =
                uri.parameter("output").map(EndpointUri.Parameter::value).filter(name -> !name.isEmpty());
        if (output.isPresent()) {
            scope.set(output.get(), type);
        }
    }

    /** Checks the option {@code variableSend} of a step, and applies its option {@code variableReceive}. */
    private void applyVariableOptions(YamlNode step, VariableScope scope) {
        step.get("variableSend").ifPresent(name -> names.checkVariable(name.text(), name.location(), scope));
        step.get("variableReceive").ifPresent(name -> scope.set(name.text(), InferredType.ANY));
    }
}

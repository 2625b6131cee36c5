package dev.drover.routing.check;

import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.reconcile.InitialVariable;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.YamlNode;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * Works out which variables are set at each step and each {@code hook:} endpoint, by following an exchange through
 * every branch from every entry route (a route that no other route calls, such as a {@code reconcile:} route). This
 * class passes each expression on the way to {@link NameCheck}, and each call to {@link CallChecks}.
 */
public final class VariableFlow {

    /** The steps after which nothing is known about the body. */
    private static final Set<String> REPLACE_BODY = Set.of(
            "marshal",
            "unmarshal",
            "process",
            "enrich",
            "pollEnrich",
            "aggregate",
            "multicast",
            "recipientList",
            "routingSlip",
            "dynamicRouter",
            "loadBalance",
            "claimCheck",
            "script",
            "sort",
            "kamelet",
            "transformDataType",
            "tokenizer");

    /** The blocks that run once something has failed or ended, with whichever body the exchange had then. */
    private static final Set<String> HANDLERS = Set.of("doCatch", "doFinally", "onFallback");

    /** The blocks that are written among the steps, but run at other points of the route. */
    private static final Set<String> OUT_OF_LINE =
            Set.of("onException", "onCompletion", "intercept", "interceptFrom", "interceptSendToEndpoint");

    /** This record holds the Simple expressions and the endpoint of one step. */
    private record ParsedStep(List<SimpleExpressionSource> texts, Optional<EndpointUri> uri) {}

    // Parsed steps are cached, because a step is reached from many entry routes and parsing is most of the work.
    private final IdentityHashMap<Node, ParsedStep> parsedSteps = new IdentityHashMap<>();
    private final RouteSet routes;
    private final CheckScope checked;
    private final NameUses uses = new NameUses();
    private final NameCheck names;
    private final CallChecks calls;
    private final StepExpressions expressions;
    private final Map<String, VariableScope> scopesByHook = new TreeMap<>();
    private final Set<String> visited = new HashSet<>();
    private final Set<String> routesOnCallStack = new HashSet<>();

    /** Follows the routes without the built-in CRDs, which is enough for {@link #hookVariables}. */
    public VariableFlow(RouteSet routes, Map<String, Object> beans) {
        this(
                routes,
                beans,
                CheckScope.of(
                        routes, new ResourceSchemas(routes, List::of, CrdSource.NONE), /* clusterCrdsRefuse= */ true),
                route -> true);
    }

    /**
     * Returns the errors and warnings of all paths. The build has checked the built-in routes by themselves, so at first
     * only the paths that pass a custom route are followed. The others are needed only if a built-in line then seems
     * wrong, because a name is valid there if any path sets it.
     */
    static List<Diagnostic> check(RouteSet routes, Map<String, Object> beans, CheckScope checked, CamelContext camel) {
        Set<String> custom = routes.routes().stream()
                .filter(route -> !route.builtIn())
                .map(RouteElement::id)
                .collect(Collectors.toSet());
        if (!custom.isEmpty()) {
            List<Diagnostic> found = new VariableFlow(
                            routes, beans, checked, start -> !Collections.disjoint(routes.reachableFrom(start), custom))
                    .diagnostics(camel);
            if (found.stream().map(Diagnostic::location).allMatch(checked::covers)) {
                return found;
            }
        }
        return new VariableFlow(routes, beans, checked, start -> true).diagnostics(camel);
    }

    private VariableFlow(
            RouteSet routes, Map<String, Object> beans, CheckScope checked, Predicate<RouteElement> followFrom) {
        this.routes = routes;
        this.checked = checked;
        this.names = new NameCheck(beans, checked, uses);
        this.calls = new CallChecks(routes, checked, names, uses);
        this.expressions = new StepExpressions(checked, names);
        routes.routes().stream()
                .filter(RouteElement::isEntry)
                .filter(followFrom)
                .forEach(this::walkEntry);
        routes.elements(RouteElement.Kind.REST)
                .forEach(rest -> rest.calls().forEach(uri -> {
                    EndpointUri start = new EndpointUri("from", "rest", /* path= */ "", List.of(), rest.location());
                    walkEndpoint(
                            uri,
                            new VariableScope(
                                    /* allowsUnknown= */ false, ExchangeOrigin.startedBy(Optional.of(start))));
                }));
        routes.elements(RouteElement.Kind.CONFIGURATION)
                .forEach(configuration -> walkParts(configuration.body(), VariableScope.unknown()));
        ComputedCalls.possibleTargets(routes).forEach(route -> walk(route, VariableScope.unknown()));
        routes.routes().stream()
                .filter(route -> !visited.contains(route.id()) && followFrom.test(route))
                .forEach(route -> walk(route, VariableScope.unknown()));
    }

    /** Returns the variables that the routes on each hook may find. The keys have the form {@code hook:NAME}. */
    public Map<String, Map<String, InferredType>> hookVariables() {
        Map<String, Map<String, InferredType>> variables = new TreeMap<>();
        scopesByHook.forEach((hook, scope) -> variables.put(hook, scope.variables()));
        return variables;
    }

    private List<Diagnostic> diagnostics(CamelContext camel) {
        return Stream.concat(uses.diagnostics().stream(), calls.diagnostics(camel).stream())
                .toList();
    }

    private void walkEntry(RouteElement route) {
        EndpointUri from = route.from().orElseThrow();
        if (from.scheme().equals("seda") || from.target().equals("kamelet:source")) {
            // The exchange comes from another route, and is followed from there.
            return;
        }
        VariableScope scope = new VariableScope(
                /* allowsUnknown= */ false,
                from.scheme().contains("{{")
                        ? ExchangeOrigin.UNKNOWN
                        : ExchangeOrigin.startedBy(Optional.of(from.withoutLeader())));
        if (!from.scheme().equals("reconcile")) {
            walk(route, scope);
            return;
        }
        Stream.of(InitialVariable.values())
                .filter(variable -> variable != InitialVariable.OUTCOME && variable != InitialVariable.STALL)
                .forEach(variable -> scope.set(variable.variableName(), InferredType.of(variable.type())));
        scope.set(InitialVariable.OVERLAY.variableName(), scope.origin().resource());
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
            case "setVariable" -> scope.set(step.text("name"), expressions.checkValue(step, scope));
            case "setVariables" ->
                step.items("variables")
                        .forEach(variable -> scope.set(variable.text("name"), expressions.checkValue(variable, scope)));
            case "convertVariableTo" ->
                scope.set(step.get("toName").map(YamlNode::text).orElse(step.text("name")), InferredType.ANY);
            case "setBody", "transform" -> scope.setBody(expressions.checkValue(step, scope));
            case "split" -> {
                // Variables that are set inside a split do not return to the calling exchange.
                VariableScope item = scope.copy();
                item.setBody(expressions.checkItems(step, scope));
                walkSteps(step.items("steps"), item);
                if (step.get("aggregationStrategy").isPresent()) {
                    scope.setBody(InferredType.ANY);
                }
            }
            case "convertBodyTo" -> scope.setBody(scope.body().converted());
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
        parsed.uri.ifPresentOrElse(found -> walkCall(step, found, scope), () -> walkParts(step, scope));
        if (step.key().equals("unmarshal")
                && step.fields().stream().anyMatch(format -> format.key().matches("json|yaml"))) {
            calls.splices().checkParsed(scope.body(), step.key(), step.location());
        }
        if (REPLACE_BODY.contains(step.key())) {
            scope.setBody(InferredType.ANY);
        }
    }

    private void walkCall(YamlNode step, EndpointUri call, VariableScope scope) {
        InferredType body = scope.body();
        step.get("variableSend")
                .ifPresent(name -> scope.setBody(scope.variable(name.text()).orElse(InferredType.ANY)));
        if (ReconcileReachCheck.detaches(step, call)) {
            VariableScope detached = scope.copy();
            detached.setOrigin(scope.origin()
                    .detached(call.step().equals("wireTap") ? call.step() : call.target(), step.location()));
            walkEndpoint(call, detached);
            scope.setBody(body);
            return;
        }
        walkEndpoint(call, scope);
        if (step.get("variableSend").isPresent() || step.get("variableReceive").isPresent()) {
            scope.setBody(scope.body().or(body));
        }
    }

    /**
     * Follows the parts of a step: its condition, its nested steps, which may be skipped, and its branches, of which at
     * most one is taken.
     */
    private void walkParts(YamlNode step, VariableScope scope) {
        InferredType body = scope.body();
        if (HANDLERS.contains(step.key())) {
            scope.setBody(scope.everyBody());
        } else if (OUT_OF_LINE.contains(step.key())) {
            scope.setBody(InferredType.ANY);
        }
        VariableScope inside = scope.copy();
        expressions.checkValue(step, inside);
        if (expressions.rulesOut(step, scope)) {
            inside.setOrigin(inside.origin().asRuledOut());
        }
        if (ReconcileReachCheck.detaches(step)) {
            inside.setOrigin(inside.origin().detached(step.key(), step.location()));
        }
        if (step.key().equals("aggregate")) {
            inside.setBody(InferredType.ANY);
        }
        if (step.key().matches("multicast|loadBalance")) {
            // Each of these steps gets the same message.
            step.items("steps").forEach(branch -> {
                inside.setBody(scope.body());
                walkSteps(List.of(branch), inside);
            });
        } else {
            walkSteps(step.items("steps"), inside);
        }
        scope.join(inside);
        VariableScope before = scope.copy();
        step.fields().stream()
                .filter(field -> !field.key().equals("steps") && !field.isScalar())
                .flatMap(field -> field.isList()
                        ? field.items().stream().map(item -> new YamlNode(field.key(), item.node(), item.location()))
                        : Stream.of(field))
                .forEach(branch -> {
                    VariableScope taken = before.copy();
                    walkParts(branch, taken);
                    scope.join(taken);
                });
        if (OUT_OF_LINE.contains(step.key())) {
            scope.setBody(body);
        }
    }

    private void walkEndpoint(EndpointUri uri, VariableScope scope) {
        calls.check(uri, scope);
        ExchangeOrigin origin = scope.origin();
        if (checked.covers(uri.location())) {
            scope.setOrigin(origin.through(uri));
        }
        // kube:modify calls the endpoint in its option "using" with the object to edit as the body.
        uri.usingEndpoint().ifPresent(editor -> {
            VariableScope editorScope = scope.copy();
            editorScope.setBody(EndpointResults.objectOf(uri, scope));
            walkEndpoint(editor, editorScope);
            calls.splices().checkParsed(editorScope.body(), uri.target(), uri.location());
        });
        if (uri.scheme().matches("direct|seda") && !uri.dynamic()) {
            routes.consumersOf(uri.target()).forEach(route -> walk(route, scope));
        } else if (uri.scheme().equals("hook")) {
            walkHook(uri.target(), scope);
        } else if (ComponentScheme.named(uri.scheme()).isPresent()) {
            EndpointResults.apply(uri, scope, names);
        } else if (!uri.scheme().equals("log")) {
            scope.setBody(InferredType.ANY);
        }
        scope.setOrigin(origin);
    }

    private void walkHook(String hook, VariableScope scope) {
        scopesByHook.computeIfAbsent(hook, unused -> scope.copy()).join(scope);
        routes.consumersOf(hook).forEach(route -> walk(route, scope.copy()));
    }

    /** Checks the option {@code variableSend} of a step, and applies its option {@code variableReceive}. */
    private void applyVariableOptions(YamlNode step, VariableScope scope) {
        step.get("variableSend").ifPresent(name -> names.checkVariable(name.text(), name.location(), scope));
        step.get("variableReceive").ifPresent(name -> scope.set(name.text(), InferredType.ANY));
    }
}

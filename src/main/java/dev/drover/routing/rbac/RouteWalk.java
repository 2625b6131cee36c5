package dev.drover.routing.rbac;

import static dev.drover.routing.rbac.CommonShapes.UNKNOWN;
import static java.util.Objects.requireNonNull;

import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.YamlNode;
import dev.drover.routing.template.TemplateOperation;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows custom routes step by step, and into the built-in routes that they call. It keeps track of what the body and
 * the variables can hold, and hands each endpoint to {@link EndpointPermissions}.
 */
final class RouteWalk {
    private static final Set<String> COMPUTED_ENDPOINT_STEPS =
            Set.of("recipientList", "routingSlip", "dynamicRouter", "enrich", "pollEnrich");
    private static final Set<String> BODY_CHANGING_STEPS =
            Set.of("bean", "process", "marshal", "unmarshal", "aggregate", "claimCheck", "kamelet");
    private static final Set<String> BODY_KEEPING_SCHEMES =
            Set.of("kube", "job", "helm", "reconcile", "template", "outbox", "notify", "hook", "log");
    private static final Pattern SETTING = Pattern.compile("\\{\\{([^{}:]+)(?::([^{}]*))?}}");

    private final RouteSet routes;
    private final RouteEnvironment environment;
    private final KnownTypes types;
    private final RequiredPermissions required;
    private final Set<RouteElement> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<RouteElement> callers = new ArrayDeque<>();

    RouteWalk(RouteSet routes, RouteEnvironment environment, KnownTypes types, RequiredPermissions required) {
        this.routes = routes;
        this.environment = environment;
        this.types = types;
        this.required = required;
    }

    /** Starts with the routes that no custom route calls, so that the others are seen with their callers' variables. */
    void walkCustomRoutes() {
        List<RouteElement> custom = routes.elements().stream()
                .filter(element -> !element.builtIn())
                .sorted(Comparator.comparing(element -> element.from()
                        .filter(from -> from.scheme().equals("direct"))
                        .isPresent()))
                .toList();
        for (RouteElement element : custom) {
            if (!visited.contains(element)) {
                start(element);
            }
        }
    }

    private void start(RouteElement element) {
        List<String> kinds = routes.routes().stream()
                .filter(entry -> entry.from()
                        .filter(from -> from.scheme().equals("reconcile"))
                        .isPresent())
                .filter(entry -> routes.reachableFrom(entry).contains(element.id()))
                .map(entry -> EndpointPermissions.typeName(
                        resolve(entry.from().orElseThrow().path())))
                .toList();
        RouteValues values = new RouteValues();
        values.set(
                RouteValues.BODY,
                kinds.isEmpty() ? UNKNOWN : Shape.anyOf(kinds.stream().map(types::shapeOf)));
        // Only a reconcile starts watches. A route that is no entry route may be part of one.
        EndpointPermissions endpoints =
                new EndpointPermissions(types, required, kinds, /* watches= */ !kinds.isEmpty() || !element.isEntry());
        Position position = new Position(endpoints, element.location());
        element.from().ifPresent(from -> {
            endpoints.add(resolved(from.withoutLeader()), values, from.location());
            walk(element, values, position);
            from.afterRun().ifPresent(afterRun -> call(afterRun, values, position));
        });
        if (element.from().isEmpty()) {
            walk(element, values, position);
        }
    }

    /**
     * This record says where the walk is.
     *
     * @param customStep the last step in a custom file, at which a need of a built-in route is reported
     */
    private record Position(EndpointPermissions endpoints, SourceLocation customStep) {}

    private void walk(RouteElement element, RouteValues values, Position position) {
        if (callers.stream()
                .anyMatch(caller -> caller.location().equals(element.location())
                        && caller.id().equals(element.id()))) {
            return;
        }
        visited.add(element);
        callers.push(element);
        if (element.steps().isEmpty()) {
            descend(element.item(), values, position);
        } else {
            element.steps().forEach(step -> descend(step, values, position));
        }
        callers.pop();
    }

    private void descend(YamlNode node, RouteValues values, Position position) {
        node.items().forEach(item -> descend(item, values, position));
        node.fields().forEach(field -> visit(field, values, position));
    }

    private void visit(YamlNode field, RouteValues values, Position position) {
        Optional<EndpointUri> endpoint = EndpointUri.of(field).filter(uri -> !uri.consumes());
        if (endpoint.isPresent()) {
            send(field, resolved(endpoint.get()), values, position);
            return;
        }
        if (COMPUTED_ENDPOINT_STEPS.contains(field.key())) {
            required.warn(field.location()
                    .warning("The endpoint of %s is computed. If it reaches Kubernetes, add its rules.", field.key()));
            values.set(RouteValues.BODY, UNKNOWN);
        } else if (BODY_CHANGING_STEPS.contains(field.key())) {
            values.set(RouteValues.BODY, UNKNOWN);
        }
        switch (field.key()) {
            case "parameters" -> {}
            case "setBody", "transform" -> values.set(RouteValues.BODY, values.evaluate(field, this::resolve));
            case "setVariable" -> assign("variable.", field, values);
            case "setHeader" -> assign("header.", field, values);
            case "setVariables" -> field.items("variables").forEach(item -> assign("variable.", item, values));
            case "setHeaders" -> field.items("headers").forEach(item -> assign("header.", item, values));
            case "split" -> {
                RouteValues item = values.copy();
                item.set(RouteValues.BODY, values.evaluate(field, this::resolve).map(RouteWalk::partOf));
                field.items("steps").forEach(step -> descend(step, item, position));
            }
            case "steps" -> {
                RouteValues branch = values.copy();
                descend(field, branch, position);
                values.join(branch);
            }
            default -> descend(field, values, position);
        }
    }

    /** Returns the shape of the parts into which Camel splits a value. It splits a text at its commas. */
    private static Shape partOf(Shape value) {
        if (value instanceof Shape.Text text) {
            return Shape.anyOf(Stream.of(text.value().split(",", -1)).map(Shape.Text::new));
        }
        return value instanceof Shape.Items ? value.element() : value;
    }

    private void assign(String prefix, YamlNode step, RouteValues values) {
        values.set(prefix + step.text("name"), values.evaluate(step, this::resolve));
    }

    private void send(YamlNode step, EndpointUri uri, RouteValues values, Position outer) {
        boolean builtIn = requireNonNull(callers.peek()).builtIn();
        Position position = builtIn ? outer : new Position(outer.endpoints(), uri.location());
        Shape body = values.get(RouteValues.BODY);
        if (!step.text("variableSend").isEmpty()) {
            values.set(RouteValues.BODY, values.get("variable." + step.text("variableSend")));
        }
        if (uri.internal()) {
            call(uri, values, position);
        } else {
            Shape output = position.endpoints().add(uri, values, position.customStep());
            uri.usingEndpoint().ifPresent(using -> call(using, values.copy(), position));
            Shape result = TemplateOperation.fileNamedBy(uri)
                    .map(name -> fill(name, values))
                    .orElse(output);
            uri.parameter("output").ifPresent(variable -> values.set("variable." + variable.value(), result));
            if (!BODY_KEEPING_SCHEMES.contains(uri.scheme())) {
                values.set(RouteValues.BODY, UNKNOWN);
            }
        }
        if (!step.text("variableReceive").isEmpty()) {
            values.set("variable." + step.text("variableReceive"), values.get(RouteValues.BODY));
            values.set(RouteValues.BODY, body);
        }
    }

    /** Follows a {@code direct:} endpoint. The routes on a hook need not be followed, since each is a start. */
    private void call(EndpointUri uri, RouteValues values, Position position) {
        if (!uri.scheme().equals("direct")) {
            return;
        }
        List<RouteElement> targets = uri.dynamic()
                ? routes.routes().stream()
                        .filter(route -> !route.builtIn()
                                && route.from()
                                        .filter(from -> uri.mayLeadTo(from.target()))
                                        .isPresent())
                        .toList()
                : routes.consumersOf(uri.target());
        if (uri.dynamic()) {
            required.warn(uri.location()
                    .warning(
                            "%s is computed. If it can lead to a built-in route, add that route's rules.",
                            uri.target()));
            for (RouteElement target : targets) {
                RouteValues branch = values.copy();
                walk(target, branch, position);
                values.join(branch);
            }
        } else if (targets.isEmpty()) {
            required.warn(uri.location()
                    .warning("No route starts from %s, so its rules are missing. Run drover check.", uri.target()));
        } else {
            walk(targets.get(0), values, position);
        }
    }

    private Shape fill(String template, RouteValues values) {
        return Optional.ofNullable(routes.nonRouteFiles().get(template))
                .map(file -> YamlNode.parse(file).stream().map(YamlNode::value).toList())
                .map(documents -> Shape.ofData(documents.size() == 1 ? documents.get(0) : documents, values::scalar))
                .orElse(UNKNOWN);
    }

    private EndpointUri resolved(EndpointUri uri) {
        // A placeholder may stand for the scheme too. If it leads to one of Drover's endpoints, it stays as it is and
        // so
        // gets a warning, because its options would have to be parsed again.
        String[] target = resolve(uri.scheme() + (uri.path().isEmpty() ? "" : ":" + uri.path()))
                .split(":", 2);
        boolean leadsOutside = !BODY_KEEPING_SCHEMES.contains(target[0]) && !target[0].equals("direct");
        return new EndpointUri(
                uri.step(),
                leadsOutside ? target[0] : uri.scheme(),
                resolve(uri.path()),
                uri.parameters().stream()
                        .map(option ->
                                new EndpointUri.Parameter(option.name(), resolve(option.value()), option.location()))
                        .toList(),
                uri.location());
    }

    /** Fills in each setting that has a value or a default. */
    private String resolve(String text) {
        return SETTING.matcher(text)
                .replaceAll(placeholder -> Matcher.quoteReplacement(environment
                        .setting(placeholder.group(1))
                        .or(() -> Optional.ofNullable(placeholder.group(2))
                                .filter(fallback ->
                                        !Set.of("secret", "env", "sys").contains(placeholder.group(1))))
                        .orElse(placeholder.group())));
    }
}

package dev.drover.routing.source;

import com.google.common.collect.Lists;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Replaces each use of a Kamelet by a {@code direct:} call. Each use gets a route of its own, whose id is that of the
 * calling route, a dot and the Kamelet's name.
 */
final class Kamelets {

    static final String SCHEME = "kamelet";
    private static final String SOURCE = "kamelet:source";
    private static final String SINK = "kamelet:sink";
    private static final Pattern URI = Pattern.compile("(?s)((read|effect):)?kamelet:(//)?[-\\w${][^ ]*");
    // Kamelets that use each other several times can multiply without bounds.
    private static final int MAX_USES = 1000;

    private final Map<String, RouteTemplate> definitions;
    private final List<RouteElement> generated = new ArrayList<>();
    private final Map<String, Integer> usesById = new HashMap<>();
    private final Set<String> usedNames = new HashSet<>();

    /**
     * This record says where steps are written.
     *
     * @param callers the Kamelets that the steps are inside of
     * @param sink the endpoint that {@code kamelet:sink} stands for, or empty if that step only returns to the caller
     */
    private record Scope(String routeId, SourceFile file, List<String> callers, Optional<String> sink) {}

    Kamelets(Map<String, RouteTemplate> definitions) {
        this.definitions = definitions;
    }

    /** Returns the routes and beans that were made for the uses so far. */
    List<RouteElement> generated() {
        return List.copyOf(generated);
    }

    boolean used(RouteTemplate definition) {
        return usedNames.contains(definition.name());
    }

    /** Returns the element without its uses of Kamelets. */
    RouteElement expand(RouteElement element) {
        if (element.kind() == RouteElement.Kind.BEAN) {
            return element;
        }
        String id = element.id().matches(RouteFile.ID) ? element.id() : RouteFile.idFrom(element.file());
        return element.withBody(expand(element.body(), new Scope(id, element.file(), List.of(), Optional.empty())));
    }

    private YamlNode expand(YamlNode node, Scope scope) {
        if (EndpointUri.DATA_KEYS.contains(node.key()) || node.key().matches("description|note")) {
            return node;
        }
        if (node.key().equals("steps") && node.isList()) {
            List<YamlNode> steps = expandSteps(node.items(), scope);
            return steps.equals(node.items()) ? node : YamlEdits.withItems(node, steps);
        }
        YamlNode linked = node.get("from")
                .flatMap(EndpointUri::of)
                .filter(uri -> uri.scheme().equals(SCHEME))
                .map(uri -> linkToSource(node, uri, scope))
                .or(() -> EndpointUri.of(node)
                        .filter(uri -> uri.scheme().equals(SCHEME))
                        .map(uri -> YamlEdits.withUri(node, accessPrefixOf(node) + call(uri, Optional.empty(), scope))))
                .orElse(node);
        if (URI.matcher(linked.text()).matches()) {
            throw new InvalidFilesException(linked.location()
                    .error("A Kamelet cannot be named here. Name a direct: route that sends to the Kamelet."));
        }
        return YamlEdits.mapChildren(linked, child -> expand(child, scope));
    }

    /** Returns the step's {@code read:} or {@code effect:}, which applies to every call inside the Kamelet. */
    private static String accessPrefixOf(YamlNode step) {
        String uri = (step.isScalar() ? step.text() : step.text("uri")).strip();
        return uri.startsWith(SCHEME) ? "" : uri.substring(0, uri.indexOf(':') + 1);
    }

    private List<YamlNode> expandSteps(List<YamlNode> steps, Scope scope) {
        List<YamlNode> expanded = new ArrayList<>();
        Deque<YamlNode> remaining = new ArrayDeque<>(steps);
        while (!remaining.isEmpty()) {
            YamlNode item = remaining.remove();
            Optional<YamlNode> kameletStep =
                    item.get(SCHEME).filter(unused -> item.fields().size() == 1);
            if (kameletStep.isPresent()) {
                expanded.add(expandKameletStep(kameletStep.get(), remaining, scope));
            } else if (isSink(item) && !scope.callers().isEmpty()) {
                // A step must stay, because Camel would give the following steps to a filter that has none.
                YamlNode step = scope.sink()
                        .map(sink -> YamlEdits.withUri(item.fields().get(0), sink))
                        .orElseGet(() -> YamlEdits.withUri(item.fields().get(0), "log:kamelet-sink?level=OFF"));
                expanded.add(YamlEdits.withFields(item, List.of(step)));
            } else {
                expanded.add(expand(item, scope));
            }
        }
        return expanded;
    }

    /**
     * In Camel, the steps inside a {@code kamelet} step, or else those after it, run wherever the Kamelet sends to
     * {@code kamelet:sink}. They move to a route of their own only if that is not simply the Kamelet's end.
     */
    private YamlNode expandKameletStep(YamlNode step, Deque<YamlNode> following, Scope scope) {
        RouteTemplate.requireOnly(step, "id", "name", "parameters", "steps", "description", "note");
        YamlNode name = step.isScalar() ? step : step.get("name").orElse(step);
        YamlNode asTo = YamlEdits.with(
                YamlEdits.mapping("to", step.get("parameters").stream().toList(), step),
                YamlEdits.text("uri", SCHEME + ":" + name.text(), name));
        EndpointUri uri = EndpointUri.of(asTo).orElseThrow();
        List<YamlNode> inner = step.items("steps");
        Optional<String> sink = Optional.empty();
        if (sendsToSinkBeforeEnd(definitionOf(uri)) && !(inner.isEmpty() && following.isEmpty())) {
            String id = newId(scope, "after-" + definitionOf(uri).name(), uri);
            sink = Optional.of("direct:" + id);
            YamlNode from = YamlEdits.mapping(
                    "from",
                    List.of(
                            YamlEdits.text("uri", sink.get(), step),
                            YamlEdits.list("steps", inner.isEmpty() ? List.copyOf(following) : inner, step)),
                    step);
            YamlNode route = YamlEdits.mapping("route", List.of(YamlEdits.text("id", id, step), from), step);
            addRoute(withCallersErrorHandling(expand(route, scope)), scope.file());
            if (inner.isEmpty()) {
                following.clear();
            }
        } else {
            Lists.reverse(inner).forEach(following::addFirst);
        }
        return YamlEdits.mapping("", List.of(YamlEdits.text("to", call(uri, sink, scope), step)), step);
    }

    /** Adds the route of a sink or an action, and returns the endpoint that calls it. */
    private String call(EndpointUri uri, Optional<String> sink, Scope scope) {
        RouteTemplate kamelet = definitionOf(uri);
        if (isSource(kamelet)) {
            throw new InvalidFilesException(
                    uri.location().error("%s is a source, so it can only start a route.", kamelet.label()));
        }
        if (uri.step().matches("toD|wireTap|poll")
                && uri.parameters().stream()
                        .anyMatch(parameter -> parameter.value().contains("${"))) {
            throw new InvalidFilesException(
                    uri.location()
                            .error(
                                    "A Kamelet's parameters are fixed when the route loads. Use \"to\", and pass data in variables."));
        }
        String id = newId(scope, kamelet.name(), uri);
        YamlNode route = fill(kamelet, id, uri, scope);
        route = YamlEdits.with(route, YamlEdits.withUri(route.get("from").orElseThrow(), "direct:" + id));
        addRoute(withCallersErrorHandling(expand(route, inside(kamelet, id, sink, scope))), kamelet.file());
        return "direct:" + id;
    }

    /** Adds the route of a source, and makes the route that uses the source start from the source's sink. */
    private YamlNode linkToSource(YamlNode route, EndpointUri uri, Scope scope) {
        RouteTemplate kamelet = definitionOf(uri);
        if (!isSource(kamelet)) {
            throw new InvalidFilesException(
                    uri.location().error("%s is not a source, so it cannot start a route.", kamelet.label()));
        }
        String id = newId(scope, kamelet.name(), uri);
        String sink = "direct:" + id + ".sink";
        YamlNode source = fill(kamelet, id, uri, scope);
        for (YamlNode field : route.fields()) {
            source = field.key().equals("autoStartup") ? YamlEdits.with(source, field) : source;
        }
        addRoute(expand(source, inside(kamelet, id, Optional.of(sink), scope)), kamelet.file());
        return YamlEdits.with(route, YamlEdits.withUri(route.get("from").orElseThrow(), sink));
    }

    private YamlNode fill(RouteTemplate kamelet, String id, EndpointUri uri, Scope scope) {
        if (scope.callers().contains(kamelet.name())) {
            throw new InvalidFilesException(uri.location().error("%s uses itself.", kamelet.label()));
        }
        usedNames.add(kamelet.name());
        RouteTemplate.Instance instance = kamelet.fill(id, uri.parameters(), List.of(), uri.location());
        instance.beans().forEach(bean -> generated.add(RouteElement.of(RouteElement.Kind.BEAN, kamelet.file(), bean)));
        return instance.route();
    }

    private static Scope inside(RouteTemplate kamelet, String id, Optional<String> sink, Scope caller) {
        return new Scope(
                id,
                kamelet.file(),
                Stream.concat(caller.callers().stream(), Stream.of(kamelet.name()))
                        .toList(),
                sink);
    }

    /** As in Camel, a failure in a Kamelet is a failure of the calling step, which doCatch can catch. */
    private static YamlNode withCallersErrorHandling(YamlNode route) {
        return route.get("errorHandler").isPresent()
                ? route
                : YamlEdits.with(
                        route,
                        YamlEdits.mapping(
                                "errorHandler", List.of(YamlEdits.mapping("noErrorHandler", List.of(), route)), route));
    }

    private void addRoute(YamlNode route, SourceFile file) {
        generated.add(RouteElement.of(RouteElement.Kind.ROUTE, file, route));
    }

    private String newId(Scope scope, String name, EndpointUri use) {
        if (generated.size() > MAX_USES) {
            throw new InvalidFilesException(use.location().error("Kamelets are used more than %d times.", MAX_USES));
        }
        String id = scope.routeId() + "." + name;
        int count = usesById.merge(id, 1, Integer::sum);
        return count == 1 ? id : id + "." + count;
    }

    private RouteTemplate definitionOf(EndpointUri uri) {
        // Camel allows a route id after the name.
        String name = uri.path().replaceFirst("/.*", "");
        RouteTemplate kamelet = definitions.get(name);
        if (kamelet != null) {
            return kamelet;
        }
        if (uri.target().equals(SOURCE) || uri.target().equals(SINK)) {
            throw new InvalidFilesException(uri.location()
                    .error("Only a Kamelet can start from %s, and send to %s with \"to\".", SOURCE, SINK));
        }
        throw new InvalidFilesException(
                uri.dynamic()
                        ? uri.location().error("A Kamelet's name must be fixed. Use a choice to pick one.")
                        : uri.location()
                                .error(
                                        "There is no Kamelet %s. Put %1$s.kamelet.yaml beside the routes. %s",
                                        name, SpellingSuggestions.hint(name, definitions.keySet())));
    }

    private static boolean isSource(RouteTemplate kamelet) {
        return kamelet.route()
                .get("from")
                .flatMap(EndpointUri::of)
                .filter(from -> from.target().equals(SOURCE))
                .isEmpty();
    }

    private static boolean sendsToSinkBeforeEnd(RouteTemplate kamelet) {
        List<YamlNode> steps = kamelet.route().get("from").orElseThrow().items("steps");
        boolean endsWithSink = !steps.isEmpty() && isSink(steps.get(steps.size() - 1));
        return kamelet.route().all().filter(Kamelets::isSink).count() > (endsWithSink ? 1 : 0);
    }

    private static boolean isSink(YamlNode item) {
        return item.fields().size() == 1
                && item.get("to")
                        .flatMap(EndpointUri::of)
                        .filter(uri -> uri.target().equals(SINK))
                        .isPresent();
    }
}

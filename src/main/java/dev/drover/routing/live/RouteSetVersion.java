package dev.drover.routing.live;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import dev.drover.routing.source.Placeholder;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.YamlNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * This record holds a set of routes and the values of the Secrets referenced by those routes. A change to either counts
 * as a change of the routes.
 */
record RouteSetVersion(RouteSet routes, Map<String, String> secrets) {

    /** Returns the ids of the routes that must be removed or built to get from the other version to this version. */
    Set<String> changedFrom(RouteSetVersion other) {
        // Camel applies route configurations when it builds a route, so a changed configuration rebuilds every route.
        boolean all = configurationsDifferFrom(other);
        return Stream.concat(routes.routes().stream(), other.routes.routes().stream())
                .map(RouteElement::id)
                .filter(id -> all
                        || !routes.route(id)
                                .map(this::fingerprint)
                                .equals(other.routes.route(id).map(other::fingerprint)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Returns the names of the beans that must be closed or created to get from the other version to this version. */
    Set<String> beansChangedFrom(RouteSetVersion other) {
        MapDifference<String, List<Object>> difference = Maps.difference(beans(), other.beans());
        return Stream.of(difference.entriesOnlyOnLeft(), difference.entriesOnlyOnRight(), difference.entriesDiffering())
                .flatMap(beans -> beans.keySet().stream())
                .collect(Collectors.toSet());
    }

    private Map<String, List<Object>> beans() {
        return routes.elements(RouteElement.Kind.BEAN).stream()
                .collect(Collectors.toMap(RouteElement::id, this::contentOf));
    }

    boolean configurationsDifferFrom(RouteSetVersion other) {
        Function<RouteSetVersion, List<List<Object>>> configurations =
                version -> version.routes.elements(RouteElement.Kind.CONFIGURATION).stream()
                        .map(element -> version.contentOf(element))
                        .toList();
        return !configurations.apply(this).equals(configurations.apply(other));
    }

    /** Returns the first REST definition that only one of the two versions has. */
    Optional<RouteElement> firstChangedRest(RouteSetVersion other) {
        return Stream.concat(restNotIn(other), other.restNotIn(this)).findFirst();
    }

    Stream<RouteElement> restNotIn(RouteSetVersion other) {
        List<String> known = other.routes.elements(RouteElement.Kind.REST).stream()
                .map(RouteElement::digest)
                .toList();
        return routes.elements(RouteElement.Kind.REST).stream().filter(rest -> !known.contains(rest.digest()));
    }

    /**
     * Returns a value that changes whenever the route must be rebuilt. The value includes line numbers, because a
     * reconcile's trace shows them, and a route that has only moved would otherwise keep its old line numbers.
     */
    private List<Object> fingerprint(RouteElement route) {
        return route.builtIn()
                ? List.of()
                : List.of(route.item().all().map(YamlNode::location).toList(), contentOf(route));
    }

    private List<Object> contentOf(RouteElement element) {
        return List.of(element.withItsBeans().map(RouteElement::digest).toList(), secretsOf(element));
    }

    private List<String> secretsOf(RouteElement element) {
        return Placeholder.in(element).stream()
                .flatMap(placeholder -> placeholder.secret().stream())
                .map(reference -> secrets.getOrDefault(reference, ""))
                .toList();
    }

    /** Leaves out the values of the Secrets. */
    @Override
    public String toString() {
        return routes.customFiles().toString();
    }
}

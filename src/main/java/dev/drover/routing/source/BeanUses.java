package dev.drover.routing.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Works out which elements use which of the beans that the custom files declare. An element counts as using a bean if
 * it has the bean's name as a word in any text, because a URI, an option or an expression can each name a bean.
 */
final class BeanUses {

    // The schemes that Drover's guard and its REST API rely on, even where no built-in route names them.
    private static final Set<String> RESERVED_SCHEMES =
            Set.of("direct", "log", "bean", "dataformat", "language", "read", "effect", "rest", "platform-http");

    private BeanUses() {}

    /** Returns the elements, each with the beans that it uses. Beans with an unusable name get an error instead. */
    static List<RouteElement> link(List<RouteElement> elements, RouteSet builtIn, List<Diagnostic> diagnostics) {
        Map<String, RouteElement> beans = new TreeMap<>();
        List<RouteElement> accepted = new ArrayList<>();
        for (RouteElement element : elements) {
            Optional<Diagnostic> error = element.kind() == RouteElement.Kind.BEAN
                    ? checkName(element, builtIn)
                            .or(() -> Optional.ofNullable(beans.putIfAbsent(element.id(), element))
                                    .map(other -> element.location()
                                            .error(
                                                    "The bean %s is also at %s. Keep one.",
                                                    element.id(), other.location())))
                    : Optional.empty();
            error.ifPresentOrElse(diagnostics::add, () -> accepted.add(element));
        }
        return beans.isEmpty()
                ? accepted
                : accepted.stream()
                        .map(element -> element.withBeans(usedBy(element, beans)))
                        .toList();
    }

    private static Optional<Diagnostic> checkName(RouteElement bean, RouteSet builtIn) {
        if (!bean.id().matches("\\w[-\\w]*") || bean.body().text("type").isEmpty()) {
            return Optional.of(bean.location()
                    .error("A bean needs a type, and a name of letters, digits, underscores and dashes."));
        }
        // Camel takes the bean NAME or NAME-component for the component NAME.
        String scheme = bean.id().replaceFirst("-component$", "");
        boolean reserved = RESERVED_SCHEMES.contains(scheme)
                || EndpointUri.DROVER_SCHEMES.contains(scheme)
                || builtIn.elements().stream()
                        .flatMap(element -> EndpointUri.in(element.item()).stream())
                        .anyMatch(uri -> uri.withoutLeader().scheme().equals(scheme));
        return reserved
                ? Optional.of(
                        bean.location().error("Drover uses the component %s. Give the bean another name.", scheme))
                : Optional.empty();
    }

    private static List<RouteElement> usedBy(RouteElement element, Map<String, RouteElement> beans) {
        Map<String, RouteElement> used = new TreeMap<>();
        Deque<RouteElement> remaining = new ArrayDeque<>(List.of(element));
        while (!remaining.isEmpty()) {
            remaining
                    .remove()
                    .item()
                    .all()
                    .flatMap(node -> Stream.of(node.text().split("[^-\\w]+", -1)))
                    .flatMap(word -> Stream.of(word, word + "-component"))
                    .flatMap(word -> Stream.ofNullable(beans.get(word)))
                    .filter(bean -> !bean.equals(element))
                    .forEach(bean -> {
                        if (used.put(bean.id(), bean) == null) {
                            remaining.add(bean);
                        }
                    });
        }
        return List.copyOf(used.values());
    }
}

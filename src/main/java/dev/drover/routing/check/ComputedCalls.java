package dev.drover.routing.check;

import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.YamlNode;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the custom routes that a computed endpoint may lead to, such as {@code toD: direct:approve-${body[kind]}} or the
 * expression of a {@code recipientList}. {@link VariableFlow} cannot follow such a call, so it must not conclude
 * anything from the other callers of these routes.
 */
final class ComputedCalls {
    private static final Set<String> COMPUTING_STEPS =
            Set.of("recipientList", "routingSlip", "dynamicRouter", "enrich");
    // The scheme (group 1), the fixed start of the name (group 2), and the start of a computed rest (group 3).
    private static final Pattern TARGET = Pattern.compile("(direct:|seda:)(?://)?([-\\w.]*)([${])?");

    private ComputedCalls() {}

    static List<RouteElement> possibleTargets(RouteSet routes) {
        List<MatchResult> mentions = routes.elements().stream()
                .filter(element -> !element.builtIn())
                .flatMap(element -> Stream.concat(
                        element.calls().stream().filter(EndpointUri::dynamic).map(EndpointUri::target),
                        element.item()
                                .all()
                                .filter(node -> COMPUTING_STEPS.contains(node.key()))
                                .flatMap(YamlNode::all)
                                .map(YamlNode::text)))
                .flatMap(text -> TARGET.matcher(text).results())
                .toList();
        return routes.routes().stream()
                .filter(route -> !route.builtIn())
                .filter(route -> route.from()
                        .filter(from -> mentions.stream().anyMatch(mention -> mayMean(mention, from.target())))
                        .isPresent())
                .toList();
    }

    private static boolean mayMean(MatchResult mention, String target) {
        String fixed = mention.group(1) + mention.group(2);
        return mention.group(3) == null ? target.equals(fixed) : target.startsWith(fixed);
    }
}

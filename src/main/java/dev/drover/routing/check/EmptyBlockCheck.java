package dev.drover.routing.check;

import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Refuses a block that has no steps, which usually means that its steps are indented too little. Camel does not object.
 * It moves all the steps that follow the block into the block, so a {@code hold} after an empty {@code filter} is skipped
 * whenever the condition is false.
 */
final class EmptyBlockCheck {
    /**
     * The blocks that are useless without steps. Blocks such as {@code step} and {@code transacted} are not listed,
     * because the steps that they take in still run once each, in order.
     */
    private static final Set<String> NEED_STEPS = Set.of(
            "filter",
            "split",
            "loop",
            "doTry",
            "aggregate",
            "resequence",
            "multicast",
            "loadBalance",
            "idempotentConsumer",
            "circuitBreaker");

    /** The blocks that may be empty, to ignore an exception for example, as long as no step follows them. */
    private static final Set<String> HANDLERS = Set.of(
            "doCatch",
            "doFinally",
            "onException",
            "onCompletion",
            "onFallback",
            "intercept",
            "interceptFrom",
            "interceptSendToEndpoint");

    private EmptyBlockCheck() {}

    static List<Diagnostic> check(RouteElement element) {
        List<Diagnostic> errors = new ArrayList<>();
        element.item().all().filter(node -> node.key().equals("steps")).forEach(list -> {
            List<YamlNode> steps = list.items().stream()
                    .flatMap(item -> item.fields().stream())
                    .toList();
            for (int index = 0; index < steps.size(); index++) {
                checkBlock(steps.get(index), /* followed= */ index + 1 < steps.size())
                        .ifPresent(errors::add);
                checkBranches(steps.get(index)).forEach(errors::add);
            }
        });
        return errors;
    }

    private static Optional<Diagnostic> checkBlock(YamlNode step, boolean followed) {
        if (!step.items("steps").isEmpty()
                || !(NEED_STEPS.contains(step.key()) || (followed && HANDLERS.contains(step.key())))) {
            return Optional.empty();
        }
        return Optional.of(step.location()
                .error(
                        "This %s has no steps%s. Put its own steps under \"steps:\", inside it.",
                        step.key(), followed ? ", so Camel would move all the steps after it into it" : ""));
    }

    /** A branch takes in no later step, so an empty list is allowed. It says that the branch is meant to do nothing. */
    private static Stream<Diagnostic> checkBranches(YamlNode step) {
        if (!step.key().equals("choice")) {
            return Stream.empty();
        }
        return Stream.concat(step.items("when").stream(), step.get("otherwise").stream())
                .filter(branch -> branch.get("steps").filter(YamlNode::isList).isEmpty())
                .map(branch -> branch.location()
                        .error(
                                "This %s has no steps, and the steps after the choice run for every branch. Put its own steps under \"steps:\", or write \"steps: []\".",
                                branch.key().isEmpty() ? "when" : branch.key()));
    }
}

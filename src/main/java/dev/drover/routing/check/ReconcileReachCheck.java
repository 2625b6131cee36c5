package dev.drover.routing.check;

import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.YamlNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Refuses Drover's steps where their reconcile is out of reach. After a step that does not wait, such as {@code
 * wireTap}, the reconcile may already have ended, and the guard then drops each call of Drover's endpoints in silence.
 * In a route that no reconcile reaches, the steps that work on a reconcile always fail.
 */
final class ReconcileReachCheck {
    private static final Pattern NEEDS_RECONCILE =
            Pattern.compile("reconcile:(?!(find|wake)$).*|hook:.*|outbox:.*|notify:.*|kube:(apply|observe)-children");

    private final CheckScope checked;
    private final NameUses uses;
    private final Map<SourceLocation, Diagnostic> detachedSteps = new HashMap<>();

    ReconcileReachCheck(CheckScope checked, NameUses uses) {
        this.checked = checked;
        this.uses = uses;
    }

    /** Returns whether the steps inside a block run on an exchange that the sender does not wait for. */
    static boolean detaches(YamlNode block) {
        return switch (block.key()) {
            case "aggregate", "resequence" -> true;
            case "onCompletion" ->
                block.text("parallelProcessing").equalsIgnoreCase("true")
                        || block.get("executorService").isPresent();
            default -> false;
        };
    }

    /** Returns whether a call returns before the route that it leads to has ended. */
    static boolean detaches(YamlNode step, EndpointUri call) {
        String wait = call.parameter("waitForTaskToComplete")
                .map(EndpointUri.Parameter::value)
                .orElse("");
        boolean waits = wait.equalsIgnoreCase("Always")
                || (step.text("pattern").equals("InOut") && !wait.equalsIgnoreCase("Never"));
        return call.step().equals("wireTap") || (call.scheme().equals("seda") && !waits);
    }

    void check(EndpointUri call, ExchangeOrigin origin) {
        // A built-in step is reported at the custom step that leads to it.
        Optional<EndpointUri> blamed = checked.covers(call.location()) ? Optional.of(call) : origin.lastCheckedCall();
        if (blamed.isEmpty() || ComponentScheme.named(call.scheme()).isEmpty()) {
            return;
        }
        SourceLocation location = blamed.get().location();
        String subject = blamed.get().equals(call)
                ? call.target()
                : "%s leads to %s, which".formatted(blamed.get().target(), call.target());
        boolean needsReconcile = NEEDS_RECONCILE.matcher(call.target()).matches();
        boolean outside = origin.entry().isPresent() && origin.reconciledType().isEmpty();
        if (needsReconcile) {
            uses.record(
                    new NameUses.Use(location, ReconcileReachCheck.class),
                    !outside,
                    () -> location.error(
                            "%s works only in a reconcile, and no reconcile reaches this step: it runs for %s:. To have a resource reconciled, use reconcile:wake.",
                            subject, origin.entry().orElseThrow().scheme()));
        }
        if (origin.reconciledType().isPresent() || (needsReconcile && !outside)) {
            origin.detachedBy()
                    .ifPresent(detachment -> detachedSteps.putIfAbsent(
                            location,
                            location.error(
                                    "%s would be dropped, because the reconcile does not wait for what follows %s (%s). Move it out of there. To gather the results of a split, use reconcile:keep and reconcile:collect; to send in the background, use outbox:.",
                                    subject, detachment.step(), detachment.location())));
        }
    }

    List<Diagnostic> diagnostics() {
        return List.copyOf(detachedSteps.values());
    }
}

package dev.drover.routing.check;

import dev.drover.routing.catalog.ComponentScheme;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.RouteSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;

/** Applies the checks that concern a call of an endpoint, once for each path that {@link VariableFlow} finds to it. */
final class CallChecks {
    /** The variables that the built-in routes of a release read, and that a custom kind need not set. */
    private static final List<String> OPTIONAL_RELEASE_VARIABLES = List.of("values", "attempts");

    private final CheckScope checked;
    private final NameCheck names;
    private final ReconcileReachCheck reach;
    private final StatusCheck status;
    private final SpliceCheck splices;
    private final TemplateCheck templates;

    CallChecks(RouteSet routes, CheckScope checked, NameCheck names, NameUses uses) {
        this.checked = checked;
        this.names = names;
        this.reach = new ReconcileReachCheck(checked, uses);
        this.status = new StatusCheck(routes, checked, uses);
        this.splices = new SpliceCheck(checked);
        this.templates = new TemplateCheck(routes);
    }

    void check(EndpointUri call, VariableScope scope) {
        // Nothing that is checked has a part in a path that has only been through built-in routes.
        if (!checked.covers(call.location()) && scope.origin().lastCheckedCall().isEmpty()) {
            return;
        }
        reach.check(call, scope.origin());
        status.check(call, scope.origin());
        if (!checked.covers(call.location())) {
            return;
        }
        if (call.target().equals(SpliceCheck.RELEASE_ROUTE)) {
            OPTIONAL_RELEASE_VARIABLES.stream()
                    .filter(name -> scope.variable(name).isEmpty())
                    .forEach(name -> scope.set(name, InferredType.NONE));
        }
        splices.checkCall(call, scope.body(), scope);
        if (ComponentScheme.named(call.scheme()).isPresent()) {
            call.parameters()
                    .forEach(option -> splices.checkOption(
                            call, option.name(), names.checkSimple(option.value(), option.location(), scope)));
        }
        templates
                .expressionsOf(call)
                .forEach(expression -> names.checkSimple(expression.text(), expression.location(), scope));
    }

    SpliceCheck splices() {
        return splices;
    }

    List<Diagnostic> diagnostics(CamelContext camel) {
        return Stream.of(reach.diagnostics(), status.diagnostics(), splices.diagnostics(), templates.diagnostics(camel))
                .flatMap(List::stream)
                .toList();
    }
}

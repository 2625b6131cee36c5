package dev.drover.routing.check;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.routing.dryrun.DryRunContext;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.Diagnostic;
import dev.drover.routing.source.EndpointUri;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.Placeholder;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteExport;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.YamlNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs every check on a set of routes. Both {@code drover check} and the operator use this class. Only its {@link CrdSource} may open a network connection.
 */
public final class RouteCheck {

    private final RouteEnvironment environment;
    private final boolean environmentHasAllSettings;
    private final CrdSource clusterCrds;

    /**
     * Creates a check that knows only the built-in CRDs and those in the routes' folder.
     *
     * @param environmentHasAllSettings whether the environment has all of the operator's settings, so that a missing
     *     setting is an error and not a warning
     */
    public RouteCheck(RouteEnvironment environment, boolean environmentHasAllSettings) {
        this(environment, environmentHasAllSettings, CrdSource.NONE);
    }

    /**
     * Creates a check that also knows the CRDs of a cluster.
     *
     * @param environmentHasAllSettings true in the operator, where a conflict with a CRD from the cluster is only a
     *     warning. Such a CRD changes apart from the routes, and its change must not keep Drover from starting.
     */
    public RouteCheck(RouteEnvironment environment, boolean environmentHasAllSettings, CrdSource clusterCrds) {
        this.clusterCrds = clusterCrds;
        this.environment = environment;
        this.environmentHasAllSettings = environmentHasAllSettings;
    }

    /**
     * Returns the errors and warnings, ordered by file and line. An element is a route, a route configuration or a REST
     * definition. The checks of single elements run on each custom element or, if there are no custom files, on each
     * built-in element.
     */
    public List<Diagnostic> check(RouteSet routes) {
        List<Diagnostic> diagnostics = new ArrayList<>(routes.diagnostics());
        // If a file or a route could not be read, the checks across routes are skipped. Those checks would report an
        // error for every use of a name that the unreadable part defines.
        boolean allFilesRead = passed(diagnostics);
        List<RouteElement> toInspect = routes.elements().stream()
                .filter(element -> !element.builtIn() || routes.customFiles().isEmpty())
                .toList();
        ResourceSchemas schemas = new ResourceSchemas(routes, environment::crds, clusterCrds);
        try (DryRunContext dryRun = DryRunContext.empty(environment)) {
            diagnostics.addAll(dryRun.templates().check(routes));
            diagnostics.addAll(RouteExport.outdated(routes));
            Map<RouteElement, List<Diagnostic>> diagnosticsByElement = new LinkedHashMap<>();
            toInspect.forEach(element -> diagnosticsByElement.put(element, check(element, dryRun)));
            diagnosticsByElement.values().forEach(diagnostics::addAll);
            if (allFilesRead) {
                diagnostics.addAll(new LinkCheck(routes, environment::disabledRoutes).check());
                diagnostics.addAll(ChildrenCheck.check(routes, text -> resolvePlaceholders(text, dryRun)));
                Map<String, Object> beans =
                        new LinkedHashMap<>(dryRun.declaredBeans().classes());
                beans.putAll(dryRun.droverBeans());
                VariableFlow.check(
                                routes,
                                beans,
                                CheckScope.of(routes, schemas, /* clusterCrdsRefuse= */ !environmentHasAllSettings),
                                dryRun.camel())
                        .forEach(diagnostic -> diagnostics.add(withCause(diagnostic, routes)));
            }
            // Camel's own errors are vaguer and have no line, so Camel builds the routes only after all else has
            // passed.
            if (passed(diagnostics)) {
                diagnosticsByElement.keySet().stream()
                        .filter(this::hasAllSettings)
                        .forEach(element ->
                                diagnostics.addAll(InvalidFilesException.errorsOf(() -> dryRun.add(element))));
            }
        }
        // These warnings say how little a pass means, so they are left out while there are errors to fix.
        if (passed(diagnostics)) {
            diagnostics.addAll(schemas.warningsOfUnknownKinds());
        }
        return diagnostics.stream()
                .distinct()
                .sorted(Comparator.comparing(Diagnostic::location))
                .toList();
    }

    /**
     * Checks a set of routes, and returns the warnings.
     *
     * @throws InvalidFilesException with the errors, if there are any
     */
    public List<Diagnostic> requireValidAndGetWarnings(RouteSet routes) {
        List<Diagnostic> diagnostics = check(routes);
        if (!passed(diagnostics)) {
            throw new InvalidFilesException(diagnostics.stream()
                    .filter(diagnostic -> !diagnostic.warning())
                    .toList());
        }
        return diagnostics;
    }

    public static boolean passed(List<Diagnostic> diagnostics) {
        return diagnostics.stream().allMatch(Diagnostic::warning);
    }

    /**
     * Adds the likely cause to an error in a built-in route. The built-in routes pass the check by themselves, so such
     * an error comes from a custom route that replaces another built-in route.
     */
    private static Diagnostic withCause(Diagnostic diagnostic, RouteSet routes) {
        List<String> replaced = routes.routes().stream()
                .filter(routes::overrides)
                .map(RouteElement::id)
                .toList();
        if (replaced.isEmpty()
                || routes.customFiles().stream()
                        .anyMatch(
                                file -> file.path().equals(diagnostic.location().file()))) {
            return diagnostic;
        }
        return diagnostic
                .location()
                .error(
                        "%s This built-in route relies on one that you replace (%s). Compare yours with drover routes export, and see CHANGELOG.md.",
                        diagnostic.message(), String.join(", ", replaced));
    }

    private List<Diagnostic> check(RouteElement element, DryRunContext dryRun) {
        return Stream.of(
                        SchemaCheck.check(element, dryRun.loader())
                                .map(List::of)
                                .orElseGet(() -> EmptyBlockCheck.check(element))
                                .stream(),
                        EndpointUri.in(element.item()).stream()
                                .flatMap(uri -> new EndpointCheck(dryRun.camel()).check(uri).stream()),
                        SimpleExpressionSource.in(element).stream()
                                .flatMap(text -> text.check(dryRun.camel()).stream()),
                        ExceptionCheck.check(
                                element, dryRun.camel().getClassResolver(), text -> resolvePlaceholders(text, dryRun))
                                .stream(),
                        Placeholder.in(element).stream().flatMap(placeholder -> check(placeholder).stream()),
                        element.item().all().flatMap(node -> checkBraces(node, dryRun).stream()))
                .flatMap(diagnostics -> diagnostics)
                .toList();
    }

    /** In a text that has a placeholder, Camel takes the end of two nested objects for the end of another placeholder. */
    private static Optional<Diagnostic> checkBraces(YamlNode node, DryRunContext dryRun) {
        try {
            if (node.text().contains("{{") && !node.key().matches("description|note")) {
                var unused = dryRun.camel().resolvePropertyPlaceholders(node.text());
            }
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return DroverException.describe(e).startsWith("Missing {{")
                    ? Optional.of(
                            node.location()
                                    .error(
                                            "Beside a {{placeholder}}, Camel takes }} for the end of another one. Write } } with a space."))
                    : Optional.empty();
        }
    }

    /** Fills in the placeholders that have a value here, and leaves the others as they are written. */
    private static String resolvePlaceholders(String text, DryRunContext dryRun) {
        try {
            return requireNonNullElse(dryRun.camel().resolvePropertyPlaceholders(text), text);
        } catch (IllegalArgumentException unresolvable) {
            return text;
        }
    }

    private boolean hasAllSettings(RouteElement element) {
        return Placeholder.in(element).stream().noneMatch(this::isUnset);
    }

    private boolean isUnset(Placeholder placeholder) {
        return placeholder.isRequiredSetting()
                && environment.setting(placeholder.name()).isEmpty();
    }

    private Optional<Diagnostic> check(Placeholder placeholder) {
        if (placeholder
                .secret()
                .filter(reference -> !reference.matches("[a-z0-9][-.a-z0-9]*/[-.\\w]+"))
                .isPresent()) {
            return Optional.of(placeholder.location().error("Write %s as {{secret:NAME/KEY}}.", placeholder));
        }
        if (!isUnset(placeholder)) {
            return Optional.empty();
        }
        return Optional.of(
                environmentHasAllSettings || placeholder.name().startsWith("drover.")
                        ? placeholder
                                .location()
                                .error(
                                        "There is no setting %s. Set it, or give a default: {{%1$s:DEFAULT}}.",
                                        placeholder.name())
                        : placeholder
                                .location()
                                .warning(
                                        "The operator needs the setting %s, which is not set here.",
                                        placeholder.name()));
    }
}

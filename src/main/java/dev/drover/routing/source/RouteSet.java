package dev.drover.routing.source;

import dev.drover.component.kube.client.ResourceType;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.reconcile.ReconcileComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Combines the built-in files with the custom files. A custom route replaces the built-in route with the same id, and a
 * custom template replaces the built-in template with the same file name.
 */
public final class RouteSet {

    // Empty if this set is itself the set of built-in files.
    private final Optional<RouteSet> base;
    private final List<SourceFile> customFiles;
    private final Map<String, RouteElement> routes = new LinkedHashMap<>();
    private final Map<String, List<RouteElement>> consumers = new HashMap<>();
    private final Map<String, List<EndpointUri>> internalCalls = new ConcurrentHashMap<>();
    private final List<RouteElement> nonRouteElements = new ArrayList<>();
    private final Map<String, SourceFile> nonRouteFiles = new TreeMap<>();
    private final List<YamlNode> crds = new ArrayList<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    private RouteSet(Optional<RouteSet> base, List<SourceFile> files) {
        this.base = base;
        this.customFiles = base.isEmpty()
                ? List.of()
                : files.stream()
                        .filter(file -> isUsedByOperator(file) || holdsCrds(file))
                        .toList();
        files.forEach(this::add);
        base.ifPresent(builtIn -> {
            CustomElements.of(files, builtIn, diagnostics).forEach(this::add);
            builtIn.routes.forEach(routes::putIfAbsent);
            builtIn.nonRouteFiles.forEach(nonRouteFiles::putIfAbsent);
            nonRouteElements.addAll(0, builtIn.nonRouteElements);
            diagnostics.addAll(builtIn.diagnostics);
        });
        routes.values().stream()
                .sorted(Comparator.comparing(RouteElement::id))
                .forEach(route -> route.from()
                        .ifPresent(from -> consumers
                                .computeIfAbsent(from.target(), unused -> new ArrayList<>())
                                .add(route)));
    }

    /** Returns the set of the built-in files in these folders under {@code routes/} in the jar. */
    public static RouteSet builtIn(List<String> folders) {
        return new RouteSet(Optional.empty(), RouteFolder.builtIn(folders));
    }

    /** Returns a set with the same built-in files, and with the given files as its only custom files. */
    public RouteSet with(List<SourceFile> files) {
        return new RouteSet(Optional.of(base()), files);
    }

    /** Returns the set of the built-in files alone. */
    public RouteSet base() {
        return base.orElse(this);
    }

    /** Returns the custom files that the operator uses, which excludes test cases and manifests without a CRD. */
    public List<SourceFile> customFiles() {
        return customFiles;
    }

    /** Returns the CRDs among the custom files, each as its YAML document. */
    public List<YamlNode> crds() {
        return List.copyOf(crds);
    }

    /** Returns the diagnostics that say why a file or an element was left out of the set. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    public List<RouteElement> routes() {
        return List.copyOf(routes.values());
    }

    public Optional<RouteElement> route(String id) {
        return Optional.ofNullable(routes.get(id));
    }

    /** Returns the route that a line of a file belongs to. */
    public Optional<RouteElement> routeAt(SourceLocation place) {
        return routes.values().stream()
                .filter(route -> route.file().path().equals(place.file()))
                .filter(route -> route.body()
                        .get("from")
                        .filter(from -> from.location().line() <= place.line() && place.line() <= from.lastLine())
                        .isPresent())
                .findFirst();
    }

    public List<RouteElement> elements() {
        return Stream.concat(nonRouteElements.stream(), routes.values().stream())
                .toList();
    }

    public List<RouteElement> elements(RouteElement.Kind kind) {
        return elements().stream().filter(element -> element.kind() == kind).toList();
    }

    /**
     * Returns the templates, the stack kinds ({@code *.kind.yaml}) and the other built-in files that hold no routes, by
     * file name.
     */
    public Map<String, SourceFile> nonRouteFiles() {
        return Collections.unmodifiableMap(nonRouteFiles);
    }

    public boolean overrides(RouteElement route) {
        return !route.builtIn() && base().route(route.id()).isPresent();
    }

    /** Returns the routes that start from an endpoint, in order of id. */
    public List<RouteElement> consumersOf(String target) {
        return List.copyOf(consumers.getOrDefault(target, List.of()));
    }

    /**
     * Returns the hooks that the routes call, each as {@code hook:NAME}. A hook is an endpoint that custom routes can
     * start from, to extend the calling route.
     */
    public Set<String> hooks() {
        Set<String> hooks = new TreeSet<>(Set.of(HookComponent.AFTER_STALL));
        elements().stream()
                .flatMap(element -> element.calls().stream())
                .filter(uri -> uri.scheme().equals("hook"))
                .forEach(uri -> hooks.add(uri.target()));
        return hooks;
    }

    /**
     * Returns the ids of all routes that the given route may call, directly or indirectly, and the given route's own
     * id. A dynamic {@code direct:} or {@code hook:} endpoint counts as leading to every route.
     */
    public Set<String> reachableFrom(RouteElement route) {
        Set<String> reached = new HashSet<>();
        Deque<RouteElement> remaining = new ArrayDeque<>(List.of(route));
        if (route.from().filter(from -> from.scheme().equals("reconcile")).isPresent()) {
            remaining.addAll(consumersOf(ReconcileComponent.BEFORE));
            remaining.addAll(consumersOf(ReconcileComponent.AFTER));
            remaining.addAll(consumersOf(HookComponent.AFTER_STALL));
        }
        while (!remaining.isEmpty()) {
            RouteElement next = remaining.remove();
            if (reached.add(next.id())) {
                internalCalls
                        .computeIfAbsent(
                                next.id(),
                                unused -> next.calls().stream()
                                        .filter(EndpointUri::internal)
                                        .toList())
                        .forEach(uri -> remaining.addAll(uri.dynamic() ? routes() : consumersOf(uri.target())));
            }
        }
        return reached;
    }

    private void add(SourceFile file) {
        if (file.role() == SourceFile.Role.ROUTES || file.role() == SourceFile.Role.KAMELET) {
            // Custom files of these roles are read together, by CustomElements.
            if (base.isEmpty()) {
                new RouteFile(file, /* builtIn= */ true, diagnostics).elements().forEach(this::add);
            }
        } else if (isUsedByOperator(file) || base.isEmpty()) {
            Optional.ofNullable(nonRouteFiles.putIfAbsent(file.name(), file))
                    .ifPresent(duplicate ->
                            diagnostics.add(file.firstLine().error("%s has the same name. Keep one.", duplicate)));
        } else if (file.role() == SourceFile.Role.OTHER) {
            RouteFile.misnamed(file).or(() -> unloadedFileWarning(file)).ifPresent(diagnostics::add);
            if (holdsCrds(file)) {
                diagnostics.addAll(InvalidFilesException.errorsOf(() -> YamlNode.parse(file).stream()
                        .filter(document -> document.text("kind").equals(ResourceType.CRDS.kind()))
                        .forEach(crds::add)));
            }
        }
    }

    private void add(RouteElement element) {
        if (element.kind() != RouteElement.Kind.ROUTE) {
            nonRouteElements.add(element);
            return;
        }
        Optional.ofNullable(routes.putIfAbsent(element.id(), element))
                .ifPresent(duplicate -> diagnostics.add(element.location()
                        .error("Route %s is also at %s. Keep one.", element.id(), duplicate.location())));
    }

    /**
     * Warns about a file that is not loaded, unless it holds Kubernetes manifests. Manifests such as the CRD of a new
     * kind may be kept beside the routes.
     */
    private static Optional<Diagnostic> unloadedFileWarning(SourceFile file) {
        return file.text().contains("apiVersion:")
                ? Optional.empty()
                : Optional.of(
                        file.firstLine()
                                .warning(
                                        "This file is not loaded. Names end in .camel.yaml, .kamelet.yaml, .template.yaml, .kind.yaml or .case.yaml."));
    }

    private static boolean isUsedByOperator(SourceFile file) {
        return file.role() != SourceFile.Role.CASES && file.role() != SourceFile.Role.OTHER;
    }

    private static boolean holdsCrds(SourceFile file) {
        return file.role() == SourceFile.Role.OTHER && file.text().contains(ResourceType.CRDS.kind());
    }
}

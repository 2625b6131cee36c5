package dev.drover.library;

import dev.drover.capability.releases.ReleaseFunctions;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.rollout.RolloutFunctions;
import dev.drover.component.notify.model.WebhookFunctions;
import dev.drover.engine.hook.HookRoutes;
import dev.drover.engine.run.Lazy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.builder.RouteConfigurationBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.PluginHelper;

/** Adds the routes of the folders {@code common} and {@code helm} to the application, each when a route calls it. */
final class BuiltInRoutes {
    private record BuiltInRoute(RouteDefinition definition, String folder) {}

    private final CamelContext camel;
    private final RouteLinks links;
    private final String root;
    private final LibrarySettings settings;
    private final Lazy<Map<String, BuiltInRoute>> byEndpoint = new Lazy<>(this::parseAll);
    private final Set<RouteDefinition> added = new HashSet<>();
    private final Set<String> foldersInUse = new HashSet<>();

    BuiltInRoutes(CamelContext camel, String root, LibrarySettings settings) {
        this.camel = camel;
        this.links = new RouteLinks(camel);
        this.root = root;
        this.settings = settings;
    }

    boolean contains(RouteDefinition route) {
        return added.contains(route);
    }

    /** Returns the handlers that report an exception as the reconcile's result. Each route needs its own instances. */
    List<OnExceptionDefinition> newErrorHandlers() {
        Resource file = PluginHelper.getResourceLoader(camel)
                .resolveResource("classpath:" + root + "/common/errors.camel.yaml");
        return parse(file).getRouteConfigurationCollection().getRouteConfigurations().stream()
                .flatMap(configuration -> configuration.getOnExceptions().stream())
                .filter(handler -> !links.calls(handler.getOutputs()).contains("api:fail"))
                .toList();
    }

    /**
     * Adds the built-in route that starts from an endpoint, unless the application has a route that does.
     *
     * @param calledByDrover whether the application's route must have the built-in route's id, which shows that it is
     *     meant as a replacement
     */
    void addConsumerOf(String endpoint, boolean calledByDrover) {
        BuiltInRoute builtIn = endpoint.startsWith("direct:") ? byEndpoint.get().get(endpoint) : null;
        if (builtIn == null) {
            return;
        }
        String id = builtIn.definition().getRouteId();
        Optional<RouteDefinition> existing = links.routes().stream()
                .filter(route -> links.from(route).equals(endpoint) || id.equals(route.getRouteId()))
                .findFirst();
        if (existing.isEmpty()) {
            add(builtIn);
            return;
        }
        RouteDefinition route = existing.get();
        if (!links.from(route).equals(endpoint) || (calledByDrover && !id.equals(route.getRouteId()))) {
            throw new DroverException(
                    ("The route %s clashes with Drover's route %s, which starts from %s. Give it both that id and that"
                                    + " endpoint to replace Drover's route, or else neither.")
                            .formatted(route.getRouteId(), id, endpoint));
        }
    }

    private void add(BuiltInRoute builtIn) {
        if (foldersInUse.add(builtIn.folder())) {
            settings.publishDefaults();
            beansOf(builtIn.folder()).forEach(this::bind);
        }
        RouteDefinition route = builtIn.definition();
        added.add(route);
        ModelCamelContext model = (ModelCamelContext) camel;
        try {
            model.addRouteDefinition(route);
            // A context that is still starting builds only the routes that it had when it began.
            if (!camel.isStarted()) {
                model.startRouteDefinitions(List.of(route));
            }
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    private Map<String, Object> beansOf(String folder) {
        return folder.equals("common")
                ? Map.of(
                        "webhooks",
                        new WebhookFunctions(settings.duration("webhooks.deletion-patience")),
                        "rollouts",
                        new RolloutFunctions())
                : Map.of("releases", new ReleaseFunctions(), "hooks", new HookRoutes());
    }

    private void bind(String name, Object bean) {
        if (camel.getRegistry().lookupByName(name) != null) {
            throw new DroverException(
                    "Drover's routes need the bean name \"%s\". Rename the application's bean.".formatted(name));
        }
        camel.getRegistry().bind(name, bean);
    }

    private Map<String, BuiltInRoute> parseAll() {
        Map<String, BuiltInRoute> routes = new HashMap<>();
        for (String folder : List.of("common", "helm")) {
            for (Resource file : ResourceFiles.find(camel, "classpath:%s/%s/*.camel.yaml".formatted(root, folder))) {
                for (RouteDefinition route : parse(file).getRouteCollection().getRoutes()) {
                    route.setResource(file);
                    routes.put(links.from(route), new BuiltInRoute(route, folder));
                }
            }
        }
        return routes;
    }

    /** Parses a file without adding anything to the context, and without the application's route configurations. */
    private RouteConfigurationBuilder parse(Resource file) {
        try {
            RouteConfigurationBuilder builder = (RouteConfigurationBuilder)
                    PluginHelper.getRoutesLoader(camel).getRoutesLoader("yaml").loadRoutesBuilder(file);
            builder.setCamelContext(camel);
            builder.configuration();
            builder.configure();
            return builder;
        } catch (Exception e) {
            throw new DroverException("%s cannot be loaded: %s".formatted(file, DroverException.describe(e)), e);
        }
    }
}

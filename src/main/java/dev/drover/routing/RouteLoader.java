package dev.drover.routing;

import dev.drover.component.model.DroverException;
import dev.drover.engine.reconcile.ResourceEndpoint;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceLocation;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.dsl.yaml.common.YamlDeserializationContext;
import org.apache.camel.dsl.yaml.common.YamlDeserializerSupport;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteConfigurationDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.rest.RestDefinition;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.ResourceHelper;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * Adds routes, route configurations and REST definitions to a Camel context one at a time. Camel's own loader takes
 * only whole files, which would include the built-in routes that custom routes replace.
 */
public final class RouteLoader {

    private final CamelContext context;
    private final Parser parser = new Parser();

    public RouteLoader(CamelContext context) {
        this.context = context;
        parser.setCamelContext(context);
        context.getCamelContextExtension().addInterceptStrategy(new LoopLimits());
        context.getCamelContextExtension().addInterceptStrategy(new FailureLocator());
        context.getRegistry().bind("jq-language", new DataJqLanguage());
        // Inlining would move a route's steps into the REST route, and a REST route cannot be replaced while it serves
        // requests.
        context.getRestConfiguration().setInlineRoutes(false);
        context.getRestConfiguration().setComponent("platform-http");
    }

    /** Adds a whole set to a context that has not started. */
    public void load(RouteSet routes) {
        routes.elements().forEach(element -> add(element, route -> {}));
    }

    /**
     * Adds one route, route configuration or REST definition. In a started context a route starts at once, unless
     * {@code adjust} turns its automatic start off.
     *
     * @throws InvalidFilesException with the element's location, if Camel cannot build the element
     */
    public void add(RouteElement element, Consumer<RouteDefinition> adjust) {
        try {
            Object definition = parse(element);
            if (definition instanceof RouteConfigurationDefinition configuration) {
                model().addRouteConfiguration(configuration);
                return;
            }
            context.addRoutes(new RouteBuilder() {
                @Override
                public void configure() {
                    setResource(resourceOf(element));
                    if (definition instanceof RestDefinition rest) {
                        rest.getVerbs().forEach(verb -> verb.setRest(rest));
                        getRestCollection().rest(rest);
                    } else if (definition instanceof RouteDefinition route) {
                        adjust.accept(route);
                        if (!element.builtIn()) {
                            route.routeProperty(FailureLocator.CUSTOM_ROUTE, "true");
                        }
                        getRouteCollection().setCamelContext(context);
                        getRouteCollection().route(route);
                    }
                }
            });
        } catch (Exception e) {
            throw new InvalidFilesException(
                    element.location().error("Camel cannot build %s: %s", element, DroverException.describe(e)));
        }
    }

    /**
     * Creates a route's endpoints before the route is added. For a {@code reconcile:} route, this also starts watching
     * the resource kind that the route reconciles, and lists that kind's objects for the first time.
     *
     * @throws InvalidFilesException with the line of the endpoint, which Camel does not report when it fails to build a
     *     route
     */
    public void prepare(RouteElement route) {
        RouteDefinition definition = (RouteDefinition) parse(route);
        SourceLocation location = route.from().orElseThrow().location();
        try {
            if (context.getEndpoint(definition.getInput().getEndpointUri())
                    instanceof ResourceEndpoint resourceEndpoint) {
                resourceEndpoint.watch();
            }
            for (ToDefinition to :
                    ProcessorDefinitionHelper.filterTypeInOutputs(definition.getOutputs(), ToDefinition.class)) {
                location = new SourceLocation(location.file(), to.getLineNumber());
                context.getEndpoint(to.getEndpointUri());
            }
        } catch (RuntimeException e) {
            throw new InvalidFilesException(location.error("%s", DroverException.describe(e)));
        }
    }

    /** Parses an element into Camel's definition. Exceptions from Camel's parser are passed on unchanged. */
    public Object parse(RouteElement element) {
        return parser.construct(element);
    }

    /** Stops and removes a route, even one that was only half built. */
    public void remove(String id) throws Exception {
        RouteDefinition definition = model().getRouteDefinition(id);
        if (definition != null) {
            model().removeRouteDefinition(definition);
        }
    }

    /**
     * Removes all route configurations. Routes that are already built keep what they took from those configurations.
     */
    public void removeConfigurations() {
        model().getRouteConfigurationDefinitions().clear();
    }

    private static Resource resourceOf(RouteElement element) {
        return ResourceHelper.fromString(element.file().path(), element.file().text());
    }

    private Model model() {
        return context.getCamelContextExtension().getContextPlugin(Model.class);
    }

    /** Gives access to Camel's YAML deserializers for a single node. */
    private static final class Parser extends YamlRoutesBuilderLoader {

        Object construct(RouteElement element) {
            YamlDeserializationContext yaml =
                    newYamlDeserializationContext(LoadSettings.builder().build(), resourceOf(element));
            Node node = element.item().node();
            YamlDeserializerSupport.setDeserializationContext(node, yaml);
            return yaml.mandatoryResolve(node).construct(node);
        }
    }
}

package dev.drover.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.model.DroverException;
import dev.drover.engine.reconcile.ResourceEndpoint;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.OptionText;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.SourceLocation;
import dev.drover.routing.source.YamlNode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.dsl.yaml.common.YamlDeserializationContext;
import org.apache.camel.dsl.yaml.common.YamlDeserializerSupport;
import org.apache.camel.model.BeanFactoryDefinition;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteConfigurationDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.rest.RestDefinition;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.ResourceSupport;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * Adds routes, route configurations, REST definitions and beans to a Camel context one at a time. Camel's own loader takes
 * only whole files, which would include the built-in routes that custom routes replace.
 */
public final class RouteLoader {

    /** The prefix of the ids by which a route that names its own configurations also gets the built-in ones. */
    private static final String BUILT_IN_CONFIGURATIONS = "drover-built-in-";

    private final CamelContext context;
    private final DeclaredBeans beans;
    private final Parser parser = new Parser();

    /** Creates a loader for routes that declare no beans. */
    public RouteLoader(CamelContext context) {
        this(context, new DeclaredBeans(context));
    }

    /** Creates a loader. The context's registry must have one of the repositories of {@code beans}. */
    public RouteLoader(CamelContext context, DeclaredBeans beans) {
        this.context = context;
        this.beans = beans;
        context.getCamelContextExtension().addContextPlugin(DeclaredBeans.class, beans);
        parser.setCamelContext(context);
        context.getCamelContextExtension().addInterceptStrategy(new LoopLimits());
        context.getCamelContextExtension().addInterceptStrategy(new FailureLocator());
        context.getCamelContextExtension().addInterceptStrategy(new CircuitBreakers());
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
     * Adds one element, and declares the beans that it uses. In a started context a route starts at once, unless
     * {@code adjust} turns its automatic start off.
     *
     * @throws InvalidFilesException with the element's location, if Camel cannot build the element
     */
    public void add(RouteElement element, Consumer<RouteDefinition> adjust) {
        declareBeans(element);
        if (element.kind() == RouteElement.Kind.BEAN) {
            return;
        }
        try {
            Object definition = parse(element);
            if (definition instanceof RouteConfigurationDefinition configuration) {
                addConfiguration(configuration, element);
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
                            CircuitBreakers.inheritErrorHandler(route);
                            JqItems.useInSplits(route);
                        }
                        if (route.getRouteConfigurationId() != null) {
                            // The route's own come first, so that they win where both handle the same exception.
                            route.setRouteConfigurationId(
                                    route.getRouteConfigurationId() + "," + BUILT_IN_CONFIGURATIONS + "*");
                        }
                        getRouteCollection().setCamelContext(context);
                        getRouteCollection().route(route);
                    }
                }
            });
        } catch (Exception e) {
            throw InvalidFilesException.causing(e)
                    .orElseGet(() -> new InvalidFilesException(element.location()
                            .error("Camel cannot build %s: %s", element, DroverException.describe(e))));
        }
    }

    /**
     * Declares the element if it is a bean, and the beans that it uses. None of them is created yet.
     *
     * @throws InvalidFilesException if a bean has the name of one of Drover's
     */
    public void declareBeans(RouteElement element) {
        element.withItsBeans()
                .filter(part -> part.kind() == RouteElement.Kind.BEAN)
                .forEach(bean -> beans.declare(bean, () -> (BeanFactoryDefinition<?>) parse(bean)));
    }

    /**
     * Camel applies a configuration without an id only to routes that name none. So such a configuration is added a
     * second time, with an id that those routes can name.
     */
    private void addConfiguration(RouteConfigurationDefinition configuration, RouteElement element) {
        model().addRouteConfiguration(configuration);
        if (configuration.getId() == null || configuration.getId().equals("*")) {
            RouteConfigurationDefinition named = (RouteConfigurationDefinition) parse(element);
            named.setId((element.builtIn() ? BUILT_IN_CONFIGURATIONS : RouteElement.DEFAULT_CONFIGURATIONS)
                    + model().getRouteConfigurationDefinitions().size());
            model().addRouteConfiguration(named);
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
        declareBeans(route);
        RouteDefinition definition = (RouteDefinition) parse(route);
        SourceLocation location = route.from().orElseThrow().location();
        try {
            if (context.getEndpoint(definition.getInput().getEndpointUri())
                    instanceof ResourceEndpoint resourceEndpoint) {
                resourceEndpoint.watch();
            }
            for (ToDefinition to :
                    ProcessorDefinitionHelper.filterTypeInOutputs(definition.getOutputs(), ToDefinition.class)) {
                location = new SourceLocation(
                        route.file().path(),
                        StepLocation.lineOf(to, route.file().text()));
                context.getEndpoint(to.getEndpointUri());
            }
        } catch (RuntimeException e) {
            throw InvalidFilesException.causing(e)
                    .orElse(new InvalidFilesException(location.error("%s", DroverException.describe(e))));
        }
    }

    /** Parses an element into Camel's definition. Exceptions from Camel's parser are passed on unchanged. */
    public Object parse(RouteElement element) {
        return element.kind() == RouteElement.Kind.BEAN
                ? parse(element, element.body(), BeanFactoryDefinition.class)
                : parser.construct(element);
    }

    /** Parses a part of an element into the given class of Camel's model. */
    public <T> T parse(RouteElement element, YamlNode part, Class<T> type) {
        return parser.construct(element, part.node(), type);
    }

    public CamelContext context() {
        return context;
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
        SourceFile file = element.file();
        // Camel's own resource for a text would hold a copy of the file for each route.
        return new ResourceSupport("mem", file.path()) {
            @Override
            public boolean exists() {
                return true;
            }

            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(file.text().getBytes(UTF_8));
            }
        };
    }

    private Model model() {
        return context.getCamelContextExtension().getContextPlugin(Model.class);
    }

    /** Gives access to Camel's YAML deserializers for a single node. */
    private static final class Parser extends YamlRoutesBuilderLoader {
        private static final LoadSettings SETTINGS = LoadSettings.builder().build();

        Object construct(RouteElement element) {
            Node node = OptionText.escapedIn(element.item()).node();
            return attachContext(element, node).mandatoryResolve(node).construct(node);
        }

        <T> T construct(RouteElement element, Node node, Class<T> type) {
            attachContext(element, node);
            return YamlDeserializerSupport.asType(node, type);
        }

        private YamlDeserializationContext attachContext(RouteElement element, Node node) {
            YamlDeserializationContext yaml = newYamlDeserializationContext(SETTINGS, resourceOf(element));
            YamlDeserializerSupport.setDeserializationContext(node, yaml);
            return yaml;
        }
    }
}

package dev.drover.routing.dryrun;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.result.ChangePreview;
import dev.drover.component.outbox.OutboxComponent;
import dev.drover.engine.leader.LeaderComponent;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.engine.reconcile.ReconcileReport;
import dev.drover.engine.run.Leadership;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.RouteGate;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.CamelComponentGuard;
import dev.drover.routing.DeclaredBeans;
import dev.drover.routing.RouteLoader;
import dev.drover.routing.SecretFunction;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.impl.engine.DefaultComponentResolver;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.spi.ProcessorFactory;
import org.apache.camel.spi.PropertiesComponent;
import org.apache.camel.spi.PropertiesSource;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.DefaultRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.util.AntPathMatcher;

/**
 * Runs routes in a separate Camel context in which they can change nothing. Kubernetes writes stay in memory, the other
 * side effects of Drover's components stop at the {@link OperationGuard}, and Camel's components that could have side
 * effects are replaced by fakes.
 *
 * <p>Intercepting endpoints in the operator's own context would not be safe, because Camel still starts an intercepted
 * endpoint.
 */
public final class DryRunContext implements AutoCloseable {

    /** The rest component stays real, because it only delegates to another component, which is a fake. */
    private static final String REST = "rest";

    private final DefaultCamelContext camel = new DefaultCamelContext(/* init= */ false);
    private final List<FakeComponent.RestPath> paths = new CopyOnWriteArrayList<>();
    private final DeclaredBeans declaredBeans = new DeclaredBeans(camel);
    // Only the reads of a plan may reach a component that a custom file declares as a bean.
    private final OutsideReads outsideReads =
            new OutsideReads(() -> new DefaultRegistry(declaredBeans.all(), camel.getRegistry()));
    private final InMemoryCluster inMemoryCluster;
    private final KubeCluster cluster;
    private final DryRunInterceptor interceptor;
    private final ReconcileComponent reconcile;
    private final ActiveTemplates templates;
    private final Map<String, Object> droverBeans;
    private final RouteLoader loader;
    private final OnDemandRoutes directRoutes = new OnDemandRoutes(this::add);

    private DryRunContext(RouteEnvironment environment, DryRunSetup setup) {
        inMemoryCluster = setup.inMemoryCluster();
        cluster = inMemoryCluster.cluster(environment.namespaces());
        interceptor = new DryRunInterceptor(inMemoryCluster, setup.script()::redactor);
        templates = new ActiveTemplates(environment.builtIn());
        OperationGuard guard = new OperationGuard(interceptor);
        reconcile = new ReconcileComponent(new ReconcileEngine(
                cluster,
                guard,
                new RouteGate(),
                type -> Leadership.sole(),
                setup.script()::redactor,
                environment.identities(cluster),
                setup.clock(),
                /* automatic= */ false,
                /* installation= */ Optional.empty()));

        camel.getCamelContextExtension().setRegistry(new DefaultRegistry(declaredBeans.withoutComponents()));
        camel.disableJMX();
        camel.setLoadHealthChecks(false);
        camel.getCamelContextExtension().setName("dry-run");
        camel.build();
        ComponentResolver real = new DefaultComponentResolver();
        camel.getCamelContextExtension()
                .addContextPlugin(
                        ComponentResolver.class,
                        (name, context) -> CamelComponentGuard.UNGUARDED_SCHEMES.contains(name) || name.equals(REST)
                                ? real.resolveComponent(name, context)
                                : new FakeComponent(guard, interceptor, setup.script(), outsideReads, paths));
        camel.getCamelContextExtension().addContextPlugin(ProcessorFactory.class, new DeterministicProcessorFactory());
        camel.getCamelContextExtension()
                .registerEndpointCallback(new ScriptedEndpoints(setup.script(), guard, interceptor));
        setup.interceptors().forEach(camel.getCamelContextExtension()::addInterceptStrategy);
        CamelComponentGuard.install(camel, guard);
        setPlaceholders(camel.getPropertiesComponent(), environment, setup.script());
        camel.addComponent("direct", directRoutes);
        camel.addComponent("reconcile", reconcile);
        camel.addComponent(
                "outbox",
                new OutboxComponent(
                        cluster, guard, setup.clock(), environment.deletionPatience(), /* inBackground= */ false));
        camel.addComponent("leader", new LeaderComponent(environment.capabilities(), capability -> Leadership.sole()));
        environment
                .components(cluster, setup.targetClusters(), templates, guard)
                .forEach(camel::addComponent);
        droverBeans = environment.beans(templates);
        droverBeans.forEach(camel.getRegistry()::bind);
        loader = new RouteLoader(camel, declaredBeans);
    }

    /** Starts a context that has no routes. */
    public static DryRunContext empty(RouteEnvironment environment) {
        DryRunContext dryRun = new DryRunContext(environment, DryRunSetup.empty());
        dryRun.camel.start();
        return dryRun;
    }

    /**
     * Starts a context with a set of routes. The set must have passed the route check. A built-in route that starts
     * from {@code direct:} is built when it is first called.
     */
    public static DryRunContext of(RouteSet routes, RouteEnvironment environment, DryRunSetup setup) {
        DryRunContext dryRun = new DryRunContext(environment, setup);
        try {
            dryRun.templates.use(routes);
            // Built-in elements are added before the start, which is faster: a started context walks all its routes
            // each time that a route is added. Custom routes are added after the start, because only a started context
            // builds a route as it is added, so that a failure can be traced to the route's line.
            Map<Boolean, List<RouteElement>> byIsCustomRoute = routes.elements().stream()
                    .collect(Collectors.partitioningBy(
                            element -> element.kind() == RouteElement.Kind.ROUTE && !element.builtIn()));
            for (RouteElement element : byIsCustomRoute.getOrDefault(false, List.of())) {
                if (!dryRun.directRoutes.defer(element)) {
                    dryRun.add(element);
                }
            }
            dryRun.camel.start();
            byIsCustomRoute.getOrDefault(true, List.of()).forEach(dryRun::add);
            return dryRun;
        } catch (RuntimeException e) {
            dryRun.close();
            throw e;
        }
    }

    /**
     * Adds a route, a route configuration, a REST definition or a bean.
     *
     * @throws InvalidFilesException if Camel cannot build the element
     */
    public void add(RouteElement element) {
        if (element.kind() == RouteElement.Kind.ROUTE && !element.builtIn()) {
            loader.prepare(element);
        }
        loader.add(element, route -> {});
    }

    /** Builds the routes that nothing has called yet. */
    public void buildAllRoutes() {
        directRoutes.buildAll();
    }

    /** Reconciles a resource once. The result is empty if there is no such resource to reconcile. */
    public Optional<ReconcileReport> reconcileOnce(ObjectRef resource) {
        return reconcile.reconcileNow(resource);
    }

    /**
     * Returns the time that the last reconcile requested for the next reconcile. The result is empty if the last
     * reconcile requested no time, or only a retry with back-off.
     */
    public Optional<Instant> nextReconcileAt() {
        return interceptor.nextReconcileAt();
    }

    /** Sends a message into a route, as the route's consumer would. */
    public Exchange send(String routeId, Consumer<Exchange> message) {
        return process(camel.getRoute(routeId).getConsumer().getProcessor(), message);
    }

    /** Sends a request to the REST route for its path. The result is empty if no route serves the path. */
    public Optional<Exchange> request(String verb, String path, Consumer<Exchange> message) {
        AntPathMatcher matcher = new AntPathMatcher();
        return paths.stream()
                .filter(served -> served.verb().equalsIgnoreCase(verb) && matcher.match(served.template(), path))
                .min(Comparator.comparing(FakeComponent.RestPath::template, matcher.getPatternComparator(path)))
                .map(served -> process(
                        served.route(),
                        message.andThen(exchange -> matcher.extractUriTemplateVariables(served.template(), path)
                                .forEach(exchange.getMessage()::setHeader))));
    }

    /**
     * Returns the side effects since the last reset, in order. Writes of status, finalizers and Events are left out.
     */
    public List<PlannedEffect> effects() {
        return interceptor.effects();
    }

    /** Returns the reads of endpoints that are not Drover's since the last reset, in order. */
    public List<PlannedEffect> reads() {
        return interceptor.reads();
    }

    /** Works out what the side effects since the last reset would do to a real cluster's objects. This runs Helm. */
    public List<ChangePreview> previews(boolean withChangeSets) {
        return interceptor.previews(withChangeSets);
    }

    public List<KubeObject> events() {
        return interceptor.events();
    }

    /** Undoes all in-memory writes, and forgets the recorded side effects and Events. */
    public void reset() {
        inMemoryCluster.reset();
        interceptor.reset();
    }

    /** Forgets the recorded side effects and Events, but keeps the in-memory writes. */
    public void clearRecorded() {
        interceptor.reset();
    }

    public KubeCluster cluster() {
        return cluster;
    }

    public ReconcileComponent reconcile() {
        return reconcile;
    }

    public CamelContext camel() {
        return camel;
    }

    public Map<String, Object> droverBeans() {
        return droverBeans;
    }

    public RouteLoader loader() {
        return loader;
    }

    public DeclaredBeans declaredBeans() {
        return declaredBeans;
    }

    public ActiveTemplates templates() {
        return templates;
    }

    @Override
    public void close() {
        camel.stop();
        outsideReads.close();
        declaredBeans.close();
    }

    private Exchange process(Processor route, Consumer<Exchange> message) {
        Exchange exchange = new DefaultExchange(camel);
        message.accept(exchange);
        try {
            route.process(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
        return exchange;
    }

    /**
     * Sets up placeholders, and ignores missing settings. Only endpoints that are faked here need a setting that only the
     * operator has.
     */
    private static void setPlaceholders(
            PropertiesComponent properties, RouteEnvironment environment, ScriptedAnswers script) {
        properties.setIgnoreMissingProperty(true);
        properties.addPropertiesFunction(new SecretFunction(script::secret));
        properties.addPropertiesSource(new PropertiesSource() {
            @Override
            public String getName() {
                return "settings";
            }

            @Override
            public @Nullable String getProperty(String name) {
                return environment.setting(name).orElse(null);
            }
        });
    }
}

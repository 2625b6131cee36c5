package dev.drover.routing.live;

import dev.drover.component.model.DroverException;
import dev.drover.engine.reconcile.ResourceEndpoint;
import dev.drover.engine.run.RouteGate;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.DeclaredBeans;
import dev.drover.routing.RouteLoader;
import dev.drover.routing.source.InvalidFilesException;
import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteSet;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.ServiceStatus;
import org.apache.camel.spi.OnCamelContextStopped;
import org.apache.camel.support.DefaultRegistry;
import org.apache.camel.support.LifecycleStrategySupport;
import org.apache.camel.util.function.ThrowingRunnable;

/**
 * Holds the routes of the running operator, and replaces them. A change replaces only the routes that differ, at a
 * moment when no exchange can take a step, and restores the old routes if the new ones fail to build. So each exchange
 * sees exactly one version of the routes.
 *
 * <p>Two {@link RouteGate}s pause the work during a change: one for reconciles, and one for messages and HTTP requests.
 */
public final class LiveRoutes {

    // A change waits for running reconciles and messages to end, and all new work waits with it. So the change stops
    // any reconcile or message that has run this long.
    private static final Duration MAX_AGE = Duration.ofSeconds(5);

    private final CamelContext camel;
    private final DeclaredBeans beans;
    private final RouteLoader loader;
    private final ActiveTemplates templates;
    private final RouteSecrets secrets;
    private final RouteGate reconcileGate;
    private final RouteGate messageGate = new RouteGate();
    private volatile RouteSetVersion version;
    private boolean opened;

    /**
     * Loads the built-in routes into a context that has not started. No work enters them until {@link #acceptWork} is
     * called.
     */
    public LiveRoutes(
            CamelContext camel,
            RouteSet builtIn,
            ActiveTemplates templates,
            RouteSecrets secrets,
            RouteGate reconcileGate)
            throws InterruptedException {
        this.camel = camel;
        this.beans = new DeclaredBeans(camel);
        this.loader = new RouteLoader(camel, beans);
        this.templates = templates;
        this.secrets = secrets;
        this.reconcileGate = reconcileGate;
        this.version = new RouteSetVersion(builtIn, Map.of());
        reconcileGate.shut(Duration.ZERO);
        messageGate.shut(Duration.ZERO);
        ((DefaultRegistry) camel.getRegistry()).addBeanRepository(beans.all());
        camel.addLifecycleStrategy(LifecycleStrategySupport.adapt((OnCamelContextStopped) stopped -> beans.close()));
        camel.getRegistry().bind("simple-language", new SwappableSimpleLanguage(beans));
        camel.addComponent("direct", new SwappableDirectComponent());
        camel.addRoutePolicyFactory(new MessageGate(messageGate));
        camel.getCamelContextExtension().addInterceptStrategy(new BranchTracer());
        camel.getPropertiesComponent().addPropertiesFunction(secrets.function());
        loader.load(builtIn);
    }

    public RouteSet routes() {
        return version.routes();
    }

    synchronized void acceptWork() {
        opened = true;
        messageGate.open();
        reconcileGate.open();
    }

    /** Returns whether the value of a Secret referenced by the routes has changed. */
    boolean secretsChanged() {
        return !version.secrets().isEmpty() && !secrets.read(routes()).equals(version.secrets());
    }

    /**
     * Activates a set that has passed the route check ({@code RouteCheck}), and returns the ids of the routes that were
     * added, replaced or removed.
     *
     * @throws InvalidFilesException if the set cannot be started in this operator
     */
    synchronized Set<String> change(RouteSet routes) throws InterruptedException {
        RouteSetVersion old = version;
        RouteSetVersion next = new RouteSetVersion(routes, secrets.read(routes));
        Optional<RouteElement> changedRest = next.firstChangedRest(old);
        if (opened && changedRest.isPresent()) {
            throw new InvalidFilesException(changedRest
                    .get()
                    .location()
                    .error("A change to REST definitions takes a restart, and so does the rest of this change."));
        }
        Set<String> changed = next.changedFrom(old);
        Set<String> changedBeans = next.beansChangedFrom(old);
        if (changed.isEmpty()
                && changedBeans.isEmpty()
                && routes.nonRouteFiles().equals(old.routes().nonRouteFiles())
                && changedRest.isEmpty()) {
            version = next;
            return changed;
        }
        try {
            // The Secret values of both versions are needed, because a dynamic endpoint of an old route may still ask
            // for an old value.
            Map<String, String> both = new HashMap<>(old.secrets());
            both.putAll(next.secrets());
            secrets.use(both);
            // Endpoints are created before the swap, so that no work waits at a closed gate for this slow part.
            // Those of a route that uses a changed bean must wait until the swap has replaced the bean.
            routesWithIds(next, changed)
                    .filter(route -> !usesAny(route, changedBeans))
                    .forEach(loader::prepare);
            swap(old, next, changed, changedBeans);
        } finally {
            secrets.use(version.secrets());
            if (opened) {
                acceptWork();
            }
        }
        triggerReconciles(old, changed);
        return changed;
    }

    private void swap(RouteSetVersion old, RouteSetVersion next, Set<String> changed, Set<String> changedBeans)
            throws InterruptedException {
        reconcileGate.shut(MAX_AGE);
        Set<String> manuallyStoppedIds = routesWithIds(old, changed)
                .filter(this::stoppedManually)
                .map(RouteElement::id)
                .collect(Collectors.toSet());
        // Message consumers are stopped while the message gate is still open, so that no message is left waiting in a
        // route that is about to be removed.
        routesWithIds(old, changed)
                .filter(route -> route.isEntry() && started(route))
                .filter(route -> !(camel.getRoute(route.id()).getEndpoint() instanceof ResourceEndpoint))
                .forEach(this::stop);
        messageGate.shut(MAX_AGE);
        DeclaredBeans.Snapshot oldBeans = beans.snapshot();
        try {
            uninstall(changed, changedBeans, next);
            createBeans(next, changedBeans);
            routesWithIds(next, changed)
                    .filter(route -> usesAny(route, changedBeans))
                    .forEach(loader::prepare);
            install(next, changed, manuallyStoppedIds, next.configurationsDifferFrom(old));
            next.restNotIn(old).forEach(rest -> loader.add(rest, route -> {}));
            version = next;
        } catch (RuntimeException e) {
            uninstall(changed, changedBeans, old);
            beans.restore(oldBeans);
            install(old, changed, manuallyStoppedIds, next.configurationsDifferFrom(old));
            throw e;
        }
        beans.closeReplaced(oldBeans);
    }

    /** Removes routes and beans, to make room for those of the target version. */
    private void uninstall(Set<String> routeIds, Set<String> beanNames, RouteSetVersion target) {
        routeIds.forEach(this::remove);
        beans.withdraw(beanNames);
        secrets.use(target.secrets());
    }

    /** Creates the beans at once, so that a bean that cannot be created refuses the change and fails no reconcile. */
    private void createBeans(RouteSetVersion target, Set<String> names) {
        List<RouteElement> added = target.routes().elements(RouteElement.Kind.BEAN).stream()
                .filter(bean -> names.contains(bean.id()))
                .toList();
        added.forEach(loader::declareBeans);
        added.forEach(bean -> beans.create(bean.id()));
    }

    private void install(
            RouteSetVersion target, Set<String> changed, Set<String> manuallyStoppedIds, boolean reconfigure) {
        templates.use(target.routes());
        if (reconfigure) {
            loader.removeConfigurations();
            target.routes()
                    .elements(RouteElement.Kind.CONFIGURATION)
                    .forEach(configuration -> loader.add(configuration, route -> {}));
        }
        // Entry routes, which take in work from outside, are added last, so that as few of them as possible have
        // started if a route fails to build.
        routesWithIds(target, changed)
                .sorted(Comparator.comparing(RouteElement::isEntry))
                .forEach(route -> loader.add(route, definition -> {
                    if (manuallyStoppedIds.contains(route.id())) {
                        definition.setAutoStartup("false");
                    }
                }));
    }

    /**
     * Triggers a reconcile of each resource whose routes or templates have changed, because the resource may be waiting
     * for something that only the old routes required.
     */
    private void triggerReconciles(RouteSetVersion old, Set<String> changed) {
        boolean templatesChanged = !old.routes().nonRouteFiles().equals(routes().nonRouteFiles());
        for (RouteElement entry :
                routes().routes().stream().filter(RouteElement::isEntry).toList()) {
            Set<String> reachable = routes().reachableFrom(entry);
            old.routes().route(entry.id()).map(old.routes()::reachableFrom).ifPresent(reachable::addAll);
            Route route = camel.getRoute(entry.id());
            if (route != null
                    && route.getEndpoint() instanceof ResourceEndpoint resourceEndpoint
                    && (templatesChanged || !Collections.disjoint(reachable, changed))) {
                resourceEndpoint.triggerAll("the routes changed");
            }
        }
    }

    private static boolean usesAny(RouteElement route, Set<String> beanNames) {
        return route.beans().stream().map(RouteElement::id).anyMatch(beanNames::contains);
    }

    private static Stream<RouteElement> routesWithIds(RouteSetVersion version, Set<String> ids) {
        return ids.stream().flatMap(id -> version.routes().route(id).stream());
    }

    /** Returns whether someone has stopped the route, for example through JMX. */
    private boolean stoppedManually(RouteElement route) {
        return camel.getRoute(route.id()) != null
                && !started(route)
                && !route.body().text("autoStartup").equals("false");
    }

    private boolean started(RouteElement route) {
        return camel.getRouteController().getRouteStatus(route.id()) == ServiceStatus.Started;
    }

    private void stop(RouteElement route) {
        runRouteAction(
                route.id(),
                () -> camel.getRouteController().stopRoute(route.id(), MAX_AGE.toSeconds(), TimeUnit.SECONDS));
    }

    private void remove(String id) {
        // Camel would otherwise wait 20 s for an exchange that the gate has cancelled but that is stuck in its last
        // step.
        camel.getInflightRepository().removeRoute(id);
        runRouteAction(id, () -> loader.remove(id));
    }

    private static void runRouteAction(String id, ThrowingRunnable<Exception> action) {
        try {
            action.run();
        } catch (Exception e) {
            throw new DroverException("Route %s: %s".formatted(id, DroverException.describe(e)), e);
        }
    }
}

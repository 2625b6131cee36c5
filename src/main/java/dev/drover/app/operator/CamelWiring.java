package dev.drover.app.operator;

import static java.util.Objects.requireNonNull;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.app.wiring.DroverRouteEnvironment;
import dev.drover.capability.Capability;
import dev.drover.component.kube.crd.CustomCrdInstaller;
import dev.drover.component.kube.remote.RemoteClusterPool;
import dev.drover.component.model.DroverException;
import dev.drover.component.outbox.OutboxComponent;
import dev.drover.engine.leader.Elections;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.CamelComponentGuard;
import dev.drover.routing.check.CrdSource;
import dev.drover.routing.check.RouteCheck;
import dev.drover.routing.live.LiveRoutes;
import dev.drover.routing.live.RouteCrds;
import dev.drover.routing.live.RouteFolderWatcher;
import dev.drover.routing.live.RouteReloadStatus;
import dev.drover.routing.live.RouteSecrets;
import dev.drover.routing.live.StoredRoutes;
import dev.drover.routing.source.RouteSet;
import dev.drover.settings.Settings;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;

/**
 * Connects Drover to Camel's lifecycle. Before Camel starts, this class registers the components and beans. After Camel
 * has started, it loads the routes and joins the leader elections, and at shutdown it gives up the Leases.
 */
final class CamelWiring
        implements CamelContextConfiguration, ApplicationRunner, ApplicationListener<ContextClosedEvent> {
    private static final Logger LOG = LoggerFactory.getLogger(CamelWiring.class);

    private final LoadedSettings loadedSettings;
    private final DroverRouteEnvironment environment;
    private final ReconcileEngine engine;
    /** The connections to target clusters, which are the other clusters that routes work on through a kubeconfig. */
    private final RemoteClusterPool remotes;

    private final RouteSecrets secrets;
    private final OperatorNamespace operatorNamespace;
    private final Elections elections;
    private volatile @Nullable LiveRoutes liveRoutes;
    private volatile @Nullable RouteFolderWatcher routeWatcher;

    CamelWiring(
            LoadedSettings loadedSettings,
            DroverRouteEnvironment environment,
            ReconcileEngine engine,
            RemoteClusterPool remotes,
            RouteSecrets secrets,
            OperatorNamespace operatorNamespace,
            Elections elections) {
        this.loadedSettings = loadedSettings;
        this.environment = environment;
        this.engine = engine;
        this.remotes = remotes;
        this.secrets = secrets;
        this.operatorNamespace = operatorNamespace;
        this.elections = elections;
    }

    RouteSet activeRoutes() {
        LiveRoutes live = liveRoutes;
        return live == null ? environment.builtIn() : live.routes();
    }

    RouteReloadStatus state() {
        RouteFolderWatcher watcher = routeWatcher;
        return watcher == null ? RouteReloadStatus.NONE : watcher.status();
    }

    @Override
    public void beforeApplicationStart(CamelContext camel) {
        Settings settings = loadedSettings.settings();
        ActiveTemplates templates = new ActiveTemplates(environment.builtIn());
        // With Camel's default logger name, a custom route's "log" step would be hidden by the root level, WARN.
        camel.getGlobalOptions().put(Exchange.LOG_EIP_NAME, "dev.drover.routes");
        loadedSettings.asText().forEach(camel.getPropertiesComponent()::addOverrideProperty);
        CamelComponentGuard.install(camel, engine.guard());
        environment
                .components(engine.cluster(), remotes, templates, engine.guard())
                .forEach(camel::addComponent);
        camel.addComponent(
                "outbox",
                new OutboxComponent(
                        engine.cluster(),
                        engine.guard(),
                        engine.clock(),
                        environment.deletionPatience(),
                        /* inBackground= */ true));
        environment.beans(templates).forEach(camel.getRegistry()::bind);
        try {
            for (Capability capability : loadedSettings.enabled()) {
                capability.prepare(camel);
            }
            LiveRoutes live = new LiveRoutes(camel, environment.builtIn(), templates, secrets, engine.gate());
            liveRoutes = live;
            routeWatcher = new RouteFolderWatcher(
                    loadedSettings.routeFolders(),
                    live,
                    new RouteCheck(environment, /* environmentHasAllSettings= */ true, CrdSource.of(engine.cluster())),
                    new RouteCrds(new CustomCrdInstaller(
                            engine.cluster(), settings.crds().install())),
                    new StoredRoutes(engine.cluster(), operatorNamespace.namespace(), settings.name() + "-routes"),
                    secrets,
                    loadedSettings::usedBy);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /**
     * Does nothing: the routes are loaded in {@link #run}. If they were loaded here and that failed, Camel would only
     * log the failure, and Drover would become ready with no active routes.
     */
    @Override
    public void afterApplicationStart(CamelContext camel) {}

    @Override
    public void run(ApplicationArguments arguments) throws InterruptedException {
        requireNonNull(routeWatcher).start();
        elections.open();
        LOG.info(
                "Drover is running, as cluster \"{}\", with capabilities {}",
                loadedSettings.settings().clusterName(),
                environment.capabilities());
    }

    /**
     * Stops reloading routes and gives up the Leases, before Camel stops. That way no reload meets a half-stopped
     * context, and the next leader need not wait for Camel's shutdown.
     */
    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        Optional.ofNullable(routeWatcher).ifPresent(RouteFolderWatcher::close);
        try {
            elections.resign();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static DroverException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new DroverException("The start was interrupted.", cause);
    }
}

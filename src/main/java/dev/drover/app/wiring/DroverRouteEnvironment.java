package dev.drover.app.wiring;

import dev.drover.app.settings.LoadedSettings;
import dev.drover.capability.Capability;
import dev.drover.capability.TemplateFiles;
import dev.drover.capability.addons.AddonSettings;
import dev.drover.capability.applications.ApplicationSettings;
import dev.drover.capability.releases.ReleaseFunctions;
import dev.drover.component.api.ApiComponent;
import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.helm.HelmComponent;
import dev.drover.component.helm.HelmSettings;
import dev.drover.component.helm.ReleaseClient;
import dev.drover.component.job.JobComponent;
import dev.drover.component.kube.KubeComponent;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.kube.remote.RemoteClusterPool;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.rollout.RolloutFunctions;
import dev.drover.component.notify.NotifyComponent;
import dev.drover.component.notify.model.WebhookFunctions;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.hook.HookRoutes;
import dev.drover.engine.leader.Elections;
import dev.drover.engine.reconcile.FormerUids;
import dev.drover.engine.reconcile.ResourceIdentities;
import dev.drover.engine.run.Lazy;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.template.TemplateComponent;
import dev.drover.settings.HelmOptions;
import dev.drover.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.Component;
import org.apache.commons.io.FileUtils;

/**
 * Creates the beans and Camel components that routes use, both for the operator and for commands such as {@code drover
 * check}. Routes call the beans and components by name, so the names are a public interface. Creating them opens no
 * network connection.
 */
public final class DroverRouteEnvironment implements RouteEnvironment {

    private final LoadedSettings loadedSettings;
    private final Settings settings;
    private final Optional<Path> kubeconfig;
    private final RouteSet builtIn;
    private final Lazy<List<KubeObject>> crds;

    public DroverRouteEnvironment(LoadedSettings loadedSettings) {
        this(loadedSettings, /* kubeconfig= */ Optional.empty());
    }

    /** Creates the environment of a command that was given a kubeconfig file, which Helm must then use too. */
    public DroverRouteEnvironment(LoadedSettings loadedSettings, Optional<Path> kubeconfig) {
        this.kubeconfig = kubeconfig;
        this.loadedSettings = loadedSettings;
        this.settings = loadedSettings.settings();
        this.builtIn = RouteSet.builtIn(Stream.concat(
                        Stream.of("common", "helm"),
                        loadedSettings.enabled().stream().map(Capability::name))
                .toList());
        this.crds = new Lazy<>(() -> loadedSettings.enabled().stream()
                .flatMap(capability -> capability.crds().stream())
                .toList());
    }

    @Override
    public RouteSet builtIn() {
        return builtIn;
    }

    @Override
    public RouteSet disabledRoutes() {
        return RouteSet.builtIn(loadedSettings.capabilities().stream()
                .map(Capability::name)
                .filter(name -> !capabilities().contains(name))
                .toList());
    }

    @Override
    public List<KubeObject> crds() {
        return crds.get();
    }

    @Override
    public List<String> capabilities() {
        return loadedSettings.enabled().stream().map(Capability::name).toList();
    }

    /**
     * Returns the {@link Capability} whose leader reconciles a kind. The kind's API group decides, so a kind that a
     * user adds to the API group of the AWS kinds belongs to the stacks capability. A kind in no capability's API group
     * belongs to {@link Elections#CUSTOM}.
     */
    public String capabilityOf(ResourceType type) {
        return Stream.concat(
                        loadedSettings.capabilities().stream()
                                .filter(capability ->
                                        capability.typesInOtherGroups().contains(type.name())),
                        loadedSettings.capabilities().stream()
                                .filter(capability -> capability.apiGroup().equals(type.group())))
                .map(Capability::name)
                .findFirst()
                .orElse(Elections.CUSTOM);
    }

    @Override
    public List<String> namespaces() {
        return settings.namespaces();
    }

    @Override
    public Optional<String> setting(String name) {
        return loadedSettings.value(name);
    }

    @Override
    public Function<KubeObject, ResourceIdentity> identities(KubeCluster cluster) {
        return identities(cluster, new FormerUids(cluster, settings.namespace()));
    }

    public Function<KubeObject, ResourceIdentity> identities(KubeCluster cluster, FormerUids formerUids) {
        return new ResourceIdentities(
                cluster, settings.clusterName(), Set.copyOf(settings.formerClusterIds()), formerUids)::of;
    }

    @Override
    public Duration deletionPatience() {
        return settings.webhooks().deletionPatience();
    }

    public EgressPolicy egress() {
        return new EgressPolicy(settings.egress().allow());
    }

    /**
     * Creates the pool of connections to target clusters, which are the other clusters that routes work on.
     *
     * @param managementCluster the cluster in which Drover runs
     */
    public RemoteClusterPool remotes(KubeCluster managementCluster) {
        return new RemoteClusterPool(
                managementCluster,
                egress(),
                loadedSettings.settings(ApplicationSettings.class).probeInterval());
    }

    @Override
    public Map<String, Object> beans(ActiveTemplates templates) {
        Map<String, Object> beans = new TreeMap<>(Map.of(
                "webhooks",
                new WebhookFunctions(settings.webhooks().deletionPatience()),
                "releases",
                new ReleaseFunctions(),
                "rollouts",
                new RolloutFunctions(),
                "hooks",
                new HookRoutes()));
        templates.registerParser(routes -> TemplateFiles.requireAllUsed(routes, loadedSettings.capabilities()));
        loadedSettings.enabled().forEach(capability -> beans.putAll(capability.beans(templates)));
        return beans;
    }

    @Override
    public Map<String, Component> components(
            KubeCluster cluster, ClusterConnections remotes, ActiveTemplates templates, OperationGuard guard) {
        Map<String, Component> components = new TreeMap<>(Map.of(
                "kube",
                new KubeComponent(cluster, remotes, guard),
                "job",
                new JobComponent(cluster, remotes, guard),
                "hook",
                new HookComponent(guard, settings.hooks().timeout()),
                "helm",
                new HelmComponent(() -> new ReleaseClient(cluster, helmSettings(), egress()), remotes, guard),
                "notify",
                new NotifyComponent(egress(), settings.webhooks().timeout(), guard),
                "template",
                new TemplateComponent(templates.registerParser(RouteSet::nonRouteFiles), guard),
                "api",
                new ApiComponent(guard)));
        loadedSettings
                .enabled()
                .forEach(capability -> components.putAll(capability.components(cluster, templates, guard)));
        return components;
    }

    private HelmSettings helmSettings() {
        HelmOptions helm = settings.helm();
        return new HelmSettings(
                helm.program(),
                kubeconfig,
                loadedSettings.settings(AddonSettings.class).chartFolder(),
                helm.concurrency(),
                helm.maxProcesses(),
                helm.history(),
                helm.memory().toBytes(),
                helm.cache().toBytes(),
                helm.driftPoll(),
                FileUtils.getTempDirectory().toPath());
    }
}

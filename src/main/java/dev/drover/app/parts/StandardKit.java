package dev.drover.app.parts;

import static java.util.Objects.requireNonNull;

import dev.drover.addons.AddonPolicy;
import dev.drover.addons.Addons;
import dev.drover.app.settings.AddonSettings;
import dev.drover.app.settings.ApplicationSettings;
import dev.drover.app.settings.Capability;
import dev.drover.app.settings.ClusterSettings;
import dev.drover.app.settings.Configured;
import dev.drover.app.settings.HelmOptions;
import dev.drover.app.settings.Settings;
import dev.drover.app.settings.StackSettings;
import dev.drover.applications.Applications;
import dev.drover.applications.Bundles;
import dev.drover.applications.Identities;
import dev.drover.applications.Targets;
import dev.drover.clusters.ClusterApi;
import dev.drover.clusters.ClusterPolicy;
import dev.drover.clusters.Clusters;
import dev.drover.component.api.ApiComponent;
import dev.drover.component.cloudformation.AwsClients;
import dev.drover.component.cloudformation.AwsSettings;
import dev.drover.component.cloudformation.CloudFormationComponent;
import dev.drover.component.cloudformation.NotificationDataFormat;
import dev.drover.component.egress.EgressGuard;
import dev.drover.component.etcd.Dialer;
import dev.drover.component.etcd.EtcdComponent;
import dev.drover.component.helm.HelmComponent;
import dev.drover.component.helm.HelmSettings;
import dev.drover.component.helm.Releases;
import dev.drover.component.hook.HookComponent;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.Connections;
import dev.drover.component.kube.KubeComponent;
import dev.drover.component.kube.Remotes;
import dev.drover.component.kube.ResourceType;
import dev.drover.component.leader.Elections;
import dev.drover.component.model.Backoff;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectTemplate;
import dev.drover.component.run.Guard;
import dev.drover.component.run.Lazy;
import dev.drover.component.snapshot.SnapshotComponent;
import dev.drover.component.snapshot.Snapshots;
import dev.drover.component.webhook.WebhookComponent;
import dev.drover.component.webhook.model.Webhooks;
import dev.drover.etcd.EtcdBackups;
import dev.drover.etcd.EtcdClusters;
import dev.drover.etcd.EtcdPolicy;
import dev.drover.etcd.EtcdRestores;
import dev.drover.etcd.EtcdTemplate;
import dev.drover.routing.Templates;
import dev.drover.routing.rehearsal.Kit;
import dev.drover.routing.source.RouteSet;
import dev.drover.stacks.StackPolicy;
import dev.drover.stacks.Stacks;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Component;

/** Drover's beans and components. Their names are what routes call them by, and so are public. Making them connects nowhere. */
public final class StandardKit implements Kit {
    private static final Duration MAX_HELM_DELAY = Duration.ofMinutes(5);
    private static final Duration MAX_STACK_DELAY = Duration.ofMinutes(15);

    private final Configured configured;
    private final Settings settings;
    private final RouteSet builtIn;
    private final Lazy<List<KubeObject>> crds;

    public StandardKit(Configured configured) {
        this.configured = configured;
        this.settings = configured.settings();
        this.builtIn = RouteSet.builtIn(
                Stream.concat(Stream.of("common"), settings.enabled().stream().map(Capability::folder))
                        .toList());
        this.crds = new Lazy<>(() -> settings.enabled().stream()
                .flatMap(capability -> capability.crds().stream())
                .toList());
    }

    @Override
    public RouteSet builtIn() {
        return builtIn;
    }

    @Override
    public List<KubeObject> crds() {
        return crds.get();
    }

    @Override
    public List<String> capabilities() {
        return settings.enabled().stream().map(Capability::folder).toList();
    }

    /** The one whose leader runs a kind. It goes by the API group, so that a team's new AWS kind is among the stacks. */
    public String capabilityOf(ResourceType type) {
        return Stream.of(Capability.values())
                .filter(capability -> capability.group().equals(type.group()))
                .map(Capability::folder)
                .findFirst()
                .orElse(Elections.CUSTOM);
    }

    @Override
    public List<String> namespaces() {
        return settings.namespaces();
    }

    @Override
    public Optional<String> setting(String name) {
        return configured.value(name);
    }

    public EgressGuard egress() {
        return new EgressGuard(settings.egress().allow());
    }

    public Remotes remotes(Cluster own) {
        return new Remotes(own, egress(), settings.applications().probeInterval());
    }

    @Override
    public Map<String, Object> beans(Templates templates) {
        Map<String, Object> beans = new TreeMap<>(
                Map.of("webhooks", new Webhooks(settings.webhooks().deletionPatience())));
        templates.follow(TemplateFiles::allUsed);
        for (Capability capability : settings.enabled()) {
            beans.putAll(
                    switch (capability) {
                        case ADDONS -> addons();
                        case STACKS -> stacks(templates);
                        case CLUSTERS -> clusters(templates);
                        case APPLICATIONS -> applications(templates);
                        case ETCD -> etcd(templates);
                    });
        }
        return beans;
    }

    @Override
    public Map<String, Component> components(Cluster cluster, Connections remotes, Templates templates, Guard guard) {
        Map<String, Component> components = new TreeMap<>(Map.of(
                "kube", new KubeComponent(cluster, remotes, guard),
                "hook", new HookComponent(guard, settings.hooks().timeout()),
                "helm", new HelmComponent(() -> releases(cluster), guard),
                "webhook", new WebhookComponent(egress(), settings.webhooks().timeout(), guard),
                "api", new ApiComponent(guard)));
        if (settings.enabled().contains(Capability.STACKS)) {
            StackSettings stacks = settings.stacks();
            AwsSettings aws = new AwsSettings(
                    stacks.region(),
                    stacks.prefix(),
                    templates.follow(TemplateFiles::stackTypes),
                    stacks.queue(),
                    stacks.deadLetterQueue(),
                    stacks.topic(),
                    stacks.serviceRole(),
                    stacks.requestsPerSecond());
            components.put(
                    CloudFormationComponent.SCHEME, new CloudFormationComponent(() -> new AwsClients(aws), guard));
        }
        if (settings.enabled().contains(Capability.ETCD)) {
            components.put("etcd", new EtcdComponent(() -> new Dialer(cluster, egress()), guard));
            components.put(
                    "snapshot",
                    new SnapshotComponent(() -> new Snapshots(new Dialer(cluster, egress()), egress()), guard));
        }
        return components;
    }

    private Releases releases(Cluster cluster) {
        HelmOptions helm = settings.helm();
        return new Releases(
                cluster,
                new HelmSettings(
                        helm.program(),
                        settings.addons().chartFolder(),
                        helm.concurrency(),
                        helm.maxProcesses(),
                        helm.history()));
    }

    private Map<String, Object> addons() {
        AddonSettings addons = settings.addons();
        return Map.of(
                "addons",
                new Addons(new AddonPolicy(
                        addons.clusterName(),
                        settings.namespaces(),
                        addons.attempts(),
                        new Backoff(addons.retryDelay(), MAX_HELM_DELAY),
                        settings.helm().timeout())));
    }

    private Map<String, Object> stacks(Templates templates) {
        StackSettings stacks = settings.stacks();
        StackPolicy policy = new StackPolicy(
                stacks.prefix(),
                stacks.region(),
                stacks.trustedNamespaces(),
                stacks.defaultNamespace(),
                stacks.bucket(),
                stacks.attempts(),
                new Backoff(stacks.retryDelay(), MAX_STACK_DELAY));
        return Map.of(
                "stacks",
                new Stacks(templates.follow(TemplateFiles::stackKinds), policy),
                "stackNotifications",
                new NotificationDataFormat());
    }

    private Map<String, Object> clusters(Templates templates) {
        ClusterSettings clusters = settings.clusters();
        ClusterPolicy policy = new ClusterPolicy(
                clusters.image(),
                clusters.callbackUrl(),
                clusters.timeout(),
                settings.teardownPatience(),
                settings.namespaces());
        return Map.of(
                "clusters",
                        new Clusters(
                                policy,
                                templates.follow(routes ->
                                        TemplateFiles.object(routes, Clusters.JOB_TEMPLATE, Clusters.PLACEHOLDERS))),
                "clusterApi",
                        new ClusterApi(
                                policy,
                                requireNonNull(builtIn.data().get("openapi.yaml"))
                                        .text()));
    }

    private Map<String, Object> applications(Templates templates) {
        ApplicationSettings applications = settings.applications();
        Supplier<ObjectTemplate> job = templates.follow(
                routes -> TemplateFiles.object(routes, Applications.JOB_TEMPLATE, Applications.PLACEHOLDERS));
        return Map.of(
                "targets", new Targets(settings.teardownPatience()),
                "identities", new Identities(),
                "applications",
                        new Applications(
                                applications.image(),
                                applications.timeout(),
                                settings.helm().history(),
                                job),
                "bundles", new Bundles());
    }

    private Map<String, Object> etcd(Templates templates) {
        Map<EtcdTemplate, Supplier<ObjectTemplate>> files = new EnumMap<>(EtcdTemplate.class);
        for (EtcdTemplate template : EtcdTemplate.values()) {
            files.put(
                    template,
                    templates.follow(routes -> TemplateFiles.object(routes, template.file(), template.placeholders())));
        }
        EtcdPolicy policy =
                new EtcdPolicy(settings.etcd().patience(), settings.etcd().fetchImage());
        return Map.of(
                "etcdClusters",
                new EtcdClusters(
                        policy, template -> requireNonNull(files.get(template)).get()),
                "etcdBackups",
                new EtcdBackups(),
                "etcdRestores",
                new EtcdRestores());
    }
}

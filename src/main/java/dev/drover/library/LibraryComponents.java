package dev.drover.library;

import dev.drover.component.cloudformation.AwsClients;
import dev.drover.component.cloudformation.AwsSettings;
import dev.drover.component.cloudformation.CloudFormationComponent;
import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.etcd.EtcdClientFactory;
import dev.drover.component.etcd.EtcdComponent;
import dev.drover.component.helm.HelmComponent;
import dev.drover.component.helm.HelmSettings;
import dev.drover.component.helm.ReleaseClient;
import dev.drover.component.job.JobComponent;
import dev.drover.component.kube.KubeComponent;
import dev.drover.component.model.DroverException;
import dev.drover.component.notify.NotifyComponent;
import dev.drover.component.outbox.OutboxComponent;
import dev.drover.component.snapshot.SnapshotClient;
import dev.drover.component.snapshot.SnapshotComponent;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.leader.LeaderComponent;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.AccessMarkComponent;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.template.TemplateComponent;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.impl.engine.DefaultComponentResolver;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.support.ResolverHelper;
import org.jspecify.annotations.Nullable;

/** Creates Drover's components when Camel first asks for them. Any other component of the same name comes first. */
final class LibraryComponents implements ComponentResolver {
    private static final String GRPC = "io.grpc.stub.ClientCalls";
    private static final String GRPC_PROTOBUF = "io.grpc.protobuf.ProtoUtils";
    private static final String GRPC_NETTY = "io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder";
    private static final String ETCD = "io.etcd.jetcd.api.ClusterGrpc";
    private static final String S3 = "software.amazon.awssdk.services.s3.S3Client";

    private final CamelContext camel;
    private final ComponentResolver others;
    private final LibrarySettings settings;
    private final ClusterServices services;
    private final OperationGuard guard = new OperationGuard();

    LibraryComponents(
            CamelContext camel, ComponentResolver others, LibrarySettings settings, ClusterServices services) {
        this.camel = camel;
        this.others = others;
        this.settings = settings;
        this.services = services;
    }

    OperationGuard guard() {
        return guard;
    }

    /** Returns whether one of Drover's schemes is not taken by another component. This creates no component. */
    boolean provides(String scheme) {
        Component existing = camel.hasComponent(scheme);
        if (existing != null) {
            return existing.getClass().getName().startsWith("dev.drover.");
        }
        return ResolverHelper.lookupComponentInRegistryWithFallback(camel, scheme) == null
                && camel.getCamelContextExtension()
                        .getFactoryFinder(DefaultComponentResolver.RESOURCE_PATH)
                        .findOptionalClass(scheme)
                        .isEmpty();
    }

    @Override
    public @Nullable Component resolveComponent(String scheme, CamelContext context) throws Exception {
        Component other = others.resolveComponent(scheme, context);
        return other == null ? create(scheme) : other;
    }

    private @Nullable Component create(String scheme) {
        return switch (scheme) {
            case "reconcile" -> new ReconcileComponent(services.newEngine(guard));
            case "leader" -> new LeaderComponent(/* capabilities= */ List.of(), capability -> services.leadership());
            case "hook" -> new HookComponent(guard, settings.duration("hooks.timeout"));
            case "kube" -> new KubeComponent(services.cluster(), services.remotes(), guard);
            case "job" -> new JobComponent(services.cluster(), services.remotes(), guard);
            case "notify" -> new NotifyComponent(settings.egress(), settings.duration("webhooks.timeout"), guard);
            case "read" -> new AccessMarkComponent(OperationAccess.READ, guard);
            case "effect" -> new AccessMarkComponent(OperationAccess.EXTERNAL, guard);
            case "outbox" ->
                new OutboxComponent(
                        services.cluster(),
                        guard,
                        Clock.systemUTC(),
                        settings.duration("webhooks.deletion-patience"),
                        /* inBackground= */ true);
            case "template" -> template();
            case "helm" -> helm();
            case "etcd" -> etcd();
            case "snapshot" -> snapshot();
            case "aws2-cloudformation" -> cloudFormation();
            default -> null;
        };
    }

    private Component template() {
        Map<String, SourceFile> files =
                ResourceFiles.read(camel, settings.given("templates").orElse("classpath:drover/*.template.yaml"));
        return new TemplateComponent(() -> files, guard);
    }

    private Component helm() {
        HelmSettings helm = settings.helm(services.kubeconfigForHelm());
        EgressPolicy egress = settings.egress();
        return new HelmComponent(() -> new ReleaseClient(services.cluster(), helm, egress), services.remotes(), guard);
    }

    private Component etcd() {
        requireOptionalJars("etcd", GRPC, GRPC_PROTOBUF, GRPC_NETTY, ETCD);
        return new EtcdComponent(this::etcdClients, guard);
    }

    private Component snapshot() {
        requireOptionalJars(
                "snapshot",
                GRPC,
                GRPC_PROTOBUF,
                GRPC_NETTY,
                ETCD,
                S3,
                "software.amazon.awssdk.http.apache5.Apache5HttpClient");
        return new SnapshotComponent(() -> new SnapshotClient(this::etcdClients, settings.egress()), guard);
    }

    private EtcdClientFactory etcdClients(String namespace) {
        return new EtcdClientFactory(services.cluster(), settings.egress(), namespace, settings.etcdHosts(namespace));
    }

    private Component cloudFormation() {
        requireOptionalJars(
                "aws2-cloudformation",
                S3,
                "software.amazon.awssdk.services.cloudformation.CloudFormationClient",
                "software.amazon.awssdk.services.sns.SnsClient",
                "software.amazon.awssdk.services.sqs.SqsClient",
                "software.amazon.awssdk.services.sts.StsClient");
        AwsSettings aws = settings.aws();
        return new CloudFormationComponent(() -> new AwsClients(aws), guard);
    }

    /** Without this check, a missing jar would show only in the first reconcile, as an Error that ends its thread. */
    private void requireOptionalJars(String scheme, String... classes) {
        for (String name : classes) {
            if (camel.getClassResolver().resolveClass(name) == null) {
                throw new DroverException(
                        "%s: needs the class %s. Add the optional dependencies that the POM of drover-library names for it."
                                .formatted(scheme, name));
            }
        }
    }
}

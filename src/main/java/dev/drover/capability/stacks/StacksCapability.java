package dev.drover.capability.stacks;

import dev.drover.capability.Capability;
import dev.drover.component.cloudformation.AwsClients;
import dev.drover.component.cloudformation.AwsSettings;
import dev.drover.component.cloudformation.CloudFormationComponent;
import dev.drover.component.cloudformation.NotificationDataFormat;
import dev.drover.component.cloudformation.NotificationPollStrategy;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.source.RouteSet;
import dev.drover.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Component;

/**
 * This capability manages AWS resources, such as queues and caches, with one CloudFormation stack for each Kubernetes
 * resource.
 */
public record StacksCapability(StackSettings settings, Settings shared) implements Capability {

    public StacksCapability {
        settings = settings.inShard(shared.shard());
    }

    @Override
    public String apiGroup() {
        return "service-operator.aws";
    }

    /** Stack and AwsAccount are in the API group drover.dev, whose other kinds belong to the releases capability. */
    @Override
    public Set<String> typesInOtherGroups() {
        return Set.of("stacks.drover.dev", AwsAccount.TYPE);
    }

    @Override
    public boolean onByDefault() {
        return !settings.region().isEmpty();
    }

    @Override
    public void requireConfigured() {
        settings.checkNames();
    }

    @Override
    public Map<String, Object> beans(ActiveTemplates templates) {
        StackPolicy policy = new StackPolicy(
                settings.prefix(),
                settings.region(),
                settings.serviceRole(),
                settings.trustedNamespaces(),
                settings.defaultNamespace(),
                settings.bucket(),
                List.of(
                        settings.queue(),
                        settings.deadLetterQueue(),
                        settings.topic().replaceFirst(".*:", "")),
                settings.requireAccount(),
                settings.driftInterval());
        return Map.of(
                "stacks",
                new StackFunctions(templates.registerParser(StackKindFiles::kinds), policy),
                "awsAccounts",
                new AccountFunctions(policy),
                "stackDrift",
                new DriftFunctions(policy.driftInterval()),
                "stackNotifications",
                new NotificationDataFormat(),
                "stackQueueSetUp",
                new NotificationPollStrategy());
    }

    @Override
    public Map<String, Component> components(KubeCluster cluster, ActiveTemplates templates, OperationGuard guard) {
        AwsSettings aws = new AwsSettings(
                settings.region(),
                settings.prefix(),
                templates.registerParser(StackKindFiles::types),
                settings.queue(),
                settings.deadLetterQueue(),
                settings.topic(),
                settings.serviceRole(),
                settings.requestsPerSecond());
        return Map.of(CloudFormationComponent.SCHEME, new CloudFormationComponent(() -> new AwsClients(aws), guard));
    }

    @Override
    public Set<String> templateNames(RouteSet routes) {
        return StackKindFiles.templateNames(routes);
    }
}

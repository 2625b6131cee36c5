package dev.drover.routing.catalog;

import dev.drover.component.api.ApiComponent;
import dev.drover.component.api.ApiOperation;
import dev.drover.component.cloudformation.CloudFormationComponent;
import dev.drover.component.cloudformation.CloudFormationOperation;
import dev.drover.component.etcd.EtcdComponent;
import dev.drover.component.etcd.EtcdOperation;
import dev.drover.component.helm.HelmComponent;
import dev.drover.component.helm.HelmOperation;
import dev.drover.component.job.JobComponent;
import dev.drover.component.job.JobOperation;
import dev.drover.component.kube.KubeComponent;
import dev.drover.component.kube.KubeOperation;
import dev.drover.component.notify.NotifyComponent;
import dev.drover.component.notify.NotifyOperation;
import dev.drover.component.outbox.OutboxComponent;
import dev.drover.component.outbox.OutboxEndpoint;
import dev.drover.component.snapshot.SnapshotComponent;
import dev.drover.component.snapshot.SnapshotOperation;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.leader.LeaderComponent;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconcileOperation;
import dev.drover.engine.reconcile.ResourceEndpoint;
import dev.drover.engine.run.EndpointOption;
import dev.drover.engine.run.Operation;
import dev.drover.routing.template.TemplateComponent;
import dev.drover.routing.template.TemplateOperation;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Component;

/**
 * This record describes one of Drover's Camel components, for the route check ({@code drover check}), the {@link
 * EditorSchema} and the generated page {@code docs/reference/built-in-routes.md}.
 *
 * @param name the URI scheme, such as {@code kube}
 * @param consumerOptions the options that the component takes in a route's {@code from}
 */
public record ComponentScheme(
        String name,
        String title,
        String description,
        Class<? extends Component> component,
        List<Operation> operations,
        List<EndpointOption<?>> consumerOptions) {

    public static final List<ComponentScheme> ALL = List.of(
            new ComponentScheme(
                    "reconcile",
                    "Reconcile",
                    "Reconciles each resource of a kind with a route, and reports the result of the reconcile.",
                    ReconcileComponent.class,
                    List.of(ReconcileOperation.values()),
                    ResourceEndpoint.OPTIONS),
            new ComponentScheme(
                    "hook",
                    "Hook",
                    "Calls every route that starts from a hook. Those routes can hold or stall the calling route.",
                    HookComponent.class,
                    List.of(),
                    List.of()),
            of(
                    "kube",
                    "Kube",
                    "Reads and writes Kubernetes objects of any kind.",
                    KubeComponent.class,
                    KubeOperation.values()),
            of(
                    "job",
                    "Job",
                    "Runs a Job for a resource, in the management cluster or in a target cluster.",
                    JobComponent.class,
                    JobOperation.values()),
            of(
                    "helm",
                    "Helm",
                    "Reads and changes Helm releases in the management cluster.",
                    HelmComponent.class,
                    HelmOperation.values()),
            of(
                    CloudFormationComponent.SCHEME,
                    "AWS CloudFormation",
                    "Reads and changes CloudFormation stacks. No operation waits for a stack to finish.",
                    CloudFormationComponent.class,
                    CloudFormationOperation.values()),
            of(
                    "etcd",
                    "etcd",
                    "Reads and changes the membership of an etcd cluster.",
                    EtcdComponent.class,
                    EtcdOperation.values()),
            of(
                    "snapshot",
                    "Snapshot",
                    "Saves, verifies and deletes etcd snapshots in S3.",
                    SnapshotComponent.class,
                    SnapshotOperation.values()),
            of(
                    "notify",
                    "Webhook",
                    "Sends a resource's webhooks to the URL in its callbackURL annotation.",
                    NotifyComponent.class,
                    NotifyOperation.values()),
            new ComponentScheme(
                    "outbox",
                    "Outbox",
                    "Stores a message in the resource, until the route that starts from the same outbox:QUEUE has delivered it.",
                    OutboxComponent.class,
                    List.of(),
                    OutboxEndpoint.OPTIONS),
            of(
                    "template",
                    "Template",
                    "Builds data from a template file beside the routes.",
                    TemplateComponent.class,
                    TemplateOperation.values()),
            of(
                    "api",
                    "API",
                    "Reads and answers an HTTP request that arrived through platform-http.",
                    ApiComponent.class,
                    ApiOperation.values()),
            new ComponentScheme(
                    "leader",
                    "Leader",
                    "Consumes from another endpoint only while this replica is the leader for a capability.",
                    LeaderComponent.class,
                    List.of(),
                    List.of()));

    private static ComponentScheme of(
            String name,
            String title,
            String description,
            Class<? extends Component> component,
            Operation[] operations) {
        return new ComponentScheme(name, title, description, component, List.of(operations), List.of());
    }

    public static Optional<ComponentScheme> named(String name) {
        return ALL.stream().filter(scheme -> scheme.name.equals(name)).findFirst();
    }

    public Optional<Operation> operation(String operationName) {
        return operations.stream()
                .filter(operation -> operation.uriName().equals(operationName))
                .findFirst();
    }

    /** Returns the options of all the component's operations. */
    public List<EndpointOption<?>> stepOptions() {
        return Operation.optionsOf(operations);
    }
}

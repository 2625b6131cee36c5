package dev.drover.component.job;

import static dev.drover.component.job.JobOperation.CLUSTER;
import static dev.drover.component.job.JobOperation.LINES;
import static dev.drover.component.job.JobOperation.MANIFEST;
import static dev.drover.component.job.JobOperation.NAME;
import static dev.drover.component.job.JobOperation.TIMEOUT;
import static java.util.Objects.requireNonNull;

import dev.drover.component.job.model.JobStatus;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.remote.ClusterConnections;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationAccess;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import dev.drover.engine.run.ReconcileContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.camel.Exchange;

/**
 * Carries out the operations of {@code job:}, in the cluster that Drover runs against or, with the option {@code
 * cluster}, in a target cluster that a kubeconfig names.
 */
final class JobProducer extends GuardedProducer {
    private final OperationEndpoint<JobOperation> endpoint;
    private final KubeCluster local;
    private final ClusterConnections targetClusters;

    JobProducer(
            OperationEndpoint<JobOperation> endpoint,
            KubeCluster local,
            ClusterConnections targetClusters,
            OperationGuard guard) {
        super(endpoint, guard);
        this.endpoint = endpoint;
        this.local = local;
        this.targetClusters = targetClusters;
    }

    @Override
    protected Optional<Action> prepare(Exchange exchange) {
        ObjectRef ref = ResourceType.JOBS.ref(endpoint.namespace(exchange), endpoint.required(NAME, exchange));
        return switch (endpoint.operation()) {
            case START -> {
                KubeObject job = manifest(exchange, ref);
                Optional<String> pullSecret =
                        endpoint.option(JobOperation.PULL_SECRET, exchange).filter(name -> !name.isEmpty());
                yield action(
                        exchange,
                        ref,
                        cluster -> pullSecret.ifPresentOrElse(
                                name -> new JobPullSecret(local, name).start(cluster, job),
                                () -> cluster.api(ResourceType.JOBS).createIfAbsent(job)));
            }
            case OBSERVE ->
                action(exchange, ref, cluster -> {
                    JobStatus job = cluster.jobs().status(ref, ReconcileContext.triggerOf(exchange));
                    job.nextLookForRefusal()
                            .ifPresent(time ->
                                    ReconcileContext.of(exchange).ifPresent(context -> context.requeueAt(time)));
                    endpoint.setOutput(
                            exchange,
                            endpoint.option(TIMEOUT, exchange).map(job::within).orElse(job));
                });
            case LOG ->
                action(
                        exchange,
                        ref,
                        cluster -> endpoint.setOutput(
                                exchange,
                                cluster.jobs()
                                        .log(ref, endpoint.required(LINES))
                                        .orElse(null)));
            case DELETE -> delete(exchange, ref);
        };
    }

    /**
     * Returns the manifest with its name, and with the labels by which Drover watches the Job and its Pods, so that no
     * template can omit them.
     */
    private KubeObject manifest(Exchange exchange, ObjectRef ref) {
        KubeObject given = KubeObject.of(endpoint.tree(endpoint.required(MANIFEST, exchange)));
        if (!given.kind().equals(ResourceType.JOBS.kind())) {
            throw new DroverException("%s needs a manifest of the kind Job.".formatted(endpoint));
        }
        KubeObject resource = ReconcileContext.of(exchange)
                .map(ReconcileContext::resource)
                .orElseThrow(() -> new DroverException(endpoint + " works only during the reconcile of a resource."));
        Map<String, String> labels = ManagedObjectLabels.of(resource);
        KubeObject job = given.patched(Map.of(
                "metadata", Map.of("name", ref.name(), "namespace", ref.namespace(), "labels", labels),
                "spec", Map.of("template", Map.of("metadata", Map.of("labels", labels)))));
        // The garbage collector would delete a Job whose owner is in another cluster or namespace, or is being deleted
        // in the foreground. Such a Job gets no owner reference.
        boolean owned = !endpoint.has(CLUSTER)
                && !resource.deleting()
                && (resource.namespace().isEmpty() || resource.namespace().equals(ref.namespace()));
        return owned ? job.patched(Map.of("metadata", Map.of("ownerReferences", List.of(resource.asOwner())))) : job;
    }

    private Optional<Action> delete(Exchange exchange, ObjectRef ref) {
        AtomicReference<JobStatus> found = new AtomicReference<>();
        runInCluster(exchange, cluster -> found.set(cluster.jobs().status(ref, ReconcileContext.triggerOf(exchange))));
        return requireNonNull(found.get())
                .job()
                .filter(job -> !job.label(ManagedObjectLabels.OWNER).isEmpty())
                .flatMap(job -> action(
                        exchange,
                        ref,
                        cluster -> cluster.objects(ResourceType.JOBS).delete(job, /* onlyUnchanged= */ false)));
    }

    private Optional<Action> action(Exchange exchange, ObjectRef ref, Consumer<KubeCluster> work) {
        String where = endpoint.option(CLUSTER, exchange)
                .map(Kubeconfig::from)
                .map(target -> " at " + target.server())
                .orElse("");
        return Optional.of(new Action(endpoint.describeCall(ref + where), () -> {
            runInCluster(exchange, work);
            if (endpoint.access() == OperationAccess.EFFECT) {
                target(exchange).ifPresent(ClusterConnections.Connection::recordSuccessfulWrite);
            }
        }));
    }

    private void runInCluster(Exchange exchange, Consumer<KubeCluster> work) {
        target(exchange).ifPresentOrElse(target -> target.call(work), () -> work.accept(local));
    }

    private Optional<ClusterConnections.Connection> target(Exchange exchange) {
        return endpoint.option(CLUSTER, exchange)
                .map(Kubeconfig::from)
                .map(kubeconfig -> targetClusters.connect(kubeconfig, ReconcileContext.triggerOf(exchange)));
    }
}

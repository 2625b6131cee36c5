package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectTemplate;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.UserIntent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds the pure functions that the routes call while they reconcile a KubernetesCluster. Routes know it as the bean
 * {@code clusters}.
 */
public final class ClusterFunctions {
    public static final String JOB_TEMPLATE = "cluster-job.template.yaml";

    private final ClusterPolicy policy;
    private final Supplier<ObjectTemplate> template;

    /**
     * Creates the bean.
     *
     * @param template supplies the active Job template, which changes only between reconciles
     */
    public ClusterFunctions(ClusterPolicy policy, Supplier<ObjectTemplate> template) {
        this.policy = policy;
        this.template = template;
    }

    public ClusterResource read(KubeObject resource) {
        return new ClusterResource(resource);
    }

    public ObservedCluster observe(ClusterResource cluster, FoundObjects found, JobStatus job, UserIntent intent) {
        return new ObservedCluster(cluster, found, job, intent);
    }

    /** Determines the cluster's state, for the route variable {@code step}. */
    public ClusterObservation step(ObservedCluster seen, @Nullable KubeObject namespace) {
        return new ClusterObserver(seen, policy).observe(Optional.ofNullable(namespace), /* retryAllowed= */ false);
    }

    /** Returns the state that follows {@code LastAttemptFailed} once the retry policy allows another attempt. */
    public ClusterObservation retry(ObservedCluster seen, @Nullable KubeObject namespace) {
        return new ClusterObserver(seen, policy).observe(Optional.ofNullable(namespace), /* retryAllowed= */ true);
    }

    /** Returns the state that follows {@code NodesDiffer}, given the name of the scaling operation to run next. */
    public ClusterObservation scale(ObservedCluster seen, @Nullable String operation) {
        return new ClusterObserver(seen, policy).observeScaling(requireNonNullElse(operation, ""));
    }

    /** Returns the state that follows {@code MastersDiffer}, given the name of the operation to run next. */
    public ClusterObservation changeMaster(
            ObservedCluster seen, ClusterHealthFunctions.MasterChanges masters, @Nullable String operation) {
        return new ClusterObserver(seen, policy).observeMasterChange(requireNonNullElse(operation, ""), masters);
    }

    /** Returns the state that follows {@code HostsOutdated}, given the order of the hosts and the size of a batch. */
    public ClusterObservation upgrade(ObservedCluster seen, @Nullable List<String> order, @Nullable String batchSize) {
        UpgradeBatch batch = UpgradeBatch.next(
                seen.differences().orElseThrow(),
                requireNonNullElse(order, List.of()),
                requireNonNullElse(batchSize, ""));
        return new ClusterObserver(seen, policy).observeDueOperation(batch.operation(), batch.hosts());
    }

    /** Returns the state that follows {@code InSync} if the certificates are to be renewed. */
    public ClusterObservation renew(ObservedCluster seen) {
        return new ClusterObserver(seen, policy).observeDueOperation(ClusterOperation.Renew, List.of());
    }

    /**
     * Tells whether the Job has ended although the cached resource shows no callback, which is the HTTP request in
     * which the Job reports its result. Another replica may have stored the callback just now, so in this case the
     * route reads the resource again.
     */
    public boolean jobEndedWithoutCallback(ClusterResource cluster, JobStatus job) {
        return !job.active()
                && cluster.memory
                        .flatMap(ClusterMemory::lastAttempt)
                        .filter(last -> last.inProgress()
                                && StoredCallback.of(cluster.resource)
                                        .filter(result -> result.attempt() == last.number())
                                        .isEmpty())
                        .isPresent();
    }

    /**
     * Returns the cluster as the reconcile first read it, but with {@code status.callback} taken from a newer copy of
     * the same resource.
     */
    public ClusterResource withCallbackOf(ClusterResource cluster, @Nullable KubeObject newer) {
        return newer == null
                        || !newer.uid().equals(cluster.resource.uid())
                        || StoredCallback.of(newer).isEmpty()
                ? cluster
                : new ClusterResource(cluster.resource.patched(
                        Map.of("status", Map.of("callback", newer.object("status", "callback")))));
    }

    /** Plans the next attempt, which is one Job for the observed operation. The Job calls back with the given token. */
    public JobPlan launch(ObservedCluster seen, ClusterObservation observation, String token) {
        return new JobPlan(seen, requireNonNull(observation.operation()), NodeSets.of(observation.hosts()), token);
    }

    /** Returns the Job for the attempt that this reconcile has planned or, without a plan, for the stored attempt. */
    public ProvisionerJob job(ObservedCluster seen, @Nullable JobPlan plan) {
        return new ProvisionerJob(seen, plan == null ? seen.memory : plan.memory(), template.get(), policy);
    }

    /** Adds the end of the Job's log, with its secrets masked, to the observation of a failure. */
    public ClusterObservation withLog(ObservedCluster seen, ClusterObservation observation, @Nullable String log) {
        SecretRedactor secrets = JobPlan.secretsIn(seen.ownSecret(seen.cluster.jobSecretName()));
        return observation.withLog(JobStatus.tail(secrets.maskLog(requireNonNullElse(log, ""))));
    }

    /**
     * Returns the patch that writes the kubeconfig of a cluster that Drover takes over (see
     * {@link ClusterLegacyAdoption}) into the cluster's kubeconfig Secret. The patch is empty if the cluster came
     * without a kubeconfig.
     */
    public Map<String, Object> inheritedKubeconfig(ObservedCluster seen) {
        return KubeObject.of(ClusterLegacyAdoption.kubeconfig(seen)
                .map(text -> ManagedObjectLabels.secretPatch(
                        seen.cluster.resource, Map.of(ClusterResource.KUBECONFIG, text)))
                .orElse(Map.of()));
    }

    /**
     * Returns the patch that copies the kubeconfig to the ConfigMap in which clients of gosoon/kubernetes-operator,
     * which Drover replaces, expect it.
     */
    public Map<String, Object> kubeconfigCopy(ObservedCluster seen) {

        return KubeObject.of(Map.of(
                "metadata", Map.of("ownerReferences", List.of(seen.cluster.resource.asOwner())),
                "data", Map.of(ClusterResource.KUBECONFIG, seen.kubeconfigText())));
    }
}

package dev.drover.capability.clusters;

import dev.drover.component.job.model.JobStatus;
import dev.drover.component.model.connection.ClusterCredentials;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.UserIntent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a cluster with its Secrets and its Jobs, as one reconcile read them. Routes know it as the variable
 * {@code seen}, and read its public methods.
 */
public final class ObservedCluster {

    final ClusterResource cluster;
    final FoundObjects found;
    final JobStatus job;
    final UserIntent intent;

    /** The stored state, which is kept in {@code status.memory} between reconciles. */
    final ClusterMemory memory;

    final Instant observedAt;

    ObservedCluster(ClusterResource cluster, FoundObjects found, JobStatus job, UserIntent intent) {
        this.cluster = cluster;
        this.found = found;
        this.job = job;
        this.intent = intent;
        this.observedAt = job.seenAt().truncatedTo(ChronoUnit.SECONDS);
        ClusterMemory stored = cluster.memory
                .orElse(ClusterMemory.EMPTY)
                .withHostsUid(hostsUid())
                .withJobsMatching(
                        name -> name.equals(cluster.job()) || ownJob(name).isPresent());
        this.memory = stored.afterUserInput(cluster, intent.retry());
    }

    /**
     * Returns when to stop the last Job, if that Job is still active although its outcome is already stored; otherwise
     * null.
     */
    public @Nullable Instant stopJobAt() {
        return job.stoppable() ? memory.lastAttempt().map(JobAttempt::stopAt).orElse(null) : null;
    }

    /** Tells whether the time from {@link #stopJobAt} has come. */
    public boolean jobExpired() {
        Instant stopAt = stopJobAt();
        return stopAt != null && !observedAt.isBefore(stopAt);
    }

    /** Returns the names of the Jobs before the last Job, newest first. */
    public List<String> earlierJobs() {
        List<String> names = new ArrayList<>(memory.jobs());
        names.remove(cluster.job());
        Collections.reverse(names);
        return names;
    }

    /** Returns the addresses that the spec lists and the built cluster is not known to have. */
    public List<String> nodesToAdd() {
        return addresses(ClusterDifferences::joiningNodes);
    }

    /** Returns the addresses that the built cluster has and the spec no longer lists. */
    public List<String> nodesToRemove() {
        return addresses(ClusterDifferences::leavingNodes);
    }

    /** Returns the addresses of the hosts that an upgrade has yet to reach: the masters, and then the nodes. */
    public List<String> outdatedHosts() {
        return addresses(differences -> NodeSets.plus(differences.outdatedMasters(), differences.outdatedNodes()));
    }

    /** Returns the Jobs and the Secrets that Drover created for the cluster. */
    public List<KubeObject> ownedObjects() {
        Stream<KubeObject> secrets = Stream.concat(
                Stream.of(cluster.kubeconfigName(), cluster.jobSecretName()).flatMap(name -> ownSecret(name).stream()),
                keySecret().filter(secret -> SshKeySecret.madeFor(cluster.resource, secret)).stream());
        return Stream.concat(memory.jobs().stream().flatMap(name -> ownJob(name).stream()), secrets)
                .toList();
    }

    /** Tells whether the spec itself contains an SSH key or a password. */
    public boolean inlineCredentials() {
        return !SshCredentials.inline(cluster.resource).isEmpty();
    }

    public boolean hasKubeconfig() {
        return ownSecret(cluster.kubeconfigName()).isPresent();
    }

    /**
     * Returns the patch that updates the {@link HostRecord} in the Job's Secret; empty if there is nothing to record.
     */
    public Map<String, Object> recordPatch() {
        Optional<KubeObject> secret = found.get(cluster.secret(cluster.jobSecretName()));
        boolean writable = secret.map(this::isOwn).orElse(!intent.deleting());
        if (!writable || memory.lastAttempt().isEmpty()) {
            return Map.of();
        }
        String record = Json.text(HostRecord.of(memory));
        return Map.of(
                "metadata",
                Map.of(
                        "labels",
                        ManagedObjectLabels.of(cluster.resource),
                        "annotations",
                        Map.of(HostRecord.ANNOTATION, record)));
    }

    /**
     * Returns the name of the Secret in {@code secretRef}, if that Secret holds a login but is not yet recognizable as
     * a cluster's credentials (see {@link ClusterCredentials}). Otherwise the result is "", for which the route tests.
     */
    public String unclaimedPasswordSecret() {
        return keySecret()
                .filter(secret -> !SshCredentials.of(secret).isEmpty()
                        && ClusterCredentials.credentialsIn(secret).isEmpty())
                .map(KubeObject::name)
                .orElse("");
    }

    /**
     * Returns the patch that marks the Secret from {@link #unclaimedPasswordSecret} as this cluster's login, so that
     * resources of other kinds cannot read the password into their Helm values.
     */
    public Map<String, Object> passwordSecretPatch() {
        return Map.of("metadata", Map.of("annotations", Map.of(ClusterCredentials.LOGIN_OF, cluster.resource.name())));
    }

    /** Compares the cluster with its spec; empty until a create has succeeded. */
    Optional<ClusterDifferences> differences() {
        return ClusterDifferences.of(memory, cluster.spec);
    }

    /** Returns the text of the cluster's kubeconfig; "" if there is none. */
    String kubeconfigText() {
        return ownSecret(cluster.kubeconfigName())
                .map(secret -> secret.secretText(ClusterResource.KUBECONFIG))
                .orElse("");
    }

    private List<String> addresses(Function<ClusterDifferences, List<ClusterNode>> hosts) {
        return NodeSets.addresses(differences().map(hosts).orElse(List.of()));
    }

    Optional<KubeObject> ownSecret(String name) {
        return found.get(cluster.secret(name)).filter(this::isOwn);
    }

    /** Returns the Job's Secret, if it already holds a Job's token and login. */
    Optional<KubeObject> jobSecret() {
        return ownSecret(cluster.jobSecretName()).filter(secret -> secret.at("data", JobPlan.TOKEN) != null);
    }

    /**
     * Tells whether a Job or a Secret belongs to this cluster. Only a cluster of this name creates objects with these
     * names. So once the resource has stored a {@link JobAttempt}, the objects of earlier resources of the same name
     * count as its own.
     */
    private boolean isOwn(KubeObject object) {
        return ManagedObjectLabels.madeFor(cluster.resource, object)
                || (!object.label(ManagedObjectLabels.OWNER).isEmpty()
                        && cluster.memory.flatMap(ClusterMemory::lastAttempt).isPresent());
    }

    /**
     * Returns the UID that Jobs write onto the hosts to mark them as this cluster's. Earlier versions of Drover (stored
     * format 1) did not keep this UID in the status, but the Job's Secret carries it as a label.
     */
    private String hostsUid() {
        return cluster.memory
                .filter(known -> known.lastAttempt().isPresent())
                .map(ClusterMemory::hostsUid)
                .filter(uid -> !uid.isEmpty())
                .or(() -> ownSecret(cluster.jobSecretName()).map(secret -> secret.label(ManagedObjectLabels.OWNER)))
                .orElse(cluster.resource.uid());
    }

    Optional<KubeObject> keySecret() {
        return found.get(cluster.secret(SshCredentials.secretName(cluster.resource)));
    }

    /** Returns the result that the last Job reported in its HTTP callback, if that has arrived. */
    Optional<StoredCallback> lastCallback() {
        return StoredCallback.of(cluster.resource)
                .filter(result -> memory.lastAttempt()
                        .filter(last -> last.number() == result.attempt())
                        .isPresent());
    }

    /** Builds the status to store. {@code status.log} is kept for as long as a failure is recorded. */
    ClusterStatus status(String phase, String reason, ClusterMemory next) {
        KubeObject stored = KubeObject.of(cluster.resource.object("status"));
        boolean phaseUnchanged = phase.equals(stored.text("phase"))
                && !stored.text("lastTransitionTime").isEmpty();
        return new ClusterStatus(
                phase,
                ClusterStatus.orNull(reason),
                next.lastAttempt()
                        .map(JobAttempt::job)
                        .map(ClusterStatus::orNull)
                        .orElse(null),
                phaseUnchanged ? stored.text("lastTransitionTime") : observedAt.toString(),
                next.lastFailure().isEmpty() && next.lastRenewal().failure().isEmpty()
                        ? null
                        : ClusterStatus.orNull(stored.text("log")),
                next);
    }

    private Optional<KubeObject> ownJob(String name) {
        return found.get(cluster.jobRef(name)).filter(this::isOwn);
    }

    @Override
    public String toString() {
        return cluster.toString();
    }
}

package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.connection.ClusterCredentials;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Plans a cluster's next attempt, which is one Job for one operation. The plan holds the token for the callback, the
 * HTTP request in which the Job reports its result. The route {@code cluster-plan} reads the public methods.
 */
public final class JobPlan {
    static final String TOKEN = "CALLBACK_TOKEN";
    static final String PRIVATE_KEY = "PRIVATE_KEY";
    static final String PASSWORD = "SSH_PASSWORD";
    static final String PINNED_HOSTS = "PINNED_HOSTS";
    static final String KNOWN_HOSTS = "KNOWN_HOSTS";
    private static final String KNOWN_HOSTS_KEY = "known_hosts";

    private final ObservedCluster seen;
    private final String token;
    private final JobAttempt attempt;

    JobPlan(ObservedCluster seen, ClusterOperation operation, List<ClusterNode> hosts, String token) {
        this.seen = seen;
        this.token = token;
        ClusterSpec spec = seen.cluster.spec;
        // This is the cluster as it is, with the spec's present settings, such as the timeout.
        ClusterSpec present = spec.withHostsAndVersionOf(requireNonNullElse(seen.memory.built(), spec));
        // A route knows the hosts only by their addresses, and the spec also has their roles.
        List<ClusterNode> nodes = NodeSets.plus(NodeSets.common(spec.hosts(), hosts), hosts);
        List<ClusterNode> stayingNodes = NodeSets.common(spec.nodeList(), present.nodeList());
        ClusterSpec target = switch (operation) {
            case Create -> spec;
            case ScaleUp -> spec.withNodes(NodeSets.plus(present.nodeList(), NodeSets.common(spec.nodeList(), hosts)));
            case ScaleDown -> spec.withNodes(stayingNodes);
            case Delete -> specToTearDown(seen);
            case CheckUpgrade ->
                present.withVersion(spec.kubeVersion())
                        .withNodes(NodeSets.minus(stayingNodes, seen.memory.unknownNodes()));
            case UpgradeMaster, UpgradeNodes -> present.withVersion(spec.kubeVersion());
            case AddMaster -> present.withMasters(NodeSets.plus(present.masterList(), nodes));
            case RemoveMaster -> present.withMasters(NodeSets.minus(present.masterList(), nodes));
            case Renew -> present;
        };
        int number = seen.memory.lastAttempt().map(JobAttempt::number).orElse(0) + 1;
        this.attempt = new JobAttempt(
                number,
                operation,
                seen.cluster.jobName(operation, number),
                target,
                nodes,
                seen.cluster.requestDigest(),
                Digest.of(token),
                JobAttempt.Stage.Planned,
                /* deadline= */ null,
                /* stopAt= */ null);
    }

    /**
     * Returns the spec whose hosts a teardown resets. Normally that is the cluster that was built. If Drover took the
     * cluster over and its spec is too invalid to give to a Job, the resource's current spec is used.
     */
    static ClusterSpec specToTearDown(ObservedCluster seen) {
        ClusterSpec spec = seen.cluster.spec;
        return seen.memory
                .hostsToReset()
                .filter(changedHostsSpec ->
                        ClusterSpecValidator.errors(changedHostsSpec).isEmpty())
                .map(changedHostsSpec ->
                        spec.timeout().isPresent() ? changedHostsSpec.withTimeoutOf(spec) : changedHostsSpec)
                .orElse(spec);
    }

    /**
     * Says why the Secret in {@code secretRef} gives a Job no login; empty if the Secret holds a login, or if no Secret
     * is named.
     */
    static Optional<String> missingCredentials(ObservedCluster seen) {
        String name = SshCredentials.secretName(seen.cluster.resource);
        if (name.isEmpty() || reusesLastCredentials(seen)) {
            return Optional.empty();
        }
        Optional<SshCredentials> given = seen.keySecret().map(SshCredentials::of);
        if (given.isEmpty()) {
            return Optional.of("the Secret %s does not exist".formatted(name));
        }
        return given.filter(credentials -> credentials.isEmpty() || !credentials.readable())
                .map(unusable -> "the Secret %s needs a private key in PEM under %s, or a %s"
                        .formatted(name, SshCredentials.KEY, SshCredentials.PASSWORD));
    }

    /**
     * Says why the Job may not use the password in {@code secretRef}; empty if it may. SSH sends a password to the
     * host, so another cluster's password goes only to hosts whose public keys the Secret lists under
     * {@code known_hosts}. Otherwise a user could name a host of their own and capture the password.
     */
    static Optional<String> refusedCredentials(ObservedCluster seen) {
        return seen.keySecret().flatMap(secret -> {
            SshCredentials login = SshCredentials.of(secret);
            String owningCluster = secret.annotation(ClusterCredentials.LOGIN_OF);
            boolean belongsToAnotherCluster = owningCluster.isEmpty()
                    ? ClusterCredentials.credentialsIn(secret).isPresent()
                    : !owningCluster.equals(seen.cluster.resource.name());
            boolean usedBefore = seen.jobSecret()
                    .filter(last -> last.secretText(PASSWORD).equals(login.password())
                            && last.secretText(PINNED_HOSTS).isBlank())
                    .isPresent();
            if (!belongsToAnotherCluster
                    || usedBefore
                    || !login.privateKey().isEmpty()
                    || !secret.secretText(KNOWN_HOSTS_KEY).isBlank()) {
                return Optional.empty();
            }
            return Optional.of(
                    "the Secret %s holds another cluster's password. Give this cluster a Secret of its own, or put the keys of all their hosts under %s in it. If that cluster is gone, remove the annotation %s"
                            .formatted(secret.name(), KNOWN_HOSTS_KEY, ClusterCredentials.LOGIN_OF));
        });
    }

    /** Returns a redactor for the token, key and password in a Job's Secret, for masking them in the Job's output. */
    static SecretRedactor secretsIn(Optional<KubeObject> jobSecret) {
        return SecretRedactor.NONE.and(jobSecret.stream()
                .flatMap(secret -> Stream.of(TOKEN, PRIVATE_KEY, PASSWORD).map(secret::secretText)));
    }

    /**
     * Tells whether a teardown uses the last Job's copy of the credentials. That copy is needed because the user's
     * Secret is often deleted together with the cluster.
     */
    private static boolean reusesLastCredentials(ObservedCluster seen) {
        return seen.intent.deleting()
                && !SshCredentials.secretName(seen.cluster.resource).isEmpty()
                && seen.keySecret().isEmpty()
                && seen.jobSecret().isPresent();
    }

    /** Returns the patch that puts the token and the SSH credentials into the Job's Secret. */
    public Map<String, Object> secret() {
        Map<String, String> texts = new HashMap<>(Map.of(TOKEN, token));
        if (!reusesLastCredentials(seen)) {
            SshCredentials credentials = seen.keySecret()
                    .map(SshCredentials::of)
                    .orElseGet(() -> SshCredentials.inline(seen.cluster.resource));
            texts.putAll(Map.of(PRIVATE_KEY, credentials.privateKey(), PASSWORD, credentials.password()));
            texts.put(
                    PINNED_HOSTS,
                    seen.keySecret()
                            .map(secret -> secret.secretText(KNOWN_HOSTS_KEY))
                            .orElse(""));
        }
        return KubeObject.of(ManagedObjectLabels.secretPatch(seen.cluster.resource, texts));
    }

    /** Returns the status fields that store the attempt, so that any replica can accept the Job's callback. */
    public Map<String, Object> status() {
        return Map.of("memory", memory(), "jobName", attempt.job());
    }

    ClusterMemory memory() {
        return seen.memory.withPlannedAttempt(attempt);
    }

    @Override
    public String toString() {
        return "launch of " + attempt.job();
    }
}

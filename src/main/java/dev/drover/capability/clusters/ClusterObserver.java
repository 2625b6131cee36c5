package dev.drover.capability.clusters;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Determines the state of a cluster from what a reconcile has read. An attempt (one Job for one operation) that is in
 * progress takes precedence over anything that the user has asked for since the attempt began.
 */
final class ClusterObserver {
    private final ObservedCluster seen;
    private final ClusterPolicy policy;

    /** The stored state, which is kept in {@code status.memory} between reconciles. */
    private final ClusterMemory memory;

    private final ClusterSpec spec;

    ClusterObserver(ObservedCluster seen, ClusterPolicy policy) {
        this.seen = seen;
        this.policy = policy;
        this.memory = seen.memory;
        this.spec = seen.cluster.spec;
    }

    /**
     * Determines the state.
     *
     * @param namespace the cluster's Namespace, which is given only while the cluster is being deleted
     * @param retryAllowed whether the retry policy has allowed another attempt after a failure
     */
    ClusterObservation observe(Optional<KubeObject> namespace, boolean retryAllowed) {
        return ClusterMemoryRecovery.of(seen)
                .or(() -> ClusterLegacyAdoption.of(seen).map(this::unlessForeign))
                .or(() ->
                        memory.lastAttempt().flatMap(attempt -> ProvisionerOutcome.of(seen, attempt, policy.timeout())))
                .orElseGet(() -> seen.intent.deleting()
                        ? observeDeletion(namespace, retryAllowed)
                        : observeLastFailure(retryAllowed)
                                .or(this::observeSpecError)
                                .orElseGet(this::compareWithSpec));
    }

    /**
     * Returns the state once a route has chosen a scaling operation. An operation without nodes is refused, because its
     * Job would be given all of the cluster's nodes.
     */
    ClusterObservation observeScaling(String chosen) {
        if (chosen.equals(ClusterOperation.ScaleUp.name()) && !seen.nodesToAdd().isEmpty()) {
            return observeDueOperation(ClusterOperation.ScaleUp, NodeSets.of(seen.nodesToAdd()));
        }
        if (chosen.equals(ClusterOperation.ScaleDown.name())
                && !seen.nodesToRemove().isEmpty()) {
            return observeDueOperation(ClusterOperation.ScaleDown, NodeSets.of(seen.nodesToRemove()));
        }
        throw new DroverException(
                "cluster-choose-scaling chose \"%s\". It must choose ScaleUp for the nodes to add, %s, or ScaleDown for the nodes to remove, %s."
                        .formatted(chosen, seen.nodesToAdd(), seen.nodesToRemove()));
    }

    /** Returns the state once a route has chosen to add or to remove a master. The Job gets the first of that list. */
    ClusterObservation observeMasterChange(String chosen, ClusterHealthFunctions.MasterChanges masters) {
        if (chosen.equals(ClusterOperation.AddMaster.name()) && !masters.toAdd().isEmpty()) {
            return observeDueOperation(
                    ClusterOperation.AddMaster, NodeSets.of(masters.toAdd().subList(0, 1)));
        }
        if (chosen.equals(ClusterOperation.RemoveMaster.name())
                && !masters.toRemove().isEmpty()) {
            return observeDueOperation(
                    ClusterOperation.RemoveMaster,
                    NodeSets.of(masters.toRemove().subList(0, 1)));
        }
        throw new DroverException(
                "cluster-choose-master-change chose \"%s\". It must choose AddMaster for %s, or RemoveMaster for %s."
                        .formatted(chosen, masters.toAdd(), masters.toRemove()));
    }

    /**
     * Returns {@code Foreign} instead of the takeover by {@link ClusterLegacyAdoption} if one of the cluster's Secrets
     * has another owner. In that case the status stays as the replaced gosoon/kubernetes-operator left it, so that the
     * takeover happens once the Secret is adopted.
     */
    private ClusterObservation unlessForeign(ClusterObservation takeover) {
        return foreignSecret()
                .map(secret -> ClusterObservation.of(
                        ClusterState.Foreign,
                        secret.toString(),
                        Json.convert(seen.cluster.resource.object("status"), ClusterStatus.class)))
                .orElse(takeover);
    }

    private ClusterObservation observeDeletion(Optional<KubeObject> namespace, boolean retryAllowed) {
        Optional<ClusterSpec> hostsToReset = memory.hostsToReset();
        if (hostsToReset.isEmpty()) {
            return terminating(ClusterState.Terminated, /* detail= */ "");
        }
        Optional<Instant> giveUpAt =
                namespace.flatMap(KubeObject::deletedAt).map(since -> since.plus(policy.teardownTimeout()));
        if (giveUpAt.isEmpty()) {
            return observeLastFailure(retryAllowed)
                    .or(() -> ClusterSpecValidator.errors(JobPlan.specToTearDown(seen))
                            .or(() -> SshCredentials.errors(seen.cluster.resource).stream()
                                    .findFirst())
                            .map(error -> terminating(ClusterState.Invalid, error)))
                    .orElseGet(() -> observeDueOperation(ClusterOperation.Delete, List.of()));
        }
        String left = "no Job can run in a terminating namespace, so the hosts %s keep their cluster"
                .formatted(NodeSets.joined(hostsToReset.get().hosts()));
        return seen.observedAt.isBefore(giveUpAt.get())
                ? terminating(ClusterState.NamespaceTerminating, left).withRetryAt(giveUpAt.get())
                : terminating(ClusterState.Orphaned, left);
    }

    /** Returns {@code LastAttemptFailed} while a failure blocks Jobs. No route can lift a permanent failure. */
    private Optional<ClusterObservation> observeLastFailure(boolean retryAllowed) {
        return memory.lastFailure()
                .filter(failures -> failures.permanent() || !retryAllowed)
                .map(FailureRecord::message)
                .map(cause -> ClusterObservation.of(
                        ClusterState.LastAttemptFailed, cause, seen.status(ClusterStatus.FAILED, cause, memory)));
    }

    private Optional<ClusterObservation> observeSpecError() {
        if (spec.deployMode().equals("container")) {
            return Optional.of(failedPrecheck(
                    ClusterState.Unsupported,
                    "deployMode container, which installs over gRPC, is not supported; remove it or set it to binary"));
        }
        return ClusterSpecValidator.errors(seen.cluster.resource)
                .map(errors -> failedPrecheck(ClusterState.Invalid, errors))
                .or(() -> seen.differences()
                        .flatMap(differences ->
                                ClusterEditRules.refusal(differences, seen.cluster.resource.text("status", "version")))
                        .map(why -> ClusterObservation.of(
                                ClusterState.Refused, why, seen.status(ClusterStatus.RUNNING, why, memory))));
    }

    /**
     * Finds the next piece of work. The control plane comes first, because a node may not be newer than it. Scaling comes
     * before the upgrade of the nodes, so that a broken node can be removed, and a blocked drain can be given room.
     */
    private ClusterObservation compareWithSpec() {
        if (seen.differences().isEmpty()) {
            return observeDueOperation(ClusterOperation.Create, List.of());
        }
        ClusterDifferences differences = seen.differences().get();
        if (!differences.mastersToAdd().isEmpty()
                || !differences.mastersToRemove().isEmpty()) {
            return undecided(ClusterState.MastersDiffer);
        }
        if (differences.versionDiffers()
                && !memory.unfinished().checkedVersion().equals(spec.kubeVersion())) {
            return observeDueOperation(ClusterOperation.CheckUpgrade, List.of());
        }
        if (differences.outdatedMasters().isEmpty() && differences.nodesDiffer()) {
            return undecided(ClusterState.NodesDiffer);
        }
        if (differences.upgradeUnderWay()) {
            return undecided(ClusterState.HostsOutdated);
        }
        return ClusterObservation.of(
                        ClusterState.InSync,
                        NodeSets.joined(memory.unknownNodes()),
                        seen.status(ClusterStatus.RUNNING, /* reason= */ "", memory.inSyncWith(spec)))
                .withAnnotations(Map.of(ClusterSpec.ANNOTATION, spec.annotation()));
    }

    /** Returns a state in which a route has to choose the next operation. */
    private ClusterObservation undecided(ClusterState state) {
        return ClusterObservation.of(
                state, /* detail= */ "", seen.status(ClusterStatus.PRECHECKING, /* reason= */ "", memory));
    }

    /**
     * Returns the state for an operation that should run. The state names what blocks the operation's Job. If nothing
     * does, it is {@code OutOfSync}, or {@code Launching} once the attempt is stored.
     */
    ClusterObservation observeDueOperation(ClusterOperation operation, List<ClusterNode> hosts) {
        String phase = switch (operation) {
            case Delete, UpgradeMaster, UpgradeNodes -> operation.phase;
            // Nobody has asked for a change, so a hook that holds the renewal must not make the REST API refuse
            // requests.
            case Renew -> ClusterStatus.RUNNING;
            default -> ClusterStatus.PRECHECKING;
        };
        BiFunction<ClusterState, String, ClusterObservation> observationOf =
                (state, detail) -> ClusterObservation.of(state, detail, seen.status(phase, /* reason= */ "", memory))
                        .withOperation(operation, hosts);
        if (seen.job.active()) {
            return observationOf.apply(
                    ClusterState.Draining, "waiting for Job %s to end".formatted(seen.cluster.job()));
        }
        if (policy.image().isEmpty() || policy.callbackUrl().isEmpty()) {
            return observationOf.apply(
                    ClusterState.Unconfigured,
                    policy.image().isEmpty() ? "drover.clusters.image" : "drover.clusters.callback-url");
        }
        Optional<String> missing = JobPlan.missingCredentials(seen);
        if (missing.isPresent()) {
            return observationOf.apply(ClusterState.Waiting, missing.get());
        }
        Optional<String> refused = JobPlan.refusedCredentials(seen);
        if (refused.isPresent()) {
            return observationOf.apply(ClusterState.Invalid, refused.get());
        }
        Optional<KubeObject> foreign = foreignSecret();
        if (foreign.isPresent()) {
            return observationOf.apply(ClusterState.Foreign, foreign.get().toString());
        }
        boolean planned = seen.jobSecret().isPresent()
                && memory.lastAttempt()
                        .filter(last -> last.stage() == JobAttempt.Stage.Planned
                                && last.operation() == operation
                                && NodeSets.same(last.nodes(), hosts)
                                && last.digest().equals(seen.cluster.requestDigest()))
                        .isPresent();
        return observationOf.apply(planned ? ClusterState.Launching : ClusterState.OutOfSync, "");
    }

    /**
     * Finds a kubeconfig Secret or Job's Secret that Drover must not overwrite, because an earlier cluster of this name
     * on other hosts left the Secret, or because the Secret has another owner. Any other Secret with such a name is
     * overwritten.
     */
    private Optional<KubeObject> foreignSecret() {
        if (ClusterMemoryRecovery.predecessorHosts(seen)
                .filter(record -> record.cluster().isEmpty())
                .isPresent()) {
            return Optional.empty();
        }
        return Stream.of(seen.cluster.kubeconfigName(), seen.cluster.jobSecretName())
                .filter(name -> seen.ownSecret(name).isEmpty() && !seen.intent.adopt())
                .flatMap(name -> seen.found.get(seen.cluster.secret(name)).stream())
                .filter(secret -> !secret.label(ManagedObjectLabels.OWNER).isEmpty()
                        || !secret.owners().isEmpty())
                .findFirst();
    }

    /** Reports an invalid spec. A built cluster keeps the phase Running unless the spec asks for a scaling. */
    private ClusterObservation failedPrecheck(ClusterState state, String cause) {
        ClusterSpec built = memory.built();
        boolean running = built != null && NodeSets.same(built.nodeList(), spec.nodeList());
        return ClusterObservation.of(
                state,
                cause,
                seen.status(
                        running ? ClusterStatus.RUNNING : ClusterStatus.FAILED,
                        "[precheck] failed with: " + cause,
                        memory));
    }

    private ClusterObservation terminating(ClusterState state, String detail) {
        return ClusterObservation.of(state, detail, seen.status(ClusterOperation.Delete.phase, detail, memory));
    }
}

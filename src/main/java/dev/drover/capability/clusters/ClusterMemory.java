package dev.drover.capability.clusters;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.StateCodec;
import dev.drover.component.model.retry.FailureRecord;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record is a cluster's stored state: what Drover keeps in {@code status.memory} between reconciles. The component
 * names are the JSON keys, except where an annotation gives another key.
 *
 * @param hostsUid the UID that Jobs write onto the hosts to mark them as this cluster's. It is the UID of the resource
 *     that ran the first Job. Until it is known, it is "" and is left out of the JSON.
 * @param built the cluster as its Jobs have left it; null until a create has succeeded
 * @param tried the spec that the last failed create tried to build, kept until a create succeeds because a teardown
 *     must reset those hosts too
 * @param unknownNodes the hosts on which a Job failed, which may or may not be part of the cluster
 * @param attempt the current or last attempt, which is one Job for one operation
 * @param jobs the names of the cluster's Jobs that may still exist, oldest first
 * @param failures the failures of the current request, kept until a Job succeeds or the user asks for a retry
 * @param changes how far an upgrade or a change of the masters has come; null if none is under way
 * @param renewal the last renewal of the certificates; null if there has been none
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record ClusterMemory(
        String hostsUid,
        @Nullable ClusterSpec built,
        @Nullable ClusterSpec tried,
        @JsonProperty("unsure") List<ClusterNode> unknownNodes,
        @Nullable JobAttempt attempt,
        List<String> jobs,
        @Nullable FailureRecord failures,
        @Nullable UnfinishedChanges changes,
        @Nullable RenewalRecord renewal) {

    private static final Instant UNKNOWN_TIME = Instant.EPOCH;

    static final ClusterMemory EMPTY = new ClusterMemory("", null, null, List.of(), null, List.of(), null, null, null);

    private static final StateCodec<ClusterMemory> CODEC = new StateCodec<>("memory", ClusterMemory.class, 3);

    ClusterMemory {
        changes = UnfinishedChanges.NONE.equals(changes) ? null : changes;
        renewal = RenewalRecord.NONE.equals(renewal) ? null : renewal;
    }

    static Optional<ClusterMemory> of(KubeObject resource) {
        return CODEC.read(resource)
                .map(stored -> CODEC.upgrade(
                        resource,
                        stored,
                        List.of(old -> old.withVersion1Failure(resource), old -> old.asFoundIn(resource))));
    }

    /**
     * Converts the single failure that version 1 of this record stored under {@code halt}. A failure that was recorded
     * when Drover took over an existing cluster has the attempt number 0, and becomes permanent.
     */
    private ClusterMemory withVersion1Failure(KubeObject resource) {
        KubeObject halt = KubeObject.of(resource.object("status", "memory", "halt"));
        if (halt.isEmpty() || attempt == null) {
            return this;
        }
        FailureRecord failure = FailureRecord.count(
                null,
                halt.text("digest"),
                ClusterState.Failed.name(),
                halt.text("cause"),
                requireNonNullElse(attempt.stopAt(), UNKNOWN_TIME));
        return afterFailure(attempt, attempt.number() == 0 ? failure.asPermanent() : failure);
    }

    @JsonProperty
    int version() {
        return CODEC.version();
    }

    /** Returns the recorded failures; empty if there are none, or once another attempt has been planned. */
    Optional<FailureRecord> lastFailure() {
        return lastAttempt().filter(JobAttempt::inProgress).isPresent()
                ? Optional.empty()
                : Optional.ofNullable(failures);
    }

    Optional<JobAttempt> lastAttempt() {
        return Optional.ofNullable(attempt);
    }

    UnfinishedChanges unfinished() {
        return requireNonNullElse(changes, UnfinishedChanges.NONE);
    }

    RenewalRecord lastRenewal() {
        return requireNonNullElse(renewal, RenewalRecord.NONE);
    }

    /** Returns a spec that lists every host which a teardown must reset; empty if no Job has changed a host. */
    Optional<ClusterSpec> hostsToReset() {
        return Optional.ofNullable(built == null ? tried : built)
                .map(spec -> spec.withNodes(NodeSets.plus(spec.nodeList(), unknownNodes))
                        .withMasters(
                                NodeSets.plus(spec.masterList(), unfinished().unknownMasters())));
    }

    /**
     * Records that Drover has found the cluster and its resource as they are: after a takeover, a re-creation, or an
     * upgrade from a release that refused edits of the version and the masters. What the resource already asks for was
     * not asked of this Drover, and must start no Job by itself.
     */
    ClusterMemory asFoundIn(KubeObject resource) {
        ClusterSpec spec = ClusterSpec.of(resource);
        boolean differs = ClusterDifferences.of(this, spec)
                .filter(found -> found.versionDiffers() || found.mastersDiffer())
                .isPresent();
        return withChanges(unfinished().withUnconfirmedEdit(differs ? controlPlaneDigest(spec) : ""))
                .withRenewal(new RenewalRecord(resource.annotation(RenewalRecord.ANNOTATION), null, ""));
    }

    /** Forgets what the user has overruled, by a retry or by an edit, since the state was stored. */
    ClusterMemory afterUserInput(ClusterResource cluster, boolean retry) {
        ClusterMemory next = this;
        if (retry
                || failures == null
                || !List.of(cluster.requestDigest(), cluster.editProofDigest()).contains(failures.key())) {
            next = next.withoutFailures();
        }
        next = retry ? next.withChanges(unfinished().withUnconfirmedEdit("")) : next.forSpec(cluster.spec);
        return retry && !lastRenewal().failure().isEmpty() ? next.withRenewal(RenewalRecord.NONE) : next;
    }

    /** Forgets the unconfirmed edit, if the spec has replaced it with another. */
    ClusterMemory forSpec(ClusterSpec spec) {
        return unfinished().unconfirmedEdit().equals(controlPlaneDigest(spec))
                ? this
                : withChanges(unfinished().withUnconfirmedEdit(""));
    }

    private static String controlPlaneDigest(ClusterSpec spec) {
        return Digest.of(spec.kubeVersion(), spec.masterList());
    }

    ClusterMemory withChanges(UnfinishedChanges next) {
        return new ClusterMemory(hostsUid, built, tried, unknownNodes, attempt, jobs, failures, next, renewal);
    }

    ClusterMemory withRenewal(RenewalRecord next) {
        return new ClusterMemory(hostsUid, built, tried, unknownNodes, attempt, jobs, failures, changes, next);
    }

    ClusterMemory withHostsUid(String uid) {
        return new ClusterMemory(uid, built, tried, unknownNodes, attempt, jobs, failures, changes, renewal);
    }

    ClusterMemory withPlannedAttempt(JobAttempt next) {
        return new ClusterMemory(
                hostsUid,
                built,
                tried,
                unknownNodes,
                next,
                Stream.concat(jobs.stream(), Stream.of(next.job())).toList(),
                failures,
                changes,
                renewal);
    }

    ClusterMemory withAttempt(JobAttempt current) {
        return new ClusterMemory(hostsUid, built, tried, unknownNodes, current, jobs, failures, changes, renewal);
    }

    ClusterMemory withBuilt(@Nullable ClusterSpec spec) {
        return new ClusterMemory(hostsUid, spec, tried, unknownNodes, attempt, jobs, failures, changes, renewal);
    }

    ClusterMemory withTried(@Nullable ClusterSpec spec) {
        return new ClusterMemory(hostsUid, built, spec, unknownNodes, attempt, jobs, failures, changes, renewal);
    }

    ClusterMemory withUnknownNodes(List<ClusterNode> nodes) {
        return new ClusterMemory(hostsUid, built, tried, nodes, attempt, jobs, failures, changes, renewal);
    }

    ClusterMemory afterFailure(JobAttempt ended, FailureRecord counted) {
        return new ClusterMemory(hostsUid, built, tried, unknownNodes, ended, jobs, counted, changes, renewal);
    }

    /**
     * Records a permanent failure, for hosts that may differ from what the spec describes. While this failure is
     * stored, neither an automatic retry nor an edit of the spec starts a Job on those hosts.
     */
    ClusterMemory withPermanentFailure(ObservedCluster seen, String cause) {
        FailureRecord failure = FailureRecord.count(
                null, seen.cluster.editProofDigest(), ClusterState.Failed.name(), cause, seen.observedAt);
        return afterFailure(lastAttempt().orElseThrow(), failure.asPermanent());
    }

    ClusterMemory withoutFailures() {
        return new ClusterMemory(hostsUid, built, tried, unknownNodes, attempt, jobs, null, changes, renewal);
    }

    /** Records that the cluster matches the spec. */
    ClusterMemory inSyncWith(ClusterSpec spec) {
        return withBuilt(spec)
                .withTried(null)
                .withUnknownNodes(List.of())
                .withoutFailures()
                .withChanges(UnfinishedChanges.NONE);
    }

    ClusterMemory withJobsMatching(Predicate<String> job) {
        return new ClusterMemory(
                hostsUid,
                built,
                tried,
                unknownNodes,
                attempt,
                jobs.stream().filter(job).toList(),
                failures,
                changes,
                renewal);
    }
}

package dev.drover.component.snapshot;

import static java.util.stream.Collectors.joining;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.etcd.EtcdClientFactory;
import dev.drover.component.etcd.EtcdMemberClient;
import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.model.DroverException;
import dev.drover.component.snapshot.model.SaveRequest;
import dev.drover.component.snapshot.model.SnapshotLocation;
import dev.drover.component.snapshot.model.SnapshotName;
import dev.drover.component.snapshot.model.SnapshotOrigin;
import dev.drover.component.snapshot.model.SnapshotTransfer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import software.amazon.awssdk.http.HttpStatusCode;

/**
 * Does the work of the {@code snapshot:} operations. Each method blocks until the work is done, or throws a {@link
 * DroverException}.
 */
public final class SnapshotClient {

    private static final int PRECONDITION_FAILED = 412;

    private final Function<String, EtcdClientFactory> clientFactories;
    private final EgressPolicy egress;

    /**
     * Creates the client.
     *
     * @param clientFactories gives the etcd client factory of a namespace
     */
    public SnapshotClient(Function<String, EtcdClientFactory> clientFactories, EgressPolicy egress) {
        this.clientFactories = clientFactories;
        this.egress = egress;
    }

    /** Copies a snapshot from etcd to S3. A snapshot that fails its check never replaces the object under the key. */
    SnapshotTransfer.Saved save(String namespace, SaveRequest saveRequest) {
        Source source = newestSource(clientFactories.apply(namespace), saveRequest.sources());
        Instant time = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        MemberProbe.Answer answer = source.answer();
        SnapshotOrigin origin = new SnapshotOrigin(
                answer.clusterId(),
                answer.revision(),
                answer.version(),
                SnapshotName.timeOf(time),
                saveRequest.request());
        try (SnapshotBucket bucket = new SnapshotBucket(saveRequest.to().within(namespace), egress)) {
            Save save = new Save(saveRequest, source, bucket, origin, time);
            return saveRequest.series() ? save.saveNextOfSeries() : save.saveSingle();
        } catch (SnapshotProtectedException e) {
            throw e;
        } catch (DroverException e) {
            throw new DroverException(
                    "the snapshot of %s failed: %s".formatted(source.address().name(), DroverException.describe(e)), e);
        }
    }

    SnapshotTransfer.Saved verify(SnapshotLocation location) {
        try (SnapshotBucket bucket = new SnapshotBucket(location, egress)) {
            return verifyObject(bucket, location);
        }
    }

    void withBucket(SnapshotLocation location, Consumer<SnapshotBucket> work) {
        try (SnapshotBucket bucket = new SnapshotBucket(location, egress)) {
            work.accept(bucket);
        }
    }

    /**
     * Chooses the voting member with the highest revision. A member without a quorum is accepted, because a snapshot is
     * needed most when the quorum is gone.
     */
    private static Source newestSource(EtcdClientFactory clientFactory, List<MemberAddress> addresses) {
        List<EtcdClientFactory.Probed> probes = clientFactory.probe(addresses, Runnable::run);
        return probes.stream()
                .flatMap(member ->
                        member
                                .probe()
                                .answered()
                                .map(answer -> new Source(clientFactory, member.address(), answer))
                                .stream())
                .filter(source -> !source.answer().learner())
                .max(Comparator.comparingLong(source -> source.answer().revision()))
                .orElseThrow(() -> new DroverException("no endpoint can give a snapshot: "
                        + probes.stream()
                                .map(member -> member.probe().name() + ": "
                                        + member.probe().fault())
                                .distinct()
                                .collect(joining("; "))));
    }

    private static SnapshotTransfer.Saved verifyObject(SnapshotBucket bucket, SnapshotLocation location) {
        SnapshotVerifier verifier = new SnapshotVerifier();
        bucket.read(verifier::accept);
        verifier.finish();
        return existingSnapshot(
                location,
                bucket.describe(location.key())
                        .orElseThrow(() -> new DroverException(location + " has just been deleted")));
    }

    private static SnapshotTransfer.Saved existingSnapshot(SnapshotLocation location, SnapshotBucket.Stored stored) {
        return new SnapshotTransfer.Saved(
                location.toString(),
                stored.origin().revision(),
                stored.origin().version(),
                stored.modified(),
                /* found= */ true);
    }

    /** This record holds the member to copy from, with its answer to the probe and the factory that connects to it. */
    private record Source(EtcdClientFactory clientFactory, MemberAddress address, MemberProbe.Answer answer) {}

    /**
     * This record describes the newest snapshot that a series (the snapshots of a periodic backup) has in the bucket.
     */
    private record Previous(SnapshotName name, SnapshotBucket.Stored stored) {}

    /** Carries out one save request, for a series or for a single backup. */
    private record Save(
            SaveRequest saveRequest, Source source, SnapshotBucket bucket, SnapshotOrigin origin, Instant time) {

        /**
         * Adds a snapshot to the series, unless a recent snapshot exists. A backup that has lost its status therefore
         * continues the schedule of the snapshots that it finds.
         */
        SnapshotTransfer.Saved saveNextOfSeries() {
            Optional<Previous> previous = previous();
            SnapshotOrigin before = previous.map(last -> last.stored().origin()).orElse(SnapshotOrigin.UNKNOWN);
            return previous.filter(last -> !newSnapshotRequested(before) && isRecent(last))
                    .map(last -> new SnapshotTransfer.Saved(
                            saveRequest.to().withKey(last.name().key()).toString(),
                            last.name().revision(),
                            before.version(),
                            last.name().instant(),
                            /* found= */ true))
                    .orElseGet(() -> copy(
                            SnapshotName.of(saveRequest.to().key(), origin.revision(), time),
                            origin.after(before),
                            /* onlyIfAbsent= */ false));
        }

        /** Returns whether the last snapshot is younger than the interval, and shows no sign of another cluster. */
        private boolean isRecent(Previous last) {
            SnapshotOrigin before = last.stored().origin();
            return last.name().instant().plus(saveRequest.interval()).isAfter(time)
                    && (before.known() ? origin.follows(before) : last.name().revision() <= origin.revision());
        }

        /**
         * Returns whether the retry annotation is set, and differs from its value when the existing snapshot was taken.
         */
        private boolean newSnapshotRequested(SnapshotOrigin existing) {
            return !saveRequest.request().isEmpty() && !saveRequest.request().equals(existing.request());
        }

        /**
         * Saves a single backup. An existing object is replaced only if the retry annotation has a new value, and only
         * by a later state of the same cluster.
         */
        SnapshotTransfer.Saved saveSingle() {
            Optional<SnapshotBucket.Stored> stored;
            try {
                stored = bucket.describe(saveRequest.to().key());
            } catch (DroverException e) {
                if (!SnapshotBucket.failedWithStatus(e, HttpStatusCode.FORBIDDEN)) {
                    throw e;
                }
                return copyIfAbsent();
            }
            if (stored.isEmpty()) {
                return copy(saveRequest.to().key(), origin, /* onlyIfAbsent= */ false);
            }
            SnapshotOrigin existing = stored.get().origin();
            if (existing.known() && !origin.follows(existing)) {
                throw new SnapshotProtectedException(
                        saveRequest.to(),
                        "it holds revision %d of the etcd cluster %s, and the endpoint has revision %d of %s"
                                .formatted(
                                        existing.revision(),
                                        existing.clusterId(),
                                        origin.revision(),
                                        origin.clusterId()));
            }
            if (!newSnapshotRequested(existing)) {
                return existing.known()
                        ? existingSnapshot(saveRequest.to(), stored.get())
                        : verifyObject(bucket, saveRequest.to());
            }
            if (!existing.known()
                    && (saveRequest.savedRevision() <= 0 || saveRequest.savedRevision() > origin.revision())) {
                throw new SnapshotProtectedException(
                        saveRequest.to(), "nothing shows that it holds an earlier state of this etcd cluster");
            }
            return copy(saveRequest.to().key(), origin, /* onlyIfAbsent= */ false);
        }

        /** Saves with credentials that may write but not read. The store itself then has to refuse an overwrite. */
        private SnapshotTransfer.Saved copyIfAbsent() {
            try {
                return copy(saveRequest.to().key(), origin, /* onlyIfAbsent= */ true);
            } catch (DroverException e) {
                throw SnapshotBucket.failedWithStatus(e, PRECONDITION_FAILED)
                        ? new SnapshotProtectedException(
                                saveRequest.to(), "it exists and the awsSecret lacks s3:GetObject to check it")
                        : e;
            }
        }

        /**
         * Finds the newest snapshot of the series. Credentials that may only write find nothing. They can still take
         * snapshots, but no snapshot is linked to the one before it, so {@code maxBackups} deletes none.
         */
        private Optional<Previous> previous() {
            try {
                return bucket.list().stream()
                        .flatMap(key -> SnapshotName.parse(saveRequest.to().key(), key).stream())
                        .filter(name -> name.time().compareTo(SnapshotName.timeOf(time)) <= 0)
                        .min(SnapshotName.NEWEST_FIRST)
                        .flatMap(name -> bucket.describe(name.key()).map(stored -> new Previous(name, stored)));
            } catch (DroverException e) {
                if (!SnapshotBucket.failedWithStatus(e, HttpStatusCode.FORBIDDEN)) {
                    throw e;
                }
                return Optional.empty();
            }
        }

        private SnapshotTransfer.Saved copy(String key, SnapshotOrigin metadata, boolean onlyIfAbsent) {
            try (MultipartUpload upload = bucket.upload(key, metadata, onlyIfAbsent);
                    EtcdMemberClient client = source.clientFactory().connect(source.address())) {
                client.expectCluster(metadata.clusterId());
                SnapshotVerifier verifier = new SnapshotVerifier();
                client.snapshot(saveRequest.timeoutFor(source.answer().databaseBytes()), chunk -> {
                    verifier.accept(chunk);
                    upload.accept(chunk);
                });
                verifier.finish();
                upload.complete();
            }
            return new SnapshotTransfer.Saved(
                    saveRequest.to().withKey(key).toString(),
                    metadata.revision(),
                    metadata.version(),
                    time,
                    /* found= */ false);
        }
    }
}

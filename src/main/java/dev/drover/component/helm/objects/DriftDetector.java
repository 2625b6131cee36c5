package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.DriftReport;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseRequest;
import dev.drover.component.helm.model.ReleaseSecret;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Finds and corrects the drift of releases. In Drover's own cluster it watches each release's objects. In a target
 * cluster it polls, and between two polls it keeps only the last report.
 */
public final class DriftDetector {
    /**
     * This record identifies a release in a cluster. A resource that asks for the release's drift is subscribed to it.
     *
     * @param server the address of a target cluster, or "" for Drover's own cluster
     */
    public record Subject(String server, ReleaseAccess access) {
        @Override
        public String toString() {
            return "an object of " + access;
        }
    }

    /**
     * This record holds a report.
     *
     * @param nextPoll when the release must be checked again although nothing has triggered its resource
     */
    public record Checked(DriftReport report, Optional<Instant> nextPoll) {}

    /** The basis is a digest of everything that makes a stored result obsolete when it changes. */
    private record Stored<T>(String basis, T value) {}

    private final ObjectWatches watches;
    private final Duration pollInterval;
    private final Consumer<Subject> onChange;
    private final Map<Subject, Stored<WatchedRelease>> watched = new ConcurrentHashMap<>();
    private final Map<Subject, Stored<Checked>> polled = new ConcurrentHashMap<>();

    /**
     * Creates a detector.
     *
     * @param onChange called when an object of a release in Drover's own cluster has changed
     */
    public DriftDetector(boolean seesAllNamespaces, Duration pollInterval, Consumer<Subject> onChange) {
        this.watches = new ObjectWatches(seesAllNamespaces);
        this.pollInterval = pollInterval;
        this.onChange = onChange;
    }

    /** Reports on the deployed revision of a release in Drover's own cluster. At rest, this makes no request. */
    public Checked watch(Subject subject, ReleaseObjects objects, ReleaseRequest request, Revision revision) {
        String basis = Digest.of(revision.uid(), request.options().drift());
        Stored<WatchedRelease> earlier = watched.get(subject);
        if (earlier != null && earlier.basis().equals(basis)) {
            return reportOn(earlier.value());
        }
        KubeObject secret = objects.secret(revision.number()).orElse(null);
        if (secret == null) {
            return new Checked(DriftReport.NOTHING, Optional.empty());
        }
        WatchedRelease release = new WatchedRelease(
                DriftCheck.of(objects, request, revision),
                secret,
                revision,
                subject.access().user(),
                Optional.of(watches),
                () -> onChange.accept(subject));
        Optional<Stored<WatchedRelease>> replaced =
                Optional.ofNullable(watched.put(subject, new Stored<>(basis, release)));
        try {
            return reportOn(release);
        } finally {
            // The earlier revision's watches end last, so that the two revisions can share them.
            replaced.ifPresent(old -> old.value().close());
        }
    }

    /** Returns the last report on a release in a target cluster, unless the next poll is due. */
    public Optional<Checked> lastPoll(Subject subject, ReleaseRequest request) {
        return Optional.ofNullable(polled.get(subject))
                .filter(last -> last.basis().equals(basisOf(request)))
                .map(Stored::value)
                .filter(last -> last.nextPoll().filter(Instant.now()::isBefore).isPresent());
    }

    /**
     * Reads a release in a target cluster and all its objects.
     *
     * @param expectedRevision the revision that Drover last saw deployed, or 0 if it has seen none
     */
    public Checked poll(Subject subject, ReleaseObjects objects, ReleaseRequest request, int expectedRevision) {
        DriftReport report;
        try {
            report = reportWithoutWatch(objects, request, expectedRevision, unused -> {});
        } catch (DroverException e) {
            if (e instanceof KubeApiException failure && failure.connectionUnusable()) {
                throw e;
            }
            report = DriftReport.failed(ReleaseObjects.describe(e));
        }
        Checked checked = new Checked(report, Optional.of(Instant.now().plus(pollInterval)));
        polled.put(subject, new Stored<>(basisOf(request), checked));
        return checked;
    }

    /** Undoes the drift of the named objects. Each is compared again first, and no revision is made. */
    public void correct(Subject subject, ReleaseObjects objects, ReleaseRequest request, Set<String> names) {
        Stored<WatchedRelease> release = watched.get(subject);
        if (release != null) {
            release.value().correct(names);
        } else {
            polled.remove(subject);
            var unused = reportWithoutWatch(objects, request, /* expectedRevision= */ 0, fresh -> fresh.correct(names));
        }
    }

    public void forget(Subject subject) {
        polled.remove(subject);
        Optional.ofNullable(watched.remove(subject))
                .ifPresent(release -> release.value().close());
    }

    public void close() {
        watched.keySet().forEach(this::forget);
    }

    private Checked reportOn(WatchedRelease release) {
        return new Checked(release.report(pollInterval), release.nextPoll());
    }

    private DriftReport reportWithoutWatch(
            ReleaseObjects objects, ReleaseRequest request, int expectedRevision, Consumer<WatchedRelease> then) {
        KubeObject secret = objects.currentSecret().orElse(null);
        Revision revision =
                Optional.ofNullable(secret).flatMap(ReleaseSecret::revision).orElse(null);
        if (secret == null || revision == null) {
            return DriftReport.ofUninstalled(objects.release());
        }
        if (revision.status() == Revision.Status.PENDING) {
            return DriftReport.failed("another Helm process is at work on the release");
        }
        if (revision.status() != Revision.Status.DEPLOYED
                || !List.of(0, revision.number()).contains(expectedRevision)) {
            return DriftReport.ofOtherRevision(objects.release(), DeployedChart.of(revision));
        }
        WatchedRelease release = new WatchedRelease(
                DriftCheck.of(objects, request, revision),
                secret,
                revision,
                /* user= */ "",
                Optional.empty(),
                () -> {});
        DriftReport report = release.report(pollInterval);
        then.accept(release);
        return report;
    }

    private static String basisOf(ReleaseRequest request) {
        return Digest.of(request.basedOn(), request.options().drift());
    }
}

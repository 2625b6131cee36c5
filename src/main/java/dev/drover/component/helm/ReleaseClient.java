package dev.drover.component.helm;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.helm.chart.ChartCache;
import dev.drover.component.helm.chart.ChartFolder;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartMetadata;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseHistory;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseLabel;
import dev.drover.component.helm.model.ReleaseQuery;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.helm.objects.DriftDetector;
import dev.drover.component.helm.objects.ReleaseObjects;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.cache.ReadSubscriptions;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.result.ChangePreview;
import dev.drover.engine.run.Lazy;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads and changes releases for {@link HelmEndpoint}. A change that needs the Helm program is only queued, and the
 * call returns at once.
 *
 * <p>A {@link ReconcileTrigger} identifies a resource, and can trigger its next reconcile. A "reader" is a resource
 * whose latest reconcile has read a release, and an "author" is the resource that makes a change. An {@link
 * AcceptedReleaseRequest} is a route's request, which the endpoint has paired with the release's current status.
 */
public final class ReleaseClient implements AutoCloseable {
    private static final Duration KEEP_OUTAGE_FAILURE = Duration.ofMinutes(10);

    private static final Logger LOG = LoggerFactory.getLogger(ReleaseClient.class);

    private final HelmSettings settings;
    private final ReadSubscriptions subscriptions;
    private final ChartFolder charts;
    private final ReleaseAccounts accounts;
    private final ReaderTracker<ReleaseAccess> readers;
    private final ReaderTracker<DriftDetector.Subject> driftReaders;
    private final DriftDetector drift;
    private final MemoryBudget memory;
    private final OperationRunner runner;
    private final Lazy<TempFolder> cacheFolder;
    private final OperationQueue queue;
    private final VersionLookups lookups;
    private final ReleasePreviewer previewer;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new CamelThreadFactory("#name#", "helm-readers", true));

    /** Creates the client without checking the Helm program, since reading releases does not need Helm. */
    public ReleaseClient(KubeCluster cluster, HelmSettings settings, EgressPolicy egress) {
        this.settings = settings;
        this.subscriptions = cluster.subscriptions();
        this.charts = new ChartFolder(settings.charts());
        this.readers = new ReaderTracker<>(subscriptions);
        this.driftReaders = new ReaderTracker<>(subscriptions);
        this.accounts = new ReleaseAccounts(cluster, this::onReleaseChanged);
        this.drift = new DriftDetector(
                cluster.seesAllNamespaces(),
                settings.driftPoll(),
                subject -> driftReaders.triggerReaders(subject, ReconcileTrigger.NOBODY));
        this.memory = new MemoryBudget(settings.memory(), MemoryBudget.containerLimit(), settings.concurrency());
        this.runner = new OperationRunner(cluster, settings, accounts, charts, memory);
        this.cacheFolder = new Lazy<>(() -> TempFolder.in(settings.temp()));
        Lazy<ChartCache> cache =
                new Lazy<>(() -> new ChartCache(cacheFolder.get().path(), settings.cache(), egress));
        this.queue = new OperationQueue(settings, runner, cache, readers, memory);
        this.lookups =
                new VersionLookups(cache, queue.downloads(), subscriptions, /* blocking= */ !cluster.watchable());
        this.previewer = new ReleasePreviewer(settings, runner, charts, cache);
        var unused = timer.scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS);
    }

    /** Cleans the temp folder, and throws a {@link DroverException} if Helm is missing or too old. */
    void warmUp() throws InterruptedException {
        TempFolder.removeAbandoned(settings.temp());
        runner.helm();
    }

    /**
     * Reads a release, and subscribes the reading resource to changes of the release and of its chart's archive.
     *
     * @param suspended whether the resource is suspended. If it is, its queued operation is cancelled.
     */
    ReleaseStatus status(ReleaseAccess access, ReleaseQuery query, ReconcileTrigger reader, boolean suspended) {
        ReleaseId release = access.release();
        if (suspended) {
            // Cancel before subscribing. A queued operation waits until its resource is subscribed to the release (see
            // OperationQueue.awaitResourceRead), so subscribing first could let Helm start.
            queue.cancel(release, operation -> operation.trigger().equals(reader));
        }
        readers.add(access, reader);
        Optional<ChartSource> chart = Optional.ofNullable(query.chart());
        chart.filter(source -> !source.remote()).ifPresent(archive -> subscriptions.add(reader, charts.path(archive)));
        ReleaseStore store = accounts.store(access);
        try {
            store.ensureWatched(release, query.related());
            // The order of these reads matters: once a release is no longer busy, its ending and history are complete.
            Optional<ReleaseStatus.ActiveOperation> activeOperation = queue.activeOperation(release);
            OperationRunner.Ending ending = queue.lastEnding(access);
            List<Revision> history = store.history(release);
            return new ReleaseStatus(
                    release,
                    history,
                    activeOperation,
                    ending.failure(),
                    ending.warning(),
                    chart.map(charts::metadata).orElse(new ChartMetadata.Missing("no chart is named")),
                    Instant.now(),
                    history.isEmpty() && query.withRelatedRevisions()
                            ? store.revisionsWithoutContent(query.related())
                            : List.of(),
                    /* refusal= */ "");
        } catch (KubeApiException e) {
            if (!access.tenant() || !e.forbidden()) {
                throw e;
            }
            var unused = store.forget(release);
            return ReleaseStatus.forbidden(release, e.messageWithoutAdvice(), Instant.now());
        }
    }

    ReleaseHistory history(ReleaseAccess access) {
        readers.restartGracePeriod(access);
        return new ReleaseHistory(accounts.store(access).history(access.release()));
    }

    Optional<ReleaseObjects> objects(ReleaseAccess access) {
        return accounts.objects(access);
    }

    /** Returns the drift detector, which keeps what it knows of a release for as long as a resource asks about it. */
    DriftDetector drift(DriftDetector.Subject subject, ReconcileTrigger reader) {
        driftReaders.add(subject, reader);
        return drift;
    }

    VersionLookups lookups() {
        return lookups;
    }

    /** Previews an install, an upgrade or an uninstall. The result is empty for any other operation. */
    Optional<ChangePreview> preview(HelmVerb verb, ReleasePreviewer.Change change) {
        return verb.takesChart() || verb == HelmVerb.UNINSTALL
                ? Optional.of(previewer.preview(verb, change))
                : Optional.empty();
    }

    /** Labels a release as belonging to the request's owner. This creates no revision. */
    void adopt(AcceptedReleaseRequest accepted, ReconcileTrigger author) {
        ReleaseStore store = accounts.store(accepted.access());
        Revision current = current(accepted);
        Map<String, String> owner = Map.of(ReleaseLabel.OWNER.key(), accepted.owner());
        // Label the last deployed revision too, since a rollback restores the labels of its target.
        accepted.status()
                .lastDeployed()
                .filter(target -> !target.equals(current))
                .ifPresent(target -> store.label(target, owner, author));
        store.label(
                current,
                current.status() == Revision.Status.DEPLOYED && accepted.matches(current)
                        ? accepted.labels(current.number())
                        : owner,
                author);
    }

    /**
     * Marks a pending revision as failed. Helm refuses to upgrade a release whose latest revision is pending, but will
     * upgrade one whose latest revision failed. Unlike an uninstall, this removes nothing.
     */
    void unlock(AcceptedReleaseRequest accepted, ReconcileTrigger author) {
        Revision current = current(accepted);
        if (current.status() != Revision.Status.PENDING) {
            throw new DroverException(
                    "Release %s is not pending, so there is nothing to unlock.".formatted(accepted.release()));
        }
        accounts.store(accepted.access()).unlock(accepted.status().revisions(), author);
    }

    void queueOperation(HelmVerb verb, AcceptedReleaseRequest accepted, ReconcileTrigger trigger, LeadershipTerm term) {
        if (accepted.status().current().isPresent()
                ? !accepted.status().ownedBy(accepted.owner())
                : verb != HelmVerb.INSTALL) {
            throw new DroverException("Release %s is not Drover's to %s. Use helm:adopt first."
                    .formatted(accepted.release(), verb.command()));
        }
        if (verb.takesChart()
                && accepted.request().chart() != null
                && accepted.chart().hasRange()) {
            throw new DroverException(
                    "helm:%s needs one exact version of the chart. Use helm:resolve first.".formatted(verb.command()));
        }
        queue.add(verb, accepted, trigger, term);
    }

    /** Drops or stops the operation that a resource has asked for. */
    void cancel(ReleaseId release, ReconcileTrigger author) {
        queue.stop(release, operation -> operation.trigger().equals(author));
    }

    /**
     * Triggers the release's readers, unless Drover has an operation queued or running on the release. In that case
     * {@link OperationQueue} triggers the readers once, when the operation ends.
     */
    private void onReleaseChanged(ReleaseId release, ReconcileTrigger author) {
        if (queue.activeOperation(release).isEmpty()) {
            queue.triggerReaders(release, author);
        }
    }

    private void tick() {
        try {
            charts.takeChanged().forEach(archive -> subscriptions.changed(archive, ReconcileTrigger.NOBODY));
            lookups.forgetUnread();
            driftReaders.removeUnread().forEach(drift::forget);
            readers.removeUnread().forEach(this::forget);
        } catch (RuntimeException e) {
            // An exception that escaped would make the timer cancel every later run of this method.
            LOG.warn("Cannot clean up after the releases that no resource reads any longer", e);
        }
    }

    /** Stops tracking a release that no resource reads any longer. A Helm process that has begun runs to its end. */
    private void forget(ReleaseAccess access) {
        queue.cancel(
                access.release(),
                operation -> operation.acceptedRequest().access().equals(access));
        if (queue.activeOperation(access.release()).isPresent() || recentlyFailedInOutage(access)) {
            // Try again after another grace period.
            readers.restartGracePeriod(access);
            return;
        }
        queue.forgetEnding(access);
        // Other releases may have shared the watch. Trigger their readers, whose next read starts a new watch.
        accounts.store(access)
                .forget(access.release())
                .forEach(shared -> queue.triggerReaders(shared, ReconcileTrigger.NOBODY));
        accounts.removeUnless(
                access.user(),
                () -> readers.topics().anyMatch(other -> other.user().equals(access.user())));
    }

    /**
     * Whether an outage has recently stopped Helm. While the outage lasts, reconciles may fail before they read the
     * release, so it has no reader. Its failure is still needed: nothing else shows that a lock is Drover's own.
     */
    private boolean recentlyFailedInOutage(ReleaseAccess access) {
        return queue.lastEnding(access)
                .failure()
                .filter(failure -> failure.cause() == FailureCause.Environment
                        && failure.revision() > 0
                        && Instant.now().isBefore(failure.at().plus(KEEP_OUTAGE_FAILURE)))
                .isPresent();
    }

    private static Revision current(AcceptedReleaseRequest accepted) {
        return accepted.status()
                .current()
                .orElseThrow(() -> new DroverException("Release %s does not exist.".formatted(accepted.release())));
    }

    @Override
    public void close() {
        timer.shutdownNow();
        try {
            queue.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            memory.close();
            drift.close();
            accounts.close();
            cacheFolder.ifCreated(TempFolder::close);
        }
    }
}

package dev.drover.component.helm;

import dev.drover.component.helm.chart.ChartCache;
import dev.drover.component.helm.chart.DownloadPool;
import dev.drover.component.helm.model.AcceptedReleaseRequest;
import dev.drover.component.helm.model.ChartSource;
import dev.drover.component.helm.model.HelmVerb;
import dev.drover.component.helm.model.ReleaseAccess;
import dev.drover.component.helm.model.ReleaseId;
import dev.drover.component.helm.model.ReleaseStatus;
import dev.drover.component.model.DroverException;
import dev.drover.engine.run.LeadershipTerm;
import dev.drover.engine.run.ReconcileTrigger;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Takes each Helm operation through its chart's download and its Helm process. A release counts as busy until that
 * process has ended and its writes are in the {@link ReleaseStore}. Then the resources that read the release are
 * reconciled.
 *
 * <p>An operation's {@link ReconcileTrigger} identifies the resource that requested the operation. The operation is
 * registered with the {@link LeadershipTerm}, the period for which this replica leads.
 */
final class OperationQueue {
    // When a process exits, its resource's reconcile is delayed by this much for each other operation that the resource
    // has under way, so that several exits share one reconcile. A reconcile visits every release of the resource, so it
    // should happen less often than a process exits.
    private static final Duration BATCH_STEP = Duration.ofMillis(250);
    private static final int MAX_BATCH = 20;
    private static final Duration DOWNLOAD_SLICE = Duration.ofSeconds(10);
    private static final Duration READER_POLL = Duration.ofMillis(5);

    private final HelmSettings settings;
    private final OperationRunner runner;
    private final Supplier<ChartCache> cache;
    private final ReaderTracker<ReleaseAccess> readers;
    private final MemoryBudget memory;
    private final ProcessPool processes;
    private final DownloadPool downloads;
    private final Map<ReleaseId, QueuedOperation> operations = new ConcurrentHashMap<>();
    private final Map<ReleaseAccess, OperationRunner.Ending> endings = new ConcurrentHashMap<>();

    OperationQueue(
            HelmSettings settings,
            OperationRunner runner,
            Supplier<ChartCache> cache,
            ReaderTracker<ReleaseAccess> readers,
            MemoryBudget memory) {
        this.settings = settings;
        this.runner = runner;
        this.cache = cache;
        this.readers = readers;
        this.memory = memory;
        this.processes = new ProcessPool(settings.concurrency(), settings.maxProcesses());
        this.downloads = new DownloadPool(settings.concurrency(), settings.maxProcesses(), DOWNLOAD_SLICE);
    }

    Optional<ReleaseStatus.ActiveOperation> activeOperation(ReleaseId release) {
        return Optional.ofNullable(operations.get(release)).map(QueuedOperation::describe);
    }

    /** Returns how the last operation on a release ended. One account does not see the errors of another. */
    OperationRunner.Ending lastEnding(ReleaseAccess access) {
        return endings.getOrDefault(access, OperationRunner.Ending.SUCCESS);
    }

    void forgetEnding(ReleaseAccess access) {
        endings.remove(access);
    }

    DownloadPool downloads() {
        return downloads;
    }

    /** Triggers a reconcile of each resource that reads a release, except the resource that made the change. */
    void triggerReaders(ReleaseId release, ReconcileTrigger author) {
        readers.topics()
                .filter(access -> access.release().equals(release))
                .forEach(access -> readers.triggerReaders(access, author));
    }

    void add(HelmVerb verb, AcceptedReleaseRequest acceptedRequest, ReconcileTrigger trigger, LeadershipTerm term) {
        QueuedOperation operation = new QueuedOperation(verb, acceptedRequest, trigger, term.registerWork(trigger));
        if (operations.putIfAbsent(acceptedRequest.release(), operation) != null) {
            operation.backgroundWork().drop();
            throw new DroverException("Release %s is busy, so it cannot take a %s now."
                    .formatted(acceptedRequest.release(), verb.command()));
        }
        ChartSource chart = acceptedRequest.request().chart();
        ChartWorkspace workspace =
                new ChartWorkspace(acceptedRequest.request(), acceptedRequest.access(), settings.temp());
        if (verb.takesChart() && chart != null && chart.remote()) {
            operation.setAwaitsChart(true);
            downloads.submit(
                    chart.repository(),
                    () -> download(operation, workspace, chart),
                    () -> abortDownload(operation, chart));
        } else {
            submit(operation, workspace);
        }
    }

    /** Drops a release's operation, and stops its download, if it matches and its Helm process has not begun. */
    void cancel(ReleaseId release, Predicate<QueuedOperation> matches) {
        operations.computeIfPresent(
                release, (unused, operation) -> matches.test(operation) && operation.cancel() ? null : operation);
    }

    /** Works like {@link #cancel}, and also stops an install or an upgrade whose Helm process has begun. */
    void stop(ReleaseId release, Predicate<QueuedOperation> matches) {
        cancel(release, matches);
        Optional.ofNullable(operations.get(release))
                .filter(operation -> matches.test(operation) && operation.verb().takesChart())
                .ifPresent(QueuedOperation::requestStop);
    }

    void close() throws InterruptedException {
        downloads.close();
        processes.close();
    }

    private void download(QueuedOperation operation, ChartWorkspace workspace, ChartSource chart)
            throws InterruptedException {
        boolean afterFailure = operation.acceptedRequest().status().failure().isPresent();
        try {
            operation.prepare(() -> workspace.download(cache.get(), chart, afterFailure));
        } catch (RuntimeException e) {
            fail(operation, e);
        } finally {
            if (workspace.hasChart() && !operation.cancelled()) {
                operation.setAwaitsChart(false);
                submit(operation, workspace);
            } else {
                workspace.close();
                end(operation);
            }
        }
    }

    private void submit(QueuedOperation operation, ChartWorkspace workspace) {
        ReleaseAccess access = operation.acceptedRequest().access();
        LeadershipTerm.Work work = () -> run(operation, workspace);
        if (access.tenant()) {
            processes.submitForTenant(access.release().namespace(), work);
        } else {
            processes.submit(work);
        }
    }

    private void abortDownload(QueuedOperation operation, ChartSource chart) {
        if (operation.awaitsChart()) {
            fail(
                    operation,
                    new DroverException(
                            "the repository %s had not delivered after %d s, and other charts were waiting. Check it, or raise drover.helm.max-processes"
                                    .formatted(chart.repository(), DOWNLOAD_SLICE.toSeconds())));
            var unused = operation.cancel();
        }
    }

    private void run(QueuedOperation operation, ChartWorkspace workspace) throws InterruptedException {
        AcceptedReleaseRequest accepted = operation.acceptedRequest();
        try (workspace) {
            operation.prepare(() -> {
                memory.awaitRoom();
                awaitResourceRead(operation);
            });
            if (operation.begin()) {
                operation
                        .backgroundWork()
                        .run(() -> endings.put(
                                accepted.access(),
                                runner.run(operation.verb(), accepted, workspace, operation::stopRequested)));
            }
        } catch (RuntimeException e) {
            fail(operation, e);
        } finally {
            end(operation);
        }
    }

    /**
     * Waits until the latest reconcile of the operation's resource has read the release, which shows that the resource
     * still wants the operation. The wait ends by a cancellation, which interrupts this thread, in two cases. If the
     * resource is suspended, its reconcile cancels the operation before it reads the release. If the resource is gone
     * or no longer refers to the release, {@link ReleaseClient} cancels the operation a few seconds later.
     */
    private void awaitResourceRead(QueuedOperation operation) throws InterruptedException {
        while (!operation.trigger().equals(ReconcileTrigger.NOBODY)
                && !readers.reads(
                        operation.trigger(), operation.acceptedRequest().access())) {
            Thread.sleep(READER_POLL.toMillis());
        }
    }

    private void fail(QueuedOperation operation, RuntimeException error) {
        if (!operation.cancelled()) {
            endings.put(
                    operation.acceptedRequest().access(),
                    OperationRunner.Ending.of(
                            OperationRunner.failureBeforeHelm(operation.verb(), operation.acceptedRequest(), error)));
        }
    }

    private void end(QueuedOperation operation) {
        ReleaseId release = operation.acceptedRequest().release();
        ReconcileTrigger trigger = operation.trigger();
        operation.backgroundWork().drop();
        operations.remove(release, operation);
        long otherOperations = operations.values().stream()
                .filter(other -> other.trigger().equals(trigger) && !other.awaitsChart())
                .limit(MAX_BATCH)
                .count();
        trigger.requeueAfter(
                BATCH_STEP.multipliedBy(otherOperations),
                "helm %s of %s ended".formatted(operation.verb().command(), release));
        triggerReaders(release, trigger);
    }
}

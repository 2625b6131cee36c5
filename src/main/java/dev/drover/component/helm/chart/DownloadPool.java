package dev.drover.component.helm.chart;

import dev.drover.engine.run.LeadershipTerm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.camel.util.concurrent.CamelThreadFactory;

/**
 * Runs chart downloads, separately from the operations on releases, such that a repository that hangs delays only its
 * own charts.
 *
 * <p>A repository with no running download may start one at once. It may start more only while fewer than {@code
 * concurrency} downloads run in all. If {@code maxProcesses} downloads are running and another repository is waiting,
 * the oldest download is aborted to make room, once it has run for {@code timeSlice}.
 */
public final class DownloadPool {
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(15);

    private record Download(String repository, LeadershipTerm.Work work, Runnable abort) {}

    private record Running(Download download, long startedNanos) {}

    private final int concurrency;
    private final int maxProcesses;
    private final Duration timeSlice;
    private final List<Download> queued = new ArrayList<>();
    private final List<Running> running = new ArrayList<>();
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new CamelThreadFactory("#name#-#counter#", "helm-download", true));

    /**
     * Creates an idle pool.
     *
     * @param timeSlice how long a download may keep another repository waiting before it is aborted
     */
    public DownloadPool(int concurrency, int maxProcesses, Duration timeSlice) {
        this.timeSlice = timeSlice;
        // One repository can take at most half of the processes, so the rest are always left for other repositories.
        this.concurrency = Math.min(concurrency, maxProcesses / 2);
        this.maxProcesses = maxProcesses;
    }

    /**
     * Queues a download, and starts it if the limits allow.
     *
     * @param abort aborts the download; it may be called more than once
     */
    public synchronized void submit(String repository, LeadershipTerm.Work work, Runnable abort) {
        queued.add(new Download(repository, work, abort));
        startAllowedDownloads();
    }

    /** Drops the queued downloads, and interrupts the running downloads. */
    public void close() throws InterruptedException {
        synchronized (this) {
            threads.shutdownNow();
        }
        threads.awaitTermination(STOP_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized void startAllowedDownloads() {
        Iterator<Download> waiting = queued.iterator();
        while (waiting.hasNext() && !threads.isShutdown()) {
            Download download = waiting.next();
            if (running.size() >= concurrency
                    && running.stream()
                            .anyMatch(other -> other.download().repository().equals(download.repository()))) {
                continue;
            }
            if (running.size() == maxProcesses) {
                Running oldest = running.get(0);
                if (System.nanoTime() - oldest.startedNanos() >= timeSlice.toNanos()) {
                    oldest.download().abort().run();
                }
                return;
            }
            waiting.remove();
            Running started = new Running(download, System.nanoTime());
            running.add(started);
            threads.execute(() -> run(started));
            // Check the queue again when this download's time slice ends, since it may be aborted from then on.
            CompletableFuture.delayedExecutor(timeSlice.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(this::startAllowedDownloads);
        }
    }

    private void run(Running started) {
        try {
            started.download().work().run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            synchronized (this) {
                running.remove(started);
                // Repositories take turns, so this repository's other downloads move to the end of the queue.
                queued.sort(Comparator.comparing(download ->
                        download.repository().equals(started.download().repository())));
                startAllowedDownloads();
            }
        }
    }
}

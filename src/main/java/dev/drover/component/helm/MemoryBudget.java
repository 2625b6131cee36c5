package dev.drover.component.helm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import dev.drover.component.helm.model.FailureCause;
import dev.drover.component.helm.model.ReleaseException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.util.concurrent.CamelThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Limits the memory of all Helm processes together. When a container exceeds its memory limit, the kernel may kill
 * every process in it, including Drover. So Drover measures its Helm processes, and kills one of them before that
 * happens. Measuring needs no privilege, only Linux's
 * {@code /proc}; without {@code /proc}, nothing is measured.
 */
final class MemoryBudget implements AutoCloseable {
    private static final long MIB = 1 << 20;
    /**
     * The memory that a small Helm process needs. While less than this is spare, a new process starts only if no other
     * Helm process is running.
     */
    private static final long SMALL_PROCESS = 64 * MIB;
    /** The memory kept free in the container for the kernel, program code, and growth between two measurements. */
    private static final long RESERVE = 96 * MIB;
    /**
     * About the fastest rate at which a few processes can fill memory. The pause until the next measurement is the time
     * in which they could use up the spare memory at this rate.
     */
    private static final long BYTES_PER_MILLISECOND = 4 * MIB;

    private static final long MIN_PAUSE_MILLIS = 5;
    private static final long MAX_PAUSE_MILLIS = 100;
    private static final Duration PROCESS_TREE_REFRESH = Duration.ofSeconds(1);
    private static final Pattern ANONYMOUS = Pattern.compile("RssAnon:\\s+(\\d+) kB");
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+) kB");

    private final long configuredLimit;
    private final long containerLimit;
    private final int concurrency;
    private final List<TrackedProcess> running = new ArrayList<>();
    private final ExecutorService meter =
            Executors.newSingleThreadExecutor(new CamelThreadFactory("#name#", "helm-memory", true));
    private boolean measuring;
    private long spareBytes = Long.MAX_VALUE;

    /**
     * Creates a budget.
     *
     * @param configuredLimit the setting {@code drover.helm.memory}, in bytes
     * @param containerLimit the memory limit of Drover's container, or else the machine's memory
     */
    MemoryBudget(long configuredLimit, long containerLimit, int concurrency) {
        this.configuredLimit = configuredLimit;
        this.containerLimit = containerLimit;
        this.concurrency = concurrency;
    }

    static long containerLimit() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }

    /** Returns the bytes that one process should stay below if it can. */
    long sharePerProcess() {
        return Math.max(limit() / concurrency, SMALL_PROCESS);
    }

    /** Waits until there is room for another process. */
    synchronized void awaitRoom() throws InterruptedException {
        while (!running.isEmpty() && spareBytes < SMALL_PROCESS) {
            wait();
        }
    }

    /** Measures a process and its descendants until the caller closes the returned object. */
    synchronized TrackedProcess track(Process process) {
        TrackedProcess tracked = new TrackedProcess(process.toHandle());
        running.add(tracked);
        if (!measuring && !meter.isShutdown()) {
            measuring = true;
            meter.execute(this::measureWhileAnyRuns);
        }
        return tracked;
    }

    /** Returns the current limit for all Helm processes. It is computed each time, since the JVM's heap grows too. */
    private long limit() {
        long left = containerLimit - RESERVE - residentBytes(ProcessHandle.current());
        return Math.max(Math.min(configuredLimit, left), SMALL_PROCESS);
    }

    private synchronized void measureWhileAnyRuns() {
        try {
            while (!running.isEmpty()) {
                measure();
                notifyAll();
                wait(Math.max(MIN_PAUSE_MILLIS, Math.min(MAX_PAUSE_MILLIS, spareBytes / BYTES_PER_MILLISECOND)));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            measuring = false;
            spareBytes = Long.MAX_VALUE;
            notifyAll();
        }
    }

    private void measure() {
        long limit = limit();
        List<TrackedProcess> alive =
                running.stream().filter(tracked -> tracked.killReason == null).toList();
        spareBytes = limit - alive.stream().mapToLong(TrackedProcess::measure).sum();
        if (spareBytes < 0) {
            // Kill the largest process if it exceeds its share. Otherwise kill the newest, which has done the least
            // work.
            TrackedProcess largest = Collections.max(alive, Comparator.comparingLong(tracked -> tracked.bytes));
            (largest.bytes > sharePerProcess() ? largest : alive.get(alive.size() - 1)).kill(limit);
        }
    }

    /**
     * Returns the memory that a process has written to. The pages of its program do not count, since they are shared
     * and the kernel can drop them.
     */
    private static long residentBytes(ProcessHandle process) {
        try {
            String status = new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/status")), UTF_8);
            return Stream.of(ANONYMOUS, RESIDENT)
                    .map(line -> line.matcher(status))
                    .filter(Matcher::find)
                    .findFirst()
                    .map(kilobytes -> Long.parseLong(kilobytes.group(1)) << 10)
                    .orElse(0L);
        } catch (IOException ended) {
            return 0;
        }
    }

    @Override
    public synchronized void close() {
        meter.shutdownNow();
    }

    /** This class holds the measurements of one Helm process and its descendants. */
    final class TrackedProcess implements AutoCloseable {
        private final ProcessHandle process;
        private List<ProcessHandle> processTree;
        private long processTreeReadNanos = System.nanoTime();
        private long bytes;
        private volatile @Nullable ReleaseException killReason;

        private TrackedProcess(ProcessHandle process) {
            this.process = process;
            this.processTree = List.of(process);
        }

        /** Returns the error to report if the budget has killed the process. */
        Optional<ReleaseException> killReason() {
            return Optional.ofNullable(killReason);
        }

        private long measure() {
            // Finding descendants reads all of /proc, so it is done rarely. There are descendants only if Helm is run
            // through a wrapper script or starts a credential plugin.
            if (System.nanoTime() - processTreeReadNanos > PROCESS_TREE_REFRESH.toNanos()) {
                processTree =
                        Stream.concat(Stream.of(process), process.descendants()).toList();
                processTreeReadNanos = System.nanoTime();
            }
            bytes = processTree.stream().mapToLong(MemoryBudget::residentBytes).sum();
            return bytes;
        }

        private void kill(long limit) {
            // A process that used over three quarters of the limit by itself is blamed on its release.
            boolean tooLarge = bytes > limit / 4 * 3;
            killReason = new ReleaseException(
                    tooLarge ? FailureCause.Release : FailureCause.Environment,
                    "Helm was stopped at %d MiB of memory, since all Helm processes together may use %d MiB. Raise %s, or %s"
                            .formatted(
                                    bytes / MIB,
                                    limit / MIB,
                                    limit < configuredLimit
                                            ? "the container's memory limit, which leaves less than drover.helm.memory"
                                            : "drover.helm.memory and the container's memory limit",
                                    tooLarge
                                            ? "make the chart or what it renders smaller"
                                            : "lower drover.helm.max-processes"));
            processTree.forEach(ProcessHandle::destroyForcibly);
        }

        @Override
        public void close() {
            synchronized (MemoryBudget.this) {
                running.remove(this);
            }
        }
    }
}

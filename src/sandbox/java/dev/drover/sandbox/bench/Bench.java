package dev.drover.sandbox.bench;

import static java.util.stream.Collectors.joining;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Workspace;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Runs the benchmarks, each on a control plane of its own, and prints their figures. */
public final class Bench {

    /** This enum lists the benchmarks, under the names that {@code ./drover bench} accepts. */
    public enum Part {
        addons,
        releases,
        drift,
        stacks,
        accounts,
        backup,
        callbacks,
        applications,
        rollouts,
        targets,
        editing,
        check,
        page,
        failover,
        footprint,
        foreign,
        engine,
        scale,
        shards,
        idle
    }

    private static final int BAR_WIDTH = 30;

    private Bench() {}

    /** Returns whether every target was met. */
    public static boolean run(List<Part> parts) {
        boolean met = true;
        for (Part part : parts) {
            try (Workspace workspace = Workspace.temporary()) {
                ControlPlane sandbox = new ControlPlane(workspace);
                sandbox.start();
                met &= measure(part, sandbox);
            }
        }
        return met;
    }

    private static boolean measure(Part part, ControlPlane sandbox) {
        ClusterSession admin = sandbox.sessionFor(ControlPlane.ADMIN);
        try (KubernetesClient client = admin.client();
                KubeCluster cluster = new KubeCluster(client, List.of())) {
            System.out.printf(
                    "%n%s: %d cores, Java %s, Kubernetes %s, Helm %s%n%n",
                    part,
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.version(),
                    cluster.version(),
                    admin.helm("version", "--template={{.Version}}"));
            return switch (part) {
                case addons -> AddonsBench.run(sandbox, client, cluster);
                case releases -> ReleasesBench.run(sandbox, cluster);
                case drift -> DriftBench.run(sandbox, cluster);
                case backup -> BackupBench.run(sandbox, cluster);
                case callbacks -> CallbacksBench.run(sandbox, client, cluster);
                case applications -> ApplicationsBench.run(sandbox, cluster);
                case rollouts -> RolloutBench.runRollouts(sandbox, cluster);
                case targets -> RolloutBench.runIdleTargets(sandbox, cluster);
                case editing -> EditingBench.run(sandbox);
                case page -> StatusPageBench.run(sandbox, client);
                case check -> CheckBench.run(admin.workspace());
                case failover -> FailoverBench.run(sandbox, cluster);
                case footprint -> FootprintBench.run(sandbox, cluster);
                case foreign -> ForeignObjectsBench.run(sandbox, cluster);
                case engine -> EngineBench.run(sandbox, client);
                case scale -> ScaleBench.run(sandbox, client);
                case shards -> ShardsBench.run(sandbox, client);
                case idle -> IdleBench.run(sandbox, client);
                case accounts -> AccountsBench.run(sandbox, cluster);
                case stacks -> StacksBench.run(sandbox, cluster);
            };
        }
    }

    /**
     * This record holds one row of a chart: the measurement of each run of Drover or of a peer, the program that Drover
     * is compared with.
     */
    record Bar(String label, List<Double> runs) {}

    /** Prints a table of the medians and the runs, with a bar for each median. */
    static void printBarChart(String title, String unit, List<Bar> bars) {
        double longest =
                bars.stream().mapToDouble(bar -> median(bar.runs())).max().orElseThrow();
        System.out.println(title);
        for (Bar bar : bars) {
            double median = median(bar.runs());
            System.out.printf(
                    Locale.ROOT,
                    "  %-42s %7.2f %-2s %-30s  (%s)%n",
                    bar.label(),
                    median,
                    unit,
                    "#".repeat((int) Math.round(BAR_WIDTH * median / longest)),
                    bar.runs().stream()
                            .map(time -> String.format(Locale.ROOT, "%.2f", time))
                            .collect(joining(" ")));
        }
    }

    static boolean checkRatio(double ratio, double limit) {
        return checkRatio("ratio", ratio, limit);
    }

    /** Prints a ratio beside its limit, and returns whether the ratio is within the limit. */
    static boolean checkRatio(String label, double ratio, double limit) {
        System.out.printf(
                Locale.ROOT, "  %s %.3f, target at most %s: %s%n%n", label, ratio, limit, verdict(ratio <= limit));
        return ratio <= limit;
    }

    /** Prints an amount of memory beside its limit, and returns whether the amount is within the limit. */
    static boolean checkMegabytes(String label, long megabytes, long limit) {
        System.out.printf(
                "  %s %d MB, target at most %d MB: %s%n%n", label, megabytes, limit, verdict(megabytes <= limit));
        return megabytes <= limit;
    }

    /** Returns the peak resident memory of a process. */
    static long peakMegabytes(Process process) {
        return peakMegabytes(process.toHandle());
    }

    static long peakMegabytes(ProcessHandle process) {
        long kibibytes = Workspace.io(() -> Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        return kibibytes * 1024 / 1_000_000;
    }

    /** Makes the kernel forget the peak resident memory of a process, and returns the resident memory at present. */
    static long resetPeakMegabytes(Process process) {
        Workspace.io(() -> Files.writeString(Path.of("/proc/" + process.pid() + "/clear_refs"), "5"));
        return peakMegabytes(process);
    }

    static boolean eachAtMost(List<Double> seconds, double limit) {
        boolean met = Collections.max(seconds) <= limit;
        System.out.printf(Locale.ROOT, "  target at most %.0f s each time: %s%n", limit, verdict(met));
        return met;
    }

    static String verdict(boolean good) {
        return good ? "met" : "MISSED";
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }
}

package dev.drover.sandbox.bench;

import static java.util.stream.Collectors.joining;

import dev.drover.component.kube.Cluster;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.Session;
import dev.drover.sandbox.Workspace;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Runs the benchmarks, each on a control plane of its own, and prints their figures. */
public final class Bench {

    /** As {@code ./drover bench} takes them. */
    public enum Part {
        addons,
        stacks,
        callbacks,
        applications,
        editing,
        failover,
        footprint
    }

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
        Session admin = sandbox.as(ControlPlane.ADMIN);
        try (KubernetesClient client = admin.client();
                Cluster cluster = new Cluster(client, List.of())) {
            System.out.printf(
                    "%n%s: %d cores, Java %s, Kubernetes %s, Helm %s%n%n",
                    part,
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.version(),
                    cluster.version(),
                    admin.helm("version", "--template={{.Version}}"));
            return switch (part) {
                case addons -> AddonsBench.run(sandbox, client, cluster);
                case callbacks -> CallbacksBench.run(sandbox, client, cluster);
                case applications -> ApplicationsBench.run(sandbox, cluster);
                case editing -> EditingBench.run(sandbox);
                case failover -> FailoverBench.run(sandbox, cluster);
                case footprint -> FootprintBench.run(sandbox, cluster);
                case stacks -> StacksBench.run(sandbox, cluster);
            };
        }
    }

    static void row(String label, List<Double> seconds) {
        String each = seconds.stream()
                .map(time -> String.format(Locale.ROOT, "%.2f", time))
                .collect(joining(" "));
        System.out.printf(Locale.ROOT, "  %-42s %6.2f s   (%s)%n", label, median(seconds), each);
    }

    /** Prints a ratio beside its limit, and returns whether it is within that. */
    static boolean target(double ratio, double limit) {
        System.out.printf(
                Locale.ROOT, "  ratio %.2f, target at most %.1f: %s%n%n", ratio, limit, verdict(ratio <= limit));
        return ratio <= limit;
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

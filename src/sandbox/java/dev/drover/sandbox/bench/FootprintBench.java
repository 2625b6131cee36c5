package dev.drover.sandbox.bench;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.ImageLayout;
import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.OperatorProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Measures Drover's start time and memory when it is started as in its container image, and compares them with the
 * plain jar on a JVM with no options.
 */
final class FootprintBench {
    private static final int ROUNDS = 3;
    private static final int RESOURCES = 2_000;
    private static final double START_TARGET = 0.25;
    private static final long MEMORY_TARGET = 280;
    private static final double PLAIN_MEMORY_TARGET = 1.3;
    private static final List<String> SETTINGS = List.of("--drover.stacks.requests-per-second=1000");

    private FootprintBench() {}

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubeCluster cluster) {
        ClusterSession account = sandbox.sessionFor(ControlPlane.OPERATOR);
        try (LocalAws aws = new LocalAws(account.workspace())) {
            Supplier<OperatorProcess> image = () ->
                    ImageLayout.start(account, aws.environment(), SETTINGS).awaitReady();
            Supplier<OperatorProcess> plain =
                    () -> new OperatorProcess(account, aws.environment(), OperatorProcess.plainJarCommand(), SETTINGS)
                            .awaitReady();
            // The first start installs the image's files, and makes the CRDs.
            image.get().close();
            List<Double> plainTimes = new ArrayList<>();
            List<Double> imageTimes = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                plainTimes.add(timeToReady(plain));
                imageTimes.add(timeToReady(image));
            }
            Bench.printBarChart(
                    "From the start until ready, with every capability",
                    "s",
                    List.of(
                            new Bench.Bar("java -jar drover.jar", plainTimes),
                            new Bench.Bar("as the image runs it", imageTimes)));
            boolean met = Bench.checkRatio(Bench.median(imageTimes) / Bench.median(plainTimes), START_TARGET);

            System.out.printf("Peak resident memory, with %d ElastiCaches%n", RESOURCES);
            try (OperatorProcess operator = image.get()) {
                StacksBench.create(cluster, RESOURCES, operator);
                met &= Bench.checkMegabytes(
                        "as the image runs it, creating them:", Bench.peakMegabytes(operator.process()), MEMORY_TARGET);
            }
            long imageMegabytes = afterRestart(image.get());
            met &= Bench.checkMegabytes("as the image runs it, after a restart:", imageMegabytes, MEMORY_TARGET);
            long plainMegabytes = afterRestart(plain.get());
            System.out.printf("  java -jar drover.jar, after a restart: %d MB%n", plainMegabytes);
            return Bench.checkRatio(plainMegabytes / (double) imageMegabytes, PLAIN_MEMORY_TARGET) && met;
        }
    }

    private static double timeToReady(Supplier<OperatorProcess> start) {
        long began = System.nanoTime();
        OperatorProcess operator = start.get();
        try (operator) {
            return (System.nanoTime() - began) / 1e9;
        }
    }

    private static long afterRestart(OperatorProcess operator) {
        try (operator) {
            Await.until(
                    "a reconcile of each cache",
                    Duration.ofMinutes(10),
                    Duration.ofSeconds(1),
                    () -> operator.metric("drover_resources", "outcome=\"ready\"") == RESOURCES);
            // The plain jar runs the operator in a second JVM, and both count.
            return Bench.peakMegabytes(operator.process())
                    + operator.process()
                            .children()
                            .mapToLong(Bench::peakMegabytes)
                            .sum();
        }
    }
}

package dev.drover.sandbox.bench;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.json.Json;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Workspace;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs ten times as many objects as {@link EngineBench}. It measures their time and memory, the latency of one edit
 * among them, and whether a new object overtakes unchanged objects after a restart.
 */
final class ScaleBench {
    private static final int OBJECTS = 10 * EngineBench.OBJECTS;
    private static final long MEMORY_TARGET = 600;
    private static final int ROUNDS = 3;
    private static final int WARMING_EDITS = 100;
    private static final int EDITS = 500;

    private final GadgetFixture gadgets;
    private final KubernetesClient client;
    private final Random random = new Random(1);
    private String namespace = "";
    private int edits;
    private boolean met = true;

    private ScaleBench(GadgetFixture gadgets, KubernetesClient client) {
        this.gadgets = gadgets;
        this.client = client;
    }

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubernetesClient client) {
        ScaleBench bench = new ScaleBench(new GadgetFixture(sandbox, client), client);
        bench.create();
        bench.edit();
        return bench.met;
    }

    private void create() {
        List<Double> baseSeconds = gadgets.timeImageRepeatedly(EngineBench.OBJECTS, ROUNDS);
        namespace = gadgets.createInNewNamespace(OBJECTS);
        AtomicLong megabytes = new AtomicLong();
        double scaledSeconds =
                gadgets.timeImage(namespace, OBJECTS, process -> megabytes.set(Bench.peakMegabytes(process)));
        Bench.printBarChart(
                "A child, a status and an Event each",
                "s",
                List.of(
                        new Bench.Bar(EngineBench.OBJECTS + " objects", baseSeconds),
                        new Bench.Bar(OBJECTS + " objects", List.of(scaledSeconds))));
        met &= Bench.checkRatio(scaledSeconds / Bench.median(baseSeconds), 11);
        met &= Bench.checkMegabytes("peak resident memory", megabytes.get(), MEMORY_TARGET);
    }

    private void edit() {
        List<Double> sdk = new ArrayList<>();
        List<Double> drover = new ArrayList<>();
        List<Double> queueDepths = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            try (OperatorProcess operator =
                    gadgets.startDrover(namespace, Map.of()).awaitReady()) {
                Await.until(
                        "the resync to begin",
                        GadgetFixture.TIMEOUT,
                        Duration.ofMillis(20),
                        () -> operator.metric("drover_resources") > 0);
                Gadget newGadget = Gadget.of(namespace, "new" + round, 0);
                millisToReconcile(
                        newGadget.getMetadata().getName(),
                        () -> client.resource(newGadget).create());
                queueDepths.add(operator.metric("drover_queue_depth"));
                drover.add(p99(operator.process()));
            }
            Process peer = gadgets.startPeer(SdkPeer.class, namespace, GadgetFixture.Writes.WITHOUT_EVENT);
            sdk.add(p99(peer));
            Workspace.kill(peer.toHandle());
        }
        Bench.printBarChart(
                "One edit among %d idle objects, until its status: the 99th percentile of %d".formatted(OBJECTS, EDITS),
                "ms",
                List.of(new Bench.Bar("the Java Operator SDK", sdk), new Bench.Bar("Drover", drover)));
        met &= Bench.checkRatio(Bench.median(drover) / Bench.median(sdk), 1);
        boolean ahead = Collections.min(queueDepths) > OBJECTS / 2.0;
        met &= ahead;
        System.out.printf(
                "A new object after a restart%n  reconciled while %s unchanged objects still waited, target more than half: %s%n",
                queueDepths.stream().map(Double::longValue).toList(), Bench.verdict(ahead));
    }

    private double p99(Process operator) {
        awaitIdle(operator);
        List<Double> times =
                Stream.generate(this::editOne).limit(WARMING_EDITS + EDITS).toList();
        return times.stream().skip(WARMING_EDITS).sorted().toList().get(EDITS * 99 / 100);
    }

    private double editOne() {
        Gadget gadget = Gadget.of(namespace, GadgetFixture.name(random.nextInt(OBJECTS)), ++edits);
        return millisToReconcile(
                gadget.getMetadata().getName(),
                () -> client.resource(gadget)
                        .patch(PatchContext.of(PatchType.JSON_MERGE), Json.text(Map.of("spec", gadget.getSpec()))));
    }

    private double millisToReconcile(String name, Supplier<Gadget> write) {
        BlockingQueue<Gadget> reconciled = new LinkedBlockingQueue<>();
        Watch watch = client.resources(Gadget.class)
                .inNamespace(namespace)
                .withName(name)
                .watch(new Watcher<>() {
                    @Override
                    public void eventReceived(Action action, Gadget gadget) {
                        if (gadget.reconciled()) {
                            reconciled.add(gadget);
                        }
                    }

                    @Override
                    public void onClose(WatcherException cause) {}
                });
        try (watch) {
            return 1000
                    * Bench.seconds(() -> {
                        long generation = write.get().getMetadata().getGeneration();
                        long reconciledGeneration = 0;
                        while (reconciledGeneration < generation) {
                            reconciledGeneration = requireNonNull(
                                            Workspace.io(() -> reconciled.poll(5, TimeUnit.MINUTES)),
                                            name + " was not reconciled")
                                    .getMetadata()
                                    .getGeneration();
                        }
                    });
        }
    }

    /** Waits until the process has used almost no CPU for a second. */
    private static void awaitIdle(Process operator) {
        AtomicLong used = new AtomicLong();
        Await.until("the resync to end", GadgetFixture.TIMEOUT, Duration.ofSeconds(1), () -> {
            long now = operator.info().totalCpuDuration().orElseThrow().toMillis();
            return now - used.getAndSet(now) <= 50;
        });
    }
}

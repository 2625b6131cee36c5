package dev.drover.sandbox.bench;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.ShardLabels;
import dev.drover.sandbox.Await;
import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.OperatorProcess;
import dev.drover.sandbox.Tools;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs fifty times as many objects as {@link EngineBench} on one replica, and measures their time and memory. It then
 * divides the objects among four shards, and compares the heap of one shard with the heap of that replica.
 */
final class ShardsBench {
    private static final int OBJECTS = 50 * EngineBench.OBJECTS;
    private static final int SHARDS = 4;
    private static final int ROUNDS = 3;
    private static final double MAX_TIME_RATIO = 55;
    private static final long MAX_RESIDENT_MEGABYTES = 1000;
    private static final double MAX_HEAP_RATIO = 0.4;
    private static final Pattern HISTOGRAM_TOTAL = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

    private final ControlPlane sandbox;
    private final KubernetesClient client;
    private final GadgetFixture gadgets;

    private ShardsBench(ControlPlane sandbox, KubernetesClient client) {
        this.sandbox = sandbox;
        this.client = client;
        this.gadgets = new GadgetFixture(sandbox, client);
    }

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubernetesClient client) {
        return new ShardsBench(sandbox, client).compare();
    }

    private boolean compare() {
        List<Double> baseSeconds = gadgets.timeImageRepeatedly(EngineBench.OBJECTS, ROUNDS);
        String namespace = gadgets.createInNewNamespace(OBJECTS);
        AtomicLong resident = new AtomicLong();
        List<Double> replicaHeap = new ArrayList<>();
        double seconds = gadgets.timeImage(namespace, OBJECTS, process -> {
            resident.set(Bench.peakMegabytes(process));
            replicaHeap.add(liveHeapMegabytes(process));
        });
        Bench.printBarChart(
                "A child, a status and an Event each, on one replica",
                "s",
                List.of(
                        new Bench.Bar(EngineBench.OBJECTS + " objects", baseSeconds),
                        new Bench.Bar(OBJECTS + " objects", List.of(seconds))));
        boolean met = Bench.checkRatio(seconds / Bench.median(baseSeconds), MAX_TIME_RATIO);
        met &= Bench.checkMegabytes("peak resident memory", resident.get(), MAX_RESIDENT_MEGABYTES);

        divideAmongShards(namespace);
        double shardHeap = heapOfDefaultShard(namespace);
        Bench.printBarChart(
                "Live heap, once each object has been reconciled",
                "MB",
                List.of(
                        new Bench.Bar("one replica with all objects", replicaHeap),
                        new Bench.Bar("one of %d shards".formatted(SHARDS), List.of(shardHeap))));
        return Bench.checkRatio(shardHeap / replicaHeap.get(0), MAX_HEAP_RATIO) && met;
    }

    /** Leaves one share in the default shard, and marks the others as they are after a handover to another shard. */
    private void divideAmongShards(String namespace) {
        GadgetFixture.inParallel(OBJECTS, index -> {
            if (index % SHARDS != 0) {
                String shard = "shard-" + index % SHARDS;
                Map<String, Object> metadata = Map.of(
                        "labels", Map.of(ShardLabels.LABEL, shard), "annotations", Map.of(ShardLabels.HOLDER, shard));
                client.resource(Gadget.of(namespace, GadgetFixture.name(index), 0))
                        .patch(PatchContext.of(PatchType.JSON_MERGE), Json.text(Map.of("metadata", metadata)));
            }
        });
    }

    private double heapOfDefaultShard(String namespace) {
        try (OperatorProcess shard = gadgets.startImage(namespace).awaitReady()) {
            Await.until(
                    "a reconcile of the shard's objects",
                    GadgetFixture.TIMEOUT,
                    Duration.ofSeconds(2),
                    () -> shard.metric("drover_resources") == OBJECTS / SHARDS
                            && shard.metric("drover_queue_depth") == 0);
            return liveHeapMegabytes(shard.process());
        }
    }

    /** Returns the size of the objects that survive a full garbage collection. */
    private double liveHeapMegabytes(Process process) {
        String histogram = sandbox.sessionFor(ControlPlane.ADMIN)
                .run(Tools.imageJava().resolveSibling("jcmd"), process.pid(), "GC.class_histogram");
        Matcher total = HISTOGRAM_TOTAL.matcher(histogram);
        if (!total.find()) {
            throw new IllegalStateException("The histogram of the heap has no total.");
        }
        return Long.parseLong(total.group(1)) / 1e6;
    }
}

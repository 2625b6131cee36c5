package dev.drover.sandbox.bench;

import dev.drover.sandbox.ControlPlane;
import dev.drover.sandbox.bench.GadgetFixture.Writes;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Measures how fast a YAML route reconciles many objects, against the Java Operator SDK and a bare client. */
final class EngineBench {
    static final int OBJECTS = 2_000;

    private static final int ROUNDS = 5;

    private EngineBench() {}

    /** Returns whether every target was met. */
    static boolean run(ControlPlane sandbox, KubernetesClient client) {
        GadgetFixture gadgets = new GadgetFixture(sandbox, client);
        boolean met = compare(gadgets, Writes.WITH_EVENT, "a child, a status and an Event");
        return compare(gadgets, Writes.WITHOUT_EVENT, "a child and a status", gadgets.routeWithoutEvents()) && met;
    }

    private static boolean compare(GadgetFixture gadgets, Writes writes, String title, String... settings) {
        List<Double> bare = new ArrayList<>();
        List<Double> sdk = new ArrayList<>();
        List<Double> drover = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            bare.add(time(gadgets, writes, namespace -> gadgets.startPeer(BareClientPeer.class, namespace, writes)));
            sdk.add(time(gadgets, writes, namespace -> gadgets.startPeer(SdkPeer.class, namespace, writes)));
            drover.add(time(
                    gadgets,
                    writes,
                    namespace ->
                            gadgets.startDrover(namespace, Map.of(), settings).process()));
        }
        Bench.printBarChart(
                "%d objects, with %s each".formatted(OBJECTS, title),
                "s",
                List.of(
                        new Bench.Bar("a bare client", bare),
                        new Bench.Bar("the Java Operator SDK", sdk),
                        new Bench.Bar("Drover", drover)));
        boolean met = Bench.checkRatio("ratio to the SDK", Bench.median(drover) / Bench.median(sdk), 0.9);
        return Bench.checkRatio("ratio to the bare client", Bench.median(drover) / Bench.median(bare), 1.1) && met;
    }

    private static double time(GadgetFixture gadgets, Writes writes, Function<String, Process> start) {
        String namespace = gadgets.createInNewNamespace(OBJECTS);
        return gadgets.timeToReconcile(OBJECTS, writes, () -> start.apply(namespace), process -> {});
    }
}

package dev.drover.engine;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.ReconcileTrigger;
import dev.drover.sandbox.AuditLog;
import dev.drover.sandbox.ControlPlane;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** Tests when objects are reconciled, and when they are not. */
class QueueIT extends EngineTestBase {

    @Test
    void ownWritesDoNotTriggerAReconcile() throws Exception {
        start("concurrency=1", "- to: reconcile:status?field=seen&value=${body[spec][size]}");
        create("a", 1);
        awaitReady("a");
        awaitQueueDrained();

        assertThat(storedWidget("a").finalizers()).containsExactly("drover.dev/finalizer");
        assertThat(storedWidget("a").at("status", "seen")).isEqualTo(1);
        assertThat(reconciles).containsExactly("a:1");
    }

    @Test
    void aReconcileAlwaysSeesTheStatusThatThePreviousReconcileWrote() throws Exception {
        List<String> counts = new CopyOnWriteArrayList<>();
        behaviour = exchange -> {
            String count = exchange.getMessage().getBody(KubeObject.class).text("status", "count");
            counts.add(count);
            exchange.setVariable("next", count.isEmpty() ? 1 : Integer.parseInt(count) + 1);
        };
        start("", """
                - filter:
                    simple: ${variable.next} <= 50
                    steps:
                      - to: reconcile:status?field=count&value=${variable.next}
                      - to: reconcile:progressing?reason=Counting&retry=0s
                """);
        create("a", 1);
        awaitReady("a");

        assertThat(counts).hasSize(51).doesNotHaveDuplicates();
    }

    @Test
    void oneObjectIsNeverReconciledTwiceAtOnce() throws Exception {
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Semaphore edits = new Semaphore(0);
        behaviour = exchange -> {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            // Each reconcile lasts for three edits, which idle workers would be free to pick up.
            edits.drainPermits();
            boolean unused = edits.tryAcquire(3, 1, TimeUnit.SECONDS);
            inside.decrementAndGet();
        };
        start("concurrency=8", "");
        create("a", 0);
        for (int size = 1; size <= 60; size++) {
            patch("a", "spec: {size: %d}".formatted(size));
            edits.release();
        }
        awaitReady("a");

        assertThat(most).hasValue(1);
        assertThat(reconciles).endsWith("a:60").hasSizeBetween(2, 40);
    }

    @Test
    void aStuckObjectHoldsUpNoOtherAndIsInterruptedInTheEnd() throws Exception {
        behaviour = exchange -> {
            if (exchange.getMessage()
                    .getBody(KubeObject.class)
                    .text("spec", "size")
                    .equals("13")) {
                new CountDownLatch(1).await();
            }
        };
        start("timeout=8s", "");
        create("stuck", 13);
        eventually(() -> assertThat(reconciles).contains("stuck:13"));

        IntStream.range(0, 10).forEach(i -> create("other-" + i, 1));
        IntStream.range(0, 10).forEach(i -> awaitReady("other-" + i));
        assertThat(storedWidget("stuck").object("status")).isEmpty();

        patch("stuck", "spec: {size: 1}");
        awaitReady("stuck");
        assertThat(TestCluster.events(storedWidget("stuck")))
                .first()
                .asString()
                .contains("Warning Error", "took more than 8000 ms");
    }

    @Test
    void aRouteStoppedAndStartedThroughJmxMissesNothingAndRepeatsNothing() throws Exception {
        start("concurrency=1", "");
        Stream.of("untouched", "edited", "deleted").forEach(name -> create(name, 1));
        Stream.of("untouched", "edited", "deleted").forEach(this::awaitReady);
        reconciles.clear();

        MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
        ObjectName route = new ObjectName(
                "org.apache.camel:context=%s,type=routes,name=\"widgets\"".formatted(camel.getManagementName()));
        jmx.invoke(route, "stop", null, null);
        assertThat(jmx.getAttribute(route, "State")).isEqualTo("Stopped");
        patch("edited", "spec: {size: 2}");
        patch("edited", "spec: {size: 3}");
        delete("deleted");
        create("added", 1);
        eventually(() -> assertThat(cluster.fullCache(cluster.type(WIDGETS)).list(namespace, ReconcileTrigger.NOBODY))
                .hasSize(4));
        assertThat(reconciles).isEmpty();

        jmx.invoke(route, "start", null, null);
        awaitGone("deleted");
        awaitQueueDrained();
        assertThat(reconciles).containsExactlyInAnyOrder("edited:3", "deleted:1", "added:1");
    }

    @Test
    void aFailingReconcileIsRetriedUntilItPasses() throws Exception {
        behaviour = exchange -> {
            if (reconciles.size() <= 3) {
                throw new IOException("the disk is full");
            }
        };
        start("", "");
        create("a", 1);
        awaitReady("a");

        assertThat(reconciles).hasSize(4);
        eventually(() -> assertThat(TestCluster.events(storedWidget("a")))
                .containsExactly(
                        "Warning Error: the disk is full", "Normal Reconciled: Everything is as the spec asks."));
    }

    @Test
    void resyncReconcilesAnUnchangedObjectAndWritesNothing() throws Exception {
        start("resync=100ms", "- to: reconcile:status?field=seen&value=${body[spec]}");
        create("a", 1);
        awaitReady("a");
        eventually(() -> assertThat(TestCluster.events(storedWidget("a"))).hasSize(1));
        AuditLog audit = TestCluster.PLANE.audit();
        int before = reconciles.size();

        eventually(() -> assertThat(reconciles).hasSizeGreaterThan(before + 10));
        assertThat(audit.requestsBy(ControlPlane.ADMIN)).noneMatch(AuditLog.Request::isWrite);
    }

    @Test
    void aRouteCanTriggerAReconcileOfAnotherObject() throws Exception {
        start("", """
                - filter:
                    simple: ${body[spec][size]} == 2
                    steps:
                      - to: reconcile:wake?type=widgets.test.drover.dev&name=sleeper
                """);
        create("sleeper", 1);
        awaitReady("sleeper");
        create("waker", 2);

        eventually(() -> assertThat(reconciles).containsExactly("sleeper:1", "waker:2", "sleeper:1"));
    }

    @Test
    void asManyObjectsAreReconciledAtOnceAsTheOptionAllows() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        behaviour = exchange -> release.await();
        start("concurrency=3", "");
        IntStream.range(0, 5).forEach(index -> create("w" + index, 1));

        eventually(() -> assertThat(reconciles).hasSize(3));
        Fixtures.assertHoldsFor(
                Duration.ofMillis(300), () -> assertThat(reconciles).hasSize(3));
        release.countDown();

        eventually(() -> assertThat(reconciles).hasSize(5));
    }
}

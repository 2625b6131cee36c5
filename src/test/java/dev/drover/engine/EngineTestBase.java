package dev.drover.engine;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.api.ApiComponent;
import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.kube.KubeComponent;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.crd.CrdInstaller;
import dev.drover.component.kube.remote.RemoteClusterPool;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.rollout.RolloutFunctions;
import dev.drover.component.notify.NotifyComponent;
import dev.drover.component.notify.model.WebhookFunctions;
import dev.drover.component.outbox.OutboxComponent;
import dev.drover.engine.hook.HookComponent;
import dev.drover.engine.reconcile.ReconcileComponent;
import dev.drover.engine.reconcile.ReconcileEngine;
import dev.drover.engine.run.Leadership;
import dev.drover.engine.run.OperationGuard;
import dev.drover.routing.CamelComponentGuard;
import dev.drover.routing.RouteLoader;
import dev.drover.routing.source.RouteSet;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.Loopback;
import dev.drover.sandbox.ResourceProgress;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.Processor;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Runs Drover's components in a plain Camel context, without Spring, to reconcile Widgets on a real API server. */
abstract class EngineTestBase {
    static final String WIDGETS = "widgets.test.drover.dev";

    /** The "name:size" of the Widget in each reconcile, in order. */
    final List<String> reconciles = new CopyOnWriteArrayList<>();

    volatile Processor behaviour = exchange -> {};
    String namespace;
    DefaultCamelContext camel;
    KubeCluster cluster;
    private KubernetesClient client;

    @BeforeAll
    static void installWidgets() throws Exception {
        TestCluster.stopOperator();
        try (KubernetesClient admin = TestCluster.ADMIN.client();
                KubeCluster own = new KubeCluster(admin, List.of())) {
            new CrdInstaller(own).install(Fixtures.object(Files.readString(TestCluster.resource("widgets.yaml"))));
        }
    }

    @BeforeEach
    void createContext() {
        namespace = TestCluster.newNamespace();
        connect();
    }

    /** Discards everything in memory, so that the next {@link #start} behaves like the start of a new process. */
    void restart() {
        stopContext();
        connect();
    }

    private void connect() {
        client = operatorAccount().client();
        cluster = new KubeCluster(client, List.of(namespace));
        OperationGuard guard = new OperationGuard();
        camel = new DefaultCamelContext();
        CamelComponentGuard.install(camel, guard);
        camel.addComponent(
                "reconcile",
                new ReconcileComponent(ReconcileEngine.of(
                        cluster, guard, type -> Leadership.sole(), () -> SecretRedactor.NONE, ResourceIdentity::of)));
        EgressPolicy egress = new EgressPolicy(List.of(Loopback.HOST));
        camel.addComponent(
                "kube",
                new KubeComponent(cluster, new RemoteClusterPool(cluster, egress, Duration.ofSeconds(1)), guard));
        camel.addComponent("notify", new NotifyComponent(egress, Duration.ofSeconds(1), guard));
        camel.addComponent(
                "outbox",
                new OutboxComponent(
                        cluster, guard, InstantSource.system(), Duration.ofMinutes(1), /* inBackground= */ true));
        camel.addComponent("api", new ApiComponent(guard));
        camel.getRegistry().bind("webhooks", new WebhookFunctions(Duration.ofSeconds(3)));
        camel.getRegistry().bind("rollouts", new RolloutFunctions());
        camel.addComponent("hook", new HookComponent(guard, Duration.ofSeconds(2)));
        camel.getRegistry().bind("probe", (Processor) exchange -> {
            KubeObject widget = exchange.getMessage().getBody(KubeObject.class);
            reconciles.add(widget.name() + ":" + widget.text("spec", "size"));
            behaviour.process(exchange);
        });
    }

    @AfterEach
    void stopContext() {
        camel.stop();
        cluster.close();
        client.close();
    }

    ClusterSession operatorAccount() {
        return TestCluster.ADMIN;
    }

    /** Starts the route "widgets", which calls the probe and then takes the given steps. */
    void start(String options, String steps, String... otherRoutes) throws Exception {
        new RouteLoader(camel).load(RouteSet.builtIn(List.of("common")));
        String entry = """
                - route:
                    id: widgets
                    from:
                      uri: reconcile:%s?%s
                      steps:
                        - process: {ref: probe}
                """.formatted(WIDGETS, options.isEmpty() ? "resync=10m" : options) + steps.indent(8);
        PluginHelper.getRoutesLoader(camel)
                .loadRoutes(ResourceHelper.fromString("test.yaml", entry + String.join("", otherRoutes)));
        camel.start();
    }

    KubeObject create(String name, int size) {
        return create(name, size, "{}");
    }

    KubeObject create(String name, int size, String annotations) {
        return TestCluster.api(WIDGETS).create(Fixtures.object("""
                {apiVersion: test.drover.dev/v1, kind: Widget, spec: {size: %d},
                 metadata: {name: %s, namespace: %s, annotations: %s}}
                """.formatted(size, name, namespace, annotations)));
    }

    /** Patches a Widget as another client would. */
    void patch(String name, String yaml) {
        eventually(() -> {
            KubeObject before = storedWidget(name);
            TestCluster.api(WIDGETS).update(before, before.patched(Fixtures.object(yaml)), false);
        });
    }

    void delete(String name) {
        TestCluster.ADMIN.kubectl("delete", WIDGETS, name, "--namespace", namespace, "--wait=false");
    }

    KubeObject storedWidget(String name) {
        return TestCluster.get(WIDGETS, namespace, name).orElseThrow();
    }

    Optional<KubeObject> configMap(String name) {
        return TestCluster.get("configmaps", namespace, name);
    }

    void awaitReady(String name) {
        eventually(() -> assertThat(ResourceProgress.of(storedWidget(name))).matches(ResourceProgress::ready));
    }

    ResourceProgress awaitReason(String name, String reason) {
        eventually(() ->
                assertThat(ResourceProgress.of(storedWidget(name)).reason()).isEqualTo(reason));
        return ResourceProgress.of(storedWidget(name));
    }

    void awaitGone(String name) {
        eventually(() -> assertThat(TestCluster.get(WIDGETS, namespace, name)).isEmpty());
    }

    /** Waits until everything that is queued has been reconciled, by sending one more Widget through the queue. */
    void awaitQueueDrained() {
        String marker = TestCluster.uniqueName("marker");
        create(marker, 0);
        eventually(() -> assertThat(storedWidget(marker).object("status")).isNotEmpty());
        reconciles.removeIf(context -> context.startsWith(marker + ":"));
    }
}

package dev.drover.library;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.kube.crd.CrdInstaller;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ChartPackager;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import dev.drover.testing.TestCluster;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the library in Camel contexts of this JVM, which have other routes too, against a real API server. */
class LibraryIT {
    private static final String WIDGETS = "widgets.test.drover.dev";

    private final String namespace = TestCluster.newNamespace();
    private final KubernetesClient client = TestCluster.ADMIN.client();
    private final List<HostApplication> hosts = new ArrayList<>();

    @BeforeAll
    static void installWidgets() throws Exception {
        TestCluster.stopOperator();
        new CrdInstaller(TestCluster.CLUSTER)
                .install(Fixtures.object(Files.readString(TestCluster.resource("widgets.yaml"))));
    }

    @AfterEach
    void stop() {
        hosts.forEach(HostApplication::close);
        client.close();
    }

    @Test
    void onlyOneOfTwoReplicasActsAndTheOtherTakesOver() throws Exception {
        String routes = kindRoute("{to: 'mock:acted'}") + """
                - from: {uri: "leader:custom:timer:tick?period=20", steps: [{to: "mock:acted"}]}
                """;
        HostApplication first = host().add(routes).start();
        create("one", "{}");
        awaitReady("one");

        HostApplication second = host().add(routes).start();
        create("two", "{}");
        awaitReady("two");
        assertThat(received(second, "acted")).isEmpty();

        first.close();
        create("three", "{}");
        awaitReady("three");
        assertThat(received(second, "acted")).isNotEmpty();
    }

    @Test
    void suspendHoldsBackCamelsComponentsButNotTheirReadsOrTheApplicationsOwnWork() throws Exception {
        HostApplication host = host().add("- from: {uri: 'direct:shared', steps: [{to: 'mock:changed'}]}\n"
                        + kindRoute("{to: 'read:mock:read'}, {to: 'direct:shared'}"))
                .start();
        create("held", "{drover.dev/suspend: 'true'}");

        eventually(() ->
                assertThat(widget("held").condition("Ready").text("reason")).isEqualTo("Suspended"));
        host.send("direct:shared", "own work");

        assertThat(received(host, "read")).isNotEmpty();
        assertThat(received(host, "changed")).containsExactly("own work");
    }

    @Test
    void aFailureNamesItsLineEvenIfTheApplicationHandlesAllExceptions() throws Exception {
        HostApplication host =
                host().add("""
                - onException:
                    exception: [java.lang.Exception]
                    handled: {constant: "true"}
                    steps: [{to: "mock:handled"}]
                - from:
                    uri: direct:shared
                    steps:
                      - throwException:
                          exceptionType: java.io.IOException
                          message: out of paper
                """ + kindRoute("{to: 'direct:shared'}")).start();
        create("broken", "{}");

        eventually(() -> assertThat(widget("broken").condition("Ready").text("message"))
                .contains("host-1.yaml:8: ", "out of paper"));
        assertThat(host.send("direct:shared", "own work").getException()).isNull();
        assertThat(received(host, "handled")).containsExactly("own work");
    }

    @Test
    void loopLimitsAndStrictJqApplyOnlyToReconciles() throws Exception {
        HostApplication host = host().add("""
                - from: {uri: "direct:long", steps: [{loop: {constant: "10001", steps: [{setProperty: {name: a, constant: b}}]}}]}
                - from: {uri: "direct:lenient", steps: [{filter: {jq: .a, steps: [{log: never}]}}]}
                - from:
                    uri: direct:router
                    steps:
                      - dynamicRouter: {method: {ref: hops, method: apply}}
                """ + kindRoute("{to: 'direct:long'}"));
        AtomicInteger hops = new AtomicInteger();
        host.camel.getRegistry().bind("hops", (Function<Object, String>)
                body -> hops.incrementAndGet() > 600 ? null : "mock:hop");
        host.start();
        create("looping", "{}");

        eventually(() -> assertThat(widget("looping").condition("Ready").text("message"))
                .contains("This loop has not ended after 10000 rounds"));
        assertThat(List.of("direct:long", "direct:lenient", "direct:router"))
                .allSatisfy(
                        uri -> assertThat(host.send(uri, "{\"a\": \"text\"}").getException())
                                .isNull());
        assertThat(received(host, "hop")).hasSize(600);
    }

    @Test
    void javaRoutesThatAreAddedAfterTheStartGetHooksAndTheOutbox() throws Exception {
        HostApplication host = host().start();
        host.camel.addRoutes(new RouteBuilder() {
            @Override
            public void configure() {
                from("reconcile:" + WIDGETS).to("reconcile:ready?reason=Done");
                from("hook:after-transition")
                        .setBody()
                        .jq(".metadata.name | dnslabel", String.class)
                        .to("outbox:news");
                from("outbox:news").to("mock:news");
            }
        });
        create("late", "{}");

        eventually(() -> assertThat(received(host, "news")).contains("late"));
    }

    @Test
    void aRouteTemplateInstallsAHelmReleaseInTheClientsCluster() throws Exception {
        host(
                        "drover.helm.program=" + Tools.program("helm"),
                        "drover.addons.charts=" + ChartPackager.folder(TestCluster.WORKSPACE))
                .add("""
                        - routeTemplate:
                            id: release
                            parameters: [{name: kind}, {name: archive}]
                            from:
                              uri: "reconcile:{{kind}}?finalizer=false"
                              steps:
                                - setVariable: {name: desired, constant: "chart:\\n  archive: {{archive}}"}
                                - to: direct:release-converge
                        - templatedRoute:
                            routeTemplateRef: release
                            parameters: [{name: kind, value: %s}, {name: archive, value: probe-2.0.0.tgz}]
                        """.formatted(WIDGETS))
                .start();
        create("released", "{}");

        awaitReady("released");
        assertThat(TestCluster.ADMIN.helm("list", "--namespace", namespace)).contains("released", "deployed");
    }

    @Test
    void aRouteReplacesABuiltInRouteOnlyByItsIdAndEndpoint() throws Exception {
        String gate =
                "- route: {id: %s, from: {uri: 'direct:before-run', steps: [{to: 'reconcile:hold?reason=Closed'}]}}\n";
        assertThatThrownBy(() -> host().add(kindRoute("{log: x}") + gate.formatted("unrelated"))
                        .start())
                .hasMessageContaining("The route unrelated clashes with Drover's route dependencies-check");

        host().add(kindRoute("{log: x}") + gate.formatted("dependencies-check")).start();
        create("gated", "{}");
        eventually(() ->
                assertThat(widget("gated").condition("Ready").text("reason")).isEqualTo("Closed"));
    }

    private HostApplication host(String... properties) {
        Stream<String> own =
                Stream.of("drover.name=host", "drover.namespace=" + namespace, "drover.namespaces=" + namespace);
        HostApplication host = new HostApplication(
                client, Stream.concat(own, Stream.of(properties)).toArray(String[]::new));
        hosts.add(host);
        return host;
    }

    private static String kindRoute(String steps) {
        return "- from: {uri: 'reconcile:%s?finalizer=false', steps: [%s]}\n".formatted(WIDGETS, steps);
    }

    private static List<Object> received(HostApplication host, String name) {
        return host.camel.getEndpoint("mock:" + name, MockEndpoint.class).getReceivedExchanges().stream()
                .map(exchange -> exchange.getMessage().getBody())
                .toList();
    }

    private void create(String name, String annotations) {
        TestCluster.api(WIDGETS).create(Fixtures.object("""
                {apiVersion: test.drover.dev/v1, kind: Widget, spec: {size: 1},
                 metadata: {name: %s, namespace: %s, annotations: %s}}
                """.formatted(name, namespace, annotations)));
    }

    private KubeObject widget(String name) {
        return TestCluster.get(WIDGETS, namespace, name).orElseThrow();
    }

    private void awaitReady(String name) {
        eventually(() -> assertThat(widget(name).condition("Ready")).containsEntry("status", "True"));
    }
}

package dev.drover.routing.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.engine.run.RouteGate;
import dev.drover.routing.ActiveTemplates;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SourceFile;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.seda.SedaEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultRegistry;
import org.junit.jupiter.api.Test;

/** Tests that nothing which Camel has cached keeps a bean in use after a reload has replaced it. */
class BeanReloadTest {

    private static final String BEANS = """
            - beans:
                - {name: word, type: java.util.concurrent.atomic.AtomicReference, constructors: {0: %1$s}}
                - {name: queue, type: org.apache.camel.component.seda.SedaComponent, properties: {queueSize: %2$d}}
                - {name: counter, type: java.util.concurrent.atomic.AtomicInteger, initMethod: incrementAndGet}
            """;

    private static final String ROUTES = """
            - route: {id: simple, from: {uri: "direct:simple", steps: [setBody: {simple: "${bean:word.get}"}]}}
            - route: {id: method, from: {uri: "direct:method", steps: [setBody: {method: {ref: word, method: get}}]}}
            - route: {id: step, from: {uri: "direct:step", steps: [bean: {ref: word, method: get}]}}
            - route: {id: endpoint, from: {uri: "direct:endpoint", steps: [to: "bean:word?method=get"]}}
            - route: {id: dynamic, from: {uri: "direct:dynamic", steps: [toD: "bean:word?method=${body}"]}}
            - route: {id: send, from: {uri: "direct:send", steps: [to: "queue:a?waitForTaskToComplete=Never"]}}
            - route: {id: count, from: {uri: "direct:count", steps: [bean: {ref: counter, method: incrementAndGet}]}}
            """;

    @Test
    void everyKindOfUseGetsTheNewBeanAndOtherBeansStay() throws Exception {
        RouteSet builtIn = RouteSet.builtIn(List.of());
        KubeCluster cluster =
                InMemoryCluster.of(List.of(), InstantSource.system()).cluster(List.of());
        try (DefaultCamelContext camel = new DefaultCamelContext(new DefaultRegistry(List.of()))) {
            LiveRoutes live = new LiveRoutes(
                    camel,
                    builtIn,
                    new ActiveTemplates(builtIn),
                    new RouteSecrets(cluster, "default"),
                    new RouteGate());
            camel.start();
            ProducerTemplate caller = camel.createProducerTemplate();

            for (int version = 1; version <= 2; version++) {
                Set<String> changed = live.change(builtIn.with(List.of(
                        new SourceFile("beans.camel.yaml", BEANS.formatted("v" + version, version)),
                        new SourceFile("routes.camel.yaml", ROUTES))));

                for (String use : List.of("simple", "method", "step", "endpoint", "dynamic")) {
                    assertThat(caller.requestBody("direct:" + use, "get"))
                            .as(use)
                            .isEqualTo("v" + version);
                }
                assertThat(camel.getEndpoint("queue:a?waitForTaskToComplete=Never", SedaEndpoint.class)
                                .getSize())
                        .isEqualTo(version);
                assertThat(caller.requestBody("direct:count", "")).isEqualTo(version + 1);
                assertThat(changed.contains("count")).isEqualTo(version == 1);
            }
        }
    }
}

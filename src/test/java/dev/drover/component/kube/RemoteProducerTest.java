package dev.drover.component.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.ConnectionStatus;
import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.run.OperationGuard;
import dev.drover.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the {@code kube:} operations that have the option {@code cluster}, on a target cluster in memory. */
class RemoteProducerTest {
    private final InMemoryCluster management = InMemoryCluster.of(List.of(), InstantSource.system());
    private final InMemoryCluster target = management.remote(List.of());
    private final CamelContext camel = new DefaultCamelContext();

    @BeforeEach
    void start() {
        camel.addComponent(
                "kube",
                new KubeComponent(
                        management.cluster(List.of()),
                        target.asTarget(() -> new ConnectionStatus(ConnectionStatus.State.Up, "", "id", "")),
                        new OperationGuard()));
        camel.start();
    }

    @AfterEach
    void stop() {
        camel.stop();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            kube:delete?object=x&unchanged=true           ; option unchanged of kube:delete does not work
            kube:delete?object=x&selector=a               ; option selector of kube:delete does not work
            kube:delete?object=x&output=o                 ; option output of kube:delete does not work
            kube:apply?object=x&namespace=n               ; option namespace of kube:apply does not work
            kube:apply?object=x&create-namespace=true     ; option createNamespace of kube:apply does not work
            kube:apply?object=x&owned=true                ; option owned of kube:apply does not work
            kube:get?output=o&refs=x                      ; option refs of kube:get does not work
            kube:list?output=o&type=pods&fresh=false      ; option fresh of kube:list does not work
            kube:patch?patch=x                            ; kube:patch does not take the option cluster.
            kube:modify?patch=x                           ; kube:modify does not take the option cluster.
            kube:review?object=x&output=o                 ; kube:review does not take the option cluster.
            kube:apply-children?objects=x&types=t&output=o ; kube:apply-children does not take the option cluster.
            """)
    void whatDoesNotWorkInATargetClusterIsRefusedWhenTheEndpointIsCreated(String uri, String error) {
        assertThatThrownBy(() -> camel.getEndpoint(uri + "&cluster=c"))
                .satisfies(
                        failure -> assertThat(DroverException.describe(failure)).contains(error));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kube:connect?output=o",
                "kube:get?type=pods&name=a&namespace=n&output=o&fresh=true",
                "kube:list?type=pods&namespace=n&selector=a&output=o",
                "kube:create?object=x&output=o",
                "kube:apply?object=x&owned=false&createNamespace=false",
                "kube:delete?object=x&unchanged=false"
            })
    void optionsThatAreHonouredAreAccepted(String uri) {
        assertThat(camel.getEndpoint(uri + "&cluster=c")).isInstanceOf(KubeEndpoint.class);
    }

    @Test
    void createOutputsTheOneObjectThatItWasGiven() throws Exception {
        Exchange exchange = create("&output=created", configMap("a"));

        assertThat(exchange.getVariable("created", KubeObject.class).name()).isEqualTo("a");
    }

    @Test
    void createTakesAListOnlyWithoutAnOutput() throws Exception {
        List<Object> both = List.of(configMap("a"), configMap("b"));

        assertThatThrownBy(() -> create("&output=created", both)).hasMessageContaining("was given a list");
        assertThat(management.takeWrites()).isEmpty();

        create("", both);
        assertThat(management.takeWrites())
                .extracting(write -> write.ref().name())
                .containsExactly("a", "b");
    }

    @Test
    void theRouteCheckReportsAConditionalDelete(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.camel.yaml"), """
                - route:
                    id: widgets
                    from:
                      uri: reconcile:widgets.example.com
                      steps:
                        - to: kube:delete?cluster=${body}&object=${body}&unchanged=true
                        - to: reconcile:ready?reason=Ready
                """);

        assertThat(Cli.run("check", folder).assertFailureAndGetOutput())
                .contains("a.camel.yaml:6", "option unchanged of kube:delete does not work");
    }

    private Exchange create(String options, Object body) throws Exception {
        Endpoint endpoint = camel.getEndpoint("kube:create?cluster=${variable.kubeconfig}&object=${body}" + options);
        Exchange exchange = endpoint.createExchange();
        exchange.setVariable(
                "kubeconfig",
                new Kubeconfig(KubeObject.of(Map.of("server", "https://target.invalid")), KubeObject.of(Map.of()), ""));
        exchange.getMessage().setBody(body);
        endpoint.createProducer().process(exchange);
        return exchange;
    }

    private static Map<String, Object> configMap(String name) {
        return Map.of("apiVersion", "v1", "kind", "ConfigMap", "metadata", Map.of("name", name, "namespace", "shop"));
    }
}
